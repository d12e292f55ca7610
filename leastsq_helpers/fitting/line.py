"""The least-squares line and its standard errors, as lessons 4, 5 and 6 write them.

Each point has a weight w, which is 1/σ² up to a factor. With every w equal to 1, this is the
ordinary line. `lsq.fit` checks your data, and then comes here.
"""

from typing import Any

import numpy as np


def total(a: Any, b: Any) -> Any:
    """Σ ab, over the points. Given a table, it does each column, so many lines fit at once."""
    return np.vecdot(a.T, b.T)


class Line:
    """The line y = intercept + slope × x with the least Σ w e², where e is a residual.

    `sigma` is the standard deviation of a point of weight 1, if it is known.
    """

    def __init__(self, x: Any, y: Any, w: Any, sigma: float | None = None) -> None:
        # Measure every point from the centroid.
        sum_w = w.sum(axis=0)
        self.x_mean, self.y_mean = total(w, x) / sum_w, total(w, y) / sum_w
        u, v = x - self.x_mean, y - self.y_mean

        # The best line passes through the centroid, with the slope Σ wuv / Σ wu².
        wu = w * u
        sum_wuu = total(wu, u)
        self.slope = total(wu, v) / sum_wuu
        self.intercept = self.y_mean - self.slope * self.x_mean
        self.residuals = e = v - self.slope * u

        # The residuals show how noisy a point is. Fitting two numbers has used up two of them.
        df = len(x) - 2
        self.scatter = np.sqrt(total(w * e, e) / df) if df else np.nan
        noise = self.scatter if sigma is None else sigma

        # From one sample to the next, the line wobbles in two independent ways: it rises or falls
        # at the centroid, and it tilts. The size of each wobble is a standard error.
        self.height_stderr = noise / np.sqrt(sum_w)
        self.slope_stderr = noise / np.sqrt(sum_wuu)

    def wobbles_at(self, x: Any) -> tuple[Any, Any]:
        """How far each of the two wobbles moves the line at x.

        Independent wobbles add like the sides of a right-angled triangle, so the standard error of
        the line's height is their `np.hypot`. At x = 0, that is the intercept's.
        """
        return np.full_like(x, self.height_stderr, float), (x - self.x_mean) * self.slope_stderr
