"""Bring a student's copy of a notebook up to date, keeping all that they wrote in it."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

from leastsq_helpers import course, ipynb, links, stamps
from leastsq_helpers.homework import cells, files
from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.roles import roles

State = Literal["current", "old", "altered", "unreadable"]
Raw = dict[str, Any]  # A cell as the file has it, outputs and all.

BACKUPS = "before_update"
_YOURS = "Your version of the next cell. Move what you still need below that one, and delete this."


class _Copy:
    """A student's notebook, beside the course's as it now is."""

    def __init__(self, folder: Path, name: Path) -> None:
        self.path = folder / name
        self.content, latest = self.path.read_bytes(), course.issued(name)
        self.cells, self.notebook = cells.parse(self.content), json.loads(self.content)
        self.metadata = self.notebook.get("metadata") or {}
        if self._was_sent_alone:
            latest = links.alone(latest)
            self.metadata = self.metadata | {links.ALONE: True}
        self.latest = cells.parse(latest)
        self.latest_raw = {cell["id"]: cell for cell in json.loads(latest)["cells"]}
        self.roles = self._without_pasted(roles(self.latest, self.cells))
        self.issued = stamps.read(self.notebook)
        self.is_homework = any("answer" in cell.tags for cell in self.latest)

    @property
    def state(self) -> State:
        is_changed = any(map(self._is_newer, self.latest)) or self._is_rearranged
        if is_changed or any(map(self._is_withdrawn, self.cells)):
            return "old"
        return "altered" if self.stale else "current"

    @cached_property
    def stale(self) -> list[Cell]:
        """The course's cells that the copy is to be given."""
        return [cell for cell in self.latest if self._is_newer(cell) or self._is_altered(cell)]

    @property
    def sections(self) -> list[str]:
        """The headings under which those cells stand."""
        heading, found = "", []
        for cell in self.latest:
            heading = cell.heading or heading
            if cell in self.stale and heading not in found:
                found.append(heading)
        return found

    def updated(self) -> bytes:
        merged = list(self._merged())
        for cell in self.stale:  # A new or deleted cell follows those that come before it.
            if cell.id not in self.roles:
                before = [each.id for each in self.latest[: self.latest.index(cell)]]
                spot = max(
                    (at for at, (role, _) in enumerate(merged, 1) if role in before), default=0
                )
                merged.insert(spot, (cell.id, self.latest_raw[cell.id]))
        if self._is_rearranged:  # Otherwise the student's own order stands.
            order = [None, *self.latest_raw]
            merged.sort(key=lambda pair: order.index(pair[0]))
        notebook = self.notebook | {
            "cells": list(_with_ids(raw for _, raw in merged)),
            "metadata": self.metadata | stamps.stamp(self.latest),
            "nbformat_minor": 5,
        }
        return ipynb.to_bytes(notebook)

    def _merged(self) -> Iterator[tuple[str | None, Raw]]:
        """The cells to keep, each with the id of the course's cell that it is or follows."""
        stale = {cell.id for cell in self.stale}
        last_place = {role: place for place, role in enumerate(self.roles)}
        anchor = None
        for place, (cell, role) in enumerate(zip(self.cells, self.roles, strict=True)):
            raw, anchor = self.notebook["cells"][place], role or anchor
            if role in stale:
                if not cell.was_issued_as(role):
                    yield anchor, _set_aside(cell, raw)
                if place == last_place[role]:
                    yield anchor, self.latest_raw[role]
            elif not self._is_withdrawn(cell):
                yield anchor, raw

    def _without_pasted(self, found: list[str | None]) -> list[str | None]:
        """A cell may be split into neighbours. A copy pasted elsewhere is the student's own."""
        places = range(len(found))
        homes: dict[str | None, list[int]] = {}
        for role, run in groupby(places, key=found.__getitem__):
            neighbours = list(run)
            if role not in homes or any(self.cells[at].id == role for at in neighbours):
                homes[role] = neighbours
        return [role if at in homes[role] else None for at, role in enumerate(found)]

    def _copies(self, latest: Cell) -> list[Cell]:
        return [
            cell for cell, role in zip(self.cells, self.roles, strict=True) if role == latest.id
        ]

    def _is_newer(self, latest: Cell) -> bool:
        """Whether the course has added or changed this cell. An answer once begun is left alone."""
        copies = self._copies(latest)
        if stamps.digest(latest.id, latest.source) in self.issued:
            return False
        if all(copy.was_issued_as(latest.id) for copy in copies):
            return True
        return "answer" not in latest.tags and not latest.survives_in(copies)

    def _is_altered(self, latest: Cell) -> bool:
        """Whether a homework's given code, which its checks rely on, is no longer all there."""
        return self.is_homework and latest.provides and not latest.works_in(self._copies(latest))

    @property
    def _was_sent_alone(self) -> bool:
        """Whether it came without links. If an editor has dropped its metadata, go by its text."""
        if stamps.KEY in self.metadata:
            return links.ALONE in self.metadata
        texts = (cell.source for cell in self.cells if not cell.is_code)
        return all(links.unlinked(text) == text for text in texts)

    @property
    def _is_rearranged(self) -> bool:
        """Whether the course has put the cells that it kept in another order."""
        now = [stamps.digest(cell.id, cell.source) for cell in self.latest]
        kept = [digest for digest in now if self.issued.count(digest) == 1]
        return kept != sorted(kept, key=self.issued.index)

    def _is_withdrawn(self, cell: Cell) -> bool:
        return cell.was_issued_as(cell.id) and all(
            cell.source.strip() != c.source.strip() for c in self.latest
        )


def state(folder: Path, name: Path) -> State:
    """How the file `name` in the student's folder stands against the course's own."""
    try:
        return _Copy(folder, name).state
    except (ValueError, OSError):
        return "unreadable"


def update(folder: Path, names: Iterable[Path]) -> tuple[dict[Path, list[str]], Path]:
    """Update these notebooks. Return each one's changed sections, and where the old files are."""
    copies = {name: _Copy(folder, name) for name in names}
    (folder / BACKUPS).mkdir(exist_ok=True)
    backup = Path(tempfile.mkdtemp(prefix=f"{date.today()}_", dir=folder / BACKUPS))
    files.write_whole({backup / name: copy.content for name, copy in copies.items()})
    files.write_whole({copy.path: copy.updated() for copy in copies.values()})
    return {name: copy.sections for name, copy in copies.items()}, folder / BACKUPS / backup.name


def _set_aside(cell: Cell, raw: Raw) -> Raw:
    """The student's version goes first, so that where both define a name the course's wins."""
    if not cell.is_code:
        source = f"*{_YOURS}*\n\n{cell.source}"
    elif cell.source.startswith("%%"):  # A cell magic must stay on the first line.
        source = f"{cell.source}\n# {_YOURS}"
    else:
        source = f"# {_YOURS}\n{cell.source}"
    return raw | {"id": "", "metadata": {}, "source": source}


def _with_ids(raws: Iterable[Raw]) -> Iterator[Raw]:
    taken = {""}
    for raw in raws:
        cell_id = raw.get("id") or ""
        cell_id = uuid4().hex[:8] if cell_id in taken else cell_id
        taken.add(cell_id)
        yield raw | {"id": cell_id}
