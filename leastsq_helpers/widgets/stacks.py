"""Lesson 2: the positive residuals piled beside the negative ones."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Boxes,
    Labels,
    Mark,
    Panel,
    Reading,
    Readout,
    brief,
    only_where_positive,
)
from leastsq_helpers.fitting import Fit
from leastsq_helpers.widgets.line_explorer import DragLine


class Stacks(DragLine):
    """`drag_line` with a second panel, where equal piles mean a signed sum of zero."""

    def __init__(self, x: Any, y: Any, **options: Any) -> None:
        plain = {"residuals": "sticks", "gauges": "signed", "reveal": None}
        super().__init__(x, y, **{**plain, **options})

    def readouts(self, best: dict[str, Fit], residuals: Any) -> list[Readout]:
        line, *others = super().readouts(best, residuals)
        noise = 1e-10 * self.cloud.y_axis.span
        above, below = brief(np.sum(residuals > noise)), brief(np.sum(residuals < -noise))
        return [line, Reading("Points above, below", above + ", " + below), *others]

    def panels(self, marks: list[Mark], residuals: Any) -> list[Panel]:
        """Piles that would be too tall shrink together, so they have labels and no axis."""
        top = max(self.cloud.y_axis.span, 1.3 * np.abs(self._poor).sum())
        both = np.maximum(residuals, 0), np.maximum(-residuals, 0)
        scale = np.minimum(1, 0.88 * top / np.maximum(1e-10 * top, np.maximum(*map(np.sum, both))))
        piles: list[Mark] = []
        for place, (sizes, colour) in enumerate(zip(both, ["blue", "orange"], strict=True)):
            tops, total = only_where_positive(sizes, np.cumsum(sizes)), np.sum(sizes)
            floors = tops - sizes
            piles += [
                Boxes(
                    place - 0.3, scale * floors, place + 0.3, scale * tops, colour=colour, width=1.5
                ),
                Labels(place, scale * total, texts=[brief(total, noise=1e-10 * top)]),
            ]
        sides = Axis.of_names(["above (+)", "below (−)"], "Residuals, piled up")
        return [self.cloud.panel(*marks, share=2.2), Panel(sides, Axis(0, top, ticks=[]), piles)]
