"""Lesson 11: the right-angled triangle of the mean, the fitted values and the data."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Curve,
    Handles,
    Mark,
    Reading,
    Scene,
    Variable,
    only_where_positive,
    to_step,
)
from leastsq_helpers.studies.space import (
    LEVEL,
    SLOPING,
    UPRIGHT,
    X,
    Y,
    length,
    line_through,
    projection,
)
from leastsq_helpers.widgets.parts.camera import DEGREE, Camera, Name
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.three_values import ACROSS, floor, listed, ordinary_plot

MEAN = np.zeros(3)  # The view follows the mean, so every point is measured from there.
RADIUS, CORNER = 4.9, 0.5


class Pythagoras(Explorable):
    """Drag the three values, and turn the space."""

    def __init__(self) -> None:
        self.y = Variable("y", Y, 1.5, 7.5, 0.1)
        self.camera = Camera(LEVEL, UPRIGHT, MEAN, 5.2, turn=65, tilt=22)
        super().__init__(self.y, *self.camera.variables)

    def scene(self) -> Scene:
        y, mean = self.y, np.mean(self.y)
        v = y - mean
        base = projection(v)
        e = v - base
        plot = ordinary_plot(
            y,
            *line_through(mean + base),
            Curve(ACROSS.ends, mean, colour="grey", dash="dashed", width=1.5),
            Handles(X, y, up={y: 1}, label="Value"),
            title="Drag the values",
        )
        total, explained, left = (to_step(side @ side, 0.01) for side in (v, base, e))
        size = np.where(v @ v > 1e-9, v @ v, np.nan)  # Three equal values have no R².
        slant = np.arctan(np.sqrt((e @ e) / size) / np.sqrt((base @ base) / size)) / DEGREE
        return Scene(
            "Three points and their least-squares line, beside a right-angled triangle "
            "that stands on the plane of all lines.",
            [plot, self.camera.panel(*self._triangle(base, v), title="Drag to turn the space")],
            [
                Reading(
                    "Total = explained + left over",
                    total + " = " + explained + " + " + left,
                    wide=True,
                ),
                Reading("R²", to_step((base @ base) / size, 0.01)),
                Reading("Angle at the mean", to_step(slant, 1), "degrees"),
                Reading("Residuals", listed(e), wide=True),
                self.camera.reading(),
            ],
        )

    def _triangle(self, base: Any, v: Any) -> list[Mark]:
        camera, e = self.camera, v - base
        inward, upward = -np.sign(base @ SLOPING) * SLOPING, np.sign(e @ UPRIGHT) * UPRIGHT
        room = np.minimum(length(base), length(e)) - CORNER
        level = RADIUS * LEVEL
        above, beneath = (only_where_positive(way * e @ UPRIGHT, base) for way in (1, -1))
        return [
            *floor(camera, MEAN, RADIUS),
            camera.segments(-level, level, colour="grey", dash="dashed", name="level lines"),
            camera.polygon(MEAN, base, v, colour="orange", fill=0.12),
            camera.corner(base, inward, upward, CORNER, room),
            camera.segments(MEAN, v, dash="dotted", width=2.5, name="total"),
            camera.segments(MEAN, base, colour="blue", width=3, name="explained"),
            camera.segments(above, v, colour="orange", width=3, name="left over"),
            camera.segments(beneath, v, colour="orange", width=2, dash="dashed"),
            camera.points(MEAN, 4, colour="grey"),
            camera.points(base, 4, colour="blue"),
            camera.points(v),
            *camera.labels(
                Name("y", v, (base - v) / 3),
                Name("ŷ", base, v / 2, "blue"),
                Name("mean", MEAN, (base + v) / 2),
            ),
        ]
