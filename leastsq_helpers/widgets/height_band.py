"""Lesson 9: select Galton's people by one generation's height, and look at the other's."""

from dataclasses import replace
from typing import Any

import numpy as np

from leastsq_helpers.data.tables import columns
from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Boxes,
    Curve,
    Handles,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
    brief,
    only_where_positive,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS, reveal_toggle

ACROSS = Axis(-3.7, 3.7, "Mid-parent height (standard units)")
UP = Axis(-3.7, 3.7, "Child's height (standard units)")
HALF_WIDTH = 0.5


class HeightBand(Explorable):
    """A band that selects by the parents' height; or `backwards`, by the child's."""

    def __init__(self, *, backwards: bool = False) -> None:
        self.backwards = backwards
        heights = columns("galton", "midparent_inches", "child_inches")
        self.parents, self.children = ((each - each.mean()) / each.std() for each in heights)
        self.chosen_by, self.other = self._turned(self.parents, self.children)
        self.slope = fit(self.chosen_by, self.other).slope
        self.centre = Variable("centre", 0, -2.5, 2.5, 0.05, "Centre of the band")
        self.reveal = reveal_toggle()
        super().__init__(self.centre, controls=[self.reveal])

    def _turned(self, first: Any, second: Any) -> tuple[Any, Any]:
        """Swap the pair if we select by the children, whose heights run up the page."""
        return (second, first) if self.backwards else (first, second)

    def scene(self) -> Scene:
        turned, centre, ends = self._turned, self.centre, ACROSS.ends
        inside = abs(self.chosen_by - centre) <= HALF_WIDTH
        count = np.sum(inside)
        chosen, other = (np.sum(inside * each) / count for each in (self.chosen_by, self.other))
        corners = *turned(centre - HALF_WIDTH, ends[0]), *turned(centre + HALF_WIDTH, ends[1])
        across, up = turned({centre: 1}, {})
        marks = [
            Boxes(*corners, colour="blue", fill=0.08),
            Points(self.parents, self.children, 2, colour="grey", fill=0.4),
            Points(only_where_positive(inside, self.parents), self.children, 2, colour="blue"),
            Curve(ends, ends, dash="dotted", name="equally unusual"),
            Segments(chosen, chosen, *turned(chosen, other), colour="orange", width=3),
            Points(*turned(chosen, other), 7, colour="orange", name="mean of the band"),
            Handles(*turned(centre, -3.2), across=across, up=up, label="The band"),
        ]
        names = turned("parents", "children")
        readings = [
            Reading("Children in the band", brief(count)),
            Reading(f"Mean of the {names[0]}", to_step(chosen, 0.01, SIGNED)),
            Reading(f"Mean of their {names[1]}", to_step(other, 0.01, SIGNED)),
        ]
        if self.reveal.value:
            line = Curve(*turned(ends, self.slope * ends), **LOOKS["squared"])
            marks.append(replace(line, name=f"{names[1]} predicted from {names[0]}"))
            readings.append(Reading(f"Slope, {names[1]} on {names[0]}", to_step(self.slope, 0.01)))
        return Scene(
            f"The heights of {len(self.children)} children against their parents', with a band "
            f"that selects by the height of the {names[0]}.",
            [Panel(ACROSS, UP, marks)],
            readings,
        )
