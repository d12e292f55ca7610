"""How a curve changes with each of its parameters, found by nudging them."""

from collections.abc import Callable

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array

Function = Callable[[Array], Array]
FACTORS = 10.0 ** np.array(sorted(range(-10, 21), key=abs))  # 1, 0.1, 10, 0.01, 100, ...


def nudges(curve: Function, parameters: Array, middle: Array) -> Array:
    """For each parameter, a nudge over which the curve changes in a straight way.

    Too large a nudge meets the curve's bend, and too small a one is lost in rounding. Five digits
    below the parameter usually suits, but not if that is nearly zero, or is the date of a peak.
    `middle` is the curve with no nudge.
    """
    rounding = 1e-11 * np.abs(middle).max()
    chosen = 1e-5 * np.where(parameters == 0, 1, np.abs(parameters))
    for j in range(len(parameters)):
        least_bend = 0.1  # Any more, and it is a jump or a corner.
        for nudge in chosen[j] * FACTORS:
            down, up, _ = _either_side(curve, parameters, j, nudge)
            bend = (np.abs(up - 2 * middle + down).max() + rounding) / np.abs(up - down).max()
            if bend < least_bend:
                chosen[j], least_bend = nudge, bend
            if bend < 1e-4:
                break
    return chosen


def gradient(curve: Function, parameters: Array, nudged_by: Array) -> Array:
    """A row for each point of the curve, and a column for each parameter."""
    sides = (_either_side(curve, parameters, j, size) for j, size in enumerate(nudged_by))
    return np.array([(up - down) / gap for down, up, gap in sides]).T


def _either_side(
    curve: Function, parameters: Array, j: int, size: float
) -> tuple[Array, Array, float]:
    less, more = parameters.copy(), parameters.copy()
    less[j] -= size
    more[j] += size
    return curve(less), curve(more), more[j] - less[j]
