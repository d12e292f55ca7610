"""Check that a line, a polynomial or a plane has one best set of coefficients."""

from numbers import Integral
from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.basis import Basis, Ruler
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.squared import Triangle

HIGHEST_DEGREE = 30


def options(degree: Any, intercept: Any) -> tuple[int, bool]:
    if not isinstance(degree, Integral) or not 0 <= int(degree) <= HIGHEST_DEGREE:
        raise ValueError(
            f"degree must be a whole number from 0 to {HIGHEST_DEGREE}, not {degree!r}."
        )
    if not isinstance(intercept, bool | np.bool_):
        raise ValueError("intercept must be True or False. To fix its value, subtract it from y.")
    return int(degree), bool(intercept)


def names_of_terms(data: Observations, degree: int, intercept: bool) -> list[str]:
    labels = [label for predictor in data.predictors for label in predictor.labels]
    if degree != 1:
        if degree > 1 and not data.x_is_one_quantity:
            raise ValueError("degree needs x to be one column of numbers. Add powers as columns.")
        labels = labels[: min(degree, 1)] + [f"{labels[0]}^{k}" for k in range(2, degree + 1)]
    if not labels and not intercept:
        raise ValueError("With degree=0 and no intercept there is nothing to fit.")
    return ["intercept"] * intercept + labels


def x_varies(x: Array, names: list[str], basis: Basis) -> None:
    if basis.degree > 1:
        different = len(np.unique(x if basis.intercept else x[x != 0]))
        if different < len(names):
            raise ValueError(
                f"A polynomial of degree {basis.degree} needs {len(names)} "
                f"different values of x, but there are only {different}."
            )
    if basis.degree == 1:
        for name, ruler in zip(names[basis.intercept :], basis.rulers, strict=True):
            has_a_slope(name, ruler, basis.intercept)


def has_a_slope(name: str, ruler: Ruler, intercept: bool) -> None:
    if not ruler.reach:
        raise ValueError(
            f"All the values of {name} are {'equal' if intercept else 'zero'}, "
            "so they say nothing about a slope."
        )


def no_column_repeats(
    data: Observations, names: list[str], basis: Basis, equations: Triangle, weights: Array
) -> None:
    """Refuse a column if all that sets it apart from the earlier ones could be rounding."""
    names, triangle = names[basis.intercept :], equations.left[basis.intercept :, basis.intercept :]
    rounding = 1e-12 * np.linalg.norm(triangle, axis=0)
    if basis.degree == 1:  # Each x was rounded at its full size, before the origin was moved.
        precision = np.array([p.precision for p in data.predictors for _ in p.labels])
        size = np.array([1 + abs(ruler.origin / ruler.unit) for ruler in basis.rulers])
        rounding += precision * size * np.sqrt(weights.sum())
    repeats = np.abs(triangle.diagonal()) <= rounding
    if not repeats.any():
        repeats = rounding @ np.abs(np.linalg.inv(triangle)) >= 1
    if not repeats.any():
        return
    if basis.degree > 1:
        raise ValueError(f"Degree {basis.degree} is too high to fit accurately to these x values.")
    raise ValueError(
        f"The column {names[repeats.argmax()]} repeats what the columns before it say (it is a "
        "combination of them), so there is no one best set of coefficients. Leave it out."
    )


def fits_in_floats(coef: Array, least_unit: float) -> None:
    if not np.isfinite(coef).all() or least_unit < 1e-305:
        raise ValueError("The coefficients are too large or small for a float. Change units.")
