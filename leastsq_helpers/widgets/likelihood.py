"""Lesson 5: with normal noise, the least-squares line makes the data most likely."""

import numpy as np

from leastsq_helpers.drawing import Reading, Scene, Segments
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve, reveal_toggle
from leastsq_helpers.widgets.parts.hand_line import HandLine
from leastsq_helpers.widgets.parts.residuals import Gauge
from leastsq_helpers.widgets.parts.shares import percent

LOADS, SIGMA, SIZE = np.array([1.0, 3, 5, 7, 9]), 3.0, 1.7


class Likelihood(Explorable):
    """The bells ride on the reader's line, and each point is marked by its bell's height."""

    def __init__(self) -> None:
        lengths = sampling.measure(LOADS, SIGMA, samples=1)[0]
        self.cloud = Cloud(LOADS, lengths, spring.LOAD.label, spring.LENGTH.label)
        self.cloud.hold(pad=0.3)
        self.line = HandLine(self.cloud, intercept=26, slope=0.5)
        self.gauge = Gauge("squared", lengths - self.line.at(LOADS).value)
        self.reveal = reveal_toggle()
        super().__init__(*self.line.variables, controls=[self.reveal])

    def scene(self) -> Scene:
        cloud, line = self.cloud, self.line
        residuals = cloud.y - line.at(LOADS)
        share = sampling.likelihood_ratio(residuals, cloud.best.residuals, SIGMA)
        ends = LOADS + SIZE * sampling.bell(residuals / SIGMA)
        panel = cloud.panel(
            *(spring.sideways_bell(x, line.at(x), SIGMA, SIZE, "likely lengths") for x in LOADS),
            Segments(
                LOADS,
                cloud.y,
                ends,
                cloud.y,
                colour="orange",
                width=4,
                name="how likely this point is",
            ),
            line.curve(),
            cloud.points(),
            *line.handles(),
            *([fitted_curve(cloud.best, cloud.x_axis)] if self.reveal.value else []),
        )
        return Scene(
            "Five simulated points, and a line that carries a sideways bell curve past each.",
            [panel],
            [
                Reading(
                    "Likelihood",
                    percent(share, 1),
                    "of the most possible",
                    share,
                    colour="orange",
                ),
                self.gauge.read(residuals),
                *([line.revealed(cloud.best)] if self.reveal.value else []),
            ],
        )
