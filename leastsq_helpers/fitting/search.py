"""Look for the lowest valley of a curve's loss.

Go down from the student's start. If that fails, or the residuals look like more than noise, try
from other starts too, and keep the lowest end. No search can be sure that there is none lower.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import numpy as np

from leastsq_helpers.fitting import valley
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking import models
from leastsq_helpers.fitting.diagnostics import likeness_of_neighbours

FEW_STARTS, MANY_STARTS = 12, 40  # to try, after a fair fit and after a poor one
SAMPLE = 1000  # Of many points, so many are enough to find the valley.


class Search:
    """Each point is scaled by the root of its weight, after which all count alike."""

    def __init__(
        self, model: models.Model, x: Array, y: Array, weights: Array, sigma: float | None
    ) -> None:
        """`sigma` is the noise of a point of weight 1, if it is known."""
        self.sigma = sigma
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
        ends = self._ends(start)
        best = next(ends)
        for tried in count():
            is_enough = tried >= FEW_STARTS and not self.is_poor(best)
            if best.bottom and (is_enough or self._leaves_only_noise(best)):
                break
            if (end := next(ends, None)) is None:
                break
            best = self._better(best, end)
        return self._with_signs_of(start, best)

    def _better(self, first: valley.End, second: valley.End) -> valley.End:
        """The lower end. Of two that tie, one that is the bottom of a valley, or else the first."""
        if abs(first.loss - second.loss) <= 1e-6 * second.loss + self.rounding:
            return second if second.bottom and not first.bottom else first
        return second if second.loss < first.loss or np.isnan(first.loss) else first

    def _with_signs_of(self, start: Array, end: valley.End) -> valley.End:
        """Where a sign makes no difference, as to a width that is squared, keep the student's."""
        for j in np.flatnonzero(start * end.parameters < 0):
            flipped = np.where(np.arange(len(start)) == j, -end.parameters, end.parameters)
            if np.array_equal(self.curve(flipped), self.curve(end.parameters)):
                end = valley.finish(self.curve, self.target, flipped)
        return end

    def _ends(self, start: Array) -> Iterator[valley.End]:
        has_many = len(self.y) > 3 * SAMPLE
        if has_many:
            some = np.random.default_rng(0).choice(len(self.y), SAMPLE, replace=False)
            some = np.union1d(some, np.abs(self.y).argmax())
            rough = Search(
                self.model, self.x[some], self.y[some], self.weights[some], self.sigma
            ).lowest(start)
            if rough.bottom:
                with suppress(np.linalg.LinAlgError):
                    yield valley.from_nearby(self.curve, self.target, rough)
            yield valley.quickly(self.curve, self.target, rough.parameters)
        yield valley.quickly(self.curve, self.target, start)
        if has_many or not np.isfinite(self.curve(start)).all():  # Some models need every x.
            return
        yield valley.carefully(self.curve, self.target, start)
        rng, size = np.random.default_rng(0), len(start)
        for spread in np.geomspace(0.2, 2, MANY_STARTS):
            other = np.where(start == 0, rng.normal(0, spread, size), start)
            yield valley.quickly(self.curve, self.target, other * rng.lognormal(0, spread, size))

    def is_poor(self, end: valley.End) -> bool:
        """Does the curve leave half of y's variation, or a tenth of it in a clear pattern?"""
        if end.loss <= 0.1 * self.loss_of_mean or self._leaves_only_noise(end):
            return False
        return end.loss > 0.5 * self.loss_of_mean or self._has_a_pattern(end)

    def _leaves_only_noise(self, end: valley.End) -> bool:
        if end.loss <= self.rounding:
            return True
        if self.sigma is None:
            return end.loss <= 0.5 * self.loss_of_mean and not self._has_a_pattern(end)
        chi_squared, df = (
            end.loss / (self.sigma / self.unit) ** 2,
            len(self.y) - len(end.parameters),
        )
        return chi_squared <= df + 4 * np.sqrt(2 * df) and not self._has_a_pattern(end)

    def _has_a_pattern(self, end: valley.End) -> bool:
        """Are neighbouring residuals alike: beyond chance, and by a correlation of 0.4 or so?"""
        e = (self.target - self.curve(end.parameters))[np.argsort(self.x[:, 0], kind="stable")]
        return likeness_of_neighbours(e) > max(2.5, 0.4 * np.sqrt(len(e)))
