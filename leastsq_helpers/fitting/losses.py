"""The three ways to score a line by its residuals."""

from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import ROUNDING, Array

LOSSES = ("squared", "absolute", "max")


def check_loss(loss: object) -> None:
    if not isinstance(loss, str) or loss not in LOSSES:
        raise ValueError(f'loss must be "squared", "absolute" or "max", not {loss!r}.')


def total_loss(residuals: Any, loss: str = "squared", weights: Array | None = None) -> Any:
    """The sum of the squares, the sum of the sizes, or the largest size; each times its weight.

    A table of residuals, with a row for each line, gives an array of losses.
    """
    check_loss(loss)
    # Leave alone whatever already works with numpy, such as the live numbers of a picture.
    if isinstance(residuals, np.ndarray) or not hasattr(residuals, "__array_function__"):
        residuals = np.asarray(residuals, dtype=float)
    weighted = residuals if weights is None else weights * residuals
    if loss == "squared":
        totals = np.vecdot(weighted, residuals)
    else:
        totals = np.abs(weighted).max(axis=-1) if loss == "max" else np.abs(weighted).sum(axis=-1)
    return float(totals) if isinstance(totals, float) else totals


def residuals_and_rounding(design: Array, y: Array, coef: Array) -> tuple[Array, Array]:
    """The residuals, and how much of each could be mere rounding."""
    # Solving mixes the rows, so a row of zeros has a share of the rounding of the others.
    typical = np.median(np.abs(y[y != 0])) if y.any() else 0.0
    shared = typical + (np.abs(design) @ np.abs(coef)).max()
    return y - design @ coef, 4 * ROUNDING * (np.abs(y) + shared)
