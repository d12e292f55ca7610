"""One way to fit a student's columns: the fit, or why there is none, and the Python for it."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.fitting import Array, Fit, fit, fit_curve
from leastsq_helpers.studies.laboratory.columns import COUNTS, LEAVE_OUT, Columns
from leastsq_helpers.studies.laboratory.formulas import as_function, as_python
from leastsq_helpers.studies.laboratory.shapes import SHAPES, Shape, polynomial
from leastsq_helpers.studies.laboratory.starts import find_start

EQUAL, BY_SIGMA, BY_BOTH, BY_X_SIGMA = "Equal", "1/σ²", "σ of x and y", "σ of x"
KNOWN_SIGMA = BY_SIGMA, BY_BOTH, BY_X_SIGMA
SPREAD_POWERS = {"1/x": 0.5, "1/x²": 1.0}  # Each weighting takes the spread to be x to this power.
FEW_COUNTS, LEAST_EXPECTED, ROUNDS = 10, 0.1, 10


def weightings(columns: Columns) -> list[str]:
    """The ways in which these columns can be weighted. The first uses every σ that was chosen."""
    has_y, has_x = columns.y.sigma is not None, columns.x.sigma is not None
    known = [BY_BOTH if has_y else BY_X_SIGMA] * has_x + [BY_SIGMA] * has_y
    return [*known, EQUAL, *[*SPREAD_POWERS] * bool(columns.x.values.min() > 0)]


@dataclass(frozen=True)
class Recipe:
    """`predicted` is a key of SHAPES. Only a polynomial has a `degree`."""

    columns: Columns
    predicted: str = "line"
    degree: int = 2
    loss: str = "squared"
    weighting: str = EQUAL

    @property
    def is_straight(self) -> bool:
        return self.predicted in ("line", "origin")

    @property
    def shape(self) -> Shape:
        return self._solved[0]

    @property
    def fit(self) -> Fit:
        """Raises ValueError, in words for the student, if these choices cannot be fitted."""
        return self._solved[1]

    @property
    def has_few_counts(self) -> bool:
        up, y = self.columns.up, self.columns.y.values
        is_counts = up.sigma is COUNTS and not up.change and self.weighting == BY_SIGMA
        return is_counts and self.loss == "squared" and bool(y.min() < FEW_COUNTS)

    @cached_property
    def sigma(self) -> Any:
        """The σ of y, if any.

        The root of a small count would favour those that are low by chance. The root of the count
        that the fit expects does not, so fit, take those, and fit again.
        """
        if not self.has_few_counts:
            return self.columns.y.sigma
        sigma = np.sqrt(self.columns.y.values + 1)
        for _ in range(ROUNDS):
            sigma = np.sqrt(np.maximum(self._solve(sigma)[1].fitted, LEAST_EXPECTED))
        return sigma

    @cached_property
    def _solved(self) -> tuple[Shape, Fit, list[float]]:
        return self._solve(self.sigma)

    def _solve(self, sigma: Any) -> tuple[Shape, Fit, list[float]]:
        x, y = self.columns.x.values, self.columns.y.values
        shape = (
            polynomial(self.degree) if self.predicted == "polynomial" else SHAPES[self.predicted]
        )
        self._check(shape, sigma)
        options = {name: value for name, (value, _) in self._options(sigma).items()}
        if not shape.trials:
            return shape, fit(x, y, **options), []
        trials, shape = shape.trials(x), shape.near(x)
        try:
            spread = sigma if self.weighting == BY_SIGMA else self.spread
            start = find_start(_curve(shape), len(shape.terms), trials, x, y, spread)
            if shape.is_exponential and start[-1] < 0:
                shape, start[-1] = shape.growing(), -start[-1]
            with warnings.catch_warnings(action="ignore"):  # A pattern is reported in plain words.
                return shape, fit_curve(_curve(shape), x, y, start, **options), start
        except ValueError as error:
            raise ValueError(
                f"These points do not settle the coefficients of y = {shape.written()}. Either "
                "they have another shape, or they cover too little of its bend. Check that x and "
                "y are the right way round, and what your subject predicts."
            ) from error

    def _check(self, shape: Shape, sigma: Any) -> None:
        x, y = self.columns.x, self.columns.y
        if (different := len(np.unique(x.values))) < len(shape.terms):
            raise ValueError(
                f"This shape has {len(shape.terms)} coefficients, so it needs at least that many "
                f"different values of x. There are {different}."
            )
        if shape.trials and not np.ptp(y.values):
            raise ValueError(f"All the values of {y.name} are equal, so there is no curve to fit.")
        if shape.trials and self.loss != "squared":
            raise ValueError(
                f"This curve cannot be fitted by {self.loss} loss. Under More choices, set Loss to "
                "Squared."
            )
        if self.weighting in (BY_BOTH, BY_X_SIGMA) and not (
            self.is_straight and self.loss == "squared"
        ):
            raise ValueError(
                "The σ of x can be used only for a straight line, with squared loss. To fit "
                "without it, choose other Weights under More choices. Its bars will still be drawn."
            )
        if shape.from_zero and x.values.min() < 0:
            raise ValueError(
                f"This shape starts from x = 0, but {x.name} has negative values. Choose another "
                f"shape, or {LEAVE_OUT}."
            )
        if self.weighting in (BY_SIGMA, BY_BOTH) and (zeros := np.sum(sigma == 0)):
            raise ValueError(
                f"The σ of {y.name} is 0 for {zeros:,} of the points, which gives them endless "
                "weight. Under More choices, set Weights to Equal."
            )

    def _options(self, sigma: Any) -> dict[str, tuple[Any, str]]:
        """The fit's keywords: the value of each, and how it is written."""
        x = self.columns.x
        options: dict[str, tuple[Any, str]] = {}
        if self.loss != "squared":
            options["loss"] = self.loss, repr(self.loss)
        if self.predicted == "polynomial":
            options["degree"] = self.degree, repr(self.degree)
        if self.predicted == "origin":
            options["intercept"] = False, "False"
        if self.weighting in (BY_SIGMA, BY_BOTH):
            options["sigma"] = sigma, "sigma"
        if self.weighting in (BY_X_SIGMA, BY_BOTH):
            options["x_sigma"] = x.sigma, "x_sigma"
        if self.weighting in SPREAD_POWERS:
            options["weights"] = x.values**self.weight_power, f"x**{self.weight_power}"
        return options

    @property
    def weight_power(self) -> float:
        """A weight is x to this power. Losses other than squared weigh a residual by 1/σ."""
        return SPREAD_POWERS[self.weighting] * (-2 if self.loss == "squared" else -1)

    @property
    def spread(self) -> Array:
        """The spread in y that the weighting assumes for each point, up to a factor."""
        used = {name: value for name, (value, _) in self._options(self.sigma).items()}
        if "x_sigma" in used:
            return np.hypot(used.get("sigma", 0), self.fit.slope * used["x_sigma"])
        return used.get("sigma", self.columns.x.values ** SPREAD_POWERS.get(self.weighting, 0))

    @property
    def spread_written(self) -> tuple[str, str] | None:
        """Its name and its Python, if the points are weighted."""
        return {
            BY_SIGMA: ("σ", "sigma"),
            BY_BOTH: ("σ", "np.hypot(sigma, fit.slope * x_sigma)"),
            BY_X_SIGMA: ("σ", "abs(fit.slope * x_sigma)"),
            "1/x": ("√x", "x**0.5"),
            "1/x²": ("x", "x"),
        }.get(self.weighting)

    def code(self) -> list[str]:
        shape, _, start = self._solved
        options = "".join(
            f", {name}={text}" for name, (_, text) in self._options(self.sigma).items()
        )
        steps, call = [], f"fit = lsq.fit(x, y{options})"
        if shape.trials:
            names = ["x", *shape.names]
            steps += [f"def curve({', '.join(names)}):"]
            steps += [f"    return {as_python(shape.written(), names)}", ""]
            call = f"fit = lsq.fit_curve(curve, x, y, start={start}{options})"
        if self.has_few_counts:
            steps += [
                "sigma = np.sqrt(y + 1)",
                f"for _ in range({ROUNDS}):  # A count's σ is the root of what the fit expects.",
                f"    {call}",
                f"    sigma = np.sqrt(np.maximum(fit.fitted, {LEAST_EXPECTED}))",
            ]
        return [*steps, call]


def _curve(shape: Shape) -> Any:
    return as_function(shape.written(), ["x", *shape.names])
