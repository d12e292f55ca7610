"""Lesson 5: how often does chance alone do as well?"""

from functools import partial
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Button,
    Choice,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    brief,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.studies.association import as_strong, correlation, shuffles
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve
from leastsq_helpers.widgets.parts.histogram import histogram

MOST_POINTS = 200


class Shuffle(Explorable):
    """Deal the y values out to the x values at random, and pile up the r or the slope."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        if len(cloud.x) > MOST_POINTS or not np.ptp(cloud.y):
            raise ValueError(f"Shuffling takes up to {MOST_POINTS} points, whose y must vary.")
        self.observed = float(correlation(cloud.x, cloud.y))
        self.forget()
        more = {"Shuffle once": 1, "100 more": 100, "5,000 more": 5000}
        buttons = [Button(name, partial(self.shuffle, n)) for name, n in more.items()]
        self.measure = Choice(["Correlation r", "Slope"])
        super().__init__(controls=[*buttons, self.measure])

    def forget(self) -> None:
        self.rng, self.latest, self.rs = np.random.default_rng(0), self.cloud.y, np.empty(0)

    def shuffle(self, count: int) -> None:
        dealt = shuffles(self.cloud.y, count, self.rng)
        self.latest, self.rs = dealt[-1], np.r_[self.rs, correlation(self.cloud.x, dealt)]
        self.refresh()

    def scene(self) -> Scene:
        cloud, name, count = self.cloud, self.measure.value, len(self.rs)
        scale = cloud.y.std() / cloud.x.std() if name == "Slope" else 1.0  # slope = r × this
        axis, marks = Axis(-scale, scale, name), np.array([-1, 1]) * self.observed * scale
        pile = histogram(self.rs * scale, axis.grid(51), colour="green", name="shuffles")
        top = max(5, 1.15 * pile.y.max())
        strong = as_strong(self.rs, self.observed)
        piled = [
            pile,
            Segments(
                marks, 0, marks, top, colour="orange", dash="dotted", name="as strong as observed"
            ),
            Points(strong[-100:] * scale, 0.025 * top, 3, colour="orange"),
        ]
        title = "The latest shuffle" if count else "As observed"
        line = fitted_curve(fit(cloud.x, self.latest), cloud.x_axis, name="")
        here = float(correlation(cloud.x, self.latest)) * scale
        return Scene(
            f"{cloud.description}, beside a pile of the results of shuffling them.",
            [
                cloud.panel(line, cloud.points(y=self.latest), title=title),
                Panel(axis, Axis(0, top, "Shuffles"), piled, "What chance alone does"),
            ],
            [
                Reading(f"{name}, on the left", to_step(here, scale / 100)),
                Reading("Shuffles as strong as observed", f"{len(strong):,} of {count:,}"),
                Reading("As a share", brief(len(strong) / count, 2) if count else "–"),
            ],
        )
