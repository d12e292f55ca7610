"""Read a student's own function, `model(x, *parameters)`, and the values to start it from."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking.floats import as_array, as_floats

Model = Callable[..., Any]
EXAMPLE = "def model(x, a, b): return a * np.exp(-b * x)"


def read_model(model: Model, start: Any) -> tuple[list[str], Array]:
    """The parameters' names and starting values. `start` is a list, or a dict by name."""
    if not callable(model):
        raise ValueError(f"The model comes first, and must be a function, as in: {EXAMPLE}")
    signature = inspect.signature(model)
    plain = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    names = [name for name, each in signature.parameters.items() if each.kind in plain][1:]
    if isinstance(start, Mapping):
        if set(start) != set(names[: len(start)]):
            raise ValueError(
                f"start names {', '.join(map(str, start))}, "
                f"but the model's parameters are {', '.join(names) or 'not named'}."
            )
        start = [start[name] for name in names[: len(start)]]
    values = as_floats(as_array([] if start is None else start, "start").ravel(), "start")[0]
    if not names and not len(values):
        raise ValueError(f"The model must take x and then each parameter, as in: {EXAMPLE}")
    try:
        signature.bind("x", *values)
        is_whole = len(values) > 0 and not np.isnan(values).any()
    except TypeError:
        is_whole = False
    if not is_whole:
        raise ValueError(
            "start must hold a rough guess at each of the model's parameters after x "
            f"({', '.join(names) or 'it has none'}), but it holds {values.tolist()}."
        )
    return (names + [f"p{k + 1}" for k in range(len(names), len(values))])[: len(values)], values


def heights(model: Model, x: Array, parameters: Array) -> Array:
    """The model at each row of x. With several columns, it is given x[0], x[1], and so on."""
    given = x[:, 0] if x.shape[1] == 1 else x.T
    try:
        found = np.asarray(model(given.copy(), *parameters))  # It may change its own x.
    except Exception as error:
        hint = " It is given every x at once: use np.exp for math.exp, and np.where for if."
        is_for_one_x = any(word in str(error) for word in ("Python scalars", "truth value"))
        raise ValueError(
            f"The model raised {type(error).__name__}: {str(error).rstrip('.')}."
            + hint * is_for_one_x
        ) from error
    if found.dtype.kind not in "biuf" or found.shape not in ((), (len(x),)):
        what = "None" if found.ndim == 0 and found.item() is None else f"{found.size} {found.dtype}"
        raise ValueError(f"The model must return a real number for each x, but returned {what}.")
    return found.astype(float, copy=False) if found.ndim else np.full(len(x), float(found))


def check_start(model: Model, x: Array, names: list[str], start: Array) -> None:
    found = heights(model, x, start)
    if not np.isfinite(found).all():
        row = np.isfinite(found).argmin()
        raise ValueError(
            f"With {spelt(names, start)}, the model gives {found[row]} at x = "
            f"{', '.join(f'{value:g}' for value in x[row])}. Look for a division by zero, a root "
            "or logarithm of a negative number, or a huge power, and change start or the model."
        )


def spelt(names: list[str], values: Array) -> str:
    return ", ".join(f"{name} = {value:.4g}" for name, value in zip(names, values, strict=True))
