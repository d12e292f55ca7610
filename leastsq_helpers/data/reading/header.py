"""Find the row that names the columns, and make the names."""

import re
from itertools import islice, pairwise
from unicodedata import normalize

from leastsq_helpers.data.reading.cells import Row, Rows, is_comment, is_word, shown
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, quote
from leastsq_helpers.data.reading.shape import Shape, breadth
from leastsq_helpers.data.units import split_unit

_SIGN_AS_WORD = re.compile(r"% \w|# (?:of|per|in) ", re.IGNORECASE)  # "% fat", "# of cups"


def find_header(rows: Rows, shape: Shape, job: Job) -> Row:
    """Set `job.header`, unless it was given, and return the names in it."""
    if job.header is not None:
        if job.header and (job.header not in rows or job.header >= (job.first_row or 1e9)):
            ways = [Remedy("header", None, "they should be looked for"), holds(min(rows))]
            raise TableError(f"Row {job.header} holds no column names above the data.", *ways)
        return rows.get(job.header, ())
    job.header = number = _guess(dict(islice(rows.items(), 1000)), shape, job.first_row)
    if not number:
        return ()
    first, *rest = rows[number]
    continues = first[:1] == "%" and rows.get(number - 1, [""])[0].startswith("%")
    bare = first.lstrip("#%/ ")
    if not is_comment(rows[number]) or not bare or (_SIGN_AS_WORD.match(first) and not continues):
        return rows[number]
    remedy = Remedy("header", number, "the sign is part of the name")
    job.note(f"Read the start of {quote(first)} as a comment sign.", remedy)
    return tuple(cell.rstrip(",") for cell in (bare, *rest))


def _guess(head: Rows, shape: Shape, first_row: int | None) -> int:
    """The last of the fullest rows of labels above the data, or False."""
    if not shape.kinds and not first_row:
        return next((n for n, row in head.items() if shape.is_broad(row)), min(head))
    data = list(islice((n for n, row in head.items() if shape.is_table_row(row)), 50))
    data = data or [n for n, row in head.items() if shape.values(row)] or [min(head)]
    start = first_row or next((n for n in data if not shape.strays(head[n])), data[0])
    labels = [n for n, row in head.items() if n < start and shape.is_labels(row)]
    if len(labels) > 1 and shape.is_units(head[labels[-1]]) and labels[-2] == labels[-1] - 1:
        return labels[-2]
    if plain := {n: min(breadth(head[n]), shape.width) for n in labels if not is_comment(head[n])}:
        last = top = max(n for n in plain if plain[n] >= min(max(plain.values()), shape.width - 1))
        while plain.get(top - 1) == plain[last]:
            top -= 1
        # With a text column, the lower rows may be data with stray words in them.
        if top < last and len(shape.kinds) < shape.width and not first_row:
            raise _doubt(head, last, holds(top), holds(last))
        return last
    if start - 1 in labels and len(head[start - 1]) == shape.length:  # as in "# x y"
        return start - 1
    first, *below = [head[n] for n in data[:20]]
    counts = _counts_upward(first, shape) and not any(_counts_upward(r, shape) for r in below)
    if not first_row and (counts or shape.strays(first)):
        raise _doubt(head, data[0], holds(data[0]), Remedy("header", False, "it is data"))
    return False


def _counts_upward(row: Row, shape: Shape) -> bool:
    """Whether a row's values count upward, as years or doses do when they name the columns."""
    cells = shape.values(row)
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    steps = {b - a for a, b in pairwise(numbers)}
    years = all(1800 <= number <= 2100 for number in numbers)
    even = len(steps) == 1 and (len(numbers) > 2 or numbers == [0, 1])
    return len(numbers) == len(cells) > 1 and min(steps) > 0 and (years or even)


def _doubt(rows: Rows, n: int, *ways: Remedy) -> TableError:
    problem = f"It is not clear whether row {n} ({quote(shown(rows[n]))}) holds the column names."
    return TableError(problem, *ways, row=n)


def holds(n: int) -> Remedy:
    return Remedy("header", n, f"row {n} holds the names")


def make_names(labels: list[str], units: list[str], job: Job) -> list[str]:
    """One distinct name a column, with its unit in brackets."""
    names: dict[str, None] = {}
    for number, (label, unit) in enumerate(zip(labels, units, strict=True), 1):
        label = " ".join(normalize("NFC", label).split()) or f"column {number}"
        if is_word(unit := unit.strip("()[]")) and split_unit(label)[1] != unit:
            label = f"{label} ({unit})"
        name, copy = label, 1
        while name in names:
            copy += 1
            name = f"{label} ({copy})"
        if copy > 1:
            job.note(f"Renamed a second column called {quote(label)} to {quote(name)}.")
        names[name] = None
    return list(names)
