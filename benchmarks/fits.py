"""`lsq.fit` beside statsmodels, numpy, scipy and scikit-learn, and how its time grows."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
import statsmodels.api as sm
from scipy.stats import linregress
from sklearn.linear_model import QuantileRegressor

import leastsq_helpers as lsq
from benchmarks.timing import Rows, against, duration, interleaved

Calls = dict[str, Callable[[], object]]


def sample(n: int, columns: int = 1) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Simulated x, y and weights, with heavy-tailed noise. Every run draws new ones."""
    rng = np.random.default_rng()
    x = rng.uniform(0, 50, (n, columns))
    return x.squeeze(), 3 + x.sum(axis=1) + 4 * rng.standard_t(3, n), rng.uniform(0.2, 5, n)


def _ordinary(n: int) -> Calls:
    x, y, _ = sample(n)
    return {
        "Ours": lambda: lsq.fit(x, y).stderr,
        "statsmodels OLS": lambda: sm.OLS(y, sm.add_constant(x)).fit().bse,
        "polyfit": lambda: np.polyfit(x, y, 1, cov=True),
        "linregress": lambda: linregress(x, y),
    }


def _weighted(n: int) -> Calls:
    x, y, w = sample(n)
    return {
        "Ours": lambda: lsq.fit(x, y, weights=w).stderr,
        "statsmodels WLS": lambda: sm.WLS(y, sm.add_constant(x), w).fit().bse,
        "polyfit": lambda: np.polyfit(x, y, 1, w=np.sqrt(w), cov=True),
    }


def _absolute(n: int) -> Calls:
    x, y, _ = sample(n)
    calls: Calls = {
        "Ours": lambda: lsq.fit(x, y, loss="absolute"),
        "statsmodels QuantReg": lambda: sm.QuantReg(y, sm.add_constant(x)).fit(0.5),
    }
    if n <= 1000:  # Beyond that it takes seconds, then minutes.
        calls["scikit-learn"] = lambda: QuantileRegressor(alpha=0).fit(x[:, None], y)
    return calls


def race(make: Callable[[int], Calls], sizes: list[int]) -> Rows:
    """Each time is the median over five samples, as a peer's steps vary from one to the next."""
    names, rows = list(make(sizes[0])), []
    for n in sizes:
        runs = [interleaved(make(n), 0.3, 2) for _ in range(5)]
        times = {name: median(run[name] for run in runs) for name in runs[0]}
        peers = [
            against(times[name], times["Ours"]) if name in times else "–" for name in names[1:]
        ]
        rows.append([f"{n:,}", duration(times["Ours"]), *peers])
    return [["Points", *names], *rows]


def _growth() -> Rows:
    shapes = [(10_000, 1), (100_000, 1), (1_000_000, 1), (10_000, 3), (100_000, 3), (10_000, 30)]
    losses = ("squared", "absolute", "max")
    rows = [["Rows × columns", *losses]]
    for n, columns in shapes:
        x, y, _ = sample(n, columns)
        times = interleaved({loss: partial(lsq.fit, x, y, loss=loss) for loss in losses}, 0.5)
        rows.append([f"{n:,} × {columns}", *map(duration, times.values())])
    return rows


def tables() -> Iterator[tuple[str, Rows]]:
    sizes = [30, 1000, 100_000, 1_000_000]
    yield "A line with standard errors", race(_ordinary, sizes)
    yield "A weighted line with standard errors", race(_weighted, sizes)
    with warnings.catch_warnings(action="ignore"):  # QuantReg sometimes reaches its last iteration.
        yield "An absolute-loss line", race(_absolute, [30, 1000, 10_000, 100_000])
    yield "Growth", _growth()
