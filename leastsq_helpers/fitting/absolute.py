"""Least absolute loss for a straight line, exactly.

Some best line passes through two of the points. Among the lines through one given point, the best
has a weighted median of the slopes from there to the others. So pivot on a point, turn to the best
line through it, pivot on a point that this line meets, and stop when no turn lowers the loss.
"""

import numpy as np

from leastsq_helpers.fitting.arithmetic import ROUNDING, Array
from leastsq_helpers.fitting.line import Line


def weighted_median(values: Array, weights: Array) -> float:
    """A value with at most half the weight on either side of it."""
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def constant(y: Array, weights: Array) -> float:
    """The weighted median: halfway between the two candidates, where there is a tie."""
    return (weighted_median(y, weights) - weighted_median(-y, weights)) / 2


def slope_through_origin(x: Array, y: Array, weights: Array) -> float:
    """Since |y - bx| = |x| |y/x - b|, the best b is a median of y/x, weighted by |x|."""
    return weighted_median(np.where(x == 0, 0, y / x), weights * np.abs(x))


def line(x: Array, y: Array, weights: Array) -> Array:
    """The intercept and slope of a best line.

    Points that stay on one side of it pull as would one heavy point at their centroid. So merge
    those far above a rough line, and those far below, and check afterwards that none has crossed.
    """
    slope, near = Line(x, y, weights).slope, 1000 + 10 * int(np.sqrt(len(x)))
    while 2 * near < len(x):
        heights = y - slope * x
        sides = np.sign(misses := heights - weighted_median(heights[::10], weights[::10]))
        sides[np.argpartition(np.abs(misses), near)[:near]] = 0
        crowds = [weights * (sides == side) for side in (-1, 1) if side in sides]
        merged = [(w @ x / w.sum(), w @ y / w.sum(), w.sum()) for w in crowds]
        few = np.vstack([np.transpose([column[sides == 0] for column in (x, y, weights)]), *merged])
        intercept, slope = _by_pivots(few[:, 0], few[:, 1], few[:, 2], slope)
        if (sides * (y - intercept - slope * x) >= 0).all():
            return np.array([intercept, slope])
        near *= 2
    return _by_pivots(x, y, weights, slope)


def _by_pivots(x: Array, y: Array, weights: Array, slope: float) -> Array:
    heights = y - slope * x
    pivot: int | None = int(np.argmax(heights == weighted_median(heights, weights)))
    tried: list[int] = []
    while pivot is not None:
        tried.append(pivot)
        across, up = x - x[pivot], y - y[pivot]
        slope = slope_through_origin(across, up, weights)
        intercept = y[pivot] - slope * x[pivot]
        residuals = up - slope * across
        on_line = np.abs(residuals) <= ROUNDING * (np.abs(up) + abs(y[pivot]) + abs(intercept))
        pivot = _next_pivot(x, np.sign(residuals) * ~on_line, weights, tried)
    return np.array([intercept, slope])


def _next_pivot(x: Array, sides: Array, weights: Array, tried: list[int]) -> int | None:
    """The point on the line about which a turn gains most, or None if no turn gains."""
    on_line, turning, resisting = _levers(x, sides, weights)
    for best in (resisting - turning).argsort():
        if turning[best] <= resisting[best] * (1 + ROUNDING):
            break
        if on_line[best] not in tried:
            return on_line[best]
    return None


def is_held_fast(x: Array, sides: Array, weights: Array) -> bool:
    """Does every turn of this best line add to its loss? If not, other lines tie with it."""
    _, turning, resisting = _levers(x, sides, weights)
    return bool((turning < resisting * (1 - 1e-9)).all())


def _levers(x: Array, sides: Array, weights: Array) -> tuple[np.ndarray, Array, Array]:
    """The points on the line and, with each as the pivot, what turns the line and what resists.

    Points off the line pull it toward them, points on it resist either way, and each has a leverage
    of weight × distance from the pivot. With ties, many points lie on the line, and all count.
    """
    (on_line,) = (sides == 0).nonzero()
    on_line = on_line[x[on_line].argsort()]
    at, pulls = x[on_line], weights * sides
    turning = np.abs(pulls @ x - pulls.sum() * at)
    weight_so_far, moment_so_far = weights[on_line].cumsum(), (weights[on_line] * at).cumsum()
    resisting = at * (2 * weight_so_far - weight_so_far[-1]) + moment_so_far[-1] - 2 * moment_so_far
    return on_line, turning, resisting
