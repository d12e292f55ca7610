"""A rule that scores each person, with coefficients chosen by hand."""

from dataclasses import dataclass

import numpy as np

from leastsq_helpers.fitting import Array, total_loss


@dataclass(frozen=True)
class Verdict:
    """`typical_miss` is the root of the mean squared residual."""

    intercept: float
    typical_miss: float
    r_squared: float


class ScoringRule:
    """The intercept always follows the coefficients, so that the residuals sum to zero."""

    def __init__(self, x: Array, y: Array) -> None:
        self.x_means, self.y_mean = x.mean(axis=0), float(y.mean())
        self.dx, self.dy = x - self.x_means, y - self.y_mean
        self._flat_loss = total_loss(self.dy)

    def judge(self, coef: Array) -> Verdict:
        loss = total_loss(self.dy - self.dx @ coef)
        return Verdict(
            self.y_mean - float(self.x_means @ coef),
            float(np.sqrt(loss / len(self.dy))),
            1 - loss / self._flat_loss,
        )
