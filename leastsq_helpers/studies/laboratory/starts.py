"""Starting values for a curve, from the data alone.

Only its last coefficient bends it. Try many values of that, fit the others exactly for each, and
close in on the best.
"""

from collections.abc import Callable

import numpy as np

from leastsq_helpers.fitting import Array

MOST_POINTS = 2000
CLOSINGS = 6  # Each narrows the search fivefold.


def find_start(
    curve: Callable[..., Array], count: int, trials: Array, x: Array, y: Array, spread: Array
) -> list[float]:
    """`curve` takes x and `count` coefficients. A best trial at either end is refused."""
    some = x.argsort()[:: 1 + len(x) // MOST_POINTS]
    x, y, spread = x[some], y[some], spread[some]

    def attempt(last: float) -> tuple[float, list[float]]:
        columns = np.array([curve(x, *one, last) / spread for one in np.eye(count - 1)]).T
        sizes = np.abs(columns).max(axis=0)
        if not np.all((sizes > 1e-250) & (sizes < 1e250)):
            return np.inf, []
        others = np.linalg.lstsq(columns / sizes, y / spread)[0] / sizes
        return np.sum((y / spread - columns @ others) ** 2), [*others, last]

    with np.errstate(all="ignore"):
        for closing in range(CLOSINGS + 1):
            losses, starts = zip(*map(attempt, trials), strict=True)
            best = int(np.argmin(losses))
            if not closing and best in (0, len(trials) - 1):
                raise ValueError("The loss goes on falling as the last coefficient runs away.")
            trials = np.linspace(
                trials[max(best - 1, 0)], trials[min(best + 1, len(trials) - 1)], 11
            )
    return [float(f"{value:.6g}") for value in starts[best]]
