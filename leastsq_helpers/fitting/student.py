"""Student's t distribution, for one degree of freedom or more, with numpy alone.

Its bell has the height (1 + t²/df) ** -((df + 1) / 2), over a constant that makes its area 1.
A probability is an area under the bell, and each area here is a weighted sum of heights. The middle
and the tails are measured apart, because 1 - (nearly 1) would lose the digits of a tiny answer.
"""

import math
from functools import lru_cache

import numpy as np

_NORMAL = 1e30  # From this many degrees of freedom on, no float can tell t from the normal.

# The integral of f(v) exp(-v) from 0 to ∞ is _TAIL_WEIGHTS @ f(_TAIL_POINTS). This is the
# trapezium rule in log(v), which for so smooth a curve is as exact as a float can be.
_TAIL_POINTS = np.exp(np.arange(-75, 4, 0.25))
_TAIL_WEIGHTS = 0.25 * _TAIL_POINTS * np.exp(-_TAIL_POINTS)

# Gauss's rule does the same for the integral of f from -1 to 1.
_MIDDLE_POINTS, _MIDDLE_WEIGHTS = np.polynomial.legendre.leggauss(48)


def p_value(t: float, df: float) -> float:
    """The share of the distribution that lies further from 0 than t, on either side."""
    if not df > 0:
        return math.nan
    df = min(df, _NORMAL)
    return _tails(abs(t), df) / _tails(0, df)


@lru_cache(maxsize=1024)
def reach(level: float, df: float) -> float:
    """The t for which this share of the distribution lies from -t to t."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
    if not df > 0:
        return math.nan
    df = min(df, _NORMAL)
    whole = _tails(0, df)
    # Newton's method: widen by the missing area over the height at the two edges. The bell falls
    # away, so each step stops short, and t climbs to the answer.
    t, step = 0.0, math.inf
    while step > 1e-9 * t:  # The error after a step is about the square of that step.
        missing = (
            level * whole - _middle(t, df) if level < 0.5 else _tails(t, df) - (1 - level) * whole
        )
        step = missing / (2 * math.exp(-(df + 1) / 2 * _log_term(t, df)))
        t += step
    return t


def _middle(t: float, df: float) -> float:
    """The area under the bell from -t to t, for t up to 1."""
    heights = np.exp(-(df + 1) / 2 * np.log1p((t * _MIDDLE_POINTS) ** 2 / df))
    return t * float(_MIDDLE_WEIGHTS @ heights)


def _tails(t: float, df: float) -> float:
    """The area under the bell beyond -t and t.

    Put w = log(1 + t²/df), and it is √df times the integral of exp(-w df/2) / √(1 - exp(-w)) from
    that w on. Put v for how far w df/2 has grown since, and it suits the rule above.
    """
    start = _log_term(t, df)
    w = start + _TAIL_POINTS * (2 / df)
    integral = float(_TAIL_WEIGHTS @ (1 / np.sqrt(-np.expm1(-w))))
    return 2 / math.sqrt(df) * integral * math.exp(-start * df / 2)


def _log_term(t: float, df: float) -> float:
    """log(1 + t²/df), even where t² is too large for a float."""
    return math.log1p(t * t / df) if t < 1e150 else 2 * math.log(t) - math.log(df)
