"""A straight line through points with errors in x as well as in y, as York (1966) fitted it.

An error in x moves a point off a line of slope b by b times as much. So a residual's variance is
σy² + b²σx², and the weights depend on the very slope that we are looking for. χ² may then have
more than one valley, so we find the bottom of each, and keep the lowest.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array, crossing
from leastsq_helpers.fitting.basis import Ruler
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.linear import Linear

STEEPNESSES = np.geomspace(1e-10, 1e10, 81)  # to try, in units that make the cloud about square


class ErrorsInBoth(Linear):
    """Slide each point along the best line, to where its x most likely was.

    Those points have the same residuals, and the best line is their ordinary weighted line. So its
    standard errors are found as usual.
    """

    def __init__(self, data: Observations, intercept: bool) -> None:
        x, y = data.x[:, 0], data.y
        x_sigma, y_sigma = (0 * y if s is None else s for s in (data.x_sigma, data.sigma))
        Linear(data, "squared", 1, intercept)  # Refuse whatever an ordinary line would.
        across, up = (
            Ruler.from_middle(x, shifted=intercept),
            Ruler.from_middle(y, shifted=intercept),
        )
        cloud = Cloud(
            across.measure(x), up.measure(y), x_sigma / across.unit, y_sigma / up.unit, intercept
        )
        best = cloud.best_slope()
        slope, slides = best * up.unit / across.unit, cloud.slides(best) * across.unit

        data = replace(data, sigma=np.hypot(y_sigma, slope * x_sigma))
        slid = replace(data, x=(x + slides)[:, None], y=y + slope * ((x + slides) - x))
        super().__init__(slid, "squared", 1, intercept)
        self.data, self._slid_x, self._y_sigma = data, slid.x, y_sigma

    def y_sigma(self) -> Array:
        return self._y_sigma

    def wobbles_at_points(self) -> Array:
        return self.wobbles_at(self._slid_x)


class Cloud:
    """The points with their errors, and how well a line of any slope b can fit them."""

    def __init__(self, x: Array, y: Array, x_sigma: Array, y_sigma: Array, intercept: bool) -> None:
        self.x, self.y, self.intercept = x, y, intercept
        self.x_variance, self.y_variance = x_sigma**2, y_sigma**2

    def weights_and_residuals(self, b: float) -> tuple[Array, Array]:
        w, e = 1 / (self.y_variance + b**2 * self.x_variance), self.y - b * self.x
        return w, e - (w @ e / w.sum() if self.intercept else 0)

    def chi_squared(self, b: float) -> float:
        w, e = self.weights_and_residuals(b)
        return float(w @ e**2)

    def slides(self, b: float) -> Array:
        """The share of each residual that an error in x accounts for, as a change in x."""
        w, e = self.weights_and_residuals(b)
        return b * self.x_variance * w * e

    def pull(self, b: float) -> float:
        """Σ wex, at the slid x. χ² falls as b grows if this is positive, and rises if negative."""
        w, e = self.weights_and_residuals(b)
        we = w * e
        return float(we @ (self.x + b * self.x_variance * we))

    def best_slope(self) -> float:
        pulls = [(b, self.pull(b)) for b in np.concatenate([-STEEPNESSES[::-1], STEEPNESSES])]
        bottoms = [
            crossing(self.pull, low, high)
            for (low, before), (high, after) in pairwise(pulls)
            if before > 0 >= after
        ]
        best = min(bottoms, key=self.chi_squared, default=np.nan)
        if not self.chi_squared(best) < self.chi_squared(STEEPNESSES[-1]) * (1 - 1e-8):
            raise ValueError(
                "With these errors in x, no line fits better than an upright one, so there is no "
                "slope to find. The values of x must differ by more than their errors."
            )
        return best
