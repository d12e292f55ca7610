"""A student's notebook, set beside the homework as it was handed out."""

from dataclasses import dataclass, replace
from functools import cached_property

from leastsq_helpers import links
from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.handout import student_cells
from leastsq_helpers.homework.master import Homework
from leastsq_helpers.homework.roles import roles


@dataclass(frozen=True)
class Matched:
    homework: Homework
    given: dict[str, Cell]  # The student copy as it is handed out, by id.
    cells: list[Cell]  # The student's notebook.
    roles: list[str | None]  # For each of those cells, the id of the given cell that it stands for.

    def places(self, cell_id: str) -> list[int]:
        return self._places.get(cell_id, [])

    def copies(self, cell_id: str) -> list[Cell]:
        return [self.cells[place] for place in self.places(cell_id)]

    @cached_property
    def _places(self) -> dict[str | None, list[int]]:
        places: dict[str | None, list[int]] = {}
        for place, role in enumerate(self.roles):
            places.setdefault(role, []).append(place)
        return places

    def is_untouched(self, place: int) -> bool:
        given = self.given.get(self.roles[place] or "")
        return given is not None and given.source.strip() == self.cells[place].source.strip()

    def is_typed(self, place: int) -> bool:
        """Whether the student wrote in this cell. An older copy's own text is not theirs."""
        cell = self.cells[place]
        is_sealed = 'use_checks("""' in cell.source and cell.source.rstrip().endswith('""")')
        is_older = cell.was_issued_as(self.roles[place]) and "answer" not in cell.tags
        return not (self.is_untouched(place) or is_older or is_sealed)

    def differs(self, given: Cell) -> bool:
        """Whether the student's copy has another version of this cell."""
        copies = self.copies(given.id)
        is_same = given.works_in(copies) if given.is_code else given.survives_in(copies)
        return "answer" not in given.tags and bool(copies) and not is_same

    @property
    def is_this_homework(self) -> bool:
        names, answers = self.homework.exercises, set(self.homework.answer_cells.values())
        if checked := {name for cell in self.cells for name in cell.checks()}:
            by_id = any(cell.id in answers for cell in self.cells)
            return by_id or not checked.isdisjoint(names)
        return not answers.isdisjoint(self.roles)

    @property
    def has_solutions(self) -> bool:
        return any("solution" in cell.tags for cell in self.cells)

    @property
    def effort(self) -> int:
        """How many cells the student has written in."""
        return sum(map(self.is_typed, range(len(self.cells))))


def match(homework: Homework, cells: list[Cell]) -> Matched:
    """The homework goes out with its links or without, so take whichever is more like this."""
    linked, text = student_cells(homework), "\n".join(cell.source for cell in cells)
    alone = [c if c.is_code else replace(c, source=links.unlinked(c.source)) for c in linked]
    given = max(linked, alone, key=lambda each: _agreement(each, text))
    return Matched(homework, {cell.id: cell for cell in given}, cells, roles(given, cells))


def _agreement(given: list[Cell], text: str) -> int:
    """How many of the given lines are in the text, less how many are not."""
    lines = (line for cell in given for line in cell.source.splitlines() if line.strip())
    return sum(1 if line in text else -1 for line in lines)
