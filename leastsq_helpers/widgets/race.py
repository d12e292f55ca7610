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
        self.rival = Choice(RIVALS, "Rival")
        self.noise = Choice(sampling.NOISES, "Noise")
        super().__init__(controls=[self.rival, self.noise])

    def scene(self) -> Scene:
        ys, names = (
            sampling.measure(LOADS, 3, shape=self.noise.value),
            ("Least squares", self.rival.value),
        )
        ours = sampling.Lines(LOADS, ys).slope
        theirs = sampling.slope_between_ends(LOADS, ys, RIVALS[self.rival.value])
        rows = [
            [name, f"{slopes.mean():.2f}", f"{slopes.std():.3f}"]
            for name, slopes in zip(names, (ours, theirs), strict=True)
        ]
        return Scene(
            "Two piles of slopes from simulated samples. Both centre on the truth; the "
            "least-squares pile is the narrower.",
            [spring.race_panel(ours, theirs, names, 1.4)],
            [Table([["", "mean slope", "spread of the slopes"], *rows])],
        )
