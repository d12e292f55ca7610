"""Lesson 5: what "95% confidence" promises."""

from functools import lru_cache

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Button,
    Choice,
    Curve,
    Mark,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
)
from leastsq_helpers.fitting import student
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.shares import percent

SHOWN = 100
SAMPLES = Axis(0, SHOWN + 1, "Simulated sample")


@lru_cache(maxsize=1)
def _lines(n: int) -> sampling.Lines:
    x = np.linspace(0, 10, n)
    return sampling.Lines(x, sampling.measure(x, 3))


class Intervals(Explorable):
    """The slope's confidence interval from each of a hundred samples of the spring.

    With `shortcut` the confidence stays at 95%, and 2 can take the place of Student's t.
    """

    def __init__(self, *, shortcut: bool = False) -> None:
        self.level = Variable("level", 95, 50, 99, 1, "Confidence (%)")
        self.n = Variable("n", 20, 5, sampling.MOST_POINTS, 1, "Points n", whole=True)
        self.forget()
        self.multiplier = Choice(["2", "t"], "Multiplier") if shortcut else None
        self.slopes = Axis(-1.2, 5.2, spring.SLOPE) if shortcut else Axis(0.4, 3.6, spring.SLOPE)
        another = Button("Another 100", self.draw)
        if self.multiplier:
            super().__init__(self.n, controls=[self.multiplier, another])
        else:
            super().__init__(self.level, self.n, controls=[another])

    def forget(self) -> None:
        self.first = 0

    def draw(self) -> None:
        self.first = (self.first + SHOWN) % sampling.MOST_SAMPLES
        self.refresh()

    def scene(self) -> Scene:
        n, these = round(self.n.value), slice(self.first, self.first + SHOWN)
        is_two = self.multiplier and self.multiplier.value == "2"
        multiplier = 2 if is_two else student.reach(self.level.value / 100, n - 2)
        lines = _lines(n)
        reaches = multiplier * lines.slope_stderr
        covered = np.abs(lines.slope - sampling.TRUE_SLOPE) <= reaches
        slopes, reach, hit = lines.slope[these], reaches[these], covered[these]
        marks: list[Mark] = [Curve(SAMPLES.ends, sampling.TRUE_SLOPE, name="the true slope")]
        for rows, colour, width, name in (
            (hit, "blue", 1.3, "holds it"),
            (~hit, "orange", 3.5, "misses"),
        ):
            at, middle = rows.nonzero()[0] + 1, slopes[rows]
            low, high = middle - reach[rows], middle + reach[rows]
            marks += [
                Segments(at, low, at, high, colour=colour, width=width, name=name),
                Points(at, middle, 1 + width * 0.8, colour=colour),
            ]
        return Scene(
            "A hundred confidence intervals from simulated samples, and the true slope.",
            [Panel(SAMPLES, self.slopes, marks)],
            [
                Reading("Hold the truth, of these 100", str(hit.sum())),
                Reading(f"Of {len(covered):,} samples", percent(covered.mean(), 1)),
                Reading("Typical interval", f"± {np.median(reach):.2f}"),
                *([Reading("Multiplier", f"{multiplier:.2f}")] if self.multiplier else []),
            ],
        )
