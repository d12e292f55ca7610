"""Lesson 11: three values as one point in a box, among the points of many lines."""

from itertools import combinations, product

import numpy as np

from leastsq_helpers.drawing import Button, Handles, Mark, Reading, Scene, Variable
from leastsq_helpers.studies.space import ONES, X, Y, line_through
from leastsq_helpers.widgets.parts.camera import Camera, Name
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.three_values import equation, listed, ordinary_plot

SIDE, DOTS = 8, 120
FROM_ENDS = np.array([[1, 0.5, 0], [0, 0.5, 1]])  # A line's fitted values, from its first and last.


class AllLines(Explorable):
    """Move a line by its first and last fitted values, and turn the box."""

    def __init__(self) -> None:
        self.first = Variable("first", 3, 0, SIDE, 0.1)
        self.last = Variable("last", 7, 0, SIDE, 0.1)
        self.dots = np.random.default_rng(4).uniform(0, SIDE, (DOTS, 2)) @ FROM_ENDS
        east, up, _ = np.eye(3)
        self.camera = Camera(east, up, SIDE / 2 * ONES, 8.1, turn=83, tilt=20)
        controls = [Button("Show me the thinnest view", self.look_along)]
        super().__init__(self.first, self.last, *self.camera.variables, controls=controls)

    def look_along(self) -> None:
        """One of the views from the plane's edge."""
        self.move({self.camera.turn: 14, self.camera.tilt: 20})

    def scene(self) -> Scene:
        camera, fitted = self.camera, self.first * FROM_ENDS[0] + self.last * FROM_ENDS[1]
        a, b = line_through(fitted)
        rings = [
            Handles(X[0], self.first, up={self.first: 1}, label="First fitted value"),
            Handles(X[2], self.last, up={self.last: 1}, label="Last fitted value"),
        ]
        tips, zero = (SIDE + 0.5) * np.eye(3), np.zeros(3)
        in_space = [
            *self._box(),
            *(mark for tip in tips for mark in camera.arrow(zero, tip, colour="grey", width=1.8)),
            camera.points(self.dots, 2.2, colour="blue", fill=0.5, name="other lines"),
            *self._on_a_stalk(fitted, "blue", "your line, ŷ"),
            *self._on_a_stalk(Y, "ink", "the data, y"),
            *camera.labels(
                Name("y", Y),
                Name("ŷ", fitted, colour="blue"),
                *(Name(f"y{i}", tip, zero, "grey") for i, tip in zip("₁₂₃", tips, strict=True)),
                Name("0", zero, camera.centre, "grey"),
            ),
        ]
        return Scene(
            "Three points and a line, beside a box in which the data are one point, "
            "and each of many lines is a dot.",
            [ordinary_plot(Y, a, b, *rings), camera.panel(*in_space, title="Drag to turn the box")],
            [
                equation("Your line", a, b),
                Reading("Its point", listed(fitted), wide=True),
                camera.reading(),
            ],
        )

    def _box(self) -> list[Mark]:
        """Its edges, and its bottom ruled in squares."""
        corners = SIDE * np.array([*product([0, 1], repeat=3)])
        edges = np.array([(p, q) for p, q in combinations(corners, 2) if np.sum(p != q) == 1])
        rules = np.array([[(k, 0, 0), (k, 0, SIDE)] for k in range(1, SIDE)])
        lines = np.concatenate([edges, rules, rules[..., ::-1]])
        bottom = SIDE * np.array([(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)])
        return [
            self.camera.polygon(*bottom, colour="grey", fill=0.1),
            self.camera.segments(lines[:, 0], lines[:, 1], colour="grey", width=1, opacity=0.35),
        ]

    def _on_a_stalk(self, point: np.ndarray, colour: str, name: str) -> list[Mark]:
        """The stalk down to the bottom of the box shows how deep in the picture a point is."""
        foot = point * np.array([1, 0, 1])
        return [
            self.camera.segments(foot, point, colour=colour, dash="dotted", width=1.5),
            self.camera.points(foot, 2.5, colour=colour, fill=0, width=1),
            self.camera.points(point, 6, colour=colour, name=name),
        ]
