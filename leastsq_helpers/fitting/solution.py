"""What every kind of fit must find: coefficients, their covariance, and a way to predict.

The covariance is held as a table of "wobbles", with a row for each coefficient and a column for
each independent way in which noise moves the fit. Independent wobbles add like the sides of a
right-angled triangle, so a standard error is the length of a row, and the covariance is W @ W.T.
"""

from abc import ABC, abstractmethod

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking.observations import Observations


class Solution(ABC):
    """Weights are scaled so that the heaviest is 1. Wobbles are for noise of size 1 there."""

    data: Observations
    names: list[str]
    coef: Array
    scatter: float  # the noise of a point of weight 1, as the residuals show it
    wobbles: Array
    is_straight = False

    @abstractmethod
    def height(self, x: Array) -> Array:
        """The fit's prediction for each row of x."""

    @abstractmethod
    def wobbles_at(self, x: Array) -> Array:
        """A row of wobbles for each of those predictions."""

    def wobbles_at_points(self) -> Array:
        return self.wobbles_at(self.data.x)

    def y_sigma(self) -> Array | None:
        """The known noise in y alone."""
        return self.data.sigma

    def residuals(self) -> Array:
        return self.data.y - self.height(self.data.x)

    def intercept_and_slopes(self) -> tuple[float, Array]:
        raise ValueError("A curve has parameters, not an intercept and a slope. See .coef.")

    def is_unique(self) -> bool:
        return True

    def has_constant(self) -> bool:
        """Whether R² compares the fit with the mean of y, and not with zero."""
        return True
