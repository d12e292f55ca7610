"""Lesson 9: drag one point, and watch its leverage and its influence."""

import numpy as np

from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Handles,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.studies.line_by_sums import LineBySums
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve
from leastsq_helpers.widgets.parts.live_line import live_line

# Made up so that their own line is y = 4 + x/2, with its centroid at (6, 7).
X = np.array([1, 2, 3, 4, 5, 7, 8, 9, 10, 11])
Y = 4 + X / 2 + np.array([0.5, -1, 1, -1, 0.5, 0.5, -1, 1, -1, 0.5])
ACROSS, UP = Axis(-1, 31, "x"), Axis(-1, 21, "y")


class Influence(Explorable):
    """Ten points that stay, and one that can go anywhere."""

    def __init__(self) -> None:
        self.x = Variable("x", 6, 0, 30, 0.1, "Your point's x")
        self.y = Variable("y", 9, 0, 20, 0.1, "Your point's y")
        self.without = fit(X, Y)
        super().__init__(self.x, self.y)

    def scene(self) -> Scene:
        x, y = self.x, self.y
        is_yours = np.arange(len(X) + 1) == len(X)
        line = LineBySums(
            np.where(is_yours, x, np.append(X, 0)), np.where(is_yours, y, np.append(Y, 0))
        )
        residual, leverage = line.residuals[-1], line.leverage[-1]
        largest_other = np.max(np.where(is_yours, 0, abs(line.residuals)))
        marks = [
            fitted_curve(
                self.without, ACROSS, colour="grey", dash="dotted", name="line without it"
            ),
            live_line(line, ACROSS, name="line with your point"),
            Segments(x, y - residual, x, y, colour="orange"),
            Points(X, Y),
            Points(x, y, 5, colour="orange", name="your point"),
            Handles(x, y, across={x: 1}, up={y: 1}, label="Your point"),
        ]
        return Scene(
            "Ten made-up points and one to drag, with the least-squares line with and without it.",
            [Panel(ACROSS, UP, marks)],
            [
                Reading("Slope", to_step(line.slope, 0.01)),
                Reading("Your residual", to_step(residual, 0.1, SIGNED)),
                Reading("Largest other residual", to_step(largest_other, 0.1)),
                Reading("Leverage", to_step(leverage, 0.01), level=leverage, colour="orange"),
                Reading("Cook's distance", to_step(line.cooks_distance[-1], 0.01)),
            ],
        )
