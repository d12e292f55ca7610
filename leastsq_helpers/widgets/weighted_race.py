"""Lesson 6: the ordinary and the weighted slope, over many repeats."""

from leastsq_helpers.drawing import Axis, Choice, Panel, Points, Scene, Segments, Table
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.shares import percent

LOAD, LENGTH = Axis(0, 21, spring.LOAD.label), Axis(0, 85, spring.LENGTH.label)


class WeightedRace(Explorable):
    """Choose where the noise sits. With `mistakes`, choose wrong weights too."""

    def __init__(self, *, mistakes: bool = False) -> None:
        unequal = [name for name in sampling.DESIGNS if name != "Equal"]
        self.design = Choice(unequal if mistakes else sampling.DESIGNS, "Spreads")
        self.weighting = Choice(sampling.WEIGHTINGS, "Weights") if mistakes else None
        super().__init__(controls=[*filter(None, [self.design, self.weighting])])

    def scene(self) -> Scene:
        x, sigma = sampling.DESIGNS[self.design.value]
        ys, weighting = (
            sampling.measure(x, sigma),
            self.weighting.value if self.weighting else "1/σ²",
        )
        weights = sampling.WEIGHTINGS[weighting](x, ys, sigma)
        both = {
            "Ordinary": sampling.Lines(x, ys),
            f"Weights {weighting}": sampling.Lines(x, ys, weights),
        }
        slopes = {name: lines.slope for name, lines in both.items()}
        rows = [
            [
                name,
                f"{lines.slope.mean():.2f}",
                f"{lines.slope.std():.3f}",
                percent(lines.covered().mean(), 1),
            ]
            for name, lines in both.items()
        ]
        sample = [
            spring.true_line(LOAD),
            Segments(x, ys[0] - sigma, x, ys[0] + sigma, colour="grey", width=1.2),
            Points(x, ys[0], 3),
        ]
        return Scene(
            "One simulated sample with its error bars, beside piles of ordinary and weighted "
            "slopes from many such samples.",
            [
                Panel(LOAD, LENGTH, sample, "One sample, with bars of ± σ"),
                spring.race_panel(slopes, 0.8),
            ],
            [Table([["", "mean slope", "spread of the slopes", "95% intervals that hold"], *rows])],
        )
