"""Values that the reader can change, and arithmetic on them that the browser can repeat.

`np.sum((y - slope * x) ** 2)`, where `slope` is a Variable, is a Formula. Whatever is drawn from a
Formula changes as soon as a Variable does, without asking Python.
"""

from collections.abc import Callable, Iterator
from math import ceil, floor
from typing import Any

import numpy as np

from leastsq_helpers.drawing.digits import decimals

# The numpy functions that browser/formulas.js repeats.
ITEM_BY_ITEM = """add subtract multiply divide power negative absolute sign sqrt exp log log10 sin
cos tan arctan tanh minimum maximum less less_equal greater greater_equal equal not_equal where
""".split()  # noqa: SIM905
OVER_ALL_ITEMS = ["sum", "prod", "min", "max", "cumsum"]
# Those that are made of the others.
DERIVED: dict[str, Callable[..., Any]] = {
    "positive": lambda a: a,
    "square": lambda a: a * a,
    "hypot": lambda a, b: np.sqrt(a * a + b * b),
    "clip": lambda a, low, high: np.minimum(np.maximum(a, low), high),
    "mean": lambda a: np.sum(a) / np.sum(a**0),
    "var": lambda a: np.mean((a - np.mean(a)) ** 2),
    "std": lambda a: np.sqrt(np.var(a)),
    "dot": lambda a, b: a @ b if np.ndim(now(a)) and np.ndim(now(b)) else a * b,
    **dict.fromkeys(["vecdot", "matmul"], lambda a, b: np.sum(a * b)),
}
_USE_VALUE = "You can use its `.value`, which follows the hand one round trip later."


def _apply(name: str, *operands: Any, **options: Any) -> Any:
    if options not in ({}, {"axis": -1}):
        raise TypeError(f"In a formula, np.{name} takes no {', '.join(options)}. {_USE_VALUE}")
    if name in DERIVED:
        return DERIVED[name](*map(_operand, operands))
    if name in ITEM_BY_ITEM or name in OVER_ALL_ITEMS and len(operands) == 1:
        return Step(name, *operands)
    raise TypeError(f"np.{name} cannot be used in this way in a formula. {_USE_VALUE}")


def _operand(thing: Any) -> Any:
    if isinstance(thing, Formula):
        return thing
    if thing is None:
        raise TypeError(f"A formula cannot hold None, though it can hold np.inf. {_USE_VALUE}")
    if (numbers := np.asarray(thing, dtype=float)).ndim > 1:
        raise TypeError(f"A formula holds numbers or a row of them, not a table. {_USE_VALUE}")
    return numbers


def _both_ways(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return lambda a, b: _apply(name, a, b), lambda a, b: _apply(name, b, a)


def _method(name: str) -> Callable[..., Any]:
    return lambda self, **options: _apply(name, self, **options)


class Formula:
    """A number, or a row of them, whose `value` depends on Variables. True is 1 and false is 0."""

    value: Any
    __pandas_priority__ = 5000  # So that `column * formula` comes here too.
    __add__, __radd__ = _both_ways("add")
    __sub__, __rsub__ = _both_ways("subtract")
    __mul__, __rmul__ = _both_ways("multiply")
    __truediv__, __rtruediv__ = _both_ways("divide")
    __pow__, __rpow__ = _both_ways("power")
    __matmul__, __rmatmul__ = _both_ways("matmul")
    __lt__, __gt__ = _both_ways("less")
    __le__, __ge__ = _both_ways("less_equal")
    __eq__, __ne__ = _both_ways("equal")[0], _both_ways("not_equal")[0]
    __hash__ = object.__hash__  # A Variable can still be a dictionary's key.
    __neg__, __pos__, __abs__ = map(_method, ["negative", "positive", "absolute"])
    sum, prod, cumsum, min, max = map(_method, ["sum", "prod", "cumsum", "min", "max"])
    mean, var, std = map(_method, ["mean", "var", "std"])

    def __array_ufunc__(self, function: Any, how: str, *operands: Any, **options: Any) -> Any:
        name = function.__name__ if how == "__call__" else f"{function.__name__}.{how}"
        return _apply(name, *operands, **options)

    def __array_function__(self, function: Any, _: Any, operands: Any, options: Any) -> Any:
        return _apply(function.__name__, *operands, **options)

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, index: int) -> "Formula":
        if not isinstance(index, int | np.integer):
            raise TypeError(f"A formula gives one item at a time. {_USE_VALUE}")
        return Step("take", self, range(len(self))[index])

    def __iter__(self) -> Iterator["Formula"]:
        return (self[index] for index in range(len(self)))

    def __format__(self, _: str) -> str:
        raise TypeError(f"To write a formula, join brief(formula) to words with +. {_USE_VALUE}")

    def __bool__(self) -> bool:
        raise TypeError(f"A formula cannot decide an `if`, but np.where takes one. {_USE_VALUE}")

    def __array__(self, *_: Any, **__: Any) -> Any:
        raise TypeError(f"A formula cannot be made into an array. {_USE_VALUE}")


class Step(Formula):
    """One numpy function, by its name, and what it is applied to."""

    def __init__(self, name: str, *operands: Any) -> None:
        self.name, self.operands = name, [_operand(operand) for operand in operands]

    @property
    def value(self) -> Any:
        with np.errstate(all="ignore"):
            operands = [now(operand) for operand in self.operands]
            if self.name == "take":
                return operands[0][int(operands[1])]
            return np.asarray(getattr(np, self.name)(*operands), dtype=float)[()]


class Variable(Formula):
    """A number, or an array of them, that moves in steps between limits.

    One with a `label` gets a slider, and unless `box` is false, a box in which to type any number
    between the limits: any whole number, if it is `whole`.
    """

    def __init__(
        self,
        name: str,
        value: Any,
        low: float,
        high: float,
        step: float,
        label: str = "",
        *,
        whole: bool = False,
    ) -> None:
        self.name, self.step, self.label, self.whole, self.box = name, step, label, whole, True
        self.limits = low, high
        self.set(value)
        self.start = self.value

    def set(self, value: Any) -> None:
        """Take exactly this value. `low` and `high` are the limits, stretched to hold it."""
        self._take(value)
        both = np.r_[self.limits, self.value] / self.step
        places = decimals(self.step) + 1
        self.low = round(floor(both.min() + 1e-6) * self.step, places)
        self.high = round(ceil(both.max() - 1e-6) * self.step, places)

    def follow(self, index: int, value: float) -> None:
        """Take one item from the page, which keeps within the limits. It may since have gone."""
        is_moved = np.arange(np.size(self.value)).reshape(np.shape(self.value)) == index
        self._take(np.where(is_moved, value, self.value))

    def _take(self, value: Any) -> None:
        array = np.array(value, dtype=float)
        if not np.isfinite(array).all():
            raise ValueError(f"{self.name} must be a finite number, not {value!r}.")
        self.value = array if array.ndim else float(array)


def only_where_positive(test: Any, value: Any) -> Any:
    """`value` where `test` is more than zero; elsewhere NaN, which is never drawn."""
    return np.where(test > 0, value, np.nan)


def now(place: Any) -> Any:
    """The present value of a Formula, or of plain numbers."""
    return place.value if isinstance(place, Formula) else np.asarray(place, dtype=float)
