"""How a curve changes with each of its parameters, found by nudging them."""

from collections.abc import Callable

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array

Function = Callable[[Array], Array]


def nudges(curve: Function, parameters: Array, middle: Array) -> Array:
    """For each parameter, a nudge that moves the curve in a straight way, but beyond rounding.

    A parameter's own size is no guide if it is nearly zero, or is a date on which a peak stands.
    `middle` is the curve with no nudge.
    """
    sizes, height = 1e-5 * np.where(parameters == 0, 1, np.abs(parameters)), np.abs(middle).max()
    for j in range(len(parameters)):
        has_shrunk = False
        for _ in range(30):
            down, up, _ = _either_side(curve, parameters, j, sizes[j])
            rise, bend = np.abs([up - down, up - 2 * middle + down]).max(axis=1)
            is_lost = rise < 1e-7 * height and bend <= 1e-9 * height
            is_bent = not is_lost and not bend <= 1e-4 * rise  # NaN counts as bent.
            if is_lost and not has_shrunk:
                sizes[j] *= 10
            elif is_bent and sizes[j] > 1e-14 * abs(parameters[j]):
                sizes[j], has_shrunk = sizes[j] / 10, True
            else:
                break
    return sizes


def gradient(curve: Function, parameters: Array, sizes: Array) -> Array:
    """A row for each point of the curve, and a column for each parameter."""
    sides = (_either_side(curve, parameters, j, size) for j, size in enumerate(sizes))
    return np.array([(up - down) / gap for down, up, gap in sides]).T


def _either_side(
    curve: Function, parameters: Array, j: int, size: float
) -> tuple[Array, Array, float]:
    less, more = parameters.copy(), parameters.copy()
    less[j] -= size
    more[j] += size
    return curve(less), curve(more), more[j] - less[j]
