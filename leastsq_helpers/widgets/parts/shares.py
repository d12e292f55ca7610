"""A share as a percentage, which reads 100% only if it is all, and 0% only if it is none."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing.text import ANY, PLAIN, Number

MOST_PLACES = 6  # Any nearer to 100 than that is taken for rounding error.


def percent(share: Any, places: int = 0) -> Any:
    """To so many decimal places, or as many more as it takes. It may be a Formula."""
    value = 100 * share
    gap = np.minimum(value, 100 - value)
    halves = 0.5001 * 10.0 ** -np.arange(places, MOST_PLACES)  # A gap below one is rounded away.
    needed = places + np.sum(gap < halves)
    fewest = np.where(gap > 10.0**-MOST_PLACES, needed, places)
    return Number(value, fewest, ANY, 1, PLAIN).text() + "%"
