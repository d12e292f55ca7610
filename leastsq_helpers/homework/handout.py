"""Make the student copy of a solved notebook.

It is built afresh from the cells' text, so no output or metadata can carry an answer across, and
an answer cell is replaced whole, so there is no marker to forget.
"""

import ast
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from leastsq_helpers import links, stamps
from leastsq_helpers.homework import answers, files, sealing
from leastsq_helpers.homework.cells import ORIGIN, Cell
from leastsq_helpers.homework.kinds import Function
from leastsq_helpers.homework.master import Homework

PLACEHOLDER = "*Double-click here and write your answer in place of this line.*"
CHECKS_ID = "sealed-checks"
_METADATA: dict[str, Any] = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def write(homework: Homework, path: Path, *, overwrite: bool) -> None:
    """Write a copy to be sent with no other notebook, though perhaps with data or images."""
    if path.suffix != ".ipynb":
        raise ValueError(f"--output must name an .ipynb file, which {path} is not.")
    if path.exists() and path.samefile(homework.path):
        raise ValueError(f"{path} is the solved notebook itself. Choose another --output.")
    if not overwrite:
        files.refuse_existing(path)
    files.write_whole({path: links.alone(student_copy(homework).encode())})


def student_cells(homework: Homework) -> list[Cell]:
    """The cells that a student is given, apart from a private homework's sealed checks."""
    return [
        replace(cell, source=_blanked(homework, cell)) if "answer" in cell.tags else cell
        for cell in homework.shown
    ]


def student_copy(homework: Homework) -> str:
    """The text of the student's notebook file, with its links to the rest of the course."""
    cells = student_cells(homework)
    if homework.private:
        first_code = next(place for place, cell in enumerate(cells) if cell.is_code)
        cells.insert(first_code, _checks_cell(homework))
    solved = {cell["id"]: cell for cell in json.loads(homework.path.read_bytes())["cells"]}
    raw = [_raw(cell, solved.get(cell.id, {}).get("attachments", {})) for cell in cells]
    metadata = _METADATA | stamps.stamp(cells)
    notebook = {"cells": raw, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _blanked(homework: Homework, cell: Cell) -> str:
    if not cell.is_code:
        return PLACEHOLDER
    names = [name for name, cell_id in homework.answer_cells.items() if cell_id == cell.id]
    starters = [_starter(homework, name, cell) for name in names]
    return "\n".join([*starters, *_checks_in(cell)]) or "# Your working goes here."


def _checks_in(cell: Cell) -> list[str]:
    return [f'lsq.check("{name}", {answers.variable(name)})' for name in cell.checks()]


def _starter(homework: Homework, name: str, cell: Cell) -> str:
    exercise, variable = homework.exercises[name], answers.variable(name)
    if exercise.starter:
        return exercise.starter.strip()
    for node in cell.statements if isinstance(exercise, Function) else []:
        if isinstance(node, ast.FunctionDef) and node.name == variable:
            lines = [f"def {variable}({ast.unparse(node.args)}):"]
            if ast.get_docstring(node):
                lines.append(f"    {ast.get_source_segment(cell.source, node.body[0])}")
            return "\n".join([*lines, "    return ..."])
    return f"{variable} = ..."


def _checks_cell(homework: Homework) -> Cell:
    source = (
        "# Run this cell, and leave it as it is: it holds the checks for this homework.\n"
        "from leastsq_helpers.homework import use_checks\n\n"
        f'use_checks("""\n{sealing.seal(homework.private)}""")'
    )
    return Cell(CHECKS_ID, "code", source)


def _raw(cell: Cell, attachments: dict[str, Any]) -> dict[str, Any]:
    metadata: dict[str, Any] = {ORIGIN: cell.id}
    if cell.tags:
        metadata["tags"] = list(cell.tags)
    if cell.id == CHECKS_ID:
        metadata["jupyter"] = {"source_hidden": True}
    lines = cell.source.splitlines(keepends=True)
    raw = {"cell_type": cell.kind, "id": cell.id, "metadata": metadata, "source": lines}
    if cell.is_code:
        return raw | {"execution_count": None, "outputs": []}
    if attachments and "answer" not in cell.tags:
        return raw | {"attachments": attachments}
    return raw
