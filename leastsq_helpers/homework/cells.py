"""Read a notebook's cells, forgiving what editors and students do to the file."""

import ast
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from leastsq_helpers import stamps
from leastsq_helpers.homework import statements

ORIGIN = "leastsq_id"  # Metadata that repeats a cell's id: pasting renews the id but keeps this.
_CHECK = re.compile(r"""^[ \t]*lsq\.check\(\s*["']([\w-]+)["']""", re.MULTILINE)
_REPORTING = (
    "lsq.check(",
    "lsq.hint(",
    "progress(",
    "from leastsq_helpers.homework import progress",
)


@dataclass(frozen=True)
class Cell:
    id: str
    kind: str
    source: str
    tags: tuple[str, ...] = ()
    origin: str = ""
    issued: Collection[str] = field(default=(), repr=False, compare=False)  # Its notebook's stamp.
    pictures: Mapping[str, str] = field(default_factory=dict)  # Pasted or shown, as data: URLs.

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    def was_issued_as(self, cell_id: str | None) -> bool:
        """Whether its notebook came with this very text, in the cell with this id."""
        return stamps.digest(cell_id or self.id, self.source) in self.issued

    @property
    def heading(self) -> str:
        """The last heading in a Markdown cell, if it has any."""
        found = [] if self.is_code else re.findall(r"^#+ +(.*\S)", self.source, re.MULTILINE)
        return found[-1] if found else ""

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return statements.parse(self.source) if self.is_code else []

    def checks(self) -> list[str]:
        """The names of the exercises that this cell checks."""
        return _CHECK.findall(self.source) if self.is_code else []

    def progress_calls(self) -> list[list[object]]:
        """The arguments of each call of `progress` that has them all written out."""
        calls = [each.value for each in self.statements if isinstance(each, ast.Expr)]
        return [
            [ast.literal_eval(argument) for argument in call.args]
            for call in calls
            if isinstance(call, ast.Call)
            and isinstance(call.func, ast.Name)
            and call.func.id == "progress"
            and all(isinstance(argument, ast.Constant) for argument in call.args)
        ]

    def defines(self, variable: str) -> bool:
        """Whether a line of the cell starts by assigning or defining `variable`."""
        name = re.escape(variable)
        pattern = rf"^(def +{name}\b|([\w ,]*, *)?{name} *(,[\w ,]*)?=(?!=))"
        return self.is_code and re.search(pattern, self.source, re.MULTILINE) is not None

    @property
    def provides(self) -> bool:
        """Whether this is given code that answers rely on, such as imports or data."""
        is_special = self.only_reports or {"answer", "picture", "solution"} & set(self.tags)
        return self.is_code and not is_special

    @property
    def only_reports(self) -> bool:
        """Whether all that the cell does is to check answers, or show hints or progress."""
        code = [ast.get_source_segment(self.source, each) or "" for each in self.statements]
        return bool(code) and all(each.startswith(_REPORTING) for each in code)

    def survives_in(self, copies: Sequence["Cell"]) -> bool:
        """Whether its copies still hold every line of this cell, whatever was added to them."""
        kept = "\n".join(copy.source for copy in copies if copy.kind == self.kind)
        if self.is_code:
            return set(self.source.splitlines()) - {""} <= set(kept.splitlines())
        return all(line.strip() in kept for line in self.source.splitlines())

    def works_in(self, copies: Sequence["Cell"]) -> bool:
        """Whether its copies still do all that this code does, however it is laid out or shown."""
        kept = [each for copy in copies for each in copy.statements]
        names, trees = statements.names_made(kept), set(map(ast.dump, kept))
        return bool(copies) and all(
            statements.names_made([each]) <= names
            if isinstance(each, ast.Import | ast.ImportFrom)
            else ast.dump(each) in trees
            for each in self.statements
            if not (each is self.statements[-1] and isinstance(each, ast.Expr))
        )


def parse(content: bytes) -> list[Cell]:
    try:
        notebook = json.loads(content)
        issued = set(stamps.read(notebook))
        return [_cell(cell, issued) for cell in notebook["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("the file is corrupt, or is not a Jupyter notebook") from None


def read(path: Path) -> list[Cell]:
    try:
        return parse(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}.") from None


def _cell(raw: dict[str, Any], issued: Collection[str]) -> Cell:
    cell_id, metadata = str(raw.get("id") or ""), raw.get("metadata") or {}
    source = re.sub("\r\n?", "\n", "".join(raw.get("source") or ""))
    return Cell(
        id=cell_id,
        kind=str(raw["cell_type"]),
        source=source,
        tags=tuple(map(str, metadata.get("tags") or ())),
        origin=str(metadata.get(ORIGIN) or ""),
        issued=issued,
        pictures=dict(_pictures(raw)),
    )


def _pictures(raw: dict[str, Any]) -> Iterator[tuple[str, str]]:
    outputs = enumerate(raw.get("outputs") or (), 1)
    shown = {f"output {number}": output.get("data") or {} for number, output in outputs}
    for name, bundle in (shown | (raw.get("attachments") or {})).items():
        for kind, data in bundle.items():
            if kind.startswith("image/"):
                yield name, f"data:{kind};base64,{''.join(''.join(data).split())}"
