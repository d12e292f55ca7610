"""`read_table`: the steps from a file to a DataFrame, in order."""

import warnings
from collections.abc import Iterable

import pandas as pd

from leastsq_helpers.data.reading.column import Column, split_uncertainties
from leastsq_helpers.data.reading.dates import convert_dates
from leastsq_helpers.data.reading.job import Job
from leastsq_helpers.data.reading.layout import lay_out
from leastsq_helpers.data.reading.messages import Remedy, TableError, TableWarning, listing, quote
from leastsq_helpers.data.reading.numbers import convert_numbers
from leastsq_helpers.data.reading.source import Source, content_of, decode
from leastsq_helpers.data.reading.text import split_text
from leastsq_helpers.data.reading.times import convert_times
from leastsq_helpers.data.reading.workbook import is_workbook, read_sheet


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | bool | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
    skip_rows: Iterable[int] = (),
    decimal: str | None = None,
    date_order: str | None = None,
    missing: Iterable[str | float] = (),
    keep: Iterable[str | float] = (),
    text_columns: Iterable[str] = (),
    number_columns: Iterable[str] = (),
    kinds: dict[str, str] | None = None,
    warn: bool = True,
) -> pd.DataFrame:
    """Read CSV, tab- or space-separated text, or an xlsx workbook.

    `source` is a path, an open file, bytes, or pasted text of more than one line. Everything else
    is worked out from the content. Where that leaves a doubt, a `TableError` names the argument
    that settles it. Rows count from 1, as in a spreadsheet.

    sheet:           the name of a workbook's sheet
    encoding:        of a text file, such as "cp1252"
    separator:       the character between cells; " " means any run of spaces or tabs
    header:          the row that holds the column names, or False for none
    first_row:       the row where the data start
    last_row:        the row where they end
    skip_rows:       rows to leave out
    decimal:         "." or ","; the other then separates thousands
    date_order:      "dmy", "mdy" or "ymd"
    missing:         more words or numbers that mean "missing", such as ["lost", -999]
    keep:            numbers and labels that are data, whatever they look like, such as [99, "Max"]
    text_columns:    columns to keep as text
    number_columns:  columns to read as numbers, leading zeros or not
    kinds:           by a column's name, "number", "text", "date", "h:m", "m:s" or "clock"

    Whatever was left out or interpreted is listed in the result's `attrs["notes"]` and, unless
    `warn` is False, in a `TableWarning`.
    """
    job = Job(**{name: value for name, value in locals().items() if name not in ("source", "warn")})
    try:
        table = read(source, job).reset_index(drop=True)
    except TableError as error:
        error.args = (error.note.with_advice(vars(job)),)
        raise
    table.attrs["notes"] = notes = [note.with_advice(vars(job)) for note in job.notes]
    if warn and notes:
        warnings.warn("\n".join(notes), TableWarning, stacklevel=2)
    return table


def read(source: Source, job: Job) -> pd.DataFrame:
    """Indexed by row number. `job` keeps what each step finds, even if a later step fails."""
    content = content_of(source)
    if isinstance(content, bytes) and is_workbook(content):
        job.rows, job.separator = read_sheet(content, job), None
    else:
        job.rows = split_text(decode(content, job.encoding), job)
    cells = split_uncertainties(lay_out(job), job)
    job.names = list(cells)
    for argument in ("text_columns", "number_columns", "kinds"):
        if unknown := [name for name in getattr(job, argument) if name not in job.names]:
            names = listing([quote(name) for name in job.names])
            problem = f"There is no column {quote(unknown[0])}, as {argument}= asks, only {names}."
            raise TableError(problem, Remedy(argument, job.names))
    columns = [Column(name, cells[name], job) for name in job.names]
    values = convert_numbers([column for column in columns if column.kind == "number"], job)
    for column in (column for column in columns if column.kind != "number"):
        convert = {"text": Column.as_text, "date": convert_dates}.get(column.kind, convert_times)
        values[column.name] = convert(column)
    return pd.DataFrame(values, columns=job.names)
