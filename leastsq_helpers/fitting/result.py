"""What `fit` and `fit_curve` return. It all follows from a `Solution`, whichever kind that is."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.fitting import chi_squared, diagnostics, estimates, student, summary
from leastsq_helpers.fitting.arithmetic import Array, lengths
from leastsq_helpers.fitting.checking import observations, predictors
from leastsq_helpers.fitting.estimates import Estimate
from leastsq_helpers.fitting.losses import total_loss
from leastsq_helpers.fitting.solution import Solution


class Fit:
    """A fitted line, polynomial, plane or curve.

    coef   the intercept first, then rising powers or the columns in order; or a curve's parameters
    names  a name for each coefficient
    rows   True for each row given that had no missing value
    n, df  the number of points that count, and that number less the number of coefficients
    """

    def __init__(self, solution: Solution, loss: str) -> None:
        self._solution, self._data = solution, solution.data
        self.loss, self.names, self.coef = loss, solution.names, solution.coef
        self.rows, self.weighting, self.n = self._data.rows, self._data.weighting, self._data.n
        self.df = self.n - len(self.coef)

    @property
    def intercept(self) -> float:
        return self._solution.intercept_and_slopes()[0]

    @property
    def slope(self) -> float:
        slopes = self._solution.intercept_and_slopes()[1]
        if len(slopes) > 1:
            raise ValueError("Only a straight line has one slope. See .coef and .names.")
        return float(slopes[0]) if len(slopes) else 0.0

    @property
    def is_straight(self) -> bool:
        return self._solution.is_straight

    @cached_property
    def fitted(self) -> Array:
        return self._solution.height(self._data.x)

    @cached_property
    def residuals(self) -> Array:
        """Observed minus fitted."""
        return self._solution.residuals()

    @cached_property
    def total_loss(self) -> float:
        """The loss that the fit made least, weighted if it was; χ² for squared loss with sigma."""
        sigma = 1.0 if self._data.sigma is None else self._data.sigma
        return total_loss(self._counted / sigma, self.loss, self._data.weights)

    @cached_property
    def unique(self) -> bool:
        """False if other coefficients tie with these under absolute or max loss."""
        return self._solution.is_unique()

    def predict(self, x: Any) -> Any:
        """The fitted value at new x: a number for one observation, otherwise an array."""
        table, single = self._read(x)
        heights = self._solution.height(table)
        return float(heights[0]) if single else heights

    # How sure are the coefficients?

    @cached_property
    def stderr(self) -> Array:
        """The standard error of each coefficient."""
        return self._noise("standard error") * lengths(self._solution.wobbles)

    @cached_property
    def covariance(self) -> Array:
        """A row and a column for each coefficient. Its diagonal is `stderr` squared."""
        wobbles = self._noise("covariance") * self._solution.wobbles
        return wobbles @ wobbles.T

    @cached_property
    def p_values(self) -> Array:
        """For each coefficient, the chance of one as far from zero if the truth were zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            ratios = self.coef / self.stderr
        return np.array([student.p_value(ratio, self._t_df) for ratio in ratios.tolist()])

    def conf_int(self, level: float = 0.95) -> Array:
        """A row (low, high) for each coefficient."""
        return np.column_stack(self._around(self.coef, self.stderr, level))

    # How sure is what follows from them?

    def confidence_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the true line's height at each x."""
        return self._band(*self._read(x), 0.0, level)

    def prediction_band(
        self, x: Any, level: float = 0.95, *, sigma: Any = None, weights: Any = None
    ) -> tuple[Any, Any]:
        """(low, high) for a new point at each x. After a weighted fit, give its sigma or weight."""
        table, single = self._read(x)
        return self._band(table, single, self._noise_of_new(len(table), sigma, weights), level)

    def derive(self, function: Callable[..., Any], level: float = 0.95) -> Estimate:
        """Any function of the coefficients, such as `lambda a, b: -a / b`, with its uncertainty.

        It is given them in order; or by name, if its arguments have the names of some of them.
        """
        noise = self._noise("standard error")
        return self._estimate(*estimates.derived(function, self._solution, noise), level)

    def invert(
        self,
        y: Any,
        repeats: int = 1,
        level: float = 0.95,
        *,
        sigma: Any = None,
        weights: Any = None,
    ) -> Estimate:
        """The x of a new reading y, or of y as the mean of several `repeats`.

        After a weighted fit, give the sigma or weight of one reading.
        """
        y = observations.read_reading(y, repeats, self._data)
        y_stderr = self._noise_of_new(1, sigma, weights)[0] / np.sqrt(repeats)
        noise, reach = self._noise("standard error"), student.reach(level, self._t_df)
        return self._estimate(*estimates.inverted(y, y_stderr, self._solution, noise, reach), level)

    # How well does it fit, and which points decide it?

    @cached_property
    def r_squared(self) -> float:
        self._needs_squares("R²")
        weights = self._data.relative_weights()
        return diagnostics.r_squared(self._data.y, self._counted, weights, self.has_constant)

    @cached_property
    def has_constant(self) -> bool:
        """If not, `r_squared` is measured about zero, and even level data can score highly."""
        return self._solution.has_constant()

    @property
    def reduced_chi_squared(self) -> float:
        """χ² for each degree of freedom. It is near 1 if the model and the error bars are right."""
        return self._chi_squared / self.df if self.df else np.nan

    @cached_property
    def chi_squared_p_value(self) -> float:
        """The chance of a χ² at least this large, if the model and the error bars are right."""
        return chi_squared.p_value(self._chi_squared, self.df)

    @cached_property
    def leverage(self) -> Array:
        """For each point, how far the fit there would rise if that point rose by 1."""
        self._needs_squares("leverage")
        return diagnostics.leverage(self._solution, self._data.relative_weights())

    @cached_property
    def cooks_distance(self) -> Array:
        """For each point, how far the fit would move without it. Near 1 or more is far."""
        roots, noise = np.sqrt(self._data.relative_weights()), self._noise("Cook's distance")
        with np.errstate(divide="ignore", invalid="ignore"):
            standardised = self._counted * roots / noise
        return diagnostics.cooks_distance(standardised, self.leverage, len(self.coef))

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)

    def _read(self, x: Any) -> tuple[Array, bool]:
        return predictors.read_again(x, self._data.predictors, self._data.has_names)

    @property
    def _counted(self) -> Array:
        """The residuals, but zero for a row with no weight, where a curve may have no height."""
        weights = self._data.weights
        return self.residuals if weights is None else np.where(weights > 0, self.residuals, 0)

    @property
    def _chi_squared(self) -> float:
        self._needs_squares("χ²")
        if self.weighting != "sigma":
            raise ValueError("χ² compares each residual with its error bar, so fit with sigma=.")
        return self.total_loss

    def _noise(self, wanted: str) -> float:
        """The standard deviation of the heaviest point: known, or judged from the residuals."""
        self._needs_squares(wanted)
        return self._solution.scatter if self._data.sigma is None else self._data.sigma.min()

    def _noise_of_new(self, count: int, sigma: Any, weights: Any) -> Array:
        noise = self._noise("interval")
        sigma, weights = observations.read_precision(sigma, weights, count)
        known = self._solution.y_sigma()
        if sigma is None and weights is None and known is not None and not np.ptp(known):
            return np.full(count, known[0])
        if self.weighting and (sigma if self.weighting == "sigma" else weights) is None:
            raise ValueError(
                f"This fit was weighted, so it needs {self.weighting}= for the new "
                "points too: how far a point strays depends on how precise it is."
            )
        if sigma is not None:
            return sigma
        heaviest = 1.0 if self._data.weights is None else self._data.weights.max()
        with np.errstate(divide="ignore"):
            return noise * np.sqrt(heaviest / (np.ones(count) if weights is None else weights))

    @property
    def _t_df(self) -> float:
        """With known noise, Student's t becomes the normal distribution."""
        return np.inf if self.weighting == "sigma" else self.df

    def _around(self, centre: Any, stderr: Any, level: float) -> tuple[Any, Any]:
        reach = student.reach(level, self._t_df) * stderr
        return centre - reach, centre + reach

    def _estimate(self, value: float, stderr: float, level: float) -> Estimate:
        stderr = float(stderr)
        return Estimate(value, stderr, self._around(value, stderr, level), level)

    def _band(self, x: Array, single: bool, scatter: Any, level: float) -> tuple[Any, Any]:
        wobble = self._noise("band") * lengths(self._solution.wobbles_at(x))
        low, high = self._around(self._solution.height(x), np.hypot(wobble, scatter), level)
        return (float(low[0]), float(high[0])) if single else (low, high)

    def _needs_squares(self, wanted: str) -> None:
        if self.loss != "squared":
            raise ValueError(
                f"There is no {wanted} for {self.loss} loss. The formulas hold for squared loss, "
                "whose coefficients are weighted sums of the y values; these are not."
            )
