"""The χ² distribution, with numpy alone."""

import math

import numpy as np


def p_value(chi_squared: float, df: int) -> float:
    """The chance of a χ² at least this large, if the model and the error bars are right.

    With h = χ²/2, it is the sum of exp(-h) h^k / k! for k = df/2 - 1, df/2 - 2, ... down to 0.
    If df is odd the last k is ½, and the two tails of the normal curve are added.
    """
    if df < 1 or math.isnan(chi_squared):
        return math.nan
    if not 0 < chi_squared < math.inf:
        return float(chi_squared == 0)
    h, k = chi_squared / 2, np.arange(df % 2 / 2, df / 2 - 0.75)
    log_factorials = np.array([math.lgamma(each + 1) for each in k])
    terms = np.exp(k * math.log(h) - h - log_factorials)
    return min(1.0, float(terms.sum()) + df % 2 * math.erfc(math.sqrt(h)))
