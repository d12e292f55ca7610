"""The way from a starting guess down to the bottom of its valley of squared loss.

scipy's solvers go most of the way. They can also stop on a plateau and report success, so we finish
with Gauss–Newton, as in lesson 10: fit the residuals as a straight function of the parameters, and
step. Only at the bottom of a valley is there no step left to take.
"""

from dataclasses import dataclass

import numpy as np
from scipy import optimize

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.gradient import Function, gradient, nudges
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.squared import Triangle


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
        return found if np.isfinite(found @ found) else np.full(len(y), 1e140)  # It needs numbers.

    return finish(curve, y, optimize.leastsq(misses, start, ftol=1e-10, full_output=True)[0])


def carefully(curve: Function, y: Array, start: Array) -> End:
    """By a trust region, which at first changes each parameter by no more than its own size."""

    def slopes(parameters: Array) -> Array:
        found = gradient(curve, parameters, nudges(curve, parameters))
        return np.nan_to_num(found, posinf=0, neginf=0)

    tight = dict.fromkeys(["ftol", "xtol", "gtol"], 1e-15)
    sizes = np.where(start == 0, 1, np.abs(start))
    found = optimize.least_squares(
        lambda p: curve(p) - y, start, slopes, x_scale=sizes, max_nfev=1000, **tight
    )
    return finish(curve, y, found.x)


def finish(curve: Function, y: Array, parameters: Array) -> End:
    """Take Gauss–Newton steps for as long as each is shorter than the last."""
    residuals = y - curve(parameters)
    end = End(parameters, total_loss(residuals), nudges(curve, parameters))
    last_move = np.inf
    for _ in range(50):
        triangle = Triangle(gradient(curve, parameters, end.nudges), residuals)
        move = float(np.linalg.norm(triangle.right))  # how far the step would move the curve
        if not move < last_move:
            break
        if idle := _idle(triangle.left):
            return End(end.parameters, end.loss, end.nudges, idle=idle * (last_move == np.inf))
        step, last_move = triangle.solve(), move
        rounding = np.linalg.norm(y) + np.abs(triangle.left).sum(axis=0) @ np.abs(parameters)
        noise = np.nan_to_num(triangle.scatter)
        parameters = parameters + step
        if move <= 1e-3 * noise + 1e-14 * rounding:
            end = End(parameters, total_loss(residuals), end.nudges, triangle)
            if move <= 1e-8 * noise or (np.abs(step) <= 1e-7 * np.abs(parameters)).all():
                break
        residuals = y - curve(parameters)
    return end


def _idle(triangle: Array) -> tuple[int, ...]:
    sizes = np.linalg.norm(triangle, axis=0)
    _, strengths, directions = np.linalg.svd(triangle / np.where(sizes > 0, sizes, 1))
    shares = np.linalg.norm(directions[strengths < 1e-7], axis=0)
    return tuple(np.flatnonzero(shares > 0.01).tolist())
