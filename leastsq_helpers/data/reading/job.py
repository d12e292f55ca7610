"""One attempt to read a table: what was asked for, and what has been found so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from leastsq_helpers.data.reading.cells import Rows
from leastsq_helpers.data.reading.messages import Note, Remedy, TableError

LISTS = ("skip_rows", "missing", "keep", "text_columns", "number_columns")
KINDS = ("number", "text", "date", "h:m", "m:s", "clock")
SEPARATORS = ("\t", ";", "|", ",", " ")
_ROW = "a row's number, counting from 1"


@dataclass
class Job:
    """The fields are the keywords of `read_table`. `separator` and `header` are filled in."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: int | bool | None = None
    first_row: int | None = None
    last_row: int | None = None
    skip_rows: Any = ()
    decimal: str | None = None
    date_order: str | None = None
    missing: Any = ()
    keep: Any = ()
    text_columns: Any = ()
    number_columns: Any = ()
    kinds: Any = None

    def __post_init__(self) -> None:
        self.notes: list[Note] = []
        self.sheets: list[str] = []
        self.rows: Rows = {}
        self.remarks: Rows = {}  # the rows that were left out
        self.names: list[str] = []
        for name in LISTS:
            setattr(self, name, as_list(getattr(self, name)))
        for name, choices in {"decimal": [".", ","], "date_order": ["dmy", "mdy", "ymd"]}.items():
            _require(getattr(self, name) in [None, *choices], name, f"one of {choices}", *choices)
        mark = "," if self.separator is None else self.separator
        is_character = isinstance(mark, str) and len(mark) == 1 and mark not in '"\r\n'
        _require(is_character, "separator", f"one character, such as {SEPARATORS}", *SEPARATORS)
        _require(self.header is False or _is_row(self.header), "header", _ROW, 1, False)
        for name in ("first_row", "last_row"):
            _require(_is_row(getattr(self, name)), name, _ROW, None)
        _require(all(map(_is_row, self.skip_rows)), "skip_rows", f"a list, each {_ROW}", [])
        self.kinds = self.kinds or {}
        are_kinds = isinstance(self.kinds, dict) and all(k in KINDS for k in self.kinds.values())
        _require(are_kinds, "kinds", f"a dict from a column's name to one of {KINDS}", [])
        numbers = dict.fromkeys(self.number_columns, "number")
        self.kind_of = numbers | self.kinds | dict.fromkeys(self.text_columns, "text")

    def note(self, text: str, *remedies: Remedy) -> None:
        self.notes.append(Note(text, remedies))


def as_list(values: Any) -> list:
    """Let a single value stand for a list of one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [] if values is None else [values]
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _is_row(number: object) -> bool:
    return number is None or (isinstance(number, Integral) and int(number) >= 1)


def _require(holds: bool, argument: str, wanted: str, *choices: object) -> None:
    if not holds:
        raise TableError(f"{argument}= takes {wanted}.", *(Remedy(argument, c) for c in choices))
