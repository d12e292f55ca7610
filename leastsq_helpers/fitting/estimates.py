"""Numbers worked out from a fit, with the uncertainty that they inherit from it.

Over one standard error, a smooth function is nearly straight. So each wobble of the fit moves the
answer by that wobble times a slope, and the moves add like the sides of a right-angled triangle.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.fitting import summary
from leastsq_helpers.fitting.arithmetic import Array, crossing, lengths
from leastsq_helpers.fitting.solution import Solution


@dataclass(frozen=True, repr=False)
class Estimate:
    value: float
    stderr: float
    interval: tuple[float, float]
    level: float

    def __repr__(self) -> str:
        numbers = self.value, self.stderr, *self.interval
        value, stderr, low, high = (summary.to_match(each, self.stderr) for each in numbers)
        return f"{value} ± {stderr} ({100 * self.level:g}% interval {low} to {high})"


def derived(function: Callable[..., Any], solution: Solution, noise: float) -> tuple[float, float]:
    """A function of the coefficients, and its standard error."""
    coef, wobbles = solution.coef, noise * solution.wobbles

    wanted = _wanted_by(function, solution)

    def at(values: Array) -> float:
        try:
            return float(function(*values[wanted]))
        except TypeError as error:
            raise ValueError(
                f"derive needs a function that takes {len(coef)} number(s), in the order "
                f"{', '.join(solution.names)}, and returns one number. Yours said: {error}"
            ) from error

    value = at(coef)
    if not np.isfinite(value):
        raise ValueError(f"The function gives {value} for the fitted coefficients.")
    if not noise > 0:
        return value, noise
    # A small share of each wobble, but enough to change the digits of a very precise coefficient.
    share = np.clip(1e-10 * np.max(np.abs(coef) / lengths(wobbles)), 1e-3, 1)
    moves = [(at(coef + step) - at(coef - step)) / (2 * share) for step in share * wobbles.T]
    return value, float(lengths(moves))


def _wanted_by(function: Callable[..., Any], solution: Solution) -> list[int]:
    """The positions of the coefficients that the function's arguments name; or else of them all."""
    places = {name: i for i, name in enumerate(solution.names)}
    if solution.is_straight and len(places.keys() - {"intercept"}) == 1:
        places.setdefault("slope", len(solution.names) - 1)
    with suppress(KeyError, ValueError):  # Some built-in functions do not name their arguments.
        return [places[name] for name in inspect.signature(function).parameters]
    return list(range(len(solution.names)))


def inverted(
    y: float, y_stderr: float, solution: Solution, noise: float, reach: float
) -> tuple[float, float]:
    """The x at which the fit has the height y, and its standard error."""
    xs = np.unique(solution.data.x)
    if solution.is_straight:
        ends = np.array([xs[0], xs[-1] if len(xs) > 1 else 0])
    else:
        ends = _close_to_crossing(y, solution, xs)
    low, high = solution.height(ends[:, None])
    first, last = noise * solution.wobbles_at(ends[:, None])
    if high == low or abs(high - low) <= reach * lengths(last - first):
        raise ValueError(
            "The fit's slope cannot be told from zero there, so x could be almost anything."
        )
    slope = (high - low) / (ends[1] - ends[0])
    x = ends[0] + (y - low) / slope
    fit_stderr = noise * lengths(solution.wobbles_at(np.array([[x]]))[0])
    return float(x), float(np.hypot(y_stderr, fit_stderr) / abs(slope))


def _close_to_crossing(y: float, curve: Solution, xs: Array) -> Array:
    """Two values of x, so close to where the curve passes y that it is straight between them."""
    grid = np.interp(np.linspace(0, 1, 1000), np.linspace(0, 1, len(xs)), xs)  # spaced as x is
    heights = curve.height(grid[:, None])
    is_above = heights > y if y < heights.max() else heights >= y
    (steps,) = np.diff(is_above).nonzero()
    if len(steps) != 1:
        how = f"passes {y:g} more than once" if len(steps) else f"never passes {y:g}"
        raise ValueError(
            f"A curve is read only within its data, from x = {xs[0]:g} to {xs[-1]:g}. There it "
            f"runs between {np.nanmin(heights):.4g} and {np.nanmax(heights):.4g}, and {how}."
        )
    low, high = grid[steps[0] : steps[0] + 2]
    x = crossing(lambda at: curve.height(np.array([[at]]))[0] - y, low, high)
    near = max((high - low) / 1000, 1e-13 * abs(x))  # The second is beyond the rounding of x.
    return np.clip([x - near, x + near], xs[0], xs[-1])
