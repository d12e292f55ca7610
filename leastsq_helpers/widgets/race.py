"""Lesson 5: least squares against other fair rules for the slope."""

import numpy as np

from leastsq_helpers.drawing import Choice, Scene, Table
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.explorable import Explorable

LOADS = np.linspace(0, 10, 30)
RIVALS = {"End points": 1, "Two halves": 15, "Outer thirds": 10}  # How many points at each end.


class Race(Explorable):
    """Two rules estimate the spring's slope from the same samples."""

    def __init__(self) -> None:
        self.rival = Choice(["None", *RIVALS], "Rival")
        self.noise = Choice(sampling.NOISES, "Noise")
        super().__init__(controls=[self.rival, self.noise])

    def scene(self) -> Scene:
        ys, rival = sampling.measure(LOADS, 3, shape=self.noise.value), self.rival.value
        slopes = {"Least squares": sampling.Lines(LOADS, ys).slope}
        if rival in RIVALS:
            slopes[rival] = sampling.slope_between_ends(LOADS, ys, RIVALS[rival])
        rows = [[name, f"{pile.mean():.2f}", f"{pile.std():.3f}"] for name, pile in slopes.items()]
        return Scene(
            "The slopes from simulated samples, in one pile for each rule in the race.",
            [spring.race_panel(slopes, 1.4)],
            [Table([["", "mean slope", "spread of the slopes"], *rows])],
        )
