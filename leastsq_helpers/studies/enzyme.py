"""Lesson 10: an enzyme's rate, V x / (K + x), fitted by straightening and by Gauss-Newton."""

from typing import Any

import numpy as np

from leastsq_helpers.data.tables import rows

MOST_HALVINGS = 30


def measurements() -> tuple[np.ndarray, np.ndarray]:
    """The concentrations and the rates, for the treated cells."""
    treated = [row for row in rows("puromycin") if row["state"] == "treated"]
    x, y = ([float(row[c]) for row in treated] for c in ("concentration_ppm", "rate_counts_min2"))
    return np.array(x), np.array(y)


def rate(x: Any, V: Any, K: Any) -> Any:
    return V * x / (K + x)


def loss(x: np.ndarray, y: Any, V: Any, K: Any) -> Any:
    return np.sum((y - rate(x, V, K)) ** 2, axis=-1)


def straightened(x: np.ndarray, y: Any) -> tuple[Any, Any]:
    """V and K from the least-squares line of 1/y on 1/x. y may be a picture's formula."""
    u = 1 / x - np.mean(1 / x)
    slope = np.sum(u / y) / np.sum(u**2)
    intercept = np.mean(1 / y) - slope * np.mean(1 / x)
    return 1 / intercept, slope / intercept


def columns(x: np.ndarray, V: float, K: float) -> np.ndarray:
    """How fast each fitted value changes with V, and with K."""
    return np.column_stack([x / (K + x), -V * x / (K + x) ** 2])


def step(x: np.ndarray, y: np.ndarray, place: np.ndarray, *, halving: bool = False) -> np.ndarray:
    """The next (V, K). With `halving`, a step that would raise the loss is cut until it doesn't."""
    change = np.linalg.lstsq(columns(x, *place), y - rate(x, *place))[0]
    for _ in range(MOST_HALVINGS if halving else 0):
        if loss(x, y, *(place + change)) <= loss(x, y, *place):
            break
        change = change / 2
    return place + change


def walk(x: np.ndarray, y: np.ndarray, start: Any, steps: int, halving: bool) -> np.ndarray:
    """A row of (V, K) for the start and for each step. It ends early if it has run away."""
    places = [np.array(start, dtype=float)]
    while len(places) <= steps and np.abs(places[-1]).max() < 1e6:
        places.append(step(x, y, places[-1], halving=halving))
    return np.array(places)
