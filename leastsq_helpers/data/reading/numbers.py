"""Turn columns of text into numbers: the decimal mark, % and money signs, and codes like -999."""

import re
from itertools import compress, filterfalse

import numpy as np
import pandas as pd

from leastsq_helpers.data.reading.cells import CURRENCIES, NUMBER, SPACES, THOUSANDS
from leastsq_helpers.data.reading.column import Column
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, quote

_NINES = {float("9" * whole + "." + "9" * places) for whole in range(2, 9) for places in range(5)}
_USUAL_CODES = {*_NINES, *(-code for code in _NINES), -9.9, -9.99, -9.999, -32768, 9.9e37}
_WORDS = r"missing|no.?data|not available|fill.?value|invalid|fehl(?:wert|end)|manquant"
_CODE = r"((?<![\w.])[-−]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)"
_DECLARATION = re.compile(rf"(?:{_WORDS})\D{{0,40}}?{_CODE}|{_CODE}\D{{1,20}}?(?:{_WORDS})", re.I)


def convert_numbers(columns: list[Column], job: Job) -> dict[str, pd.Series]:
    """In a text file, a column that does not show its own decimal mark follows those that do."""
    own = [_own_mark(column, job.decimal) for column in columns]
    shown = {mark for mark in own if mark and job.separator}
    remarks = [_DECLARATION.findall(" ".join(row)) for row in job.remarks.values()]
    declared = _numbers_among([after or before for found in remarks for after, before in found])
    converted = {}
    for column, mark in zip(columns, own, strict=True):
        values = _parse(column.texts, mark or _settle(column, shown, job.separator))
        column.refuse(list(compress(column.texts, np.isinf(values).tolist())), "of a usable size")
        whole = column.spread(_in_one_unit(column, _without_codes(column, values, declared)))
        are_integers = ((whole == whole.round()) & (whole.abs() <= 2**53)).all()
        converted[column.name] = whole.astype("int64") if are_integers else whole
    return converted


def _parse(texts: list[str], mark: str) -> np.ndarray:
    """The values of texts that match `NUMBER[mark]`, without their signs for % or money."""
    plain = str.maketrans(f"{mark}−–", ".--", f"{THOUSANDS[mark]}{SPACES}'’%{CURRENCIES}")
    return np.array("\n".join(texts).translate(plain).split(), dtype=float)


def _numbers_among(items: list) -> set[float]:
    texts = [str(item).strip() for item in items]
    return {_parse([text], m)[0] for text in texts for m in NUMBER if NUMBER[m].fullmatch(text)}


def _own_mark(column: Column, given: str | None) -> str | None:
    """The mark with which every cell is a number, unless both will do."""
    fitting = [mark for mark in NUMBER if all(map(NUMBER[mark].fullmatch, column.texts))]
    if given in fitting or (fitting and not given):
        return given or (fitting[0] if len(fitting) == 1 else None)
    misfits = {mark: list(filterfalse(NUMBER[mark].fullmatch, column.texts)) for mark in NUMBER}
    column.refuse(list(filterfalse(NUMBER[","].fullmatch, misfits["."])), "a number")
    if given and fitting:
        remedy = Remedy("decimal", None, "the decimal mark should be found automatically")
        raise column.error(misfits[given][0], f"but the decimal mark was set to {given!r}", remedy)
    odd, usual = sorted(misfits.values(), key=len)
    # A workbook's stored numbers suit either mark, so only the typed ones need agree.
    typed = [Remedy("decimal", ",", "the comma is one")] * (not column.job.separator and not given)
    problem = f"but {quote(usual[0])} has another decimal mark. Use only one"
    raise column.error(odd[0], problem, *typed)


def _settle(column: Column, shown: set[str], separator: str | None) -> str:
    """The mark for a column whose cells, like 1,234 or 1.234, can all be read both ways."""
    doubtful = [text for text in column.texts if "," in text or "." in text]
    if not doubtful:
        return "."
    text = next((text for text in doubtful if "," in text), doubtful[0])
    means = {mark: f"{_parse([text], mark)[0]:g}" for mark in NUMBER}
    ways = {mark: Remedy("decimal", mark, f"it means {means[mark]}") for mark in NUMBER}
    reading = f"Read {quote(text)} in column {quote(column.name)} as"
    if len(shown) > 1:
        raise column.error(text, "and the other columns have both decimal marks. Use only one")
    if shown:
        (mark,) = shown
        if mark not in text:
            column.job.note(f"{reading} {means[mark]}, as other columns use {mark!r} for decimals.")
        return mark
    whole = list(set(column.texts) - {"0", *doubtful})
    if whole and "," not in text and _look_like_thousands(doubtful, whole):
        raise column.error(text, "which can be read two ways", ways[","], ways["."])
    if "," in text or separator == ";" or (whole and separator != ","):
        raise column.error(text, "which can be read two ways", ways["."], ways[","])
    if separator != ",":
        column.job.note(f"{reading} {means['.']}.", ways[","])
    return "."


def _look_like_thousands(dotted: list[str], whole: list[str]) -> bool:
    """Whoever writes 1.000 for one would not write 750 beside it, though 3 may stand by 2.125."""
    if any(text.endswith("0") for text in dotted):
        return True
    return np.abs(_parse(whole, ".")).max() > 10 * np.abs(_parse(dotted, ".")).min()


def _without_codes(column: Column, values: np.ndarray, declared: set[float]) -> np.ndarray:
    """Blank the codes that are sure, and ask about any other that lies beyond all the rest."""
    sure, kept = _numbers_among(column.job.missing), _numbers_among(column.job.keep)
    suspect = np.isin(values, list(sure | (declared | _USUAL_CODES) - kept))
    rest = pd.Series(values[~suspect])
    low, high = rest.min(), rest.max()  # NaN if there is nothing else
    for code in np.unique(values[suspect]).tolist():
        gap, shown = max(low - code, code - high), f"{code:.15g}"
        is_far = gap > max(high - low, abs(code) / 2) or code < 0 <= low
        if code in sure or (code in declared & _USUAL_CODES and not gap < 0):
            column.note_missing([shown])
            values[values == code] = np.nan
        elif gap > 0 and (is_far or code in declared):
            number = int(code) if shown.strip("-").isdigit() else code
            raise column.error(
                column.texts[(values == code).argmax()],
                "which looks like a code for a missing value",
                Remedy("missing", [number], f"{shown} means missing"),
                Remedy("keep", [number], "it is a real value"),
            )
    return values


def _in_one_unit(column: Column, values: np.ndarray) -> np.ndarray:
    """A % or currency sign is a unit. A column has only one, and its name may say which."""
    joined = "".join(column.texts)
    signs = [sign for sign in f"%{CURRENCIES}" if sign in joined]
    if len(signs) > 1 or 0 < joined.count("%") < np.count_nonzero(~np.isnan(values)):
        text = next(text for text in column.texts if signs[0] in text)
        problem = f"but other rows do not have {signs[0]!r}. Write them all one way"
        raise column.error(text, problem, column.text_remedy)
    if signs == ["%"] and not re.search("%|per ?cent|pct|prozent", column.name, re.IGNORECASE):
        column.job.note(f"Read column {quote(column.name)} as fractions, so that 50% is 0.5.")
        return np.array([float(f"{value / 100:.15g}") for value in values.tolist()])
    if signs:
        column.job.note(f"Read column {quote(column.name)} without its {signs[0]} signs.")
    return values
