"""Read x, which is one column or many, and later read new values of x in the same way."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.fitting.arithmetic import Array
from leastsq_helpers.fitting.checking.floats import as_array, as_floats, is_pandas, spells_a_number

MOST_KINDS = 200
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:\b|uary|ruary|ch|il|e|y|ust|t|\w*ber)"
)
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"
# A number with anything after it, or a month and a number; but not a band (18-25, 65+) or a rank.
_QUANTITY = re.compile(
    rf"(?!\d{{1,3}} ?(?:[-–]|to) ?\d{{1,3}}(?: [a-z]+)*$|\d+\+$|\d+(?:st|nd|rd|th)(?! {_MONTH}))"
    rf"(?:(?:[-+−~≈.€£¥₹₩₽]|[a-z]{{0,2}}\$|rs|about|{_MONTH}[-/]?|{_DAY},?) ?)*[\d¼½¾]",
    re.IGNORECASE,
)


@dataclass
class Predictor:
    """One column of x. A column of text has `kinds`, each marked by a column of 0s and 1s."""

    name: Any
    holds: str = "numbers"
    kinds: tuple[Any, ...] = ()
    has_baseline: bool = True  # If so the first kind needs no column: it is 0 in all the others.
    precision: float = 2.0**-52

    @property
    def marked(self) -> tuple[Any, ...]:
        return self.kinds[self.has_baseline :]

    @property
    def labels(self) -> list[str]:
        if self.kinds:
            return [f"{self.name}: {kind}" for kind in self.marked]
        return [str(self.name) if self.holds == "numbers" else f"{self.name} (per day)"]


def is_table(x: Any) -> bool:
    """Whether x has named columns: a pandas DataFrame, or a numpy structured array."""
    return bool(x.dtype.names) if isinstance(x, np.ndarray) else is_pandas(x, "DataFrame")


def read(x: Any, intercept: bool) -> tuple[list[Predictor], Array]:
    """What each column of x is, and the numbers, with a row for each observation."""
    predictors: list[Predictor] = []
    columns: list[Array] = []
    may_hold_text = is_table(x) or is_pandas(x, "Series")
    for name, column in _columns_of(x):
        values = as_array(column, str(name))
        if may_hold_text and (kinds := _kinds(column, values, name)):
            has_baseline = intercept or any(earlier.kinds for earlier in predictors)
            predictors.append(Predictor(name, kinds=kinds, has_baseline=has_baseline))
            columns += _indicators(values, predictors[-1])
        else:
            floats, holds = as_floats(values, str(name))
            precision = 2.0**-23 if values.dtype == np.float32 else Predictor.precision
            predictors.append(Predictor(name, holds, precision=precision))
            columns.append(floats)
    return predictors, np.array(columns).T


def read_again(x: Any, predictors: list[Predictor], by_name: bool) -> tuple[Array, bool]:
    """New values of x as numbers, and whether they were a single observation."""
    names = [predictor.name for predictor in predictors]
    if isinstance(x, dict) or (by_name and is_table(x)) or _is_a_row(x, names):
        if absent := [name for name in names if name not in _names_in(x)]:
            raise ValueError(f"The fit used a column called {absent[0]!r}, which x does not have.")
        given = [as_array(x[name], str(name)) for name in names]
    else:
        has_text = any(predictor.kinds for predictor in predictors)
        table = np.asarray(x, dtype=object) if has_text else as_array(x, "x")
        given = [table] if len(names) == 1 and table.ndim < 2 else list(np.atleast_1d(table).T)
        if len(given) != len(names) or table.ndim > 2:
            raise ValueError(f"The fit had {len(names)} column(s) of x; give the same ones.")
    columns: list[Array] = []
    for predictor, column in zip(predictors, given, strict=True):
        values = np.atleast_1d(column)
        if predictor.kinds:
            columns += _indicators(values, predictor)
            continue
        floats, holds = as_floats(values, str(predictor.name))
        if holds != predictor.holds:
            raise ValueError(f"{predictor.name} must hold {predictor.holds}, as it did in the fit.")
        columns.append(floats)
    single = all(np.ndim(column) == 0 for column in given)
    return np.array(np.broadcast_arrays(*columns)).T, single


def _is_a_row(x: Any, names: list[Any]) -> bool:
    return is_pandas(x, "Series") and all(isinstance(n, str) and n in x.index for n in names)


def _names_in(x: Any) -> Any:
    return x.dtype.names if isinstance(x, np.ndarray) else x.keys()


def _columns_of(x: Any) -> list[tuple[Any, Any]]:
    if is_pandas(x, "DataFrame") and x.columns.has_duplicates:
        raise ValueError(f"x repeats the column {x.columns[x.columns.duplicated()][0]!r}.")
    if is_table(x):
        columns = [(name, x[name]) for name in _names_in(x)]
    elif is_pandas(x, "Series"):
        columns = [("x" if x.name is None else x.name, x)]
    else:
        table = as_array(x, "x")
        if table.ndim not in (1, 2):
            raise ValueError("x must be a list of values, or a table with a column a predictor.")
        if table.ndim == 1:
            return [("x", table)]
        columns = [(f"x{number}", column) for number, column in enumerate(table.T, 1)]
    if not columns:
        raise ValueError("x has no columns.")
    return columns


def _kinds(column: Any, values: np.ndarray, name: Any) -> tuple[Any, ...]:
    """The different values in a column of text or categories; none for other columns."""
    if values.dtype.kind not in "OU":
        return ()
    if column.dtype.name == "category":
        kinds = list(column.cat.remove_unused_categories().cat.categories)
    else:
        present = [item for item in values.tolist() if item is not None]
        kinds = list(dict.fromkeys(present))
        if not kinds or any(not isinstance(k, str) or spells_a_number(k) for k in kinds):
            return ()
        _check_they_are_names(kinds, len(present), name)
        kinds.sort()
    if len(kinds) == 1:
        raise ValueError(f"Every value of {name} is {kinds[0]!r}, so it can explain nothing.")
    if len(kinds) > MOST_KINDS:
        raise ValueError(
            f"{name} holds {len(kinds):,} different pieces of text, such as {kinds[0]!r}, and the "
            f"limit is {MOST_KINDS}. Leave it out, or convert it if it is meant to be numbers."
        )
    return tuple(kinds)


def _check_they_are_names(texts: list[str], rows: int, name: Any) -> None:
    """Text such as 10:05 or 5 cm would get a coefficient for each value, and fit perfectly."""
    quantities = [text for text in texts if _QUANTITY.match(text.strip())]
    if 2 * len(quantities) >= len(texts):
        raise ValueError(
            f"{name} holds text such as {quantities[0]!r}, which looks like a quantity but has not "
            "been read as one, so it has no slope. Write plain numbers, or follow the note that "
            'lsq.read_table gave. If these are names of groups, use .astype("category").'
        )
    if len(texts) == rows > 2:
        raise ValueError(
            f"{name} holds different text in every row, such as {texts[0]!r}, so it would fit any "
            "y perfectly and explain nothing. Use a column of numbers instead."
        )


def _indicators(values: np.ndarray, predictor: Predictor) -> list[Array]:
    numbers: dict[Any, float] = {kind: i for i, kind in enumerate(predictor.kinds)}
    try:
        codes = np.array([np.nan if item is None else numbers[item] for item in values.tolist()])
    except KeyError as unknown:
        raise ValueError(f"The fit never saw {unknown} in {predictor.name}.") from None
    return [np.where(np.isnan(codes), np.nan, codes == numbers[k]) for k in predictor.marked]
