"""A reader's own function, `model(x, *parameters)`: running it safely, and how far to turn it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Variable, brief
from leastsq_helpers.drawing.formulas import Formula, Step
from leastsq_helpers.fitting.checking import models
from leastsq_helpers.fitting.checking.models import Model

MOST_STEPS = 300  # in a formula. A loop that feeds on its own result can make billions.


def heights(model: Model, x: np.ndarray, values: Any) -> np.ndarray:
    """The model at each x. Raises ValueError, in plain words, unless each is a finite number."""
    with np.errstate(all="ignore"):
        found = models.heights(model, x[:, None], np.array(values, dtype=float))
    for i in np.flatnonzero(~np.isfinite(found))[:1]:
        what = "NaN (not a number)" if np.isnan(found[i]) else "infinity"
        raise ValueError(f"With these values, the model gives {what} at x = {brief(x[i])}.")
    return found


class Heights:
    """The model at each x, as its parameters' Variables move."""

    def __init__(self, model: Model, x: np.ndarray, variables: Sequence[Variable]) -> None:
        self.model, self.x, self.variables = model, x, variables
        self.formula = _as_formula(model, x, variables)

    def follow(self, problems: list[str]) -> Any:
        """A formula, if it agrees with Python, or else plain numbers. Faults go in `problems`."""
        formula = self.formula
        try:
            plain = heights(self.model, self.x, [each.value for each in self.variables])
        except ValueError as error:
            problems.append(str(error))
            return np.full(len(self.x), np.nan) if formula is None else formula
        with np.errstate(all="ignore"):
            agrees = formula is not None and np.allclose(formula.value, plain, rtol=1e-9, atol=0)
        return formula if agrees else plain


def _as_formula(model: Model, x: np.ndarray, variables: Sequence[Variable]) -> Formula | None:
    """The model as a formula that the browser can repeat, or None if only Python can run it."""
    try:
        with np.errstate(all="ignore"):
            formula = model(x.copy(), *variables) + np.zeros_like(x)
        is_usable = isinstance(formula, Formula) and _is_short(formula) and len(formula) == len(x)
    except Exception:
        return None
    return formula if is_usable else None


def _is_short(formula: Formula) -> bool:
    waiting = [formula]
    for _ in range(MOST_STEPS):
        waiting += [each for each in getattr(waiting.pop(), "operands", ()) if type(each) is Step]
        if not waiting:
            return True
    return False


def reach(model: Model, x: np.ndarray, values: np.ndarray, index: int, rise: float) -> float:
    """Roughly the change in one parameter that moves some part of the curve by `rise`.

    If no change does, it is the parameter's own size.
    """

    def is_enough(change: float) -> bool:
        nudge = change * (np.arange(len(values)) == index)
        try:
            there = [heights(model, x, values + way * nudge) for way in (1, -1)]
            return bool(np.abs(there - heights(model, x, values)).max() >= rise)
        except ValueError:  # It has gone as far as the model can.
            return True

    change = size = abs(float(values[index])) or 1.0
    too_much = is_enough(change)
    for _ in range(120):
        other = change / 2 if too_much else change * 2
        if is_enough(other) != too_much:
            return max(change, other)
        change = other
    return size
