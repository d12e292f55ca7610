"""Absolute and max loss for any model, as linear programs.

The solver works to about seven digits of the numbers it is shown. So it is shown the residuals of
the fit so far, magnified, and asked only for a correction, until there is nothing left to correct.
"""

from typing import Any

import numpy as np
from scipy.optimize import linprog

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.losses import residuals_and_rounding

MOST_ROUNDS, FAR = 200, 1e7
TIGHT = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


def least_absolute(design: Array, y: Array, weights: Array) -> Array:
    """The coefficients with the least sum of weight × |residual|."""
    q, r = np.linalg.qr(design)
    q *= np.sqrt(len(y))
    weights = weights / weights.mean()
    coef, last_size = np.zeros(design.shape[1]), np.inf
    for _ in range(MOST_ROUNDS):
        residuals, noise = residuals_and_rounding(design, y, coef)
        off = np.abs(residuals) > noise
        size = np.median(np.abs(residuals[off])) if off.any() else 0.0
        if size == 0 or size > last_size / 100:
            return coef
        correction, size = _magnified_correction(q, residuals, size, weights)
        coef = coef + np.linalg.solve(r, correction) * size * np.sqrt(len(y))
        last_size = size
    raise ValueError("The absolute-loss fit did not settle. Try fewer columns.")


def _magnified_correction(q: Array, y: Array, size: float, weights: Array) -> tuple[Array, float]:
    """The correction in units of `size`, or in larger units if it must be larger."""
    shown = np.clip(y / size, -FAR, FAR)  # A far point pulls no harder than a near one...
    correction = _absolute_correction(q, shown, weights)
    reached = (np.abs(shown) == FAR) & (np.sign(shown) * (q @ correction) > FAR / 2)
    if reached.any():  # ...unless it has the leverage to pull the fit all the way there.
        return _magnified_correction(q, y, np.abs(y[reached]).min(), weights)
    return correction, size


def _absolute_correction(q: Array, y: Array, weights: Array) -> Array:
    """Each point pulls on the fit with a force no greater than its weight, and the forces balance.

    The best fit is where the sum of force × y is greatest. A point off the fit pulls with its whole
    weight, so with many points, a rough fit to a sample leaves only the nearby ones in doubt.
    """
    n, size = q.shape
    count = max(2000, int(3 * np.sqrt(size) * n ** (2 / 3)))
    sides, nearness = np.zeros(n), np.zeros(n)
    if n > 2 * count:
        some = np.random.default_rng(0).choice(n, count, replace=False)
        rough = y - q @ _absolute_correction(q[some], y[some], weights[some])
        sides, nearness = np.sign(rough), np.abs(rough) / (np.linalg.norm(q, axis=1) + 1e-9)
    while True:
        sides[nearness <= np.partition(nearness, min(count, n - 1))[min(count, n - 1)]] = 0
        free = sides == 0
        limits = np.column_stack([-weights[free], weights[free]])
        balance = {"A_eq": q[free].T, "b_eq": -(sides * weights) @ q}
        answer = _solve(-y[free], **balance, bounds=limits, method="highs-ipm", sure=free.all())
        if answer.success and (sides * (y + q @ answer.eqlin.marginals) >= 0).all():
            return -answer.eqlin.marginals
        count *= 2  # Some point was on the other side after all.


def least_max(design: Array, y: Array, weights: Array) -> Array:
    """The coefficients with the least largest weight × |residual|.

    Only the few worst points matter. Fit those, add any that the fit leaves worse still, repeat.
    """
    q, r = np.linalg.qr(design * weights[:, None])
    size = design.shape[1]
    coef = np.linalg.solve(r, q.T @ (y * weights))
    watched = np.unique([q.argmin(axis=0), q.argmax(axis=0)])
    bound = 0.0
    for _ in range(MOST_ROUNDS):
        residuals, noise = (weights * each for each in residuals_and_rounding(design, y, coef))
        if (np.abs(residuals) <= bound * (1 + 1e-9) + noise).all():
            return coef
        watched = np.union1d(watched, np.argsort(-np.abs(residuals))[: 20 * size])
        worst = np.abs(residuals).max()
        rows, shown = q[watched] * np.sqrt(len(y)), residuals[watched] / worst
        answer = _solve(  # The unknowns are the correction and a bound on every residual's size.
            np.append(np.zeros(size), 1),
            A_ub=np.column_stack([np.vstack([rows, -rows]), -np.ones(2 * len(rows))]),
            b_ub=np.concatenate([shown, -shown]),
            bounds=(None, None),
        )
        coef = coef + np.linalg.solve(r, answer.x[:-1]) * worst * np.sqrt(len(y))
        bound = answer.x[-1] * worst
    raise ValueError("The max-loss fit did not settle. Try fewer columns.")


def can_balance(pulls: Array, load: Array, limits: tuple[float, float | None]) -> bool:
    """Is there a strength for each row of `pulls`, within the limits, that adds up to `load`?"""
    return linprog(
        np.zeros(len(pulls)), A_eq=pulls.T, b_eq=load, bounds=limits, options=TIGHT
    ).success


def _solve(costs: Array, sure: object = True, **program: Any) -> Any:
    answer = linprog(costs, **program, options={**TIGHT, "presolve": False})
    if sure and not answer.success:
        raise ValueError(f"These numbers are too extreme for this loss: {answer.message}")
    return answer
