"""Other ways to run a notebook that loses marks on Run All, for work that is plainly right.

Students run cells in any order, leave blanks lying about, and damage or outlive the given cells.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import EllipsisType

from leastsq_helpers.homework import statements
from leastsq_helpers.homework.answers import variable
from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.grading.plan import Look, Run, Step, is_needless, words_used
from leastsq_helpers.homework.statements import names_made, names_made_afresh


def restored(matched: Matched) -> Matched | None:
    """The notebook with the given code as the homework now has it; None if it is so already.

    What the student added to a given cell follows it. An answer made Markdown is code again.
    """
    used = words_used(matched)
    answers = matched.homework.answer_cells.values()
    mended = [
        (replace(cell, kind="code") if role in answers else cell, role)
        for cell, role in zip(matched.cells, matched.roles, strict=True)
    ]
    after = 0  # A deleted cell goes back directly after the given code before it.
    for given in matched.given.values():
        is_needed = given.provides or ("picture" in given.tags and not is_needless(given, used))
        places = [place for place, (_, role) in enumerate(mended) if role == given.id]
        if is_needed and not given.works_in(matched.copies(given.id)):
            for place in places:
                mended[place] = _additions(mended[place][0], given), None
            places = places[:1] or [after]
            mended.insert(places[0], (given, given.id))
        if given.is_code and places:
            after = places[-1] + 1
    cells = [cell for cell, _ in mended]
    if cells == matched.cells:
        return None
    return replace(matched, cells=cells, roles=[role for _, role in mended])


def _additions(copy: Cell, given: Cell) -> Cell:
    """The student's version of a given cell, without what would overwrite the given names."""
    names = names_made(given.statements)
    rivals = [each for each in copy.statements if names_made([each]) & names]
    return replace(copy, source=statements.without(copy.source, rivals))


def as_last_checked(names: Iterable[str]) -> list[Step]:
    """Give each answer's variable whatever was last handed to the exercise's check."""
    steps: list[Step] = []
    for name in names:
        code = f"from {__package__}.inside import last_checked\n"
        code += f"{variable(name)} = last_checked[{name!r}]"
        steps += [Run(code, "check", name), Look(name)]
    return steps


def without_blanks(matched: Matched, steps: list[Step]) -> list[Step]:
    """Leave out each `name = ...`, and each function that is still as it was handed out."""
    answer_cells = (matched.given[cell_id] for cell_id in matched.homework.answer_cells.values())
    handed_out = [each for cell in answer_cells for each in cell.statements]
    starters = {ast.dump(each) for each in handed_out if isinstance(each, ast.FunctionDef)}

    def is_blank(_: int, statement: ast.stmt) -> bool:
        match statement:
            case (
                ast.Assign(value=ast.Constant(value=EllipsisType()))
                | ast.FunctionDef(body=[*_, ast.Return(value=ast.Constant(value=EllipsisType()))])
            ):
                return True
        return isinstance(statement, ast.FunctionDef) and ast.dump(statement) in starters

    return _without(steps, is_blank)


def with_last_versions(matched: Matched, steps: list[Step]) -> list[Step]:
    """Leave out each function or answer that a later cell defines afresh."""
    last = {name: place for place, name in _definitions(matched, steps)}

    def is_superseded(place: int, statement: ast.stmt) -> bool:
        name = _defined(statement)
        return name is not None and place < last.get(name, 0)

    return _without(steps, is_superseded)


def has_second_thoughts(matched: Matched, steps: list[Step]) -> bool:
    """Whether any function or answer is defined more than once."""
    counts = Counter(name for _, name in _definitions(matched, steps))
    return max(counts.values(), default=0) > 1


def _definitions(matched: Matched, steps: list[Step]) -> list[tuple[int, str]]:
    answers = set(map(variable, matched.homework.exercises))
    return [
        (place, name)
        for place, step in enumerate(steps)
        for each in (statements.parse(step.code) if isinstance(step, Run) else ())
        if (name := _defined(each)) and (name in answers or _is_function(each))
    ]


def _defined(statement: ast.stmt) -> str | None:
    """The one name that the statement gives a value, unless it builds on the name's old value."""
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name if name in names_made_afresh([statement]) else None
    return None


def _is_function(statement: ast.stmt) -> bool:
    is_lambda = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
    return is_lambda or isinstance(statement, ast.FunctionDef)


def _without(steps: list[Step], unwanted: Callable[[int, ast.stmt], bool]) -> list[Step]:
    def trimmed(place: int, run: Run) -> Run:
        found = [each for each in statements.parse(run.code) if unwanted(place, each)]
        return replace(run, code=statements.without(run.code, found))

    return [trimmed(at, step) if isinstance(step, Run) else step for at, step in enumerate(steps)]
