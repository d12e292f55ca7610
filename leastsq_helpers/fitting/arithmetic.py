"""Small pieces of arithmetic that several kinds of fit need."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
ROUNDING = 8 * 2.0**-52  # The relative error that a few steps of arithmetic can leave.


def lengths(rows: Any) -> Any:
    """The root of the sum of each row's squares, even where a square is too large for a float."""
    return np.hypot.reduce(rows, axis=-1, initial=0)


def crossing(function: Callable[[float], float], low: float, high: float) -> float:
    """Where a function changes sign between `low` and `high`, by halving the gap."""
    starts_above = function(low) > 0
    for _ in range(60):  # More halvings than a float has binary digits.
        middle = (low + high) / 2
        low, high = (middle, high) if (function(middle) > 0) == starts_above else (low, middle)
    return high
