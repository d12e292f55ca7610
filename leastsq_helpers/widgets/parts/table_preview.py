"""A student's table as HTML: as it was read, and as it stands in the file."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise

import pandas as pd

from leastsq_helpers.data.reading.cells import shown
from leastsq_helpers.data.reading.job import Job

MOST_COLUMNS = 30
KINDS = {"i": "numbers", "f": "numbers", "M": "dates", "m": "times"}


def as_read(table: pd.DataFrame) -> str:
    """The first rows and the last, under each column's name and kind."""
    some = table.iloc[sorted({*range(min(3, len(table))), len(table) - 1}), :MOST_COLUMNS]
    kinds = [KINDS.get(dtype.kind, "text") for dtype in some.dtypes]
    rows = {row[0]: list(map(_written, row[1:])) for row in some.itertuples(name=None)}
    head = _line("", some.columns, "th") + _line("Row", kinds, "td")
    skipped = [table.index[-1]] * (len(table) > 4)
    return _table("The table as it was read", head, rows, skipped, table.shape[1])


def as_written(job: Job, wrong_row: int | None = None) -> str:
    """The first rows and the last, and those by the names and by any fault."""
    numbers = [n for n, row in job.rows.items() if any(row)]
    near = [n + step for n in (job.header, job.first_row, wrong_row) if n for step in (-1, 0, 1)]
    chosen = sorted(
        {*numbers[: 5 if wrong_row else 200], *numbers[-2:], *near}.intersection(numbers)
    )
    rows = {n: job.rows[n][:MOST_COLUMNS] for n in chosen}
    skipped = [n for before, n in pairwise(chosen) if n > before + 1]
    left_out = [
        n for n in chosen if n in job.remarks or n in job.skip_rows or n > (job.last_row or n)
    ]
    looks = dict.fromkeys(left_out, "lsq-left-out") | {
        job.header: "lsq-names",
        wrong_row: "lsq-wrong",
    }
    width = max((len(job.rows[n]) for n in chosen), default=0)
    return _table("The rows of the file", "", rows, skipped, width, looks) if rows else ""


def _written(value: object) -> str:
    if pd.isna(value):
        return "missing"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, pd.Timedelta):
        return str(value.to_pytimedelta()).removesuffix("000")
    return str(value).removesuffix(" 00:00:00")


def _line(label: object, cells: Iterable[str], tag: str, look: str = "") -> str:
    if look == "lsq-left-out":  # A long title must not widen the first column.
        written = f'<td colspan="{MOST_COLUMNS}">{escape(shown(tuple(cells))[:50])}</td>'
    else:
        short = (cell if len(cell) <= 40 else f"{cell[:39]}…" for cell in cells)
        written = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in short)
    return f'<tr class="{look}"><td>{label}</td>{written}</tr>'


def _table(
    title: str,
    head: str,
    rows: Mapping[int, Sequence[str]],
    after_gaps: list[int],
    width: int,
    looks: Mapping[int | None, str] | None = None,
) -> str:
    body = "".join(
        _line("⋮", [], "td", "lsq-gap") * (n in after_gaps)
        + _line(n, cells, "td", (looks or {}).get(n, ""))
        for n, cells in rows.items()
    )
    caption = title + f": the first {MOST_COLUMNS} of {width:,} columns" * (width > MOST_COLUMNS)
    return (
        f'<div class="lsq-preview" tabindex="0" role="region" aria-label="{title}">'
        f"<table><caption>{caption}</caption><thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )
