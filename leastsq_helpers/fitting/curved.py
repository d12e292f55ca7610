"""The curve `model(x, *parameters)` with the least squared loss.

Its loss is no longer a bowl, and may have plateaus and several valleys. So we go down from the
student's start, as `valley.py` does. If that fails, or ends in a curve that plainly misses the
points, we try from other starts too, and keep the lowest end.
"""

import warnings
from collections.abc import Iterator

import numpy as np

from leastsq_helpers.fitting import valley
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking import models
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.gradient import gradient
from leastsq_helpers.fitting.solution import Solution

OTHER_STARTS = 40
SAMPLE = 1000  # The way down is found with about this many points, and only finished with them all.


class Curved(Solution):
    def __init__(
        self, data: Observations, model: models.Model, names: list[str], start: Array
    ) -> None:
        self.data, self._model, self.names = data, model, names
        if any(predictor.kinds for predictor in data.predictors):
            raise ValueError("A curve's x must hold numbers, not text.")
        x, y, weights = data.counted(len(start))
        models.check_start(model, x, self.names, start)

        problem = Problem(model, x, y, weights)
        end = problem.lowest(start)
        if end.squares is None:
            raise ValueError(self._why_not(end))
        if problem.misses_a_pattern(end):
            warnings.warn(
                "This curve misses a clear pattern in the points. Either the model does not suit "
                "them, or another start would find a better fit. Look, with lsq.drag_curve.",
                stacklevel=3,
            )
        self.coef, self._nudges = end.parameters, end.nudges
        self.wobbles = end.squares.wobbles / problem.unit
        self.scatter = end.squares.scatter * problem.unit

    def height(self, x: Array) -> Array:
        return models.heights(self._model, x, self.coef)

    def wobbles_at(self, x: Array) -> Array:
        slopes = gradient(lambda p: models.heights(self._model, x, p), self.coef, self._nudges)
        return slopes @ self.wobbles

    def _why_not(self, end: valley.End) -> str:
        where = f"The search ended at {models.spelt(self.names, end.parameters)}"
        advice = "find a closer start with lsq.drag_curve."
        idle = [self.names[j] for j in end.idle]
        if len(idle) > 1:
            return (
                f"These points cannot tell {', '.join(idle[:-1])} and {idle[-1]} apart: a change "
                f"in one can be undone by the rest. {where}. Use fewer parameters, or {advice}"
            )
        if idle:
            return (
                f"{idle[0]} makes no difference to the curve at these points. {where}. "
                f"Take it out of the model, or {advice}"
            )
        return (
            f"The fit did not converge. {where}, which is not the bottom of a valley. A parameter "
            "may be running away, or up against values where the model raises an error or gives "
            f"NaN. Try a simpler model, or {advice}"
        )


class Problem:
    """Each point is scaled by the root of its weight, after which all count alike."""

    def __init__(self, model: models.Model, x: Array, y: Array, weights: Array) -> None:
        self.model, self.x, self.y, self.weights = model, x, y, weights
        self.unit = np.abs(y).max() or 1.0
        self.scales = np.sqrt(weights) / self.unit
        self.target = y * self.scales

    def curve(self, parameters: Array) -> Array:
        """Where the model has no answer, NaN tells the solver to turn back."""
        try:
            return models.heights(self.model, self.x, parameters) * self.scales
        except ValueError:
            return self.scales * np.nan

    def lowest(self, start: Array) -> valley.End:
        if len(self.y) > 3 * SAMPLE:
            some = np.sort(np.random.default_rng(0).choice(len(self.y), SAMPLE, replace=False))
            rough = Problem(self.model, self.x[some], self.y[some], self.weights[some]).lowest(
                start
            )
            end = valley.finish(self.curve, self.target, rough.parameters)
            if rough.squares and end.squares and self.share_left(end) < 0.5:
                return end
        best = valley.quickly(self.curve, self.target, start)
        if best.squares and not self.misses_a_pattern(best) and self.share_left(best) < 0.5:
            return best
        for end in self._other_ends(start):
            # Of two ends that tie, the first is nearer to what the student meant.
            margin = 1e-6 * best.loss + 1e-26 * len(self.y)
            is_surer = end.squares and not best.squares
            if end.loss < best.loss + (margin if is_surer else -margin) or np.isnan(best.loss):
                best = end
        return best

    def _other_ends(self, start: Array) -> Iterator[valley.End]:
        yield valley.carefully(self.curve, self.target, start)
        rng = np.random.default_rng(0)
        for spread in np.geomspace(0.2, 2, OTHER_STARTS):
            other = np.where(start == 0, rng.normal(0, spread, len(start)), start)
            yield valley.quickly(
                self.curve, self.target, other * rng.lognormal(0, spread, len(start))
            )

    def share_left(self, end: valley.End) -> float:
        """1 - R²."""
        variation = self.y - np.average(self.y, weights=self.weights)
        return end.loss / np.sum((variation * self.scales) ** 2)

    def misses_a_pattern(self, end: valley.End) -> bool:
        """Is much left over, with neighbouring residuals more alike than chance would have it?"""
        if not self.share_left(end) > 0.1:
            return False
        e = (self.target - self.curve(end.parameters))[np.argsort(self.x[:, 0])]
        return bool(e[1:] @ e[:-1] > max(0.5, 3 / np.sqrt(len(e))) * (e @ e))
