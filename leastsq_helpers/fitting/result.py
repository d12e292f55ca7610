"""What `fit` returns."""

from functools import cached_property
from math import isfinite, sqrt
from typing import Any

import numpy as np

from leastsq_helpers.fitting import inference, predictors, summary, ties
from leastsq_helpers.fitting.floats import Array
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.model import Model
from leastsq_helpers.fitting.observations import Observations, read_precision


class Fit:
    """A fitted line, polynomial or plane.

    coef   the intercept first, then rising powers or the columns in order
    names  a name for each coefficient
    rows   True for each row given that had no missing value
    n, df  the number of points that count, and that number less the number of coefficients
    """

    def __init__(self, data: Observations, model: Model, loss: str, solved: Array) -> None:
        self._data, self._model, self._solved = data, model, solved
        self._unit = model.y_ruler.unit
        self._to_plain, self._scales = model.basis.to_plain(self._unit)
        self.loss, self.names, self.rows = loss, model.labels, data.rows
        self.weighting = data.weighting
        self.n = len(model.y)
        self.df = self.n - len(solved)
        self.coef: Array = self._to_plain.dot(solved) * self._scales
        if model.basis.intercept:
            self.coef[0] += model.y_ruler.origin
        if not all(map(isfinite, self.coef.tolist())) or min(self._scales) < 1e-305:
            raise ValueError("The coefficients are too large or small for a float. Change units.")

    @property
    def intercept(self) -> float:
        return float(self.coef[0]) if self._model.basis.intercept else 0.0

    @property
    def slope(self) -> float:
        slopes = self.coef[self._model.basis.intercept :]
        if len(slopes) > 1:
            raise ValueError("Only a straight line has one slope. See .coef and .names.")
        return float(slopes[0]) if len(slopes) else 0.0

    @cached_property
    def fitted(self) -> Array:
        return self._height(self._data.x)

    @cached_property
    def residuals(self) -> Array:
        """Observed minus fitted."""
        if self.n == len(self._data.y):
            return self._misses * self._unit
        return self._data.y - self.fitted

    @cached_property
    def total_loss(self) -> float:
        """The loss that the fit made least, weighted if it was; χ² for squared loss with sigma."""
        sigma = self._data.sigma
        residuals = self.residuals if sigma is None else self.residuals / sigma
        return total_loss(residuals, self.loss, self._data.weights)

    @cached_property
    def unique(self) -> bool:
        """False if other coefficients have just as small a loss, which never happens to squares."""
        return self.loss == "squared" or ties.is_unique(self._model, self._solved, self.loss)

    def predict(self, x: Any) -> Any:
        """The fitted value at new x: a number for one observation, otherwise an array."""
        table, single = self._read(x)
        heights = self._height(table)
        return float(heights[0]) if single else heights

    @cached_property
    def stderr(self) -> Array:
        """The standard error of each coefficient."""
        spreads = inference.lengths(self._to_plain.dot(self._wobbles))
        return self._noise / self._unit * spreads * self._scales

    @cached_property
    def p_values(self) -> Array:
        """For each coefficient, the chance of one as far from zero if the truth were zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self._yardstick.p_values(self.coef / self.stderr)

    def conf_int(self, level: float = 0.95) -> Array:
        """A row (low, high) for each coefficient."""
        return np.column_stack(self._around(self.coef, self.stderr, level))

    @cached_property
    def r_squared(self) -> float:
        self._needs_squares("R²")
        return inference.r_squared(self._model, self._unexplained, self.has_constant)

    @cached_property
    def has_constant(self) -> bool:
        """If not, `r_squared` is measured about zero, and even level data can score highly."""
        return inference.has_constant(self._model)

    def confidence_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the true line's height at each x."""
        return self._band(*self._read(x), 0.0, level)

    def prediction_band(
        self, x: Any, level: float = 0.95, *, sigma: Any = None, weights: Any = None
    ) -> tuple[Any, Any]:
        """(low, high) for a new point at each x. After a weighted fit, give its sigma or weight."""
        self._needs_squares("prediction band")
        table, single = self._read(x)
        sigma, weights = read_precision(sigma, weights, len(table))
        if self.weighting and (sigma if self.weighting == "sigma" else weights) is None:
            raise ValueError(
                f"This fit used {self.weighting}=, so the band needs {self.weighting}= for the new "
                "points too: how far a point strays depends on how precise it is."
            )
        if sigma is not None:
            return self._band(table, single, sigma, level)
        heaviest = 1.0 if self._data.weights is None else self._data.weights.max()
        with np.errstate(divide="ignore"):
            scatter = self._noise * np.sqrt(heaviest / (1.0 if weights is None else weights))
        return self._band(table, single, scatter, level)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)

    def _read(self, x: Any) -> tuple[Array, bool]:
        return predictors.read_again(x, self._data.predictors, self._data.has_names)

    def _height(self, x: Array) -> Array:
        model = self._model
        return model.curve(model.basis.columns(x), self._solved) * self._unit + model.y_ruler.origin

    @cached_property
    def _misses(self) -> Array:
        return self._model.y - self._model.curve(self._model.columns, self._solved)

    @cached_property
    def _unexplained(self) -> float:
        return total_loss(self._misses, weights=self._model.weights)

    @property
    def _noise(self) -> float:
        """The standard deviation of the heaviest point: known, or judged from the residuals."""
        if self._data.sigma is not None:
            return self._data.sigma.min()
        return self._unit * sqrt(self._unexplained / self.df) if self.df else np.nan

    @cached_property
    def _wobbles(self) -> Array:
        self._needs_squares("standard error")
        return inference.wobbles(self._model)

    @property
    def _yardstick(self) -> inference.Yardstick:
        return inference.Yardstick(np.inf if self.weighting == "sigma" else self.df)

    def _around(self, centre: Array, stderr: Array, level: float) -> tuple[Array, Array]:
        reach = self._yardstick.reach(level) * stderr
        return centre - reach, centre + reach

    def _band(self, x: Array, single: bool, scatter: Any, level: float) -> tuple[Any, Any]:
        basis = self._model.basis
        wobble = self._noise * inference.lengths(basis.with_ones(basis.columns(x)) @ self._wobbles)
        low, high = self._around(self._height(x), np.hypot(wobble, scatter), level)
        return (float(low[0]), float(high[0])) if single else (low, high)

    def _needs_squares(self, what: str) -> None:
        if self.loss != "squared":
            raise ValueError(
                f"There is no {what} for {self.loss} loss. The formulas hold for squared loss, "
                "whose coefficients are weighted sums of the y values; these are not."
            )
