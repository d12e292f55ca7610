"""Lesson 11: two values as one point, and every number that could stand for both as a diagonal."""

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Curve,
    Handles,
    Labels,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
    brief,
    only_where_positive,
    to_step,
)
from leastsq_helpers.studies.space import angle, length
from leastsq_helpers.widgets.parts.explorable import Explorable


class TwoValues(Explorable):
    """Drag the number in either picture, and the data in the second."""

    def __init__(self) -> None:
        self.number = Variable("number", 3, 0, 10, 0.1, "Your number")
        self.first, self.second = Variable("first", 2, 1, 9, 0.5), Variable("second", 8, 1, 9, 0.5)
        self.values = self.first * np.array([1, 0]) + self.second * np.array([0, 1])
        super().__init__(self.number, self.first, self.second)

    def scene(self) -> Scene:
        e = self.values - self.number
        return Scene(
            "Two values and a level line, beside the same two values as one point off a diagonal.",
            [self._as_two_points(), self._as_one_point()],
            [
                Reading("Residuals", brief(e[0], noise=1e-9) + " and " + brief(e[1], noise=1e-9)),
                Reading("Length of the stick", to_step(length(e), 0.01)),
                Reading("Sum of squares", brief(e @ e), "length²"),
                Reading("Angle", to_step(angle(e, np.ones(2)), 1), "degrees"),
            ],
        )

    def _as_two_points(self) -> Panel:
        number, across, places = self.number, Axis.of_names(["first", "second"]), [0, 1]
        marks = [
            Segments(places, number, places, self.values, colour="orange", width=3),
            Curve(across.ends, number, colour="blue", width=2.5),
            Points(places, self.values, 5),
            Handles(0.5, number, up={number: 1}, label="The level line"),
        ]
        return Panel(across, Axis(-1, 11, "Value"), marks, "A dot for each value", 0.7)

    def _as_one_point(self) -> Panel:
        number, first, second = self.number, self.first, self.second
        radius, turn = length(self.values - number), np.linspace(0, 2 * np.pi, 121)
        circle = first + radius * np.cos(turn), second + radius * np.sin(turn)
        corner = only_where_positive(0.01 - abs(number - self.values.mean()), number)
        along, out = 0.6 * np.array([1, 1, 0]), 0.6 * np.array([0, 1, 1]) * np.sign(second - first)
        marks = [
            Curve(*circle, colour="grey", dash="dashed", width=1.3, name="equally far"),
            Curve([-20, 30], [-20, 30], colour="blue", width=2.5, name="one number for both"),
            Curve(corner + along - out, corner + along + out, width=1.3),
            Segments(number, number, first, second, colour="orange", width=3, name="residuals"),
            Points(first, second, 5),
            Labels(first, second + 0.3, texts=["(" + brief(first) + ", " + brief(second) + ")"]),
            Points(number, number, 4, colour="blue"),
            Handles(number, number, across={number: 1}, label="Your place on the diagonal"),
            Handles(first, second, across={first: 1}, up={second: 1}, label="The data"),
        ]
        ticks = [(k, str(k)) for k in range(0, 13, 2)]
        across, up = Axis(-3, 12, "First value", ticks), Axis(-0.5, 13.5, "Second value", ticks)
        return Panel(across, up, marks, "An axis for each value", equal=True)
