"""What a fit leaves over: whether it is more than rounding, and whether its spread is even."""

import numpy as np

from leastsq_helpers.fitting import ROUNDING, Array


def beyond_rounding(residuals: Array, x: Array, y: Array) -> Array:
    """The residuals, or zeros if the fit is exact but for the rounding of x and y."""
    rise = np.ptp(y)
    sizes = np.abs(y).max() + np.abs(x).max() / np.ptp(x) * rise
    exact = np.abs(residuals).max() <= ROUNDING * sizes + 1e-12 * rise
    return np.zeros_like(residuals) if exact else residuals


def standardised(residuals: Array, weights: Array | float = 1.0) -> Array:
    """Each residual over the spread that its weight assumes, scaled to a spread of 1 overall."""
    scaled = residuals * np.sqrt(weights)
    return scaled / scaled.std()


def spread_ratio(x: Array, residuals: Array) -> float:
    """The spread in the right-hand third of the points over that in the left-hand third."""
    left, _, right = np.array_split(residuals[x.argsort(kind="stable")], 3)
    return float(right.std() / left.std()) if left.std() > 1e-12 * right.std() else np.nan
