"""Turn a column of text into dates, or into times: durations, with no date."""

import re
from itertools import compress

import numpy as np
import pandas as pd

from leastsq_helpers.data.reading.cells import DATE, MONTH, TIME
from leastsq_helpers.data.reading.column import Column
from leastsq_helpers.data.reading.messages import Remedy, quote

_PLAIN = ["%Y %m %d", "%Y %m", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%b %Y", "%b %y"]
_ORDERED = {"dmy": ["%d %m %Y", "%d %m %y"], "mdy": ["%m %d %Y", "%m %d %y"], "ymd": ["%y %m %d"]}
_OTHER_MONTH = re.compile(r"[^\W\d]{3}\.?[- ]\d\d")
_NAMED = {"m:s": r"\bm(?:m|in)?:s|\bmin(?:utes)?\)", "h:m": r"\bhh?:m|\b(?:h|hours)\)|clock|of day"}


def convert_dates(column: Column) -> pd.Series:
    if not column.given and _may_lack_years(column.texts[:400]):
        remedy = Remedy("kinds", {column.name: "date"}, "the number is a year")
        column.note_text(f"the number in {quote(column.texts[0])} may be a day or a year", remedy)
        return column.as_text()
    found = [DATE.fullmatch(text) for text in column.texts]
    strays = [text for text, each in zip(column.texts, found, strict=True) if not each]
    if not column.given and (month := next(filter(_OTHER_MONTH.search, strays), None)):
        column.note_text(f"only English months are known, and not {quote(month)}")
        return column.as_text()
    column.refuse(strays, "a date")
    days, times, zones = ([m[part] or "" for m in found if m] for part in ("day", "clock", "zone"))
    dates, where = _in_one_order(column, days), f"in column {quote(column.name)}"
    if short := {day for day in set(days) if not re.search(r"\d{4}", day)}:
        years = dates[[day in short for day in days]].year
        column.job.note(f"Read the two-digit years {where} as {years.min()} to {years.max()}.")
    offsets = {zone: _offset(zone) for zone in set(zones)}
    if len(offsets) > 1 and any(zone and offsets[zone] is None for zone in offsets):
        column.note_text("its time zones differ, and have names in place of offsets")
        return column.as_text()
    if any(offset is not None for offset in offsets.values()):
        column.job.note(f"Converted the times {where} to UTC.")
    clock = {time: _seconds(time or "0:00") for time in set(times)}
    into_day = [clock[time] - (offsets[zone] or 0) for time, zone in zip(times, zones, strict=True)]
    return column.spread(dates + _durations(pd.Series(into_day, dtype=float)).to_numpy())


def _may_lack_years(texts: list[str]) -> bool:
    """Jan-24 is a month of 2024 if, read so, the dates go one way by a few months at a time."""
    pairs = re.findall(rf"^({MONTH}\.?[- ](\d\d))$", "\n".join(texts), re.I | re.MULTILINE)
    if not pairs or max(number for _, number in pairs) > "31":
        return False
    steps = _parse([text for text, _ in pairs], "dmy").diff().days[1:]
    return not (len(steps) and abs(steps).max() < 200 and (steps.min() > 0 or steps.max() < 0))


def _in_one_order(column: Column, days: list[str]) -> pd.DatetimeIndex:
    """The dates, under the one order of day, month and year that makes sense of them all."""
    some = "\n".join(days[:100])
    orders = ["dmy", "mdy"] + ["ymd"] * bool(re.search(r"(?m)^\d\d-\d\d-\d\d$", some))
    if re.search(r"(?m)^\d\d?\. ?\d", some):
        orders = ["dmy"]  # No one writes the month first with dots.
    given = column.job.date_order
    found = {order: _parse(days, order) for order in ([given] if given else orders)}
    best = min(found.values(), key=lambda dates: dates.isna().sum())
    column.refuse(list(compress(column.texts, best.isna())), "a date like the rest")
    valid = {order: dates for order, dates in found.items() if not dates.hasnans}
    if differing := [
        int((best != dates).argmax()) for dates in valid.values() if any(best != dates)
    ]:
        i = differing[0]
        ways = [Remedy("date_order", k, f"it is {dates[i]:%d %B %Y}") for k, dates in valid.items()]
        raise column.error(column.texts[i], "which does not show which is the day", *ways)
    return best


def _parse(days: list[str], order: str) -> pd.DatetimeIndex:
    """NaT for what is no date in this order."""
    parts = {day: re.findall(rf"\d+|{MONTH}", day, re.IGNORECASE) for day in set(days)}
    words = {day: " ".join(p[:3] if p.isalpha() else p for p in parts[day]) for day in parts}
    texts, dates = pd.Series(words, dtype=object), pd.Series(pd.NaT, [*words], "datetime64[us]")
    for form in _ORDERED[order] + _PLAIN:
        if dates.hasnans:
            dates = dates.fillna(pd.to_datetime(texts, format=form, errors="coerce"))
    return pd.DatetimeIndex(dates.reindex(days))


def _offset(zone: str) -> float | None:
    """Seconds ahead of UTC, if the zone says: EST means different things in different lands."""
    if found := re.search(r"([-+])(\d\d?):?([0-5]\d)?$", zone):
        return int(f"{found[1]}1") * _seconds(f"{found[2]}:{found[3] or '00'}")
    return 0 if zone.upper() in ("Z", "UTC", "GMT") else None


def convert_times(column: Column) -> pd.Series:
    """Times that can be read in two ways stay text until the student says which."""
    named = (kind for kind in _NAMED if re.search(_NAMED[kind], column.name, re.IGNORECASE))
    kind = column.given or next(named, None)
    values = {text: _seconds(text, kind == "m:s") for text in column.texts}
    times = column.cells.map(values).dropna().astype(float)
    dial = 3600 * (12 if times.between(3600, 13 * 3600, "left").all() else 24)
    turns = (times.diff() < -dial / 3).cumsum()
    ways = {}
    if kind != "m:s" and times.max() < 24 * 3600 and turns.any():
        ways = {"clock": "they run on past midnight or noon", "h:m": "each time stands alone"}
    # A spreadsheet stores a typed 1:30 as 1:30:00, whatever was meant.
    has_seconds = [text.count(":") == 2 for text in column.texts]
    is_retyped = all(has_seconds) and times.max() >= 3600 and not (times % 60).any()
    two_parts = not kind and any(_seconds(t, True) < values[t] for t in column.texts[:1000])
    if two_parts or (is_retyped and (kind == "m:s" or not (kind or column.job.separator))):
        both = [("h:m", "they are hours and minutes"), ("m:s", "they are minutes and seconds")]
        are_minutes = kind or times.max() >= 24 * 3600 or (two_parts and any(has_seconds))
        ways = dict(both[::-1] if are_minutes else both) if not ways else ways | dict(both[1:])
    if ways and not column.given:
        remedies = [Remedy("kinds", {column.name: way}, when) for way, when in ways.items()]
        column.note_text(f"times like {quote(column.texts[0])} can be read two ways", *remedies)
        return column.as_text()
    column.refuse([text for text, value in values.items() if np.isnan(value)], "a time")
    whole = column.spread(np.array(list(values.values())))
    if kind == "clock":
        whole += dial * turns
    return _durations(whole / 60 if is_retyped and kind == "m:s" else whole)


def _seconds(text: str, minutes_first: bool = False) -> float:
    """`minutes_first` says what a time of two parts means, unless the time itself shows that."""
    if not (found := TIME.fullmatch(text)):
        return np.nan
    days, first, second, third, fraction, half = found.groups("")
    rest = float(f"0{third}{fraction.replace(',', '.')}")
    if not third and not half and (fraction or minutes_first):
        return 60 * int(first) + int(second) + rest
    hours = int(first) % 12 + 12 * (half.upper() == "P") if half else int(first)
    return 3600 * (24 * int(days or 0) + hours) + 60 * int(second) + rest


def _durations(seconds: pd.Series) -> pd.Series:
    return pd.to_timedelta((seconds * 1e6).round(), unit="us").dt.as_unit("us")
