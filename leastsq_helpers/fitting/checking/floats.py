"""Turn one column of whatever a student holds into an array of floats, or say why not."""

import datetime
import sys
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array


def is_pandas(values: object, *kinds: str) -> bool:
    """Is this a pandas object of one of these kinds? Asking does not load pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, tuple(getattr(pandas, k) for k in kinds))


def as_array(values: Any, name: str) -> np.ndarray:
    """An array of any shape that holds numbers, dates, or objects with None where missing."""
    if type(values) is np.ndarray:
        return values
    if is_pandas(values, "Series", "Index"):
        if values.dtype.kind == "M" and getattr(values.dtype, "tz", None):
            return values.to_numpy(f"datetime64[{values.dtype.unit}]")
        if isinstance(values.dtype, np.dtype) and values.dtype.kind != "O":
            return values.to_numpy()
        if values.dtype.kind == "f":
            return values.to_numpy(float, na_value=np.nan)
        return _with_gaps(values.to_numpy(object), np.asarray(values.isna()))
    if isinstance(values, np.ndarray) and np.ma.isMaskedArray(values):
        return _with_gaps(values.data, np.ma.getmaskarray(values))
    if values is None or isinstance(values, Set | Mapping):
        raise ValueError(f"{name} must be a list, an array or a column, not {type(values)}.")
    try:
        return np.asarray(list(values) if isinstance(values, Iterator) else values)
    except ValueError:
        raise ValueError(f"The rows of {name} are not all the same length.") from None


def _with_gaps(values: np.ndarray, missing: np.ndarray) -> np.ndarray:
    objects = values.astype(object)
    objects[missing] = None
    return objects


def as_floats(values: np.ndarray, name: str) -> tuple[Array, str]:
    """Floats (NaN where missing), and whether the values were numbers, dates or durations."""
    if values.dtype.kind in "OUS":
        values = _from_objects(values, name)
    if values.dtype.kind in "Mm":
        return _days(values, name), "dates" if values.dtype.kind == "M" else "durations"
    if values.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, but holds {values.dtype} values.")
    try:
        floats = values.astype(float)
    except OverflowError:
        raise ValueError(f"{name} holds a number too large to compute with.") from None
    if np.isinf(floats).any():
        row = int(np.isinf(floats).argmax())
        raise ValueError(f"{name} holds infinity at position {row}. No fit can come near it.")
    if values.dtype != float:
        _check_nothing_was_lost(values, floats, name)
    return floats, "numbers"


def _from_objects(values: np.ndarray, name: str) -> np.ndarray:
    """Check a column of Python objects one by one."""
    items = [None if _is_missing(item) else item for item in values.tolist()]
    present = [item for item in items if item is not None]
    if present and all(isinstance(item, datetime.date | np.datetime64) for item in present):
        return np.array([_in_utc(item) for item in items], dtype="datetime64[us]")
    if present and all(isinstance(item, datetime.timedelta) for item in present):
        return np.array(items, dtype="timedelta64[us]")
    if not all(issubclass(kind, Real | Decimal | np.bool_) for kind in set(map(type, present))):
        strays = [item for item in present if not isinstance(item, Real | Decimal | np.bool_)]
        stray = next((item for item in strays if not spells_a_number(item)), strays[0])
        advice = " It is text: convert it with float()." if spells_a_number(stray) else ""
        raise ValueError(
            f"{name} holds {stray!r} at position {items.index(stray)}, "
            f"which is not a number.{advice}"
        )
    return np.array([np.nan if item is None else item for item in items], dtype=object)


def _is_missing(item: Any) -> bool:
    return item is None or type(item).__name__ in ("NAType", "NaTType")


def _in_utc(moment: Any) -> Any:
    if getattr(moment, "tzinfo", None):
        return moment.astimezone(datetime.UTC).replace(tzinfo=None)
    return moment


def spells_a_number(item: object) -> bool:
    """Is this text such as '3.5' or '3,5'?"""
    try:
        return isinstance(item, str) and np.isfinite(float(item.replace(",", ".")))
    except ValueError:
        return False


def _days(times: np.ndarray, name: str) -> Array:
    """Durations in days, and dates in days since 1 January 1970."""
    if times.dtype.kind == "M":
        times = times - np.datetime64("1970-01-01")
    days = times / np.timedelta64(1, "D")
    known = days[~np.isnan(days)]
    if known.size and 0 < np.ptp(known) < 1e-9 * np.abs(known).max():
        raise ValueError(f"The times in {name} are too close together. Give them in seconds.")
    return days


def _check_nothing_was_lost(exact: np.ndarray, floats: Array, name: str) -> None:
    """A float keeps 16 digits, which is too few for values that differ only in the 18th."""
    known = ~np.isnan(floats)
    exact, floats = exact[known], floats[known]
    if floats.size < 2 or np.ptp(floats) >= 1e-7 * np.abs(floats).max():
        return
    if exact.min() != exact.max() and any(map(_differ, exact.tolist(), floats.tolist())):
        raise ValueError(
            f"The values of {name} agree in so many digits that a float cannot tell them apart "
            "accurately. Subtract the smallest one from them all first."
        )


def _differ(exact: Any, rounded: float) -> bool:
    return int(exact) != Fraction(rounded) if isinstance(exact, np.integer) else exact != rounded
