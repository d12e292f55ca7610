"""`fit` and `fit_curve`: check the data, solve, and wrap up the answer."""

from typing import Any

import numpy as np

from leastsq_helpers.fitting.both_errors import ErrorsInBoth
from leastsq_helpers.fitting.checking import design
from leastsq_helpers.fitting.checking.models import Model, read_model
from leastsq_helpers.fitting.checking.observations import observe
from leastsq_helpers.fitting.linear import Linear
from leastsq_helpers.fitting.losses import check_loss
from leastsq_helpers.fitting.result import Fit
from leastsq_helpers.fitting.straight import Straight


def fit(
    x: Any,
    y: Any,
    *,
    loss: str = "squared",
    degree: int = 1,
    intercept: bool = True,
    sigma: Any = None,
    weights: Any = None,
    x_sigma: Any = None,
) -> Fit:
    """Find the line, polynomial or plane that predicts y from x with the least loss.

    x          one column, or many: a 2-D array, or a DataFrame whose text becomes indicators
    loss       "squared", "absolute" or "max"
    degree     0 for a constant, 1 for a straight line, 2 for a parabola, ...
    intercept  False to pass through the origin
    sigma      each point's known standard deviation in y, or
    weights    each point's relative precision: 1/sigma², up to a factor
    x_sigma    each point's known standard deviation in x, for a least-squares line

    >>> line = fit([1, 2, 3], [8, 1, 6])
    >>> line.intercept, line.slope, line.total_loss
    (7.0, -1.0, 24.0)
    """
    check_loss(loss)
    degree, intercept = design.options(degree, intercept)
    data = observe(x, y, sigma=sigma, weights=weights, x_sigma=x_sigma, intercept=intercept)
    is_a_line = loss == "squared" and degree == 1 and data.x_is_one_quantity
    with np.errstate(all="ignore"):  # What overflows is refused by name.
        if x_sigma is not None:
            if not is_a_line:
                raise ValueError("x_sigma is only for a straight line, under squared loss.")
            return Fit(ErrorsInBoth(data, intercept), loss)
        if is_a_line and intercept:
            return Fit(Straight(data), loss)
        return Fit(Linear(data, loss, degree, intercept), loss)


def fit_curve(
    model: Model, x: Any, y: Any, start: Any = None, *, sigma: Any = None, weights: Any = None
) -> Fit:
    """Find the parameters for which `model(x, *parameters)` has the least squared loss.

    start           a rough guess at each parameter: a list, or a dict by name
    sigma, weights  as for `fit`

    >>> def decay(t, first, life):
    ...     return first * np.exp(-t / life)
    >>> fit_curve(decay, [0, 1, 2, 3], [80, 41, 19, 11], start=[100, 1]).coef.round(1)
    array([80.1,  1.5])
    """
    from leastsq_helpers.fitting.curved import Curved  # This loads scipy, which takes a moment.

    names, start = read_model(model, start)
    data = observe(x, y, sigma=sigma, weights=weights)
    with np.errstate(all="ignore"):
        return Fit(Curved(data, model, names, start), "squared")
