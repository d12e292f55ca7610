"""From a path, an open file or bytes to the content, within limits that suit a Binder server."""

import os
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from leastsq_helpers.data.reading.messages import Remedy, TableError, quote

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]
ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman")
MAX_BYTES = 30_000_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 2_000, 2_100_000
NOT_TEXT = "This is not a text table or an xlsx workbook. Save it as CSV or xlsx."
_CUT_DOWN = "Save a copy with only the rows and columns that you need."


def content_of(source: Source) -> bytes | str:
    """What the source holds, reading no further than the size limit."""
    content: bytes | str
    if isinstance(source, str) and "\n" in source:
        content = source
    elif isinstance(source, str | os.PathLike):
        content = _read_file(Path(source).expanduser())
    elif isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source)
    elif hasattr(source, "read"):
        content = source.read(MAX_BYTES + 1)
    else:
        raise TableError(
            "read_table needs a file's name, an open file, bytes or pasted text, "
            f"not {type(source).__name__}."
        )
    check_bytes(len(content))
    return content


def decode(data: bytes | str, encoding: str | None) -> str:
    if isinstance(data, str):
        return data
    if encoding is None:
        # Digits and commas look like nonsense to a judge of prose, hence the high threshold.
        readings = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=1.0)
        if not readings:
            raise TableError(NOT_TEXT)
        return str(max(readings, key=lambda reading: reading.encoding == "utf_8"))
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError):
        raise TableError(
            f"The file cannot be read as {encoding} text.",
            Remedy("encoding", None, "the encoding should be found automatically"),
            *(Remedy("encoding", name) for name in ENCODINGS),
        ) from None


def check_bytes(size: int, limit: int = MAX_BYTES, what: str = "The file is") -> None:
    if size > limit:
        raise TableError(f"{what} more than the limit of {limit // 10**6} MB. {_CUT_DOWN}")


def check_shape(rows: int, columns: int = 1, advice: str = "") -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        across = f" and column {columns:,}" if columns > 1 else ""
        raise TableError(
            f"The table reaches row {rows:,}{across}. The limit is {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. {advice}{_CUT_DOWN}"
        )


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        folder = path.absolute().parent
        raise TableError(f"There is no file called {quote(path.name)} in {folder}.") from None
    except OSError as error:
        cause = "it is a folder, not a file" if os.path.isdir(path) else error.strerror  # noqa: PTH112
        raise TableError(f"{quote(path)} cannot be opened: {cause}.") from None
