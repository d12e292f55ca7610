"""The keywords of `read_table` as a form in plain words, like a spreadsheet's import dialogue."""

import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from ipywidgets import Box, Dropdown, Text

from leastsq_helpers.data.reading.cells import shown
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.source import MAX_ROWS
from leastsq_helpers.widgets.parts.form_controls import offer, show_if

LABELS = {
    "header": "Names are in row",
    "skip_rows": "Leave out rows",
    "first_row": "Data start in row",
    "last_row": "Data end in row",
    "missing": "Missing values are",
    "keep": "Count as data",
    "decimal": "Decimal mark",
    "date_order": "Dates have the",
    "separator": "Cells are split at",
    "encoding": "Letters were saved as",
    "sheet": "Sheet",
}
# These are typed, and each has a hint. The others are menus.
BOXES = {
    "last_row": "automatic",
    "skip_rows": "such as 7, 12-15",
    "missing": "such as -999; lost",
    "keep": "such as 99; Max",
}
WORDS = {
    "separator": {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "bars"},
    "encoding": {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows", "mac_roman": "Mac"}
    | {"cp1250": "Windows, Central European", "cp1251": "Windows, Cyrillic"}
    | {"cp932": "Windows, Japanese", "gb18030": "Windows, Chinese", "cp949": "Windows, Korean"},
    "decimal": {".": "a point: 1.5", ",": "a comma: 1,5"},
    "date_order": {"dmy": "day first", "mdy": "month first", "ymd": "year first"},
    "kinds": {"number": "numbers", "text": "text", "date": "dates", "h:m": "hours:minutes"}
    | {"m:s": "minutes:seconds", "clock": "times that pass midnight or noon"},
}


class ImportForm(Box):
    """Calls `on_change` with the keywords that the student has changed. None means automatic."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        self._on_change, self._filling = on_change, False
        self._kinds: dict[str, str] = {}
        self.fields = {
            name: Text(description=label, placeholder=BOXES[name], continuous_update=False)
            if name in BOXES
            else Dropdown(description=label)
            for name, label in LABELS.items()
        }
        self.column, self.kind = Dropdown(description="Column"), Dropdown(description="holds")
        for name, field in self.fields.items():
            field.observe(lambda change, name=name: self._changed(name, change.new), "value")
        self.column.observe(lambda _: self._show_kind(), "value")
        self.kind.observe(lambda change: self._changed("kinds", change.new), "value")
        fields = [self.column, self.kind, *self.fields.values()]
        super().__init__(fields)
        self.add_class("lsq-form")

    def show(self, options: Mapping[str, Any], job: Job) -> None:
        """Show what was asked for, and beside "automatic" what the reader found."""
        self._kinds, self._filling = job.kind_of, True
        rows = islice(((n, row) for n, row in job.rows.items() if any(row)), 300)
        numbered = {n: f"{n}: {shown(row)[:30]}" for n, row in rows}
        words: dict[str, dict] = {**WORDS, "sheet": {name: name for name in job.sheets}}
        words |= {"header": {False: "no row", **numbered}, "first_row": numbered}
        for name in LABELS.keys() - BOXES:
            found = None if name in options else getattr(job, name)
            _offer(self.fields[name], words[name], options.get(name), found)
        for name in BOXES:
            value = options.get(name, [])
            self.fields[name].value = "; ".join(
                map(str, value if name != "last_row" else [value or ""])
            )
        for name in ("sheet", "separator", "encoding"):
            applies = bool(job.sheets) == (name == "sheet")
            show_if(self.fields[name], applies)
        names, chosen = job.names or list(job.kind_of), self.column.value
        self.column.options = names
        self.column.value = chosen if chosen in names else next(iter(names), None)
        self._show_kind()
        self._filling = False

    def _show_kind(self) -> None:
        was_filling, self._filling = self._filling, True
        _offer(self.kind, WORDS["kinds"], self._kinds.get(self.column.value))
        self._filling = was_filling

    def _changed(self, name: str, value: Any) -> None:
        if self._filling:
            return
        if name == "kinds":
            kinds = {**self._kinds, self.column.value: value}
            kinds = {column: kind for column, kind in kinds.items() if column and kind}
            self._on_change(kinds=kinds, text_columns=None, number_columns=None)
        elif name in ("missing", "keep"):  # A comma between digits is a decimal mark.
            items = re.split(r";|,(?!\d)|(?<!\d),|(?<=\d) +(?=-?\d)", value)
            self._on_change(**{name: [item.strip() for item in items if item.strip()]})
        elif name in BOXES:
            rows = _row_numbers(value)
            self._on_change(**{name: rows if name == "skip_rows" else max(rows, default=None)})
        else:
            self._on_change(**{name: value})


def _offer(menu: Dropdown, words: Mapping[Any, str], value: Any, found: Any = None) -> None:
    automatic = f"automatic ({words[found].partition(':')[0]})" if found in words else "automatic"
    labels = {None: automatic, **words}
    labels.setdefault(value, str(value))
    offer(menu, labels, value)


def _row_numbers(text: str) -> list[int]:
    spans = re.findall(r"([1-9]\d{0,8})(?: *(?:-|–|to) *(\d{1,9}))?", text)
    return sorted({n for a, b in spans for n in range(int(a), min(int(b or a), MAX_ROWS) + 1)})
