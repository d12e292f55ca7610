"""A column of dates or times, as a number of some unit that suits it."""

from typing import Any

SECONDS = {"s": 1, "min": 60, "h": 3600, "days": 86_400, "years": 31_557_600}


def holds_times(column: Any) -> bool:
    return column.dtype.kind in "mM"


def time_unit(column: Any) -> str:
    """The largest unit of which the column spans three. Dates with no clock time get days."""
    span = (column.max() - column.min()).total_seconds()
    fitting = [unit for unit, size in SECONDS.items() if span >= 3 * size]
    if column.dtype.kind == "M" and _whole_days(column) and "days" not in fitting:
        return "days"
    return fitting[-1] if fitting else "s"


def looks_like_a_clock(column: Any) -> bool:
    """Whether times run in order from 1:00:00 or later. A stopwatch would start nearer zero."""
    times = column.dropna()
    return times.is_monotonic_increasing and times.min().total_seconds() >= SECONDS["h"]


def first_moment(column: Any) -> str:
    """The earliest date or time, as it would be written."""
    first = column.min()
    if column.dtype.kind == "m":
        return str(first).removeprefix("0 days ")
    return str(first.date() if _whole_days(column) else first)


def _whole_days(dates: Any) -> bool:
    return bool((dates.dropna() == dates.dropna().dt.normalize()).all())
