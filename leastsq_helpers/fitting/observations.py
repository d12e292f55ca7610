"""Line up x, y and their weights row by row, and leave out the rows with a gap."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leastsq_helpers.fitting import predictors
from leastsq_helpers.fitting.floats import Array, as_array, as_floats, is_pandas


@dataclass
class Observations:
    """Complete rows of plain, finite floats."""

    x: Array  # one row an observation, one column a predictor
    y: Array
    sigma: Array | None
    weights: Array | None
    rows: NDArray[np.bool_]  # which of the rows given these are
    predictors: list[predictors.Predictor]
    has_names: bool

    @property
    def weighting(self) -> str | None:
        """Which of the two was given, if either."""
        if self.sigma is not None:
            return "sigma"
        return None if self.weights is None else "weights"


def observe(
    x: Any, y: Any, *, sigma: Any = None, weights: Any = None, intercept: bool = True
) -> Observations:
    """Check the data for a fit."""
    described, table = predictors.read(x, intercept)
    outcome = _column(y, "y")
    if len(table) != len(outcome):
        hint = " Each row of x should be one observation." if table.shape[1] == len(outcome) else ""
        raise ValueError(
            f"x has {len(table)} rows and y has {len(outcome)}: they must be the same length.{hint}"
        )
    spread, weight = read_precision(sigma, weights, len(outcome))
    _check_same_rows(x=x, y=y, sigma=sigma, weights=weights)

    missing = np.isnan(outcome)
    for column in (*(table[:, j] for j in range(table.shape[1])), spread, weight):
        if column is not None:
            missing |= np.isnan(column)
    rows = ~missing
    if count := np.count_nonzero(missing):
        if count == len(rows):
            raise ValueError("Every row has a missing value, so there is nothing to fit.")
        message = f"Left out {count} of {len(rows)} rows because of missing values."
        warnings.warn(message, stacklevel=3)
        table, outcome = table[rows], outcome[rows]
        spread, weight = (None if column is None else column[rows] for column in (spread, weight))
        if any(predictor.kinds for predictor in described):
            described, table = predictors.read(x[rows], intercept)  # A kind may have gone.
    if not len(outcome):
        raise ValueError("x and y are empty, so there is nothing to fit.")
    return Observations(table, outcome, spread, weight, rows, described, predictors.is_table(x))


def read_precision(sigma: Any, weights: Any, n: int) -> tuple[Array | None, Array | None]:
    """Check `sigma` and `weights`, each one number or one for each of n rows."""
    if sigma is not None and weights is not None:
        raise ValueError("Give sigma or weights, not both: a weight is 1/sigma², up to a factor.")
    if sigma is not None:
        sigma = _column(sigma, "sigma", n)
        if np.count_nonzero(sigma <= 0):
            raise ValueError("Every sigma must be more than zero: it is a standard deviation.")
    if weights is not None:
        weights = _column(weights, "weights", n)
        if np.count_nonzero(weights < 0):
            raise ValueError("A weight cannot be negative. Use zero to leave a row out.")
    return sigma, weights


def _column(values: Any, name: str, n: int | None = None) -> Array:
    if is_pandas(values, "DataFrame") and values.shape[1] == 1:
        values = values.iloc[:, 0]
    array = as_array(values, name)
    if array.ndim == 0 and n is not None:
        array = np.repeat(array, n)
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(f"{name} must be one column of numbers, with a value for each row of x.")
    if n is not None and len(array) != n:
        raise ValueError(f"{name} has {len(array)} values for {n} rows: the lengths must match.")
    floats, holds = as_floats(array.reshape(-1), name)
    if holds != "numbers":
        raise ValueError(f"{name} holds {holds}. Convert them to numbers first.")
    return floats


def _check_same_rows(**columns: Any) -> None:
    """Two pandas columns that were sorted or filtered differently would pair up wrongly."""
    labelled = [
        (name, c.index) for name, c in columns.items() if is_pandas(c, "Series", "DataFrame")
    ]
    for name, index in labelled[1:]:
        if not index.equals(labelled[0][1]):
            raise ValueError(
                f"{labelled[0][0]} and {name} have different row labels (their pandas index), so "
                "it is not clear which values go together. Take both from one table, or add "
                ".to_numpy() to pair them by position."
            )
