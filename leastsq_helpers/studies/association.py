"""How closely two columns go together: correlation, shuffling, and other ways to draw the line."""

import numpy as np

from leastsq_helpers.fitting import Array, fit


def correlation(x: Array, ys: Array) -> Array:
    """r between x and ys, or between x and each row of ys."""
    dx, dy = x - x.mean(), ys - ys.mean(axis=-1, keepdims=True)
    return dy @ dx / np.sqrt(dx @ dx * np.vecdot(dy, dy))


def shuffles(y: Array, count: int, rng: np.random.Generator) -> Array:
    """`count` rows, each holding the values of y in a random order."""
    return rng.permuted(np.tile(y, (count, 1)), axis=1)


def as_strong(rs: Array, observed: float) -> Array:
    """Those of rs that are as far from zero as the observed r. Their share is the p-value."""
    return rs[np.abs(rs) >= abs(observed) - 1e-12]  # A tie counts, however it was rounded.


def nearest_line(x: Array, y: Array, direction: str) -> tuple[float, Array, Array]:
    """The slope with the least squared distances, and where each distance meets the line.

    `direction` is "vertical", "horizontal" or "perpendicular". All three pass through the centroid.
    """
    if direction == "vertical":
        best = fit(x, y)
        return best.slope, x, best.fitted
    if not np.ptp(y):
        raise ValueError("All the values of y are equal, so only vertical distances give a line.")
    if abs(correlation(x, y)) < 1e-9:
        raise ValueError("x and y are uncorrelated, so one of the lines would be upright.")
    if direction == "horizontal":
        best = fit(y, x)
        return 1 / best.slope, best.fitted, y
    centred = np.column_stack([x - x.mean(), y - y.mean()])
    along = np.linalg.svd(centred, full_matrices=False).Vh[0]
    reach = centred @ along
    return along[1] / along[0], x.mean() + reach * along[0], y.mean() + reach * along[1]
