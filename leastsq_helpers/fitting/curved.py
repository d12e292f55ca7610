"""The curve `model(x, *parameters)` with the least squared loss.

Its loss is no longer a bowl, and may have plateaus and several valleys. `search.py` looks for the
lowest. Near the bottom, the curve is a straight function of its parameters, so its standard errors
are those of a plane whose columns are the curve's `gradient`.
"""

import warnings
from functools import cached_property

import numpy as np

from leastsq_helpers.fitting import valley
from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking import models
from leastsq_helpers.fitting.checking.observations import Observations
from leastsq_helpers.fitting.gradient import gradient
from leastsq_helpers.fitting.search import Search
from leastsq_helpers.fitting.solution import Solution


class Curved(Solution):
    def __init__(
        self, data: Observations, model: models.Model, names: list[str], start: Array
    ) -> None:
        self.data, self._model, self.names = data, model, names
        models.check_x(data)
        x, y, weights = data.counted(len(start))
        models.check_start(model, x, self.names, start)

        search = Search(model, x, y, weights, None if data.sigma is None else data.sigma.min())
        end = search.lowest(start)
        if end.bottom is None:
            raise ValueError(self._why_not(end))
        if search.is_poor(end):
            warnings.warn(
                "This curve follows the points poorly. They may be very noisy, or the model may "
                "not suit them, or another start may find a better fit. Look, with lsq.drag_curve.",
                stacklevel=3,
            )
        self.coef, self._nudges = end.parameters, end.nudges
        self.wobbles = end.bottom.wobbles() / search.unit
        self.scatter = end.bottom.scatter * search.unit

    def height(self, x: Array) -> Array:
        return self._heights(x, self.coef)

    def wobbles_at(self, x: Array) -> Array:
        with np.errstate(all="ignore"):
            return gradient(lambda p: self._heights(x, p), self.coef, self._nudges) @ self.wobbles

    def _heights(self, x: Array, parameters: Array) -> Array:
        if x is not self.data.x and not self._takes_any_x:
            raise ValueError(
                "The model's value at one x depends on the other x's that it is given, so it "
                "cannot be asked about new ones. Have it start from a fixed x: write that number "
                "for x[0], or for a solver such as odeint, odeint(f, y0, np.append(0, x))[1:]."
            )
        with np.errstate(all="ignore"):
            return models.heights(self._model, x, parameters)

    @cached_property
    def _takes_any_x(self) -> bool:
        return models.takes_any_x(self._model, self.data.x, self.coef)

    def _why_not(self, end: valley.End) -> str:
        where = f"The search ended at {models.spelt(self.names, end.parameters)}"
        advice = "Find a closer start with lsq.drag_curve"
        if np.ptp(self._heights(self.data.x, end.parameters)) < 1e-6 * np.ptp(self.data.y):
            return f"{where}, where the curve is flat and has nothing to pull it. {advice}."
        idle = [self.names[j] for j in end.idle]
        if len(idle) > 1:
            return (
                f"These points cannot tell {', '.join(idle[:-1])} and {idle[-1]} apart: a change "
                f"in one can be undone by the rest. {where}. {advice}, or use fewer parameters."
            )
        if idle:
            return (
                f"{idle[0]} makes no difference to the curve at these points. {where}. "
                f"{advice}, or take {idle[0]} out of the model."
            )
        return (
            f"The fit did not converge. {where}, which is not the bottom of a valley. A parameter "
            "may be running away, or up against values where the model raises an error or gives "
            f"NaN. {advice}, or try a simpler model."
        )
