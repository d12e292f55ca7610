"""Lesson 9: four giant stars, each of which hides the influence of the others."""

import numpy as np

from leastsq_helpers.data.tables import columns
from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Labels,
    Panel,
    Points,
    Reading,
    Scene,
    Toggle,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve

ACROSS, UP = Axis(3.3, 4.75, "Log of temperature"), Axis(3.7, 6.5, "Log of light")
NAMES = "ABCD"  # from the brightest down


class Giants(Explorable):
    """The stars of the cluster CYG OB1, with a switch to drop each giant from the fit."""

    def __init__(self) -> None:
        self.x, self.y = columns("stars", "log_temperature", "log_light")
        coolest = np.argsort(self.x)[: len(NAMES)]
        self.giants = coolest[np.argsort(-self.y[coolest])]
        self.drops = [Toggle(f"Drop {name}") for name in NAMES]
        super().__init__(controls=self.drops)

    def scene(self) -> Scene:
        x, y, giants = self.x, self.y, self.giants
        dropped = giants[[drop.value for drop in self.drops]]
        kept = np.setdiff1d(np.arange(len(x)), dropped)
        line = fit(x[kept], y[kept])
        most = kept[line.cooks_distance.argmax()]
        who = dict(zip(giants, NAMES, strict=True)).get(most, "not a giant")
        marks = [
            fitted_curve(line, ACROSS),
            Points(x[kept], y[kept], 3.5),
            Points(x[dropped], y[dropped], 3.5, colour="grey", fill=0, width=1),
            Points(x[most], y[most], 6, colour="orange", name="most influential star"),
            Labels(x[giants[::2]], y[giants[::2]], texts=list(NAMES[::2]), side="left"),
            Labels(x[giants[1::2]], y[giants[1::2]], texts=list(NAMES[1::2]), side="right"),
        ]
        return Scene(
            f"Light against temperature for {len(x)} stars: a rising band, and four cool, bright "
            "giants far to its left.",
            [Panel(ACROSS, UP, marks)],
            [
                Reading("Stars in the fit", str(len(kept))),
                Reading("Slope", to_step(line.slope, 0.01, SIGNED)),
                Reading("Largest Cook's distance", to_step(line.cooks_distance.max(), 0.01), who),
            ],
        )
