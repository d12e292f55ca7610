"""Lesson 11: simulated samples with two nearly equal columns, fitted with a ridge penalty.

The correlation `r`, the truth and the penalty may be a picture's formulas.
"""

from typing import Any

import numpy as np

ROWS, SAMPLES = 20, 200


class Samples:
    """The same noise, of spread 1, serves for every correlation and every truth."""

    def __init__(self, seed: int = 11) -> None:
        rng = np.random.default_rng(seed)
        square, _ = np.linalg.qr(np.column_stack([np.ones(ROWS), rng.normal(size=(ROWS, 2))]))
        self._unrelated = square[:, 1:].T * np.sqrt(ROWS)  # Standardised, and at right angles.
        self.noise = rng.normal(size=(ROWS, SAMPLES))

    def columns(self, r: Any) -> tuple[Any, Any]:
        """Two standardised columns whose correlation is exactly r."""
        return _mix(self._unrelated, r)

    def fits(self, r: Any, truth: tuple[Any, Any], penalty: Any) -> tuple[Any, Any]:
        """Each sample's two coefficients. The columns are centred, so no intercept affects them."""
        noise_1, noise_2 = _mix(self._unrelated @ self.noise, r)
        # The normal equations: own·b1 + shared·b2 = x1·y, and shared·b1 + own·b2 = x2·y.
        own, shared = ROWS + penalty, ROWS * r
        x1_y = ROWS * truth[0] + shared * truth[1] + noise_1
        x2_y = shared * truth[0] + ROWS * truth[1] + noise_2
        divisor = own**2 - shared**2
        return (own * x1_y - shared * x2_y) / divisor, (own * x2_y - shared * x1_y) / divisor


def _mix(unrelated: np.ndarray, r: Any) -> tuple[Any, Any]:
    first, other = unrelated
    return first, r * first + np.sqrt(1 - r**2) * other
