"""What the usual row of a table looks like, so that the unusual ones stand out."""

import re
from collections import Counter
from itertools import zip_longest

from leastsq_helpers.data.reading.cells import (
    Row,
    is_comment,
    is_value,
    is_word,
    kind_of,
    usual_kind,
)
from leastsq_helpers.data.units import UNIT


def breadth(row: Row) -> int:
    return sum(map(bool, row))


class Shape:
    """Judged from a sample. `kinds` has the columns that mostly hold numbers, dates or times."""

    def __init__(self, rows: list[Row]) -> None:
        sample = rows[:: len(rows) // 300 + 1]
        sample = [row for row in sample if not is_comment(row)] or sample
        sample = [row for row in sample if any(map(is_value, row))] or sample
        lengths = Counter(map(len, sample))
        self.length = max(lengths, key=lambda length: (lengths[length], length))
        columns = [list(filter(kind_of, cells)) for cells in zip_longest(*sample, fillvalue="")]
        kinds = {index: usual_kind(cells) for index, cells in enumerate(columns) if cells}
        self.kinds = {index: kind for index, kind in kinds.items() if kind != "text"}
        self.width = max(1, sum(2 * len(cells) > len(sample) for cells in columns))

    def values(self, row: Row) -> list[str]:
        """The cells that are what their column holds."""
        return [cell for i, cell in enumerate(row) if kind_of(cell) == self.kinds.get(i)]

    def strays(self, row: Row) -> list[str]:
        """The cells that stand where a value should."""
        places = [(cell, self.kinds[i]) for i, cell in enumerate(row) if i in self.kinds]
        return [cell for cell, kind in places if kind_of(cell) not in ("", kind)]

    def is_broad(self, row: Row) -> bool:
        return 2 * breadth(row) > self.width

    def is_table_row(self, row: Row) -> bool:
        """Whether a row has a value, and is no comment or setting such as "Date: 2024-05-01"."""
        aside = is_comment(row) or row[0].endswith((":", "="))
        return bool(self.values(row)) and not aside and self.is_broad(row)

    def is_labels(self, row: Row) -> bool:
        """Whether a row has names where the values go, and is wider than a title."""
        named = any(cell for i, cell in enumerate(row) if i in self.kinds or not self.kinds)
        # A lone name can still head a table whose first column has none.
        wide = self.is_broad(row) or (row[0] == "" and breadth(row) == self.width - 1)
        is_rule = not any(map(str.isalnum, "".join(row)))
        return named and wide and not is_rule and any(map(is_word, row)) and not self.values(row)

    def is_units(self, row: Row) -> bool:
        cells = self.strays(row)
        units = [c for c in cells if UNIT.fullmatch(c) or re.fullmatch(r"\(.*\)|\[.*\]|±.*", c)]
        mostly = bool(cells) and not self.values(row) and 2 * len(units) >= len(cells)
        return mostly or set("".join(row)) == {"-"}
