"""Line up x, y and their weights row by row, and leave out the rows with a gap."""

import warnings
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking import predictors
from leastsq_helpers.fitting.checking.floats import as_array, as_floats, is_pandas


@dataclass
class Observations:
    """Complete rows of plain, finite floats."""

    x: Array  # one row an observation, one column a predictor
    y: Array
    sigma: Array | None
    weights: Array | None
    x_sigma: Array | None
    rows: NDArray[np.bool_]  # which of the rows given these are
    predictors: list[predictors.Predictor]
    has_names: bool

    @property
    def weighting(self) -> str | None:
        """Which of the two was given, if either."""
        if self.sigma is not None:
            return "sigma"
        return None if self.weights is None else "weights"

    @property
    def n(self) -> int:
        """A row with a weight of zero does not count."""
        return len(self.y) if self.weights is None else int(np.count_nonzero(self.weights))

    @property
    def x_is_one_quantity(self) -> bool:
        return len(self.predictors) == 1 and not self.predictors[0].kinds

    def relative_weights(self, loss: str = "squared") -> Array:
        """A weight for each row, of which the heaviest is 1."""
        if self.sigma is not None:
            return (self.sigma.min() / self.sigma) ** (2 if loss == "squared" else 1)
        return np.ones(len(self.y)) if self.weights is None else self.weights / self.weights.max()

    def counted(self, coefficients: int, loss: str = "squared") -> tuple[Array, Array, Array]:
        """x, y and the relative weights of the rows that count, which must be enough."""
        if not self.n:
            raise ValueError("Every weight is zero, so there is nothing to fit.")
        if self.n < coefficients:
            raise ValueError(
                f"This fit has {coefficients} coefficients, so it needs at least {coefficients} "
                f"points, but there {'is' if self.n == 1 else 'are'} only {self.n}."
            )
        x, y, weights = self.x, self.y, self.relative_weights(loss)
        if self.weights is not None and self.n < len(y):
            x, y, weights = (column[self.weights > 0] for column in (x, y, weights))
        if self.weighting and weights.min() < 1e-200:
            raise ValueError("The weights differ too much in size to compute with.")
        return x, y, weights


def observe(
    x: Any,
    y: Any,
    *,
    sigma: Any = None,
    weights: Any = None,
    x_sigma: Any = None,
    intercept: bool = True,
) -> Observations:
    """Check the data for a fit."""
    described, table = predictors.read(x, intercept)
    outcome = _column(y, "y")
    if len(table) != len(outcome):
        hint = " Each row of x should be one observation." if table.shape[1] == len(outcome) else ""
        raise ValueError(
            f"x has {len(table)} rows and y has {len(outcome)}: they must be the same length.{hint}"
        )
    if not len(outcome):
        raise ValueError("x and y are empty, so there is nothing to fit.")
    _check_same_rows(x=x, y=y, sigma=sigma, weights=weights, x_sigma=x_sigma)
    sigma, weights = read_precision(sigma, weights, len(outcome))
    if x_sigma is not None:
        x_sigma = _read_x_sigma(x_sigma, sigma, weights, len(outcome))

    missing = np.isnan(outcome)
    for column in (*table.T, sigma, weights, x_sigma):
        if column is not None:
            missing |= np.isnan(column)
    rows = ~missing
    if count := np.count_nonzero(missing):
        if count == len(rows):
            raise ValueError("Every row has a missing value, so there is nothing to fit.")
        message = f"Left out {count} of {len(rows)} rows because of missing values."
        warnings.warn(message, stacklevel=3)
        table, outcome = table[rows], outcome[rows]
        sigma, weights, x_sigma = (c if c is None else c[rows] for c in (sigma, weights, x_sigma))
        if any(predictor.kinds for predictor in described):
            described, table = predictors.read(x[rows], intercept)  # A kind may have gone.
    has_names = predictors.is_table(x)
    return Observations(table, outcome, sigma, weights, x_sigma, rows, described, has_names)


def read_precision(sigma: Any, weights: Any, n: int) -> tuple[Array | None, Array | None]:
    """Check `sigma` and `weights`, each one number or one for each of n rows."""
    if sigma is not None and weights is not None:
        raise ValueError("Give sigma or weights, not both: a weight is 1/sigma², up to a factor.")
    if sigma is not None:
        sigma = _column(sigma, "sigma", n)
        if (sigma <= 0).any():
            raise ValueError(
                "Every sigma must be more than zero: it is a standard deviation. Even a count of 0 "
                "is uncertain, and is often given a sigma of 1."
            )
    if weights is not None:
        weights = _column(weights, "weights", n)
        if (weights < 0).any():
            raise ValueError("A weight cannot be negative. Use zero to leave a row out.")
    return sigma, weights


def read_reading(y: Any, repeats: Any, data: Observations) -> float:
    """Check what is asked of `Fit.invert`."""
    if not data.x_is_one_quantity:
        raise ValueError("invert needs a fit whose x is one column of numbers.")
    if np.size(y) != 1:
        raise ValueError(
            "invert takes one reading. For several of one unknown, give their mean, and their "
            "number as repeats=. For several unknowns, call it for each."
        )
    if not isinstance(repeats, Integral) or int(repeats) < 1:
        raise ValueError(f"repeats is the number of readings: 1, 2, 3..., not {repeats!r}.")
    reading = float(_column(y, "y", 1)[0])
    if np.isnan(reading):
        raise ValueError("The reading is missing (NaN).")
    return reading


def _read_x_sigma(x_sigma: Any, sigma: Array | None, weights: Array | None, n: int) -> Array:
    if weights is not None:
        raise ValueError("x_sigma is weighed against the errors in y, so give those as sigma=.")
    x_sigma = _column(x_sigma, "x_sigma", n)
    if (x_sigma < 0).any():
        raise ValueError("An x_sigma cannot be negative: it is a standard deviation.")
    if sigma is None and (x_sigma == 0).any():
        raise ValueError("A point with an x_sigma of zero needs an error in y. Give sigma= too.")
    return x_sigma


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
