"""Lesson 9: take the heat's part out of simulated ice creams and sunburns."""

import numpy as np

from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Panel,
    Points,
    Reading,
    Scene,
    Variable,
    only_where_positive,
    to_step,
)
from leastsq_helpers.studies.adjusting import hot_days, part_of_column
from leastsq_helpers.studies.line_by_sums import LineBySums
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.live_line import live_line


class HotDays(Explorable):
    """With a `thermometer`, all of the heat's part is removed, but by a record that has errors."""

    def __init__(self, *, thermometer: bool = False) -> None:
        self.heat, self.ice_creams, self.sunburns = hot_days()
        self.removed = Variable("removed", 0, 0, 100, 1, "Heat's part removed (%)")
        self.error = Variable("error", 0, 0, 10, 0.1, "Spread of the errors (°C)")
        self.noise = np.random.default_rng(5).normal(size=len(self.heat))
        self.thermometer = thermometer
        super().__init__(self.error if thermometer else self.removed)

    def scene(self) -> Scene:
        record = self.heat + self.error * self.noise if self.thermometer else self.heat
        share = 1 if self.thermometer else self.removed / 100
        x, y = (
            values - share * part_of_column(record, values)
            for values in (self.ice_creams, self.sunburns)
        )
        line, is_hot = LineBySums(x, y), self.heat > np.median(self.heat)
        across = Axis.around(self.ice_creams, label="Simulated ice creams")
        up = Axis.around(self.sunburns, label="Simulated sunburns")
        hot, cool = only_where_positive(is_hot, x), only_where_positive(~is_hot, x)
        marks = [
            live_line(line, across),
            Points(hot, y, colour="orange", name="hotter days"),
            Points(cool, y, colour="blue", fill=0, width=1.5, name="cooler days"),
        ]
        return Scene(
            "Sunburns against ice creams on 60 simulated days, with the least-squares line.",
            [Panel(across, up, marks)],
            [Reading("Slope", to_step(line.slope, 0.001, SIGNED), "sunburns per ice cream")],
        )
