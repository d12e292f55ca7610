"""One simulated experiment, repeated: hang loads on a spring and measure its length.

Because it is simulated, the true line is known, and every way of estimating it can be marked.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from leastsq_helpers.fitting import Array, student
from leastsq_helpers.fitting.line import Line

TRUE_INTERCEPT, TRUE_SLOPE = 20.0, 2.0  # cm, cm per kg
MOST_SAMPLES, MOST_POINTS = 2000, 100

# Each has mean 0 and standard deviation 1.
NOISES: dict[str, Callable[[np.random.Generator, tuple[int, int]], Array]] = {
    "Bell-shaped": lambda rng, size: rng.standard_normal(size),
    "Flat": lambda rng, size: rng.uniform(-1, 1, size) * np.sqrt(3),
    "Lopsided": lambda rng, size: rng.exponential(1, size) - 1,
}

_EVEN, _CROWDED = np.linspace(1, 20, 30), np.geomspace(1, 20, 30)
# The loads, and the spread at each.
DESIGNS: dict[str, tuple[Array, Array]] = {
    "Equal": (_EVEN, np.full(30, 5.0)),
    "Fan": (_EVEN, np.linspace(1, 10, 30)),
    "Alternating": (_EVEN, np.tile([1.0, 10.0], 15)),
    "Noisy far end": (_CROWDED, _CROWDED / 2),
    "Noisy middle": (_EVEN, 10 - 9 * np.abs(np.linspace(-1, 1, 30))),
}


def true_length(load: Any) -> Any:
    return TRUE_INTERCEPT + TRUE_SLOPE * load


def bell(z: Any) -> Any:
    """The height of the normal curve, z standard deviations from its middle."""
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


def likelihood_ratio(residuals: Any, others: Array, sigma: float) -> Any:
    """How likely the points are under one line, against another, given each line's residuals."""
    return np.prod(bell(residuals / sigma) / bell(others / sigma))


@cache
def noise(shape: str = "Bell-shaped") -> Array:
    """A row for each sample. It is drawn once, so that a slider changes one thing at a time."""
    return NOISES[shape](np.random.default_rng(1809), (MOST_SAMPLES, MOST_POINTS))


def measure(x: Array, sigma: Any, samples: int = MOST_SAMPLES, shape: str = "Bell-shaped") -> Array:
    """The lengths measured at the loads x, with a row for each repeat of the experiment."""
    return true_length(x) + sigma * noise(shape)[:samples, : len(x)]


class Lines(Line):
    """The least-squares line of each row of `ys`, thousands of rows at once."""

    def __init__(self, x: Array, ys: Array, weights: Any = 1.0) -> None:
        super().__init__(x[:, None], ys.T, np.atleast_2d(weights * np.ones(len(x))).T)

    def reach(self, level: float) -> Array:
        """Half the width of each slope's confidence interval."""
        return student.reach(level, len(self.residuals) - 2) * self.slope_stderr

    def covered(self, level: float = 0.95) -> np.ndarray:
        """Which of the intervals hold the true slope."""
        return np.abs(self.slope - TRUE_SLOPE) <= self.reach(level)


def slope_between_ends(x: Array, ys: Array, count: int) -> Array:
    """A rival rule: join the centroids of the first and the last `count` points."""
    rise = ys[:, -count:].mean(axis=1) - ys[:, :count].mean(axis=1)
    return rise / (x[-count:].mean() - x[:count].mean())


# Ways to choose weights, from the loads, the samples and the true spreads.
WEIGHTINGS: dict[str, Callable[[Array, Array, Array], Any]] = {
    "1/σ²": lambda x, ys, sigma: 1 / sigma**2,
    "1/σ": lambda x, ys, sigma: 1 / sigma,
    "1/residual²": lambda x, ys, sigma: 1 / Lines(x, ys).residuals.T ** 2,
}
