"""The χ² distribution, for a whole number of degrees of freedom."""

import math


def p_value(chi_squared: float, df: int) -> float:
    """The chance of a χ² at least this large, if the model and the error bars are right.

    With h = χ²/2, it is the sum of exp(-h) h^k / k! for k = df/2 - 1, df/2 - 2, ... down to 0.
    If df is odd the last k is ½, and the two tails of the normal curve are added.
    """
    if df < 1 or math.isnan(chi_squared):
        return math.nan
    if not 0 < chi_squared < math.inf:
        return float(chi_squared == 0)
    h, ks = chi_squared / 2, [df / 2 - step for step in range(1, df // 2 + 1)]
    terms = [math.exp(k * math.log(h) - h - math.lgamma(k + 1)) for k in ks]
    tails = math.erfc(math.sqrt(h)) if df % 2 else 0
    return min(1.0, sum(terms) + tails)
