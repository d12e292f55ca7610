"""Lesson 11: gradient descent on lesson 4's map, at a learning rate that the reader chooses."""

import numpy as np

from leastsq_helpers.drawing import Handles, Labels, Points, Reading, Scene, Variable, brief
from leastsq_helpers.studies import descent
from leastsq_helpers.studies.space import X, Y
from leastsq_helpers.widgets.parts.descent_map import FAR, LEVELS, descent_map
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.three_values import ordinary_plot

MOST_STEPS = 100


class Descent(Explorable):
    """Choose the rate and the number of steps, and drag the start."""

    def __init__(self) -> None:
        self.steps = Variable("steps", 1, 0, MOST_STEPS, 1, "Steps", whole=True)
        self.rate = Variable("rate", 0.01, 0.001, 0.07, 0.001, "Learning rate")
        self.a, self.b = Variable("a", 0, -1.5, 9.5, 0.1), Variable("b", 0, -6, 4, 0.1)
        super().__init__(self.steps, self.rate, self.a, self.b)

    def scene(self) -> Scene:
        start, counts = (self.a, self.b), np.minimum(np.arange(MOST_STEPS + 1), self.steps)
        path = descent.path(X, Y, start, self.rate, counts)
        a, b = path[0][-1], path[1][-1]
        shrink = np.minimum(FAR / np.hypot(a, b), 1)  # Keeps a runaway within reach of the painter.
        on_map = descent_map(
            X,
            path,
            _contour_labels(),
            Points(b * shrink, a * shrink, 5, colour="blue", name="the line so far"),
            Handles(self.b, self.a, across={self.b: 1}, up={self.a: 1}, label="The start"),
        )
        e = Y - (a + b * X)
        gradient = brief(-2 * np.sum(e), 3, noise=5e-4), brief(-2 * (X @ e), 3, noise=5e-4)
        return Scene(
            "Three points and a line, beside contours of its loss, with the path of the steps.",
            [ordinary_plot(Y, a * shrink, b * shrink), on_map],
            [
                Reading(
                    "The line so far", "a = " + brief(a, 3) + ", b = " + brief(b, 3), wide=True
                ),
                Reading(
                    "Gradient, for a and b", "(" + gradient[0] + ", " + gradient[1] + ")", wide=True
                ),
                Reading("Sum of squares", brief(e @ e)),
            ],
        )


def _contour_labels() -> Labels:
    """In a column under the bottom. Lowering the best line by h adds n·h² to its loss."""
    a, b = descent.bottom(X, Y)
    drops = np.sqrt((np.array(LEVELS) - descent.loss(X, Y, a, b)) / len(X))
    return Labels(b, a - drops, texts=[str(level) for level in LEVELS], side="on")
