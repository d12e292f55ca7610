"""A line to move, which also says how far the best slope rests on any one point."""

from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Note, Readout, brief
from leastsq_helpers.fitting import Fit, fit
from leastsq_helpers.widgets.line_explorer import DragLine


class CheckedLine(DragLine):
    """`drag_line`, with a leave-one-out check whenever the least-squares line is shown."""

    def readouts(self, best: dict[str, Fit], residuals: Any) -> list[Readout]:
        readouts = super().readouts(best, residuals)
        return [*readouts, Note(self._check)] if "squared" in best else readouts

    @cached_property
    def _check(self) -> str:
        cloud = self.cloud
        try:
            slopes = slopes_without_each(cloud.x, cloud.y)
        except ValueError:
            return "One point decides the slope: leave it out, and the rest all have the same x."
        low, high = cloud.slope_text(slopes.min()), cloud.slope_text(slopes.max())
        start = "With each point left out in turn, the least-squares slope"
        if low == high:
            return f"{start} stays at {low}."
        most = np.abs(slopes - cloud.best.slope).argmax()
        point = f"({brief(cloud.x[most], 10)}, {brief(cloud.y[most], 10)})"
        return f"{start} runs from {low} to {high}. It changes most without {point}."


def slopes_without_each(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Raises ValueError if some point cannot be spared.

    A formula saves refitting, except for the farthest point, where it can lose every digit.
    """
    line, u = fit(x, y), x - x.mean()
    near = np.arange(len(x)) != np.abs(u).argmax()
    slopes = np.full(len(x), fit(x[near], y[near]).slope)
    pulls = (u * line.residuals)[near] / (u @ u)
    slopes[near] = line.slope - pulls / (1 - line.leverage[near])
    return slopes
