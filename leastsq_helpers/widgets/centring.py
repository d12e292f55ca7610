"""Lesson 11: shift and stretch x, and watch the valley that gradient descent must follow."""

import numpy as np

from leastsq_helpers.drawing import (
    Curve,
    Handles,
    Labels,
    Points,
    Reading,
    Scene,
    Variable,
    brief,
    to_step,
)
from leastsq_helpers.studies import descent
from leastsq_helpers.studies.space import ONES, X, Y, angle
from leastsq_helpers.widgets.parts.descent_map import descent_map
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.three_values import UP, listed, ordinary_plot

ARRIVED, STEPS_DRAWN, STEPS_TO_LINE = 10.7, 200, 3


class Centring(Explorable):
    """The steps start from a = b = 0, at a rate that is safe for the new column."""

    def __init__(self) -> None:
        self.zero = Variable("zero", 0, 0, 3.5, 0.25, "Subtract from x")
        self.stretch = Variable("stretch", 1, 0.5, 10, 0.25, "Then multiply by")
        super().__init__(self.zero, self.stretch)

    def scene(self) -> Scene:
        zero, x = self.zero, (X - self.zero) * self.stretch
        rate = descent.safe_rate(x)
        path = descent.path(x, Y, (0, 0), rate, np.arange(STEPS_DRAWN + 1))
        a, b = path[0][STEPS_TO_LINE], path[1][STEPS_TO_LINE]
        plot = ordinary_plot(
            Y,
            a - b * self.stretch * zero,
            b * self.stretch,
            Curve(zero, UP.ends, colour="grey", dash="dashed", width=1.5),
            Labels(zero, 9, texts=["0"], side="on"),
            Handles(zero, 9, across={zero: 1}, label="The new zero of x"),
            title=f"After {STEPS_TO_LINE} steps",
        )
        so_far = Points(b, a, 4, colour="blue", name=f"after {STEPS_TO_LINE} steps")
        steps = descent.steps_to_reach(ARRIVED, x, Y) + 0.5  # So that it is rounded up.
        return Scene(
            "Three points with a movable zero of x, beside contours of the loss for the new x, "
            "with the path of the steps.",
            [plot, descent_map(x, path, so_far)],
            [
                Reading("New x", listed(x), wide=True),
                Reading("Angle with ones", to_step(angle(x, ONES), 1) + "°"),
                Reading("Learning rate", brief(rate, 3)),
                Reading("Steps to arrive", to_step(steps, 1)),
            ],
        )
