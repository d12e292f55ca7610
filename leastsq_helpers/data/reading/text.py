"""Split text into rows of cells, finding the separator if need be."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from leastsq_helpers.data.reading.cells import COMMENT_SIGNS, Row, Rows, is_value, is_word
from leastsq_helpers.data.reading.job import SEPARATORS, Job
from leastsq_helpers.data.reading.messages import Remedy, TableError, quote
from leastsq_helpers.data.reading.source import NOT_TEXT, check_shape

_SAMPLE = 200
# Between spaces, a cell is a word, with a comment sign before it or a unit or ± after it...
_WORD = re.compile(r'"[^"]*"|(?:^\s*[#%] *)?\S+(?: [(\[][^)\]]*[)\]](?!\S)| ± \S+)?')
# ...or, where it takes two spaces to part columns, a phrase.
_PHRASE = re.compile(r'"[^"]*"|(?:^\s*[#%] *)?\S+(?: \S+)*')


def split_text(text: str, job: Job) -> Rows:
    """The rows, blank ones included."""
    if "\0" in text:
        raise TableError(NOT_TEXT)
    text = text.lstrip("\ufeff").rstrip("\x1a\r\n").replace("\r\n", "\n").replace("\r", "\n")
    check_shape(text.count("\n") + 1)
    lines = text.split("\n")
    if declared := re.fullmatch(r'"?sep=([^"])"?\W*', lines[0]):  # Excel's own hint
        job.separator, lines[0] = job.separator or declared[1], ""
    job.separator = job.separator or _find_separator(lines)
    if job.separator == " ":
        return dict(enumerate(_split_at_spaces(lines), 1))
    check_shape(len(lines), text.count(job.separator) // len(lines) + 1)
    return _split(lines, job.separator)


def _split(lines: list[str], separator: str) -> Rows:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, number = {}, 1
    try:
        for cells in reader:
            if reader.line_num > number:  # A stray " must not swallow the rows below it.
                whole = "\n".join(line.rstrip(" ") for line in lines[number - 1 : reader.line_num])
                next(csv.reader([whole], reader.dialect, strict=True))
            rows[number] = tuple(map(str.strip, cells))
            number = reader.line_num + 1
    except csv.Error:
        problem = 'opens a quotation mark (") that is not closed, or has a very long cell'
        raise TableError(f"Row {number} {problem}. Mend it in the file.", row=number) from None
    return rows


def _split_at_spaces(lines: list[str]) -> list[Row]:
    sample = [line[:50_000] for line in lines[:_SAMPLE]]
    usual = {p: _usual_width([p.findall(line) for line in sample]) for p in (_WORD, _PHRASE)}
    pattern, other = sorted(usual, key=lambda pattern: -usual[pattern][1])
    width = usual[pattern][0]
    check_shape(len(lines), width)
    rows = [pattern.findall(line) for line in lines]
    for index, row in enumerate(rows):
        if len(row) != width and len(cells := other.findall(lines[index])) == width:
            rows[index] = cells
    # Where the columns are lined up, a row's gaps show which of its cells are missing.
    full = [i for i, row in enumerate(rows[:_SAMPLE]) if len(row) == width and is_value(row[-1])]
    short = [i for i, row in enumerate(rows) if 0 < len(row) < width]
    short = [
        i for i in short if any(map(is_value, rows[i])) or (i + 1 in full and lines[i][0] == " ")
    ]
    if short and any("  " in lines[index] for index in full):
        block = io.StringIO("\n".join(lines[index].expandtabs() for index in full + short))
        placed = pd.read_fwf(block, header=None, dtype=str, na_filter=False, infer_nrows=_SAMPLE)
        for index, cells in zip(short, placed.to_numpy()[len(full) :].tolist(), strict=True):
            if len(cells) == width and [cell for cell in cells if cell] == rows[index]:
                rows[index] = cells
    return [tuple(cell.strip(' \t"') for cell in row) for row in rows]


def _usual_width(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The commonest number of cells in rows that hold a value, and how many rows have it."""
    widths = Counter(len(row) for row in rows if len(row) > 1 and any(map(is_value, row)))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    return width, sum(len(row) == width > 1 for row in rows)


def _find_separator(lines: list[str]) -> str:
    """The separator that leaves most digits in cells that are whole values."""
    sample = [line[:3000] for line in lines[:_SAMPLE] + lines[_SAMPLE:][-_SAMPLE:]]
    sample = [line for line in sample if line.strip()]
    sample = [line for line in sample if not line.startswith(COMMENT_SIGNS)] or sample
    splits = {m: [_split([line], m)[1] for line in sample] for m in SEPARATORS if m != " "}
    scores = {mark: _score(rows) for mark, rows in splits.items()}
    best = max(scores, key=lambda mark: scores[mark])
    digits, count = scores[best]
    named = _has_names(splits[best])
    sure = named or (best != "," and 2 * count > len(sample))
    # Spaces inside a label such as "Run 1" are no reason to doubt a separator that is sure.
    spaced = [tuple(line.split()) for line in sample]
    spaced_digits = _score([row for row in spaced if not (sure and any(map(is_word, row)))])[0]
    if spaced_digits > digits or (spaced_digits == digits > 0 and not sure):
        return " "
    if not digits and 2 * count <= len(sample):
        return "\t"  # one column
    doubtful = [line.strip() for line in sample if "," in line]
    if best == "," and not named and "," not in sample[0] and all(map(is_value, doubtful)):
        raise TableError(
            f"Rows such as {quote(doubtful[0])} may be one number or two.",
            Remedy("separator", ";", "each is one number"),
            Remedy("separator", ",", "they are two columns"),
        )
    return best


def _score(rows: list[Row]) -> tuple[int, int]:
    split = [row for row in rows if len(row) > 1]
    values = "".join(cell for row in split for cell in row if is_value(cell))
    return sum(map(str.isdigit, values)), len(split)


def _has_names(rows: list[Row]) -> bool:
    """Whether a row of names, as wide as the usual row, stands right above a row with values."""
    width = _usual_width(rows)[0]
    return width > 1 and any(
        len(row) == width and not any(map(is_value, row)) and any(map(is_value, below))
        for row, below in zip(rows, rows[1:], strict=False)
    )
