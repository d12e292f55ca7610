"""A least-squares line and the say that each point has in it, for pictures whose points move."""

from typing import Any

import numpy as np


class LineBySums:
    """The line through x and y, with each point's residual, leverage and Cook's distance.

    It takes only sums and arithmetic, so x and y may be Formulas, which follow the hand.
    """

    def __init__(self, x: Any, y: Any) -> None:
        self._u, self._v = u, v = x - np.mean(x), y - np.mean(y)
        self.slope = np.sum(u * v) / np.sum(u**2)
        self.intercept = np.mean(y) - self.slope * np.mean(x)

    @property
    def residuals(self) -> Any:
        return self._v - self.slope * self._u

    @property
    def leverage(self) -> Any:
        return 1 / len(self._u) + self._u**2 / np.sum(self._u**2)

    @property
    def cooks_distance(self) -> Any:
        e, h = self.residuals, self.leverage
        s_squared = np.sum(e**2) / (len(e) - 2)
        return e**2 / (2 * s_squared) * h / (1 - h) ** 2
