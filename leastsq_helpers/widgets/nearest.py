"""Lesson 11: a point to move about the plane of all lines, under the data."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Button, Handles, Mark, Reading, Scene, Variable, to_step
from leastsq_helpers.studies.space import (
    LEVEL,
    ONES,
    UPRIGHT,
    X,
    Y,
    angle,
    length,
    line_through,
    projection,
)
from leastsq_helpers.widgets.parts.camera import DEGREE, Camera, Name
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.three_values import equation, floor, ordinary_plot

MIDDLE, ZERO = 3 * ONES, np.zeros(3)
COLUMNS = {"ones": (ONES, "green"), "x": (X, "purple")}
NEARLY_SQUARE = 1.0  # degrees


class Nearest(Explorable):
    """Drag the fitted values across the plane, or drag the line, or turn the space.

    A ring moves a Variable either across or up, but not both. So the point is kept as so much to
    the `right` and so much `away`, and is measured afresh whenever the space has turned.
    """

    def __init__(self) -> None:
        self.camera = Camera(
            LEVEL, UPRIGHT, MIDDLE + 0.7 * UPRIGHT, 4.6, turn=-30, tilt=28, wide=6.8
        )
        self.right, self.away = (Variable(name, 0, -5, 5, 0.01) for name in ("right", "away"))
        self._ways = self.camera.right.value, self.camera.away.value
        controls = [
            Button("From above", lambda: self.move({self.camera.tilt: 90})),
            Button("Edge-on", lambda: self.move({self.camera.tilt: 0})),
            Button("Go to the nearest point", self.go_to_nearest),
        ]
        super().__init__(self.right, self.away, *self.camera.variables, controls=controls)

    @property
    def fitted(self) -> Any:
        return MIDDLE + self.right * self._ways[0] + self.away * self._ways[1]

    def place(self, intercept: float, slope: float) -> None:
        """Go to this line."""
        self.move(self._shares(intercept + slope * X - MIDDLE))

    def go_to_nearest(self) -> None:
        self.place(*line_through(projection(Y)))

    def _shares(self, vector: np.ndarray) -> dict[Variable, float]:
        """How much of a vector in the plane is to the right, and how much away."""
        return {self.right: vector @ self._ways[0], self.away: vector @ self._ways[1]}

    def refresh(self, *, moved: bool = False) -> None:
        if not np.array_equal(self._ways[0], self.camera.right.value):
            fitted = self.fitted.value
            self._ways = self.camera.right.value, self.camera.away.value
            for variable, share in self._shares(fitted - MIDDLE).items():
                variable.set(share)
        super().refresh(moved=moved)

    def scene(self) -> Scene:
        fitted = self.fitted
        e, (a, b) = Y - fitted, line_through(fitted)
        rings = [
            Handles(X[0], fitted[0], up=self._lift([1, 0.5, 0]), label="First fitted value"),
            Handles(X[2], fitted[2], up=self._lift([0, 0.5, 1]), label="Last fitted value"),
        ]
        angles = [
            Reading(f"Angle with {name}", _angle_and_sum(e, column, total), wide=True)
            for (name, (column, _)), total in zip(COLUMNS.items(), ("Σe", "Σxe"), strict=True)
        ]
        in_space = self.camera.panel(*self._space(fitted), title="Drag the ring, or turn the space")
        return Scene(
            "Three points and a line, beside the plane of all lines. "
            "A stick joins the line's place on the plane to the data, which are above it.",
            [ordinary_plot(Y, a, b, *rings), in_space],
            [
                equation("Your line", a, b),
                Reading("Sum of squares", to_step(e @ e, 0.01)),
                *angles,
                self.camera.reading(),
            ],
        )

    def _lift(self, change: list[float]) -> dict[Variable, float]:
        """The rates for this change in the fitted values. The larger leads, as one may be zero."""
        return dict(sorted(self._shares(np.array(change)).items(), key=lambda each: -abs(each[1])))

    def _space(self, fitted: Any) -> list[Mark]:
        camera, e, tips = self.camera, Y - fitted, 4.2 * np.eye(3)
        marks = [
            camera.segments(ZERO, tips[::2], colour="grey", width=1.2, dash="dashed"),  # Beneath.
            *floor(camera, MIDDLE, 6),
            camera.segments(ZERO, tips[1], colour="grey", width=1.2),
        ]
        for name, (column, colour) in COLUMNS.items():
            way, squareness = column / length(column), NEARLY_SQUARE - abs(angle(e, column) - 90)
            marks += [
                *camera.arrow(ZERO, column, colour=colour, width=2.5),
                camera.segments(fitted, fitted + 1.7 * way, colour=colour, name=f"along {name}"),
                camera.corner(fitted, way, e / length(e), 0.8, squareness, colour=colour),
            ]
        # Seen from nearly edge-on, the least move of the hand would throw the point far away.
        depth = 1 / np.maximum(np.sin(camera.tilt * DEGREE), 0.25)
        rates: dict[str, Any] = {
            "across": {self.right: 1 / camera.zoom},
            "up": {self.away: depth / camera.zoom},
        }
        return [
            *marks,
            camera.segments(fitted, Y, colour="orange", width=3, name="residuals, e"),
            camera.points(fitted, 4, colour="blue"),
            camera.points(Y),
            *camera.labels(
                Name("y", Y),
                Name("ŷ", fitted, colour="blue", below=True),
                Name("x", X, ZERO, "purple"),
                Name("ones", ONES, 0.4 * X, "green"),
                Name("0", ZERO, ONES, "grey"),
                *(Name(f"y{i}", tip, ZERO, "grey") for i, tip in zip("₁₂₃", tips, strict=True)),
                ring=fitted,
            ),
            Handles(*camera.place(fitted), **rates, label="Your line on the plane"),
        ]


def _angle_and_sum(e: Any, column: np.ndarray, total: str) -> Any:
    return to_step(angle(e, column), 1) + f"°, {total} = " + to_step(e @ column, 0.1)
