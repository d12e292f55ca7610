"""`lsq.fit_curve` beside lmfit and scipy's `curve_fit`, each to six correct digits."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import lmfit
import numpy as np
from scipy import optimize

import leastsq_helpers as lsq
from benchmarks.fits import Calls, race
from benchmarks.timing import Rows

TOLERANCES = [1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15]


def decay(x: Any, gap: float, life: float, level: float) -> Any:
    return gap * np.exp(-x / life) + level


def peak(x: Any, height: float, middle: float, width: float, level: float, tilt: float) -> Any:
    return height * np.exp(-(((x - middle) / width) ** 2) / 2) + level + tilt * x


def _calls(model: Callable[..., Any], truth: list[float], n: int) -> Calls:
    """Simulated points, and a start about a fifth out. Every run draws new ones."""
    rng = np.random.default_rng()
    x = np.linspace(0, 10, n)
    y = model(x, *truth) + rng.normal(0, 1, n)
    start = truth * rng.lognormal(0, 0.2, len(truth))
    guess = lmfit.create_params(**{f"p{k}": value for k, value in enumerate(start)})

    def misses(parameters: Any) -> Any:
        return model(x, *parameters.valuesdict().values()) - y

    def by_lmfit(tolerance: float) -> Any:
        found = lmfit.minimize(
            misses, guess, nan_policy="propagate", ftol=tolerance, xtol=tolerance
        )
        return list(found.params.valuesdict().values())

    def by_scipy(tolerance: float) -> Any:
        return optimize.curve_fit(model, x, y, start, ftol=tolerance, xtol=tolerance)[0]

    tight = dict.fromkeys(["ftol", "xtol", "gtol"], 1e-15)
    best = optimize.least_squares(lambda p: model(x, *p) - y, truth, "cs", **tight).x

    def loosest(peer: Callable[[float], Any]) -> Callable[[], object]:
        """The peer at the loosest tolerance that gets six digits, or failing that its tightest."""
        enough = (t for t in TOLERANCES if np.allclose(np.abs(peer(t)), np.abs(best), 1e-6, 0))
        return partial(peer, next(enough, TOLERANCES[-1]))

    return {
        "Ours": lambda: lsq.fit_curve(model, x, y, start).stderr,
        "lmfit": loosest(by_lmfit),
        "curve_fit": loosest(by_scipy),
    }


def tables() -> Iterator[tuple[str, Rows]]:
    sizes = [10, 100, 1000, 10_000, 100_000]
    yield "A decay to a level", race(partial(_calls, decay, [60, 2.5, 20]), sizes)
    yield "A peak on a slope", race(partial(_calls, peak, [40, 5, 1.2, 10, 2]), sizes)
