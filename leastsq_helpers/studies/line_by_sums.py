"""A least-squares line and the say that each point has in it, for pictures whose points move."""

from typing import Any

import numpy as np


class LineBySums:
    """The line through x and y, with each point's residual, leverage and Cook's distance.

    It takes only sums and arithmetic, so x and y may be Formulas, which follow the hand.
    """

    def __init__(self, x: Any, y: Any) -> None:
        n, u, v = len(x), x - np.mean(x), y - np.mean(y)
        self.slope = np.sum(u * v) / np.sum(u**2)
        self.intercept = np.mean(y) - self.slope * np.mean(x)
        self.residuals = e = v - self.slope * u
        self.leverage = h = 1 / n + u**2 / np.sum(u**2)
        s_squared = np.sum(e**2) / (n - 2)
        self.cooks_distance = e**2 / (2 * s_squared) * h / (1 - h) ** 2
