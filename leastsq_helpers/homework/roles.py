"""Work out which cells of a student's copy stand for which of the original's."""

import re
from collections import Counter
from collections.abc import Sequence

from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.statements import names_made

_LIKENESS = 0.7  # The share of an original's words that an edited copy of it must keep.


def roles(originals: Sequence[Cell], cells: Sequence[Cell]) -> list[str | None]:
    """For each cell, the id of its original, or None if it was added.

    Go by a cell's id, then its metadata, its text, the answer that it defines, and its words.
    """
    ids = {original.id for original in originals}
    by_text = {original.source.strip(): original.id for original in originals}
    found = [
        next((name for name in (cell.id, cell.origin) if name in ids), None)
        or by_text.get(cell.source.strip())
        for cell in cells
    ]
    for original in sorted(originals, key=lambda cell: "answer" not in cell.tags):
        if original.id not in found:
            free = [place for place, role in enumerate(found) if role is None]
            likeness = {place: _likeness(original, cells[place]) for place in free}
            if max(likeness.values(), default=0) >= _LIKENESS:
                found[max(free, key=likeness.__getitem__)] = original.id
    return found


def _likeness(original: Cell, cell: Cell) -> float:
    if original.is_code != cell.is_code:
        return 0
    if original.is_code and "answer" in original.tags:
        return any(map(cell.defines, names_made(original.statements)))
    words, kept = (Counter(re.findall(r"\w+", each.source)) for each in (original, cell))
    return (words & kept).total() / max(words.total(), 1)
