"""What Run All would run in a student's notebook, and when to look at each answer."""

import re
from dataclasses import dataclass
from typing import Literal

from leastsq_helpers.homework.answers import variable
from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.statements import names_made, names_made_afresh


@dataclass(frozen=True)
class Run:
    code: str
    owner: Literal["teacher", "check", "answer", "extra"]
    label: str  # How the notes name the cell.
    tries: tuple[str, ...] = ()  # The exercises that the student has a go at here.


@dataclass(frozen=True)
class Look:
    exercise: str


Step = Run | Look


def plan(matched: Matched) -> list[Step]:
    """Every code cell in order. Answers are looked at where they are checked, and at the end."""
    exercises = matched.homework.exercises
    looks = [(name, _check_place(matched, name)) for name in exercises]
    progress = [place for place, cell in enumerate(matched.cells) if cell.progress_calls()]
    looks += [(name, place) for name in exercises for place in progress[-1:]]
    used = words_used(matched)
    steps: list[Step] = []
    for place, cell in enumerate(matched.cells):
        if cell.is_code and cell.source.strip():
            run, made = _run(matched, place, used), names_made(cell.statements)
            if matched.is_typed(place):  # It may be about to put an answer to some other use.
                steps += [Look(n) for n in exercises if variable(n) in made and n not in run.tries]
            steps.append(run)
        steps += [Look(name) for name, after in looks if after == place]
    return [*steps, *map(Look, exercises)]


def words_used(matched: Matched) -> set[str]:
    """Every word of the notebook's code, apart from given cells that only show something."""
    return {
        word
        for place, cell in enumerate(matched.cells)
        if cell.is_code and not (matched.is_untouched(place) and _only_shows(cell))
        for word in re.findall(r"\w+", cell.source)
    }


def is_needless(given: Cell, used: set[str]) -> bool:
    """Whether the cell only shows something, and defines nothing that other cells use."""
    return _only_shows(given) and used.isdisjoint(names_made(given.statements))


def _only_shows(cell: Cell) -> bool:
    return "picture" in cell.tags or (bool(cell.progress_calls()) and cell.only_reports)


def _run(matched: Matched, place: int, used: set[str]) -> Run:
    homework, cell, role = matched.homework, matched.cells[place], matched.roles[place]
    answered = [name for name, cell_id in homework.answer_cells.items() if cell_id == role]
    label = f"the cell that begins “{cell.source.strip().splitlines()[0][:30]}”"
    if role and not answered and matched.is_untouched(place):
        given = matched.given[role]
        code = "pass" if is_needless(given, used) else cell.source
        return Run(code, "check" if given.only_reports else "teacher", label)
    candidates = homework.exercises if matched.is_typed(place) else ()
    tries = tuple(name for name in candidates if name in answered or _has_a_go(cell, name))
    if role and answered and place in matched.places(role)[-2:]:
        return Run(cell.source, "answer", homework.label(answered[0]), tries)
    return Run(cell.source, "extra", label, tries)


def _has_a_go(cell: Cell, name: str) -> bool:
    """Converting an answer for some other use, without checking it again, is not another try."""
    if cell.statements and name not in cell.checks():
        return variable(name) in names_made_afresh(cell.statements)
    return variable(name) in names_made(cell.statements) or cell.defines(variable(name))


def _check_place(matched: Matched, name: str) -> int | None:
    """Where the student saw the verdict: at the first check after the answer, or at the answer."""
    answers = matched.places(matched.homework.answer_cells[name])
    if not answers:
        return None
    later = range(answers[-1], len(matched.cells))
    return next((place for place in later if name in matched.cells[place].checks()), answers[-1])
