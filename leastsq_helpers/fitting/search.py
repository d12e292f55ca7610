"""Look for the lowest valley of a curve's loss.

Go down from the student's start. If that fails, or ends in a curve that follows the points poorly,
try from other starts too, and keep the lowest end. No search can be sure that there is none lower.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from leastsq_helpers.fitting import valley
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking import models

OTHER_STARTS = 40
SAMPLE = 1000  # Of many points, so many are enough to find the valley.


class Search:
    """Each point is scaled by the root of its weight, after which all count alike."""

    def __init__(self, model: models.Model, x: Array, y: Array, weights: Array) -> None:
        self.model, self.x, self.y, self.weights = model, x, y, weights
        self.unit = np.abs(y).max()
        if not self.unit:
            raise ValueError("Every value of y is zero, so there is no curve to find.")
        self.scales = np.sqrt(weights) / self.unit
        self.target = y * self.scales
        self.rounding = 1e-26 * len(y)  # A loss as small as this is as good as none.
        variation = (y - weights @ y / weights.sum()) * self.scales
        self.loss_of_mean = variation @ variation

    def curve(self, parameters: Array) -> Array:
        """Where the model has no answer, NaN tells the solver to turn back."""
        try:
            return models.heights(self.model, self.x, parameters) * self.scales
        except ValueError:
            return self.scales * np.nan

    def lowest(self, start: Array) -> valley.End:
        best = valley.End(start, np.inf, start)
        for end in self._ends(start):
            # Of two ends that tie, keep one that is the bottom of a valley, or else the first.
            tie = 1e-6 * end.loss + self.rounding
            if end.loss < best.loss + (tie if end.bottom and not best.bottom else -tie):
                best = end
                if best.bottom and not self.is_doubtful(best):
                    break
        return best

    def _ends(self, start: Array) -> Iterator[valley.End]:
        has_many = len(self.y) > 3 * SAMPLE
        if has_many:
            some = np.random.default_rng(0).choice(len(self.y), SAMPLE, replace=False)
            some = np.union1d(some, np.abs(self.y).argmax())
            rough = Search(self.model, self.x[some], self.y[some], self.weights[some]).lowest(start)
            if rough.bottom:
                with suppress(np.linalg.LinAlgError):
                    yield valley.from_nearby(self.curve, self.target, rough)
            yield valley.quickly(self.curve, self.target, rough.parameters)
        yield valley.quickly(self.curve, self.target, start)
        if has_many or not np.isfinite(self.curve(start)).all():  # Some models need every x.
            return
        yield valley.carefully(self.curve, self.target, start)
        rng, size = np.random.default_rng(0), len(start)
        for spread in np.geomspace(0.2, 2, OTHER_STARTS):
            other = np.where(start == 0, rng.normal(0, spread, size), start)
            yield valley.quickly(self.curve, self.target, other * rng.lognormal(0, spread, size))

    def is_doubtful(self, end: valley.End) -> bool:
        """Does the curve leave half of y's variation, or a tenth of it in a clear pattern?"""
        if end.loss <= 0.1 * self.loss_of_mean + self.rounding:
            return False
        e = (self.target - self.curve(end.parameters))[np.argsort(self.x[:, 0])]
        neighbours_agree = e[1:] @ e[:-1] > max(0.5, 3 / np.sqrt(len(e))) * end.loss
        return bool(neighbours_agree or end.loss > 0.5 * self.loss_of_mean)
