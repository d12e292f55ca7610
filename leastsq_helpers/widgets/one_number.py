"""Lessons 1 and 3: choose one number to stand for many."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Curve,
    Grip,
    Handles,
    Panel,
    Points,
    Scene,
    Segments,
    Toggle,
)
from leastsq_helpers.fitting import total_loss
from leastsq_helpers.fitting.losses import LOSSES
from leastsq_helpers.widgets.parts.cloud import Cloud, free
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.residuals import SUMS, Gauge, some_of


class OneNumber(Explorable):
    """A level line to move among repeated measurements, with a graph of each of `losses`.

    Until the reader asks for the whole of them, the graphs show only the present score.
    """

    def __init__(
        self, values: Any, *, losses: str | Iterable[str] = "squared", label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(np.arange(1, len(values) + 1), values, "Measurement", label)
        self.order = Axis(0.3, cloud.x[-1] * 1.08 + 0.5, "Measurement")
        self.scale = Axis.around(cloud.y, label=cloud.y_axis.label)
        self.guess = free("guess", self.scale.round(0.8), self.scale, "Your number")
        trials = np.union1d(self.scale.grid(), cloud.y[cloud.drawn])
        poor = cloud.y - self.guess.start
        self.gauges = [Gauge(loss, poor) for loss in some_of(losses, LOSSES, "losses")]
        self.graphs = {
            gauge.kind: Curve(
                trials, [total_loss(cloud.y - t, gauge.kind) for t in trials], colour=gauge.colour
            )
            for gauge in self.gauges
        }
        self.show_all = Toggle("Show every number's score")
        super().__init__(self.guess, controls=[self.show_all])

    def scene(self) -> Scene:
        cloud, guess, (left, right) = self.cloud, self.guess, self.order.ends
        x, y = cloud.x[cloud.drawn], cloud.y[cloud.drawn]
        marks = [
            Segments(x, y, x, guess, colour="blue", name="distance to your number"),
            Curve([left, right], guess, width=2.5, name="your number"),
            cloud.points(),
            Grip(left, guess, right, guess, up={guess: 1}),
            Handles(self.order.at(0.96), guess, up={guess: 1}, label="Your number"),
        ]
        return Scene(
            f"{len(cloud.y)} measurements and a level line, beside a graph of its score.",
            [Panel(self.order, self.scale, marks, share=1.4), *map(self._graph, self.graphs)],
            [*(gauge.read(cloud.live(cloud.y - guess)) for gauge in self.gauges), *cloud.notes()],
        )

    def _graph(self, loss: str) -> Panel:
        guess, curve = self.guess, self.graphs[loss]
        top = max(curve.y)
        marks = [
            curve if self.show_all.value else Curve([], []),
            Curve(guess, [0, top], colour="grey", width=1),
            Points(guess, total_loss(self.cloud.live(self.cloud.y - guess), loss), 5),
            Grip(guess, 0, guess, top, across={guess: 1}),
        ]
        return Panel(replace(self.scale, label="Your number"), Axis(0, top, SUMS[loss]), marks)
