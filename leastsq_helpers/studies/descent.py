"""Lesson 11: gradient descent on a line's sum of squares.

Each step shrinks the way to the bottom by one factor along the valley, and by another across it.
So the whole path has a formula, and any argument here may be a picture's formula too.
"""

from typing import Any

import numpy as np

from leastsq_helpers.studies.line_by_sums import LineBySums


def bottom(x: Any, y: Any) -> tuple[Any, Any]:
    """The least-squares intercept and slope."""
    line = LineBySums(x, y)
    return line.intercept, line.slope


def loss(x: Any, y: Any, a: Any, b: Any) -> Any:
    return np.sum((y - (a + b * x)) ** 2)


def curvatures(x: Any) -> tuple[Any, Any]:
    """Along the valley and across it: the eigenvalues of [[n, Σx], [Σx, Σx²]]."""
    middle, gap = (len(x) + x @ x) / 2, np.hypot((len(x) - x @ x) / 2, np.sum(x))
    return middle - gap, middle + gap


def path(x: Any, y: Any, start: tuple[Any, Any], rate: Any, steps: Any) -> tuple[Any, Any]:
    """The intercept and slope after so many steps, which may be a row of counts."""
    a, b = bottom(x, y)
    off_a, off_b = start[0] - a, start[1] - b
    # Split the way from the bottom into a part across the valley and the rest, which is along it.
    along, across = curvatures(x)
    gap = np.maximum(across - along, 1e-12)  # A round bowl can be split anyhow.
    across_a = ((len(x) - along) * off_a + np.sum(x) * off_b) / gap
    across_b = (np.sum(x) * off_a + (x @ x - along) * off_b) / gap
    slow, fast = (1 - 2 * rate * along) ** steps, (1 - 2 * rate * across) ** steps
    return (
        a + slow * (off_a - across_a) + fast * across_a,
        b + slow * (off_b - across_b) + fast * across_b,
    )


def safe_rate(x: Any) -> Any:
    """One over the sum of the curvatures. It shrinks both parts of the way equally fast."""
    return 1 / (len(x) + x @ x)


def steps_to_reach(goal: float, x: Any, y: Any) -> Any:
    """From a = b = 0 at the safe rate, the loss is under `goal` after any more steps than this."""
    along, across = curvatures(x)
    factor = np.maximum((across - along) * safe_rate(x), 1e-12)
    least = loss(x, y, *bottom(x, y))
    return np.log((goal - least) / (y @ y - least)) / np.log(factor**2)


def contour(x: Any, y: Any, level: float) -> tuple[Any, Any]:
    """Intercepts and slopes, once round the oval of lines that have this loss."""
    a, b = bottom(x, y)
    size, turn = np.sqrt(level - loss(x, y, a, b)), np.linspace(0, 2 * np.pi, 121)
    steeper = size / np.sqrt(len(x) * np.var(x)) * np.cos(turn)
    higher = size / np.sqrt(len(x)) * np.sin(turn)
    return a + higher - np.mean(x) * steeper, b + steeper
