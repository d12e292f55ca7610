"""Read a student's own function, `model(x, *parameters)`, and the values to start it from."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking.floats import as_array, as_floats, is_pandas
from leastsq_helpers.fitting.checking.observations import Observations

Model = Callable[..., Any]
EXAMPLE = "def model(x, a, b): return a * np.exp(-b * x)"
FIXED = "To hold one fixed, leave it out of a function of your own that calls the model."


def read_model(model: Model, start: Any) -> tuple[list[str], Array]:
    """The parameters' names and starting values. `start` is a list, or a dict by name."""
    if not callable(model):
        raise ValueError(f"The model comes first, and must be a function, as in: {EXAMPLE}")
    signature = inspect.signature(model)
    plain = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    names = [name for name, each in signature.parameters.items() if each.kind in plain][1:]
    if is_pandas(start, "Series") and start.index.dtype.kind not in "iu":
        start = start.to_dict()
    if isinstance(start, Mapping):
        if set(start) != set(names[: len(start)]):
            raise ValueError(
                f"start names {', '.join(map(str, start))}, "
                f"but the model's parameters are {', '.join(names) or 'not named'}. {FIXED}"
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
            f"({', '.join(names) or 'it has none'}), but it holds {values.tolist()}. {FIXED}"
        )
    return (names + [f"p{k + 1}" for k in range(len(names), len(values))])[: len(values)], values


def heights(model: Model, x: Array, parameters: Array) -> Array:
    """The model at each row of x. With several columns, it is given x[0], x[1], and so on."""
    given = x[:, 0] if x.shape[1] == 1 else x.T
    try:
        found = np.asarray(model(given.copy(), *parameters))  # It may change its own x.
    except Exception as error:
        said = f"The model raised {type(error).__name__}: {str(error).rstrip('.')}."
        if "Python scalars" in said or "truth value" in said:
            said += " It is given every x at once: use np.exp for math.exp, and np.where for if."
        elif x.shape[1] > 1:
            said += " The columns of x are x[0], x[1], and so on."
        raise ValueError(said) from error
    if found.dtype.kind not in "biuf" or found.shape not in ((), (len(x),)):
        what = "None" if found.ndim == 0 and found.item() is None else f"{found.size} {found.dtype}"
        raise ValueError(f"The model must return a real number for each x, but returned {what}.")
    return found.astype(float, copy=False) if found.ndim else np.full(len(x), float(found))


def takes_any_x(model: Model, x: Array, parameters: Array) -> bool:
    """Whether the model gives the same for the later points when it is given those alone."""
    later = slice(len(x) // 2, None)
    with np.errstate(all="ignore"):
        among_all, alone = (
            heights(model, x, parameters)[later],
            heights(model, x[later], parameters),
        )
    return not (np.abs(alone - among_all) > 1e-3 * np.nanmax(np.abs(among_all))).any()


def check_x(data: Observations) -> None:
    for predictor in data.predictors:
        if predictor.kinds:
            raise ValueError(f"A curve's x must hold numbers, but {predictor.name} holds text.")
        if predictor.holds != "numbers":
            raise ValueError(
                f"A curve's x must hold numbers, not {predictor.holds}. Choose a start and a unit, "
                'as in (x - x.min()) / np.timedelta64(1, "h").'
            )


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
