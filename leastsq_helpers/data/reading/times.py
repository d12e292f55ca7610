"""Turn a column of clock times or stopwatch readings into durations."""

import re

import numpy as np
import pandas as pd

from leastsq_helpers.data.reading.cells import TIME
from leastsq_helpers.data.reading.column import Column
from leastsq_helpers.data.reading.messages import Remedy, quote

_NAMED = {"m:s": r"\bm(?:m|in)?:s|\bmin(?:utes)?\)", "h:m": r"\bhh?:m|\b(?:h|hours)\)|clock|of day"}


def convert_times(column: Column) -> pd.Series:
    """Times that can be read in two ways stay text until the student says which."""
    named = (kind for kind in _NAMED if re.search(_NAMED[kind], column.name, re.IGNORECASE))
    kind = column.given or next(named, None)
    values = {text: seconds(text, kind == "m:s") for text in column.texts}
    times = column.cells.map(values).dropna().astype(float)
    dial = 3600 * (12 if times.between(3600, 13 * 3600, "left").all() else 24)
    turns = (times.diff() < -dial / 3).cumsum()
    ways = {}
    if kind != "m:s" and times.max() < 24 * 3600 and turns.any():
        ways = {"clock": "they run on past midnight or noon", "h:m": "each time stands alone"}
    # A spreadsheet stores a typed 1:30 as 1:30:00, whatever was meant.
    has_seconds = [text.count(":") == 2 for text in column.texts]
    is_retyped = all(has_seconds) and times.max() >= 3600 and not (times % 60).any()
    two_parts = not kind and any(seconds(t, True) < values[t] for t in column.texts[:1000])
    if two_parts or (is_retyped and (kind == "m:s" or not (kind or column.job.separator))):
        hours, minutes = (
            {"h:m": "they are hours and minutes"},
            {"m:s": "they are minutes and seconds"},
        )
        if ways:
            ways |= minutes
        elif kind or times.max() >= 24 * 3600 or (two_parts and any(has_seconds)):
            ways = minutes | hours  # the likelier first
        else:
            ways = hours | minutes
    if ways and not column.given:
        remedies = [Remedy("kinds", {column.name: way}, when) for way, when in ways.items()]
        column.note_text(f"times like {quote(column.texts[0])} can be read two ways", *remedies)
        return column.as_text()
    column.refuse([text for text, value in values.items() if np.isnan(value)], "a time")
    whole = column.spread(np.array(list(values.values())))
    if kind == "clock":
        whole += dial * turns
    return durations(whole / 60 if is_retyped and kind == "m:s" else whole)


def seconds(text: str, minutes_first: bool = False) -> float:
    """`minutes_first` says what a time of two parts means, unless the time itself shows that."""
    if not (found := TIME.fullmatch(text)):
        return np.nan
    days, first, second, third, fraction, half = found.groups("")
    rest = float(f"0{third}{fraction.replace(',', '.')}")
    if not third and not half and (fraction or minutes_first):
        return 60 * int(first) + int(second) + rest
    hours = int(first) % 12 + 12 * (half.upper() == "P") if half else int(first)
    return 3600 * (24 * int(days or 0) + hours) + 60 * int(second) + rest


def durations(in_seconds: pd.Series) -> pd.Series:
    return pd.to_timedelta((in_seconds * 1e6).round(), unit="us").dt.as_unit("us")
