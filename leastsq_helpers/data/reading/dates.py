"""Turn a column of text into dates, with or without a time of day."""

import re
from itertools import compress

import pandas as pd

from leastsq_helpers.data.reading.cells import DATE, MONTH
from leastsq_helpers.data.reading.column import Column
from leastsq_helpers.data.reading.messages import Remedy, quote
from leastsq_helpers.data.reading.times import durations, seconds

_PLAIN = ["%Y %m %d", "%Y %m", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%b %Y", "%b %y"]
_ORDERED = {"dmy": ["%d %m %Y", "%d %m %y"], "mdy": ["%m %d %Y", "%m %d %y"], "ymd": ["%y %m %d"]}
_OTHER_MONTH = re.compile(r"[^\W\d]{3}\.?[- ]\d\d")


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
    clock = {time: seconds(time or "0:00") for time in set(times)}
    into_day = [clock[time] - (offsets[zone] or 0) for time, zone in zip(times, zones, strict=True)]
    return column.spread(dates + durations(pd.Series(into_day, dtype=float)).to_numpy())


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
    if other := [dates for dates in valid.values() if not dates.equals(best)]:
        i = int((best != other[0]).argmax())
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
        return int(f"{found[1]}1") * seconds(f"{found[2]}:{found[3] or '00'}")
    return 0 if zone.upper() in ("Z", "UTC", "GMT") else None
