"""What one cell looks like, before anything is decided about its column."""

import re

Row = tuple[str, ...]
Rows = dict[int, Row]  # by the number that an editor or a spreadsheet shows, from 1

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "n.a", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "missing"}
    | {"nd", "n.d.", "n/d", "k.a.", "\\n", "?", ".", "..", "...", "…", "-", "--", "---", "–", "—"}
    | {"#n/a", "#na", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)
COMMENT_SIGNS = ("#", "//", "% ")
SPACES = " \u00a0\u202f\u2009"
CURRENCIES = "$€£¥"
THOUSANDS = {".": ",", ",": "."}  # for each decimal mark


def _number(decimal: str) -> re.Pattern[str]:
    thousands = THOUSANDS[decimal]
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACES}'’]\d{{3}})+"
        rf"|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # lakhs and crores
    )
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    digits = rf"(?:(?:\d+|{grouped})(?:{fraction})?|[{decimal}]\d+)(?:[eE][-+−]?\d+)?"
    sign, gap = "[-+−–]?", f"[{SPACES}]?"
    before = rf"{sign}[{CURRENCIES}]{gap}|[{CURRENCIES}]{gap}{sign}"
    return re.compile(rf"{sign}{digits}(?:{gap}[%{CURRENCIES}])?|(?:{before}){digits}", re.ASCII)


NUMBER = {mark: _number(mark) for mark in THOUSANDS}
PLUS_MINUS = re.compile(
    r"([-+−]?[\d.,]+(?:[eE][-+]?\d+)?)\s*(?:±|\+/?-)\s*([\d.,]+(?:[eE][-+]?\d+)?)"
)

_CLOCK = r"(\d{1,5}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?[ \u202f\u00a0]?(?:([AP])\.?M\.?)?"
TIME = re.compile(rf"(?:(\d{{1,4}}) days?,? )?{_CLOCK}", re.IGNORECASE)
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_YEAR, _DAY = r"(?:\d{4}|\d\d)", r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    r"(?P<day>\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}-(?:0[1-9]|1[0-2])"
    rf"|\d\d?[-/]\d\d?[-/]{_YEAR}|\d\d?\. ?\d\d?\. ?\d{{4}}|\d\d\.\d\d\.\d\d"
    rf"|(?:{_DAY}\.?[- /]?{MONTH}|{MONTH}\.?[- /]{_DAY})\.?,?[- /]{_YEAR}|{MONTH}\.?[- ]{_YEAR})"
    rf"(?:(?:T|,? +)(?P<clock>{_CLOCK}) ?"
    r"(?P<zone>Z|UTC|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?|[A-Z]{2,3}T)?)?",
    re.IGNORECASE,
)
_NUMBERS = "|".join(each.pattern for each in (*NUMBER.values(), PLUS_MINUS))
_VALUE = re.compile(
    f"(?P<number>{_NUMBERS})|(?P<date>{DATE.pattern})|(?P<time>{TIME.pattern})", re.I | re.ASCII
)


def kind_of(cell: str) -> str:
    """One of "number", "date", "time" and "text", or "" for a cell that is missing."""
    if found := _VALUE.fullmatch(cell):
        return str(found.lastgroup)
    return "" if cell.lower() in MISSING else "text"


def is_value(cell: str) -> bool:
    return kind_of(cell) not in ("", "text")


def is_word(cell: str) -> bool:
    return kind_of(cell) == "text"


def is_comment(row: Row) -> bool:
    return row[0].startswith(COMMENT_SIGNS) and row[0].lower() not in MISSING


def usual_kind(cells: list[str]) -> str:
    """The kind of value that at least half of the cells have, leaving aside the missing."""
    kinds = list(filter(None, map(kind_of, cells)))
    return next((k for k in ("number", "date", "time") if 2 * kinds.count(k) >= len(kinds)), "text")


def shown(row: Row) -> str:
    return ", ".join(filter(None, row))
