"""Find all that a student wrote in words or pasted in, wherever in the notebook it is."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.grading.rendering import render
from leastsq_helpers.homework.handout import PLACEHOLDER

_SENTENCE = re.compile(r"(?:\b[^\W\d]+[,.;:]? ){8}")


@dataclass(frozen=True)
class Writing:
    cell: Cell  # With only the student's own part of the text.
    question: str | None  # The id of the written answer's cell, if this is at that question.
    where: str  # A phrase that says where it was.
    file: str = ""  # Its notebook's name, if that is not the one that was graded.

    @cached_property
    def html(self) -> str:
        return render(self.cell)


def of_all(notebooks: Mapping[str, Matched]) -> list[Writing]:
    """The first notebook's writing, and whatever the others add to it."""
    found: list[Writing] = []
    seen: set[tuple[str, ...]] = set()
    for number, (name, matched) in enumerate(notebooks.items()):
        for each in find(matched):
            content = (each.question or "", each.cell.source, *each.cell.pictures.values())
            if content not in seen:
                found.append(replace(each, file=name if number else ""))
                seen.add(content)
    return found


def find(matched: Matched) -> Iterator[Writing]:
    homework = matched.homework
    questions = {cell.id: pair[1].id for pair in homework.written for cell in pair}
    solutions = {cell.source for cell in homework.cells if "solution" in cell.tags}
    following = _following_roles(matched.roles)
    section, above, is_past_question = "at the top", None, False
    for place, (cell, role) in enumerate(zip(matched.cells, matched.roles, strict=True)):
        above = role or above
        is_past_question |= role in questions
        if role and (heading := matched.given[role].heading):
            section = f"under “{heading}”"
        question = questions.get(above or "")
        is_typed = matched.is_typed(place) and cell.source not in solutions
        is_typed |= bool(cell.pictures) and role in questions.values()
        if not is_typed:
            continue
        own = _own_part(cell, matched.given.get(role or ""))
        if not (own.source or own.pictures):
            continue
        is_exercise = role in homework.answer_cells.values()
        if cell.is_code and not (_is_prose(own) or (is_past_question and not is_exercise)):
            continue
        if role is None and not cell.is_code:
            question = question or questions.get(following[place] or "")
        yield Writing(own, question, section)


def _following_roles(roles: list[str | None]) -> list[str | None]:
    """For each cell, the role of the first cell from there on that has one."""
    following = list(roles)
    for place in reversed(range(len(roles) - 1)):
        following[place] = roles[place] or following[place + 1]
    return following


def _own_part(cell: Cell, given: Cell | None) -> Cell:
    text = cell.source.replace(PLACEHOLDER, "")
    lines = text.split("\n")
    for line in filter(str.strip, given.source.splitlines()) if given else ():
        # Typing may run on from a given line, or lead into it.
        matches = (
            at for at, each in enumerate(lines) if each.startswith(line) or each.endswith(line)
        )
        if (at := next(matches, None)) is not None:
            lines[at] = lines[at].replace(line, "", 1).strip()
    return replace(cell, source="\n".join(lines).strip())


def _is_prose(cell: Cell) -> bool:
    """Whether a code cell holds a sentence, or only comments, quoted text and plain words."""
    if cell.statements:
        is_only_text = all(
            isinstance(each, ast.Expr) and isinstance(getattr(each.value, "value", None), str)
            for each in cell.statements
        )
    else:
        is_only_text = not re.search(r"[=(\[]", cell.source)  # Or it is broken or spare code.
    return is_only_text or _SENTENCE.search(cell.source) is not None
