"""One column of text, and whether it holds numbers, dates, times or words."""

import re
from typing import Any

import numpy as np
import pandas as pd

from leastsq_helpers.data.reading.cells import MISSING, PLUS_MINUS, is_value, is_word, usual_kind
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, listing, quote

_CODE = re.compile(r"^(?:0\d\d+|\d{17,})$", re.MULTILINE)  # It would lose digits as a number.


class Column:
    """`texts` are its different cells, in order, but for those that mean missing."""

    def __init__(self, name: str, cells: pd.Series, job: Job) -> None:
        self.name, self.cells, self.job = name, cells, job
        self._declared = {"", *(str(c).strip().lower().removesuffix(".0") for c in job.missing)}
        self._places, distinct = pd.factorize(cells.to_numpy())
        absent = MISSING | self._declared
        self._present = np.array([text.lower() not in absent for text in distinct])
        self.texts: list[str] = distinct[self._present].tolist()
        self._absent: list[str] = distinct[~self._present].tolist()
        self.given = job.kind_of.get(name)
        self.kind = self.given or self._guess_kind()
        self.text_remedy = Remedy("text_columns", [name], "the whole column is text")

    def _guess_kind(self) -> str:
        present = self.cells[self._present[self._places]]
        sample = present.iloc[:: len(present) // 500 + 1].tolist()
        kind, joined = usual_kind(sample), "\n".join(self.texts)
        if kind == "number" and not re.search("[.,]", joined) and (code := _CODE.search(joined)):
            remedy = Remedy("number_columns", [self.name], "these are numbers")
            self.note_text(f"{quote(code[0])} looks like a code", remedy)
            return "text"
        if kind == "text" and any(map(is_value, sample)):
            self.note_text(f"most of it is like {quote(next(filter(is_word, sample), sample[0]))}")
        # One time, all the way down, is a label for the whole run.
        return "text" if kind == "time" and len(self.texts) == 1 < len(present) else kind

    def note_text(self, because: str, *remedies: Remedy) -> None:
        self.job.note(f"Kept column {quote(self.name)} as text, because {because}.", *remedies)

    def note_missing(self, texts: list[str]) -> None:
        if spelled := [quote(text) for text in texts if text]:
            self.job.note(f"Read {listing(spelled)} in column {quote(self.name)} as missing.")

    def as_text(self) -> pd.Series:
        """Among words, "NA" may be Namibia, so only what was declared is missing."""
        absent = [text for text in self._absent if text.lower() in self._declared]
        self.note_missing(absent)
        return self.cells.mask(self.cells.isin(absent)).infer_objects()

    def spread(self, values: Any) -> pd.Series:
        """The whole column, given a value for each of `texts`."""
        self.note_missing(self._absent)
        by_place = pd.Series(values).set_axis(np.flatnonzero(self._present))
        return by_place.reindex(self._places).set_axis(self.cells.index)

    def error(self, text: str, problem: str, *remedies: Remedy) -> TableError:
        row = int((self.cells == text).idxmax())
        where = f"Row {row} of column {quote(self.name)} holds {quote(text)}"
        return TableError(f"{where}, {problem}.", *remedies, row=row, column=self.name)

    def refuse(self, strays: list[str], wanted: str) -> None:
        """Raise an error if any cells do not belong among this column's values."""
        if strays:
            when = f"{listing([quote(text) for text in strays])} should count as missing"
            are_few = len(strays) <= 50 and strays != self.texts
            remedies = [Remedy("missing", strays, when)] * are_few + [self.text_remedy]
            raise self.error(
                strays[0], f"which is not {wanted}. Correct it if it is a slip", *remedies
            )


def split_uncertainties(cells: pd.DataFrame, job: Job) -> pd.DataFrame:
    """A column of cells such as 0.90 ± 0.02 becomes two."""
    for name in list(cells):
        some, new = cells[name].iloc[:200].tolist(), f"± {name}"
        wanted = job.kind_of.get(name) != "text" and new not in cells
        if wanted and any(map(PLUS_MINUS.fullmatch, some)) and usual_kind(some) == "number":
            parts = cells[name].str.extract(f"^{PLUS_MINUS.pattern}$")
            cells[name] = parts[0].fillna(cells[name])
            cells.insert(cells.columns.get_loc(name) + 1, new, parts[1].fillna(""))
            job.note(f"Moved the ± of {quote(name)} to a column of its own.")
    return cells
