"""Under absolute or max loss, several fits can be equally good. Is this one the only best?"""

import numpy as np

from leastsq_helpers.fitting import absolute
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.losses import residuals_and_rounding


def is_unique(design: Array, y: Array, weights: Array, coef: Array, loss: str) -> bool:
    residuals, noise = residuals_and_rounding(design, y, coef)
    sides = np.sign(residuals) * (np.abs(residuals) > noise * 1000)  # The data were rounded too.
    if not sides.any():
        return True
    if loss == "absolute" and len(coef) == 2 and (design[:, 0] == 1).all():  # a straight line
        return absolute.is_held_fast(design[:, 1], sides, weights)

    from leastsq_helpers.fitting.programs import can_balance

    pulls = np.linalg.qr(design)[0] * (np.sqrt(len(design)) * weights / weights.mean())[:, None]
    if loss == "absolute":  # Can the points on the fit hold it still with strength to spare?
        holding, load = pulls[sides == 0], sides @ pulls
        limits: tuple[float, float | None] = (-1 + 1e-7, 1 - 1e-7)
    else:  # Do the worst points hem it in from every side?
        costs = weights * np.abs(residuals)
        worst = costs + weights * noise >= costs.max() * (1 - 1e-8)
        holding, load = pulls[worst] * sides[worst, None], np.zeros(len(coef))
        limits = (1, None)
    enough = len(holding) >= len(coef) and np.linalg.matrix_rank(holding) == len(coef)
    return bool(enough and can_balance(holding, load, limits))
