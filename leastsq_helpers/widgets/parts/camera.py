"""A view of three dimensions that the reader turns by hand.

There is no perspective, so a unit is equally long everywhere and in every direction across the
view. A point is a row of three numbers or a formula for one, so turning needs no Python.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leastsq_helpers.drawing import (
    Area,
    Axis,
    Backdrop,
    Curve,
    Labels,
    Mark,
    Panel,
    Points,
    Reading,
    Segments,
    Variable,
    only_where_positive,
    to_step,
)

DEGREE = np.pi / 180


class Name(NamedTuple):
    """A label that stands off a point, on the side away from `behind`, or else above or below."""

    text: str
    point: Any
    behind: Any = None
    colour: str = "ink"
    below: bool = False


class Camera:
    """It circles `centre`, keeps `up` upright, and sees as far as `reach` from there.

    With no turn, `east` points to the right. With no tilt, the view is level. If something level
    is `wide`, reaching farther than that, the camera backs away as it rises, to keep it in view.
    """

    def __init__(
        self,
        east: Any,
        up: Any,
        centre: Any,
        reach: float,
        *,
        turn: float,
        tilt: float,
        wide: float = 0,
    ) -> None:
        self.centre, self.reach, self.wide = centre, reach, max(wide, reach)
        self.letter = reach / 8  # About the height of a label.
        self.turn = Variable("turn", turn, turn - 180, turn + 180, 1, "Turn (°)")
        self.tilt = Variable("tilt", tilt, 0, 90, 1, "Tilt (°)")
        self.variables = self.tilt, self.turn
        sin, cos, north = np.sin(self.turn * DEGREE), np.cos(self.turn * DEGREE), np.cross(up, east)
        self.right, self.away = cos * east - sin * north, sin * east + cos * north
        rise = np.sin(self.tilt * DEGREE)
        self.zoom = reach / np.maximum(reach, wide * rise)
        top = rise * self.away + np.cos(self.tilt * DEGREE) * up
        self._screen = self.zoom * self.right, self.zoom * top

    def place(self, point: Any) -> tuple[Any, Any]:
        """How far across and up the panel a point appears. A table gives a row of each."""
        off = point - self.centre
        if isinstance(off, np.ndarray) and off.ndim == 2:
            across, up = (sum(off[:, i] * way[i] for i in range(3)) for way in self._screen)
        else:
            across, up = (off @ way for way in self._screen)
        return across, up

    def points(self, point: Any, radius: float = 5, **looks: Any) -> Points:
        return Points(*self.place(point), radius, **looks)

    def segments(self, start: Any, end: Any, **looks: Any) -> Segments:
        return Segments(*self.place(start), *self.place(end), **looks)

    def polygon(self, *corners: Any, **looks: Any) -> Area:
        return Area(*_rows([self.place(corner) for corner in corners]), **looks)

    def arrow(self, start: Any, end: Any, **looks: Any) -> list[Mark]:
        """Its head always faces the reader, and shrinks as the arrow comes to point at them."""
        (x0, y0), (x1, y1) = self.place(start), self.place(end)
        share = np.minimum(0.5 * self.letter / np.hypot(x1 - x0, y1 - y0), 0.4)
        dx, dy = share * (x1 - x0), share * (y1 - y0)
        back, side = np.array([1, 0, 1]), np.array([0.45, 0, -0.45])
        head = Curve(x1 - back * dx - side * dy, y1 - back * dy + side * dx, **looks)
        return [Segments(x0, y0, x1, y1, **looks), head]

    def corner(
        self, point: Any, first: Any, second: Any, size: float, when: Any, **looks: Any
    ) -> Area:
        """The mark of a right angle between two directions of length 1, if `when` is positive."""
        first, second = size * first, size * second
        start = only_where_positive(when, point)
        corners = start, start + first, start + first + second, start + second
        return self.polygon(*corners, width=1.3, fill=0.15, **looks)

    def labels(self, *names: Name, ring: Any = None) -> list[Mark]:
        """A label hides while it would run into an earlier one. Grey ones also avoid `ring`."""
        marks: list[Mark] = []
        taken: list[tuple[Any, Any, float]] = []
        for name in names:
            half = self.letter * (0.25 + 0.25 * len(name.text))
            x, y = self._beside(name, half)
            room: Any = 1
            others = [*taken]
            if ring is not None and name.colour == "grey":
                others.append((*self.place(ring), 0.6 * self.letter))
            for other_x, other_y, other_half in others:
                gaps = abs(x - other_x) - half - other_half, abs(y - other_y) - 1.2 * self.letter
                room = np.minimum(room, np.maximum(*gaps))
            taken.append((x, y, half))
            at = only_where_positive(room, x)
            marks.append(Labels(at, y, texts=[name.text], side="on", colour=name.colour))
        return marks

    def _beside(self, name: Name, half: float) -> tuple[Any, Any]:
        x, y = self.place(name.point)
        if name.behind is None:
            return x, y + self.letter * (-1.15 if name.below else 1.05)
        from_x, from_y = self.place(name.behind)
        span = np.hypot(x - from_x, y - from_y) + 1e-9
        wide, high = half + 0.3 * self.letter, 0.8 * self.letter
        return x + wide * (x - from_x) / span, y + high * (y - from_y) / span

    def reading(self) -> Reading:
        return Reading("Seen from", to_step(self.tilt, 1) + "° above")

    def panel(self, *marks: Mark, title: str) -> Panel:
        """Dragging anywhere on it, but for a ring, turns the space."""
        across, up = (Axis(-half, half, ticks=[]) for half in (self.wide, self.reach))
        pace = 60 / self.reach
        backdrop = Backdrop(across={self.turn: pace}, up={self.tilt: -pace})
        return Panel(across, up, [backdrop, *marks], title, share=1.7, equal=True)


def _rows(places: Sequence[tuple[Any, Any]]) -> tuple[Any, Any]:
    """Several places as a row of x and a row of y. Formulas cannot be listed, only added up."""
    slots = list(zip(np.eye(len(places)), places, strict=True))
    return sum(slot * x for slot, (x, _) in slots), sum(slot * y for slot, (_, y) in slots)
