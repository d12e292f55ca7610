"""A whole picture: panels side by side, with numbers beneath."""

from collections.abc import Sequence
from dataclasses import dataclass

from leastsq_helpers.drawing.axes import Axis
from leastsq_helpers.drawing.formulas import Formula
from leastsq_helpers.drawing.marks import Mark
from leastsq_helpers.drawing.text import Text, brief


@dataclass
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    share: float = 1.0  # of the width, against the other panels
    equal: bool = False  # Widen an axis until a unit is as long across as it is up.
    clickable: bool = False  # Pass clicks that move nothing to the explorable's `click`.


@dataclass
class Reading:
    """A number. With a `level` it has a gauge, from 0 to 1, or from -1 to 1 if it is `signed`."""

    label: str
    text: str | Text
    remark: str = ""
    level: float | Formula | None = None
    signed: bool = False
    colour: str = "ink"
    wide: bool = False  # Leave room for an equation.

    def __post_init__(self) -> None:
        if isinstance(self.text, Formula):
            self.text = brief(self.text)

    def __str__(self) -> str:
        return f"{self.label}: {self.text!s}" + (f" ({self.remark})" if self.remark else "")


@dataclass
class Note:
    text: str
    problem: bool = False
    code: bool = False
    hint: bool = False  # It is only for someone using the live picture, so a still leaves it out.

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError("A Note takes plain text. Put a formula's text in a Reading.")

    def __str__(self) -> str:
        return self.text


@dataclass
class Table:
    """The first row and the first column are headings."""

    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        (_, *heads), *body = self.rows
        pairs = ((name, zip(heads, cells, strict=True)) for name, *cells in body)
        return ". ".join(f"{name}: " + ", ".join(map(" ".join, row)) for name, row in pairs)


Readout = Reading | Note | Table


@dataclass
class Scene:
    """`description` says what the picture shows, for a reader who cannot see it."""

    description: str
    panels: Sequence[Panel]
    readouts: Sequence[Readout] = ()

    def legend(self) -> list[Mark]:
        named = {mark.name: mark for panel in self.panels for mark in panel.marks if mark.name}
        return list(named.values())

    def findings(self) -> list[Readout]:
        """The readouts, without hints."""
        return [each for each in self.readouts if not (isinstance(each, Note) and each.hint)]

    def spoken(self) -> str:
        """The findings as one piece of text."""
        return " ".join(str(readout).rstrip(".") + "." for readout in self.findings())
