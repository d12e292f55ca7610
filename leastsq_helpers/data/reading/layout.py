"""Tell the table from what surrounds it: titles, comments, units, blank rows and footers."""

import re

import pandas as pd

from leastsq_helpers.data.reading.cells import Row, Rows, is_comment, shown
from leastsq_helpers.data.reading.footer import find_footer
from leastsq_helpers.data.reading.header import find_header, first_data_row, holds, make_names
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, listing, quote
from leastsq_helpers.data.reading.shape import Shape
from leastsq_helpers.data.reading.source import check_shape


def lay_out(job: Job) -> pd.DataFrame:
    """The table as text, indexed by row number."""
    skipped, last = set(job.skip_rows), job.last_row or max(job.rows, default=0)
    rows = {n: row for n, row in job.rows.items() if any(row) and n <= last and n not in skipped}
    if not rows:
        raise _no_data(job, "There is no table here.")
    top = job.first_row or (job.header or 0) + 1
    shape = Shape([row for n, row in rows.items() if n >= top] or list(rows.values()))
    was_guessed, labels = job.header is None, find_header(rows, shape, job)
    units: Row = ()
    rows.pop(job.header or 0, None)
    below = next((n for n in rows if job.header and n > job.header), None)
    if below and below != job.first_row and shape.is_units(rows[below]):
        if job.separator == " ":  # Too few units would land under the wrong names.
            _check_lengths({below: rows[below]}, len(labels), job)
        units = rows.pop(below)
        job.note(f"Read row {below} as units and added them to the column names.")

    def leave_out(numbers: list[int], why: str) -> None:
        if numbers:
            first = quote(shown(rows[numbers[0]]))
            job.note(f"Left out {listing(numbers, 'row')}, {why}, starting {first}.")
            job.remarks |= {number: rows.pop(number) for number in numbers}

    start = job.first_row or job.header or first_data_row(rows, shape)
    leave_out([n for n in rows if n < start], "above the table")
    if was_guessed and not job.header and not job.first_row:
        job.note(f"Found no column names, so the data start in row {min(rows)}.", holds(min(rows)))
    comments = [n for n, row in rows.items() if is_comment(row) and row[0] not in job.keep]
    if len(comments) < len(rows):
        leave_out([n for n in comments if not _is_numbered(rows[n], shape)], "marked as comments")
    heading = {r for r in (labels, units, *job.remarks.values()) if not shape.values(r)}
    leave_out([n for n, row in rows.items() if row in heading], "repeating the heading")
    if shape.kinds:
        leave_out(find_footer(rows, shape, job), "below the table")
    if not rows:
        raise _no_data(job, "There are no rows of data.")
    _check_blank_rows(rows, shape, job)
    _check_lengths(rows, len(labels) or shape.length, job)
    return _tabulate(rows, labels, units, job)


def _is_numbered(row: Row, shape: Shape) -> bool:
    """Whether a row has a label such as #1, in a column of text."""
    return bool(re.match(r"# ?\d", row[0]) and shape.values(row)) and 0 not in shape.kinds


def _no_data(job: Job, problem: str) -> TableError:
    undo = "that choice of rows should be undone"
    ways = [Remedy(name, None, undo) for name in ("first_row", "last_row") if getattr(job, name)]
    if job.header:
        ways.append(Remedy("header", False, "no row holds names"))
    if job.skip_rows:  # Last, since earlier advice may have asked for them.
        ways.append(Remedy("skip_rows", None, undo))
    return TableError(problem, *ways)


def _check_blank_rows(rows: Rows, shape: Shape, job: Job) -> None:
    """Names below a blank row start another table, which must not be fitted along with this."""
    first, last = min(rows), max(rows)
    if blank := [n for n, row in job.rows.items() if first < n < last and not any(row)]:
        job.note(f"Left out blank {listing(blank, 'row')}.")
    for gap in (n for n in blank if n + 1 in rows and not shape.values(rows[n + 1])):
        has_title = gap + 2 in rows and not shape.is_labels(rows[gap + 1])
        n = gap + 2 if has_title else gap + 1
        if shape.is_labels(rows[n]) and set(shape.strays(rows[n])) - set(job.missing):
            above = Remedy("last_row", gap - 1, "you want the table above")
            below = Remedy("header", n, "you want the table below")
            ways = [above, below] if n - first >= last - n else [below, above]
            problem = f"Row {n} ({quote(shown(rows[n]))}) seems to start another table."
            ways.append(Remedy("skip_rows", sorted({gap + 1, n}), "they are one table"))
            raise TableError(problem, *ways, row=n)


def _check_lengths(rows: Rows, length: int, job: Job) -> None:
    odd = [n for n, row in rows.items() if len(row) != length]
    odd = [n for n in odd if len(rows[n]) < length or any(rows[n][length:])]
    # Between spaces, nothing shows which of a short row's cells is missing.
    if wrong := [n for n in odd if len(rows[n]) > length or job.separator == " "]:
        remedy = Remedy("skip_rows", wrong, f"{listing(wrong, 'row')} can be left out")
        if job.header and 2 * len(wrong) > len(rows) > 1:
            remedy = Remedy("skip_rows", [job.header], f"row {job.header} is not the names")
        problem = (
            f"Row {wrong[0]} has {len(rows[wrong[0]])} cells, but the table has {length} columns"
        )
        raise TableError(f"{problem}. Mend it in the file if you can.", remedy, row=wrong[0])
    if odd:
        job.note(f"Too few cells in {listing(odd, 'row')}: the last are read as missing.")


def _tabulate(rows: Rows, labels: Row, units: Row, job: Job) -> pd.DataFrame:
    width = max(map(len, [labels, units, *rows.values()]))
    check_shape(len(rows), width)
    labels, units, *body = (
        row + ("",) * (width - len(row)) for row in (labels, units, *rows.values())
    )
    cells = pd.DataFrame(body, list(rows), dtype=object)
    kept = [i for i in range(width) if labels[i] or cells[i].any()]
    if empty := [i + 1 for i in range(kept[0], kept[-1]) if i not in kept]:
        job.note(f"Left out blank {listing(empty, 'column')}.")
    names = make_names([labels[i] for i in kept], [units[i] for i in kept], job)
    return cells[kept].set_axis(names, axis="columns")
