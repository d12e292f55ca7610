"""The cell that installs the package on Colab, which opens one notebook and nothing beside it.

The cell is not in its notebook's stamp, so updating and grading take it for one that the student
added: the one keeps it, and the other runs it, to no effect.
"""

import ast
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from leastsq_helpers import ipynb

CELL_ID = "set-up"
# The grader shows a teacher any added cell with eight words in a row, as the student's writing.
_SOURCE = """\
# On Colab, run this cell first.
# It installs the course if need be.
import importlib.util
import subprocess
import sys

_course_address = {address!r}
if importlib.util.find_spec("leastsq_helpers") is None:
    _pip = [sys.executable, "-m", "pip", "install", "--no-deps"]
    _done = subprocess.run(
        [*_pip, _course_address, "python-calamine"], capture_output=True, text=True
    )
    if _done.returncode:
        print(_done.stdout, _done.stderr, sep="")
        raise RuntimeError("Could not install the course. See why above.")
    importlib.invalidate_caches()"""
_ADDRESS = re.compile(r"""^_course_address = (['"].*['"])\s*$""", re.MULTILINE)


def check_address(address: str) -> str:
    """Refuse what pip would not take for a package."""
    if not address.strip() or address.lstrip().startswith("-") or not address.isprintable():
        raise ValueError(
            f"{address!r} is not an address for pip. Give a wheel's URL, or git+https://..."
        )
    return address.strip()


def with_set_up(content: bytes, address: str) -> bytes:
    """The notebook with one set-up cell, for `address`, before any other code that it has."""
    notebook = json.loads(content)
    cells = [cell for cell in notebook["cells"] if _address(cell) is None]
    first = next((at for at, cell in enumerate(cells) if cell["cell_type"] == "code"), None)
    if first is None:
        return content
    is_taken = any(cell.get("id") == CELL_ID for cell in cells)  # By a teacher's own cell.
    new = _cell(f"colab-{CELL_ID}" if is_taken else CELL_ID, address)
    present = (cell for cell in notebook["cells"] if _address(cell) == address)
    cells.insert(first, next(present, new))
    return ipynb.to_bytes(notebook | {"cells": cells})


def address_in(paths: Iterable[Path]) -> str | None:
    """The address in the first of these notebooks that has a set-up cell."""
    for path in paths:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if b"_course_address" in (content := path.read_bytes()):
                for address in filter(None, map(_address, json.loads(content)["cells"])):
                    return address
    return None


def _address(cell: dict[str, Any]) -> str | None:
    """A set-up cell is known by its text, since an editor may drop its id and its metadata."""
    source = "".join(cell.get("source") or "")
    if cell["cell_type"] == "code" and (found := _ADDRESS.search(source)):
        with suppress(SyntaxError, ValueError):
            return str(ast.literal_eval(found[1]))
    return None


def _cell(cell_id: str, address: str) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": cell_id,
        "metadata": {"slideshow": {"slide_type": "skip"}},
        "outputs": [],
        "source": _SOURCE.format(address=address).splitlines(keepends=True),
    }
