"""The lessons' own explorables, made by running the lessons' code in this process."""

import ast
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any
from uuid import uuid4

import nbformat
import numpy as np

from leastsq_helpers import course
from leastsq_helpers.drawing import Variable
from leastsq_helpers.drawing.wire import Parts
from leastsq_helpers.widgets.parts.explorable import Explorable

LESSONS = [course.notebooks() / name for name in course.lessons()]


def run(lesson: Path, edit: Callable[[str], str] = str) -> dict[str, tuple[Any, str]]:
    """For each code cell's id, the value of its last line and what it printed."""
    names: dict[str, Any] = {}
    results = {}
    for cell in nbformat.read(lesson, as_version=4).cells:
        if cell.cell_type == "code":
            body = ast.parse(edit(cell.source))
            last = ast.unparse(body.body.pop()) if isinstance(body.body[-1], ast.Expr) else "None"
            with redirect_stdout(StringIO()) as printed:
                exec(ast.unparse(body), names)
                results[cell.id] = eval(last, names), printed.getvalue()
    return results


def explorables(lesson: Path) -> dict[str, Explorable]:
    """The lesson's pictures, by cell id."""
    values = {cell: getattr(value, "inner", value) for cell, (value, _) in run(lesson).items()}
    return {cell: value for cell, value in values.items() if isinstance(value, Explorable)}


def count_pictures(lesson: Path) -> int:
    cells = nbformat.read(lesson, as_version=4).cells
    return sum("picture" in cell.metadata.get("tags", []) for cell in cells)


def drag(shown: Explorable, variable: Variable, value: float, index: int = 0) -> None:
    """Send a move, as the page does."""
    move = [Parts.name(variable), index, value]
    shown.answer({"id": uuid4().hex, "moves": [move], "action": None})


def act(shown: Explorable, *action: Any) -> None:
    """Send a press or a click, as the page does."""
    shown.answer({"id": uuid4().hex, "moves": [], "action": list(action)})


def moves(shown: Explorable) -> Iterator[Callable[[], object]]:
    """Everything a reader can do: each button and choice, and each variable across its range."""
    for i, control in enumerate(shown.controls):
        for j, face in enumerate(control.faces()):
            if face.text != "Save the figure":
                yield partial(act, shown, "press", i, j)
        for variable in shown.variables:
            for value in np.linspace(variable.low, variable.high, 3).tolist():
                yield partial(drag, shown, variable, value)
