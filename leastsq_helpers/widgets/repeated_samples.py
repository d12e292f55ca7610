"""Lesson 5: sample after sample, the lines fan out and the slopes pile up."""

from functools import partial
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Button,
    Curve,
    Mark,
    Note,
    Panel,
    Points,
    Reading,
    Readout,
    Scene,
    Variable,
    apart,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.histogram import histogram

SLOPES = Axis(0.5, 3.5, spring.SLOPE)
EDGES = SLOPES.grid(62)
MOST_LINES = 25


class RepeatedSamples(Explorable):
    """Repeat the spring experiment, starting with `samples` of them; `formula` adds the theory."""

    def __init__(self, samples: int = 1, *, formula: bool = False) -> None:
        if not 1 <= samples <= sampling.MOST_SAMPLES:
            raise ValueError(f"samples must be from 1 to {sampling.MOST_SAMPLES:,}.")
        self.samples = self._first = int(samples)
        self.formula = formula
        self.n = Variable("n", 20, 5, sampling.MOST_POINTS, 1, "Points n", whole=True)
        self.sigma = Variable("sigma", 3, 1, 6, 0.1, "Spread σ (cm)")
        self.range = Variable("range", 10, 3, 10, 0.1, "Range of loads (kg)")
        more = {"One more sample": 1, "10 more": 10, "500 more": 500}
        buttons = [
            Button(name, partial(self.draw, count), enabled=self._has_more)
            for name, count in more.items()
        ]
        super().__init__(self.n, self.sigma, self.range, controls=buttons)

    def forget(self) -> None:
        self.samples = self._first

    def _has_more(self) -> bool:
        return self.samples < sampling.MOST_SAMPLES

    def draw(self, count: int) -> None:
        self.samples = min(self.samples + count, sampling.MOST_SAMPLES)
        self.refresh()

    def scene(self) -> Scene:
        x = 5 + self.range.value * np.linspace(-0.5, 0.5, round(self.n.value))
        ys = sampling.measure(x, self.sigma.value, self.samples)
        lines, ends = sampling.Lines(x, ys), spring.LOAD.ends
        heights = lines.intercept[-MOST_LINES:, None] + lines.slope[-MOST_LINES:, None] * ends
        fan: list[Mark] = [
            Curve(
                *apart(ends, heights), colour="green", width=0.8, opacity=0.55, name="fitted lines"
            ),
            Curve(ends, heights[-1], colour="green"),
            spring.true_line(),
            Points(x, ys[-1], 3, name="latest sample"),
        ]
        pile = histogram(lines.slope, EDGES, colour="green")
        piled: list[Any] = [pile]
        spread = f"{lines.slope.std(ddof=1):.3f}" if self.samples > 1 else "–"
        full = "" if self._has_more() else "the most"
        readouts: list[Readout] = [
            Reading("Simulated samples", f"{self.samples:,}", full),
            Reading("Mean of the slopes", f"{lines.slope.mean():.3f}"),
            Reading("Spread of the slopes", spread),
        ]
        if self.formula:
            theory = fit(x, sampling.true_length(x), sigma=self.sigma.value)
            stderr, loads, slopes = theory.stderr[1], spring.LOAD.grid(), SLOPES.grid(301)
            density = sampling.bell((slopes - sampling.TRUE_SLOPE) / stderr) / stderr
            band = apart(loads, np.array(theory.confidence_band(loads)))
            fan.append(Curve(*band, colour="purple", dash="dashed"))
            counts = density * self.samples * (EDGES[1] - EDGES[0])
            piled.append(Curve(slopes, counts, colour="purple", dash="dashed", name="the formula"))
            readouts.append(Reading("The formula says", f"{stderr:.3f}"))
        top = max(5, 1.15 * max(mark.y.max() for mark in piled))
        piled.append(spring.true_slope(top))
        if beyond := np.count_nonzero((lines.slope < SLOPES.low) | (lines.slope > SLOPES.high)):
            readouts.append(Note(f"Slopes off the edge of the chart: {beyond:,}."))
        return Scene(
            "Lines fitted to many samples of a simulated spring, beside their slopes, piled up.",
            [Panel(spring.LOAD, spring.LENGTH, fan), Panel(SLOPES, Axis(0, top, "Samples"), piled)],
            readouts,
        )
