"""The curve `model(x, *parameters)` with the least squared loss.

Its loss is no longer a bowl, and may have plateaus and several valleys. `search.py` looks for the
lowest. Near the bottom, the curve is a straight function of its parameters, so its standard errors
are those of a plane whose columns are the curve's `gradient`.
"""

import warnings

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
        if any(predictor.kinds for predictor in data.predictors):
            raise ValueError("A curve's x must hold numbers, not text.")
        x, y, weights = data.counted(len(start))
        models.check_start(model, x, self.names, start)

        search = Search(model, x, y, weights)
        end = search.lowest(start)
        if end.bottom is None:
            raise ValueError(self._why_not(end))
        if search.is_doubtful(end):
            warnings.warn(
                "This curve follows the points poorly. They may be very noisy, or the model may "
                "not suit them, or another start may find a better fit. Look, with lsq.drag_curve.",
                stacklevel=3,
            )
        self.coef, self._nudges = end.parameters, end.nudges
        self.wobbles = end.bottom.wobbles() / search.unit
        self.scatter = end.bottom.scatter * search.unit

    def height(self, x: Array) -> Array:
        return models.heights(self._model, x, self.coef)

    def wobbles_at(self, x: Array) -> Array:
        slopes = gradient(lambda p: models.heights(self._model, x, p), self.coef, self._nudges)
        return slopes @ self.wobbles

    def _why_not(self, end: valley.End) -> str:
        where = f"The search ended at {models.spelt(self.names, end.parameters)}"
        advice = "Find a closer start with lsq.drag_curve"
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
