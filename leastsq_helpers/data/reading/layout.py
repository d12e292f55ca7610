"""Tell the table from what surrounds it: titles, comments, units, blank rows and footers."""

import re
from collections import Counter
from itertools import takewhile

import pandas as pd

from leastsq_helpers.data.reading.cells import Row, Rows, is_comment, shown
from leastsq_helpers.data.reading.header import find_header, holds, make_names
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, listing, quote
from leastsq_helpers.data.reading.shape import Shape, breadth
from leastsq_helpers.data.reading.source import check_shape

_STATISTIC = (
    r"(?:grand |sub-?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median|variance"
    r"|st(?:andar)?d?\.? ?(?:dev(?:iation)?|err(?:or)?)|std"
)
# These labels can mean nothing else, alone or as in "Total (all)" and "Mean ± SD"...
_SUMMARY = re.compile(rf"(?:{_STATISTIC})\.?(?: ?[(\[±].*)?:?", re.IGNORECASE)
# ...but Max may be a person, SD a state, and "Total fat" a row like any other.
_PERHAPS_SUMMARY = re.compile(
    rf"(?:{_STATISTIC})\b.*|(?:min(?:imum)?|max(?:imum)?|range|count|n|var|s\.?d|s\.?e(?:\.?m)?"
    r"|mode|cv|iqr|q[13]|(?:95 ?% ?)?ci|skew(?:ness)?|kurtosis)[.:]?",
    re.IGNORECASE,
)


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
        units = rows.pop(below)
        job.note(f"Read row {below} as units and added them to the column names.")

    def leave_out(numbers: list[int], why: str) -> None:
        if numbers:
            first = quote(shown(rows[numbers[0]]))
            job.note(f"Left out {listing(numbers, 'row')}, {why}, starting {first}.")
            job.remarks |= {number: rows.pop(number) for number in numbers}

    data = (n for n, row in rows.items() if shape.values(row) and not _is_title(row, shape))
    start = job.first_row or job.header or next(data, 0)
    leave_out([n for n in rows if n < start], "above the table")
    if was_guessed and not job.header and not job.first_row:
        job.note(f"Found no column names, so the data start in row {min(rows)}.", holds(min(rows)))
    comments = [n for n, row in rows.items() if is_comment(row)]
    labelled = sum(breadth(rows[n]) > 1 for n in comments)
    if labelled < len(rows) and not 2 * labelled > len(rows) > 2:  # Else they are like #1, #2, #3.
        leave_out(comments, "marked as comments")
    heading = {r for r in (labels, units, *job.remarks.values()) if not shape.values(r)}
    leave_out([n for n, row in rows.items() if row in heading], "repeating the heading")
    if shape.kinds:
        leave_out(_footer(rows, shape, job), "below the table")
    if not rows:
        raise _no_data(job, "There are no rows of data.")
    _check_blank_rows(rows, shape, job)
    _check_lengths(rows, len(labels) or shape.length, job)
    return _tabulate(rows, labels, units, job)


def _is_title(row: Row, shape: Shape) -> bool:
    return not shape.is_table_row(row) and (is_comment(row) or bool(shape.strays(row)))


def _no_data(job: Job, problem: str) -> TableError:
    limits = [name for name in ("first_row", "last_row", "skip_rows") if getattr(job, name)]
    ways = [Remedy(name, None, "the rows were chosen wrongly") for name in limits]
    ways += [Remedy("header", False, f"row {job.header} is data")] * bool(job.header)
    return TableError(problem, *ways)


def _footer(rows: Rows, shape: Shape, job: Job) -> list[int]:
    """The remarks and summaries that end the table. Of any other summary, the student is asked."""
    labels = {n: row[0] or next(filter(None, row)) for n, row in rows.items()}
    counts = Counter(labels.values())
    perhaps = {
        label for label in filter(_PERHAPS_SUMMARY.fullmatch, counts) if label not in job.keep
    }
    # A label that is used again, as n is in a column of y and n, is a category.
    perhaps = {label for label in perhaps if counts[label] == 1 or "total" in label.lower()}
    if len(perhaps) == len(counts):
        return []

    def is_footer(n: int) -> bool:
        row, strays = rows[n], shape.strays(rows[n])
        if labels[n] in perhaps:
            return labels[n] in strays or bool(_SUMMARY.fullmatch(labels[n]))
        if breadth(row) <= 2 and n - 1 not in rows and strays:  # such as "slope, 2.5", set apart
            return True
        is_remark = len(row) < shape.length or [labels[n]] == strays == list(filter(None, row))
        return is_remark and shape.width > 1 and not shape.values(row)

    def is_odd(n: int) -> bool:
        is_quartile = labels[n] in ("25%", "50%", "75%") and bool(perhaps)
        return is_footer(n) or labels[n] in perhaps or bool(shape.strays(rows[n])) or is_quartile

    odd = [] if job.last_row else list(takewhile(is_odd, reversed(list(rows)[1:])))[::-1]
    footer = odd[next((i for i, n in enumerate(odd) if is_footer(n)), len(odd)) :]
    suspects = [n for n in rows if labels[n] in perhaps and n not in footer]
    if doubtful := [n for n in suspects if n in odd or _SUMMARY.fullmatch(labels[n])]:
        names, which = [*dict.fromkeys(labels[n] for n in doubtful)], listing(doubtful, "row")
        raise TableError(
            f"Row {doubtful[0]} ({quote(names[0])}) may be data, or may sum up other rows.",
            Remedy("skip_rows", doubtful, f"{which} should be left out"),
            Remedy("keep", names, f"{which} should count as data"),
            row=doubtful[0],
        )
    return footer


def _check_blank_rows(rows: Rows, shape: Shape, job: Job) -> None:
    """Names below a blank row start another table, which must not be fitted along with this."""
    first, last = min(rows), max(rows)
    if blank := [n for n, row in job.rows.items() if first < n < last and not any(row)]:
        job.note(f"Left out blank {listing(blank, 'row')}.")
    for n in (n + 1 for n in blank if n + 1 in rows):
        if shape.is_labels(rows[n]) and set(shape.strays(rows[n])) - set(job.missing):
            above = Remedy("last_row", n - 1, "you want the table above")
            below = Remedy("header", n, "you want the table below")
            ways = [above, below] if n - first >= last - n else [below, above]
            problem = f"Row {n} ({quote(shown(rows[n]))}) seems to start another table."
            raise TableError(problem, *ways, Remedy("skip_rows", [n], "they are one table"), row=n)


def _check_lengths(rows: Rows, length: int, job: Job) -> None:
    odd = [n for n, row in rows.items() if len(row) != length]
    odd = [n for n in odd if len(rows[n]) < length or any(rows[n][length:])]
    # Between spaces, nothing shows which of a short row's cells is missing.
    if wrong := [n for n in odd if len(rows[n]) > length or job.separator == " "]:
        remedy = Remedy("skip_rows", wrong, f"{listing(wrong, 'row')} can be left out")
        if job.header and 2 * len(wrong) > len(rows):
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
