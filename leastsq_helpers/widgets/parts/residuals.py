"""Residuals as marks, and their sums as gauges."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    PLAIN,
    SIGNED,
    Axis,
    Curve,
    Mark,
    Panel,
    Points,
    Reading,
    Segments,
    Squares,
    brief,
    now,
    only_where_positive,
)
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.widgets.parts.fits import LOOKS

STYLES = {"sticks": "Sticks", "squares": "Squares", "none": "No residuals"}
SUMS = {
    "signed": "Signed sum",
    "absolute": "Absolute sum",
    "squared": "Sum of squares",
    "max": "Largest residual",
}
ABOVE, BELOW = "above the line (+)", "below the line (−)"


def some_of(given: str | Iterable[str] | None, allowed: Iterable[str], option: str) -> list[str]:
    """An option that takes one name, several or None."""
    names = [given] if isinstance(given, str) else list(given or ())
    for name in names:
        if name not in allowed:
            raise ValueError(f"{option} takes {', '.join(map(repr, allowed))}, not {name!r}.")
    return names


def residual_marks(x: Any, y: Any, fitted: Any, style: str = "sticks") -> list[Mark]:
    """Sticks or squares from the line to each point, coloured by the side they are on."""
    if style == "none":
        return []
    n = now(y).size
    width = 3 if n <= 12 else 2 if n <= 60 else 1
    marks: list[Mark] = []
    for residual, colour, name in ((y - fitted, "blue", ABOVE), (fitted - y, "orange", BELOW)):
        at = only_where_positive(residual, x)
        if style == "squares":
            marks.append(Squares(at, fitted, y, colour=colour, name=name, width=float(n <= 300)))
        else:
            marks.append(Segments(at, fitted, x, y, colour=colour, name=name, width=width))
    return marks


def add_up(kind: str, residuals: Any) -> Any:
    return residuals.sum() if kind == "signed" else total_loss(residuals, kind)


class Gauge:
    """One of the SUMS. The residuals `poor`, of some poor line, set its scale."""

    def __init__(self, kind: str, poor: np.ndarray) -> None:
        self.kind, self.signed = kind, kind == "signed"
        self.full = 1.5 * add_up("absolute" if self.signed else kind, poor) or 1.0
        self.colour = "grey" if self.signed else LOOKS[kind]["colour"]

    def text(self, total: Any) -> Any:
        """A sum of squares is nearly level at its least, so it takes more digits to find that."""
        digits = 6 if self.kind == "squared" else 4
        return brief(total, digits, noise=1e-10 * self.full, signs=SIGNED if self.signed else PLAIN)

    def read(self, residuals: Any, remark: str = "") -> Reading:
        total = add_up(self.kind, residuals)
        text = self.text(total)
        return Reading(SUMS[self.kind], text, remark, total / self.full, self.signed, self.colour)


def residual_panel(
    x_axis: Axis, points: Points, reach: float, label: str, title: str = ""
) -> Panel:
    """A residual plot: points about a level line at zero."""
    zero = Curve(x_axis.ends, 0, colour="green", dash="dashed")
    return Panel(x_axis, Axis.around(-reach, reach, label=label), [zero, points], title)
