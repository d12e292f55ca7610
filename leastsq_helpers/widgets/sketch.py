"""Lesson 8: make up points by clicking."""

import numpy as np

from leastsq_helpers.drawing import (
    AS_A_TERM,
    Axis,
    Button,
    Handles,
    Mark,
    Note,
    Panel,
    Points,
    Reading,
    Readout,
    Scene,
    brief,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.cloud import MOST_DRAWN, free
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS, fitted_curve, reveal_toggle

HOW = "Click to add a point, drag to move it, and double-click to remove it."


class Sketch(Explorable):
    """An empty plot. `points` gives the x and y of what has been drawn."""

    def __init__(
        self,
        x_range: tuple[float, float] = (0, 10),
        y_range: tuple[float, float] = (0, 10),
        *,
        x_label: str = "x",
        y_label: str = "y",
    ) -> None:
        self.axes = Axis(*x_range, x_label), Axis(*y_range, y_label)
        if not all(0 < axis.span < np.inf for axis in self.axes):
            raise ValueError("A range is (low, high), with low less than high.")
        self.x, self.y = free("x", [], self.axes[0]), free("y", [], self.axes[1])
        self.reveals = {
            loss: reveal_toggle(loss, on=loss == "squared") for loss in ("squared", "absolute")
        }
        add = Button("Add a point", self._add_somewhere, enabled=self._has_room)
        super().__init__(self.x, self.y, controls=[add, *self.reveals.values()])

    @property
    def points(self) -> tuple[np.ndarray, np.ndarray]:
        return self.x.value.copy(), self.y.value.copy()

    def _has_room(self) -> bool:
        return len(self.x.value) < MOST_DRAWN

    def add(self, x: float, y: float) -> None:
        if self._has_room():
            self.move({self.x: np.r_[self.x.value, x], self.y: np.r_[self.y.value, y]})

    def remove(self, index: int) -> None:
        keep = np.arange(len(self.x.value)) != index
        self.move({self.x: self.x.value[keep], self.y: self.y.value[keep]})

    def _add_somewhere(self) -> None:
        """For the keyboard: each new point lands a little to the right of the last."""
        self.add(self.axes[0].at((len(self.x.value) % 9 + 1) / 10), self.axes[1].at(0.5))

    def click(self, x: float, y: float) -> None:
        places = list(zip((x, y), self.variables, strict=True))
        if all(v.low <= at <= v.high for at, v in places):
            self.add(*(float(f"{round(at / v.step) * v.step:.15g}") for at, v in places))

    def scene(self) -> Scene:
        x, y = self.x, self.y
        marks: list[Mark] = []
        readouts: list[Readout] = [Reading("Points", str(len(x.value)))]
        for loss, shown in self.reveals.items():
            if shown.value and len(set(x.value)) > 1:
                line = fit(x.value, y.value, loss=loss)
                marks.append(fitted_curve(line, self.axes[0]))
                a = brief(line.intercept, 3, noise=1e-9 * y.step)
                b = brief(line.slope, 3, noise=1e-9 * y.step / x.step, signs=AS_A_TERM)
                readouts.append(Reading(f"The {LOOKS[loss]['name']}", f"ŷ = {a}{b}x", wide=True))
        marks += [
            Points(x, y, 4.5),
            Handles(x, y, across={x: 1}, up={y: 1}, label="Point", removable=True),
        ]
        panel = Panel(*self.axes, marks, clickable=True)
        return Scene(
            "A plot to draw your own points on.", [panel], [*readouts, Note(HOW, hint=True)]
        )
