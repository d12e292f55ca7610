"""The way from a starting guess down to the bottom of its valley of squared loss.

scipy's solvers go most of the way. They can also stop on a plateau and report success, so we finish
with Gauss–Newton, as in lesson 10: fit the residuals as a straight function of the parameters, and
step. Only at the bottom of a valley is there no step left to take.
"""

from dataclasses import dataclass
from math import hypot, isfinite

import numpy as np
from scipy import optimize

from leastsq_helpers.fitting.arithmetic import Array, lengths
from leastsq_helpers.fitting.gradient import Function, gradient, nudges
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.squared import Triangle

AT_BOTTOM = 0.01  # It is the bottom if the step that is left is under this many standard errors.
DIGITS = 2e-7  # Even so, go on until no parameter changes by more than this share of itself.
IDLE = 1e-7  # A change of the parameters does nothing if it moves the curve by this share or less.


@dataclass
class End:
    """Where a search ended. At the bottom of a valley, `bottom` is the last straight fit."""

    parameters: Array
    loss: float
    nudges: Array
    bottom: Triangle | None = None
    idle: tuple[int, ...] = ()  # Parameters that can change, alone or together, to no effect.


def quickly(curve: Function, y: Array, start: Array) -> End:
    """By Levenberg and Marquardt's method, which takes bold steps."""

    def misses(parameters: Array) -> Array:
        found = curve(parameters) - y
        return found if isfinite(found @ found) else np.full(len(y), 1e140)  # It needs numbers.

    return finish(curve, y, optimize.leastsq(misses, start, ftol=1e-12, full_output=True)[0])


def carefully(curve: Function, y: Array, start: Array) -> End:
    """By a trust region, which at first changes each parameter by no more than its own size."""

    def slopes(parameters: Array) -> Array:
        found = gradient(curve, parameters, nudges(curve, parameters, curve(parameters)))
        return np.nan_to_num(found, posinf=0, neginf=0)

    tight = dict.fromkeys(["ftol", "xtol", "gtol"], 1e-15)
    sizes = np.where(start == 0, 1, np.abs(start))
    found = optimize.least_squares(
        lambda p: curve(p) - y, start, slopes, x_scale=sizes, max_nfev=1000, **tight
    )
    return finish(curve, y, found.x)


def from_nearby(curve: Function, y: Array, near: End) -> End:
    """From where a sample of the points led. Rough slopes are enough for the first two steps.

    So are the normal equations, which are quick: `finish` makes up the digits that they lose.
    """
    parameters = near.parameters
    for _ in range(2):
        middle = curve(parameters)
        rises = np.array([curve(parameters + nudge) - middle for nudge in np.diag(near.nudges)])
        parameters = parameters + near.nudges * np.linalg.solve(
            rises @ rises.T, rises @ (y - middle)
        )
    return finish(curve, y, parameters, near.nudges)


def finish(curve: Function, y: Array, parameters: Array, by: Array | None = None) -> End:
    """Take Gauss–Newton steps for as long as each is shorter than the last. `by` is the nudges."""
    residuals = y - curve(parameters)
    by = nudges(curve, parameters, y - residuals) if by is None else by
    end, last_move = End(parameters, total_loss(residuals), by), np.inf
    for _ in range(50):
        triangle = Triangle(gradient(curve, parameters, by), residuals)
        move = hypot(*triangle.right)  # how far the step would move the curve
        if not move < last_move:
            break
        if idle := _idle(triangle.left):
            return End(end.parameters, end.loss, by, idle=idle)
        step, last_move = triangle.solve(), move
        noise = triangle.scatter if len(y) > len(parameters) else 0
        rounding = 1e-14 * (np.sqrt(y @ y) + lengths(triangle.left.T) @ np.abs(parameters))
        parameters = parameters + step
        if move <= AT_BOTTOM * noise + rounding:
            end = End(parameters, total_loss(residuals), by, triangle)
            if move <= DIGITS / 20 * noise or (np.abs(step) <= DIGITS * np.abs(parameters)).all():
                break
        residuals = y - curve(parameters)
    return end


def _idle(triangle: Array) -> tuple[int, ...]:
    """The parameters that have a share in some change which hardly moves the curve."""
    _, strengths, directions = np.linalg.svd(triangle / (lengths(triangle.T) + 1e-300))
    return tuple(np.flatnonzero(lengths(directions[strengths < IDLE].T) > 0.01).tolist())
