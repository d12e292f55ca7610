"""The things a panel can hold.

A mark's positional fields are coordinates. Each is a number, an array or a Formula, and they
broadcast against each other. NaN leaves an item out, or lifts the pen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

import numpy as np

from leastsq_helpers.drawing.formulas import Variable, now
from leastsq_helpers.drawing.text import Text
from leastsq_helpers.drawing.theme import COLOURS, DASHES

Rates = Mapping[Variable, Any]  # A rate that is a Formula is read when a drag begins.


@dataclass(kw_only=True)
class Mark:
    colour: str = "ink"  # from theme.COLOURS
    dash: str = "solid"  # from theme.DASHES
    width: float = 2.0  # of its outline, in pixels at normal type size
    opacity: float = 1.0  # of its outline
    fill: float = 0.0  # the opacity of its inside
    name: str = ""  # for the legend

    def __post_init__(self) -> None:
        for look, known in (("colour", COLOURS), ("dash", DASHES)):
            if (given := getattr(self, look)) not in known:
                raise ValueError(f"{look} must be one of {', '.join(known)}, not {given!r}.")

    def places(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if not f.kw_only}

    def looks(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.kw_only}

    def arrays(self) -> tuple[np.ndarray, ...]:
        """The coordinates as they stand."""
        return np.broadcast_arrays(*(np.ravel(now(place)) for place in self.places().values()))


@dataclass
class Points(Mark):
    """One that lies outside the panel is drawn at the edge, as an arrowhead."""

    x: Any
    y: Any
    radius: Any = 4.0  # pixels
    _: KW_ONLY
    fill: float = 1.0
    width: float = 0.0


@dataclass
class Curve(Mark):
    x: Any
    y: Any


@dataclass
class Area(Mark):
    """A polygon."""

    x: Any
    y: Any
    _: KW_ONLY
    fill: float = 0.18
    width: float = 0.0

    @classmethod
    def between(cls, x: Any, low: Any, high: Any, **looks: Any) -> "Area":
        x, low, high = np.broadcast_arrays(x, low, high)
        return cls(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), **looks)


@dataclass
class Segments(Mark):
    x0: Any
    y0: Any
    x1: Any
    y1: Any


@dataclass
class Boxes(Mark):
    x0: Any
    y0: Any
    x1: Any
    y1: Any
    _: KW_ONLY
    fill: float = 0.35
    width: float = 1.0


@dataclass
class Squares(Mark):
    """Squares on the screen, whatever the axes: one side runs from y0 to y1 at x.

    Each opens toward the middle of the panel.
    """

    x: Any
    y0: Any
    y1: Any
    _: KW_ONLY
    fill: float = 0.16
    width: float = 1.0


@dataclass
class Labels(Mark):
    x: Any
    y: Any
    _: KW_ONLY
    texts: Sequence[str | Text]
    side: str = "above"  # or "below", "left", "right", "on"


@dataclass
class Handles(Mark):
    """Rings to drag, or to move with the arrow keys.

    `across` and `up` say how much each Variable changes for a move of one unit that way. The first
    Variable sets the size of a step. Ring i moves item i of a Variable that is an array.
    """

    x: Any
    y: Any
    _: KW_ONLY
    label: str
    across: Rates = field(default_factory=dict)
    up: Rates = field(default_factory=dict)
    removable: bool = False


@dataclass
class Grip(Mark):
    """An unseen segment that can be dragged anywhere along its length, as Handles are."""

    x0: Any
    y0: Any
    x1: Any
    y1: Any
    _: KW_ONLY
    across: Rates = field(default_factory=dict)
    up: Rates = field(default_factory=dict)


@dataclass(kw_only=True)
class Backdrop(Mark):
    """The whole panel, to be dragged wherever no ring or Grip is near.

    A finger drags it only across, so that up and down still scroll the page.
    """

    across: Rates = field(default_factory=dict)
    up: Rates = field(default_factory=dict)


def apart(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Coordinates for one Curve or Area that draws each row of x and y as a separate piece."""
    x, y = (np.c_[rows, np.full(len(rows), np.nan)].ravel() for rows in np.broadcast_arrays(x, y))
    return x, y
