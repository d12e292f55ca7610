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
    if job.header in job.skip_rows:
        job.header = False
    if job.header and job.header not in rows:
        ways = [Remedy("header", None, "the names should be looked for"), holds(min(rows))]
        raise TableError(f"Row {job.header} is blank or not there, so it holds no names.", *ways)
    if job.header and job.first_row and job.first_row <= job.header:
        remedy = Remedy("first_row", None, "they start below the names")
        raise TableError(f"The data cannot start in row {job.first_row}.", remedy)
    if job.header is not None:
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


def first_data_row(rows: Rows, shape: Shape) -> int:
    """The top of the first run of rows that has one with values and no stray words."""
    head = list(islice(rows, 1000))
    clean = (n for n in head if shape.is_table_row(rows[n]) and not shape.strays(rows[n]))
    start = next(clean, 0) or next((n for n in head if shape.values(rows[n])), head[0])
    while (above := rows.get(start - 1)) and shape.values(above) and not is_comment(above):
        if shape.strays(above) and not shape.is_table_row(above):
            break
        start -= 1
    return start


def _guess(head: Rows, shape: Shape, first_row: int | None) -> int:
    """The last of the fullest rows of labels above the data, or False."""
    if not shape.kinds and not first_row:
        return next((n for n, row in head.items() if shape.is_broad(row)), min(head))
    start = first_row or first_data_row(head, shape)
    above = [n for n in head if n < start]
    labels = [n for n in above if shape.is_labels(head[n])]
    if len(labels) > 1 and shape.is_units(head[labels[-1]]) and labels[-2] == labels[-1] - 1:
        return labels[-2]
    if plain := {n: min(breadth(head[n]), shape.width) for n in labels if not is_comment(head[n])}:
        last = top = max(n for n in plain if plain[n] >= min(max(plain.values()), shape.width - 1))
        while plain.get(top - 1) == plain[last]:
            top -= 1
        # The lower rows may be data with stray words in them, or with units, as in "0 s".
        may_be_data = len(shape.kinds) < shape.width or head[last][0][:1].isdigit()
        if top < last and may_be_data and not first_row:
            raise _doubt(head, last, holds(top), holds(last))
        return last
    if labels and labels[-1] == above[-1] and len(head[above[-1]]) == shape.length:  # "# x y"
        return above[-1]
    if not first_row:
        first, *below = [row for n, row in head.items() if start <= n < start + 20]
        counts = _counts(first, shape) and not any(_counts(row, shape) for row in below)
        if counts or shape.strays(first):
            raise _doubt(head, start, holds(start), Remedy("header", False, "it is data"))
    return False


def _counts(row: Row, shape: Shape) -> bool:
    """Whether a row's values are years, or count upward as doses do when they name the columns."""
    cells = shape.values(row)
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    steps = {b - a for a, b in pairwise(numbers)}
    years = all(1800 <= number <= 2100 for number in numbers)
    rise = (len(numbers) > 2 or numbers == [0, 1]) and min(steps) > 0
    return len(numbers) == len(cells) > 0 and (
        years or (rise and (len(steps) == 1 or is_word(row[0])))
    )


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
        if is_word(unit := unit.strip("()[]-")) and split_unit(label)[1] != unit:
            label = f"{label} ({unit})"
        name, copy = label, 1
        while name in names:
            copy += 1
            name = f"{label} ({copy})"
        if copy > 1:
            job.note(f"Renamed a second column called {quote(label)} to {quote(name)}.")
        names[name] = None
    return list(names)
