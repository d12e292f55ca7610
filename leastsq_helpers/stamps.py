"""Tell the text that a notebook came with from the text that a student typed.

A notebook's metadata carries a stamp: a digest of each cell as it was issued. The stamp stays with
the file, so an older copy's cells are still known after the course has changed them.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

KEY = "leastsq_issued"


def digest(cell_id: str, source: str) -> str:
    """The id counts too, so a cell that a student pastes from elsewhere is the student's."""
    return sha256(f"{cell_id} {source.strip()}".encode(errors="replace")).hexdigest()[:10]


def stamp(cells: Iterable[Any]) -> dict[str, str]:
    """What to add to the metadata of a notebook with these cells."""
    return {KEY: " ".join(digest(cell.id, cell.source) for cell in cells)}


def read(notebook: Mapping[str, Any]) -> list[str]:
    """The digests of the cells that `notebook` came with, in order."""
    found = (notebook.get("metadata") or {}).get(KEY)
    return found.split() if isinstance(found, str) else _unstamped()


@cache
def _unstamped() -> list[str]:
    """Format 1 has no stamp. This file, which never changes, has its lessons and student copies."""
    return Path(__file__).with_name("format_1.txt").read_text("ascii").split()
