"""Random arguments to try a student's function on.

They vary in whatever a nearly right function might rely on: length, size, decimals and repeats.
"""

import numpy as np


def values(rng: np.random.Generator, n: int | None = None) -> np.ndarray:
    """Numbers of both signs, in no order. Half of the time, the last repeats the first."""
    n = n or int(rng.integers(4, 13))
    drawn = rng.choice(np.arange(-999, 2000), n, replace=False) / 10 ** rng.integers(2, 5)
    if n > 3 and rng.random() < 0.5:
        drawn[-1] = drawn[0]
    return drawn


def points(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    x = values(rng)
    return x, values(rng, len(x))


def points_and_line(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    return *points(rng), *values(rng, 2)


def positive(rng: np.random.Generator, n: int) -> np.ndarray:
    return rng.integers(20, 400, n) / 100
