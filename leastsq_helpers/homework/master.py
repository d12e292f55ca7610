"""A homework as its teacher wrote it: a solved notebook, and the exercises that it checks."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path

from leastsq_helpers import course
from leastsq_helpers.homework import answers, catalogue, cells
from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.kinds import Exercise
from leastsq_helpers.homework.verdicts import Verdict

TAGS = ("answer", "solution", "picture")
_COLUMNS = ("student", "total", "possible", "notes")


@dataclass(frozen=True)
class Homework:
    path: Path
    cells: list[Cell]
    exercises: dict[str, Exercise]  # By name, in the notebook's order.
    private: dict[str, Exercise]  # Those of them that come from the teacher's own key.
    answer_cells: dict[str, str]  # The id of the cell that answers each exercise.

    @property
    def title(self) -> str:
        headings = (c.source for c in self.cells if not c.is_code and c.source.startswith("# "))
        return next(headings, self.path.stem).splitlines()[0].removeprefix("# ")

    @property
    def shown(self) -> list[Cell]:
        """The cells that a student's copy has too, here with their answers in."""
        return [cell for cell in self.cells if "solution" not in cell.tags]

    @property
    def key_path(self) -> Path:
        return self.path.with_suffix(".py")

    @property
    def possible(self) -> float:
        return sum(exercise.points for exercise in self.exercises.values())

    def points(self, verdicts: Mapping[str, Verdict]) -> list[float]:
        return [each.points if verdicts.get(name) else 0 for name, each in self.exercises.items()]

    def heading(self, name: str) -> str:
        """An exercise as the student sees it, such as "3. Legendre's score"."""
        ids = [cell.id for cell in self.shown]
        for cell in reversed(self.shown[: ids.index(self.answer_cells[name])]):
            if re.match(r"\d+\. ", cell.heading):
                return cell.heading
            if cell.id in self.answer_cells.values():
                break
        return f"{list(self.exercises).index(name) + 1}. {name}"

    def number(self, name: str) -> str:
        return self.heading(name).partition(".")[0]

    def label(self, name: str) -> str:
        """An exercise as a note names it, for the student and for the teacher's columns."""
        return f"exercise {self.number(name)} ({name})"

    @property
    def written(self) -> list[tuple[Cell, Cell]]:
        """Each written question, with its model answer."""
        pairs = pairwise(self.shown)
        return [pair for pair in pairs if "answer" in pair[1].tags and not pair[1].is_code]


def load(homework: str) -> Homework:
    """Load one of the course's homeworks by its number, or any solved notebook by its path."""
    path = _locate(homework)
    found = cells.read(path)
    key = path.with_suffix(".py")
    own = catalogue.read_key(key) if key.is_file() else {}
    names = list(dict.fromkeys(name for cell in found for name in cell.checks()))
    try:
        _validate(found, names)
        try:
            exercises = {name: catalogue.find(name, own) for name in names}
        except ValueError as error:
            raise ValueError(f"{error} Your own exercises belong in {key.name}.") from None
        answer_cells = {name: _answer_cell(found, name) for name in names}
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    private = {name: own[name] for name in names if name in own}
    return Homework(path, found, exercises, private, answer_cells)


def _locate(homework: str) -> Path:
    if not homework.isdecimal():
        if not Path(homework).is_file():
            raise ValueError(f"{homework} is neither a homework's number nor a notebook file.")
        return Path(homework)
    path = course.solved() / f"homework_{int(homework)}.ipynb"
    if not path.is_file():
        numbers = ", ".join(map(str, course.homeworks()))
        raise ValueError(f"There is no homework {homework}. The course has {numbers}.")
    return path


def _validate(found: list[Cell], names: list[str]) -> None:
    if not names:
        raise ValueError('No cell has a line such as lsq.check("my-exercise", my_exercise).')
    if any(cell.origin for cell in found) and not any("solution" in cell.tags for cell in found):
        blanks = (cell.source.rstrip().endswith("...") for cell in found if "answer" in cell.tags)
        if any(blanks):
            raise ValueError("This is a student copy. Give the solved notebook.")
    ids = Counter(cell.id for cell in found)
    if "" in ids or max(ids.values()) > 1:
        raise ValueError("Every cell needs an id of its own. Save the notebook in JupyterLab 4.")
    if taken := set(names) & set(_COLUMNS):
        raise ValueError(f'"{taken.pop()}" is a column of the gradebook. Rename that exercise.')
    for cell in (cell for cell in found if cell.is_code and "solution" not in cell.tags):
        if "use_key(" in cell.source:
            raise ValueError('Students have no key, so tag the cell with use_key "solution".')
        for listed in cell.progress_calls():
            if left_out := [name for name in names if name not in listed]:
                raise ValueError(f'The call of progress leaves out "{left_out[0]}".')
    for tag in {tag for cell in found for tag in cell.tags} - set(TAGS):
        if close := get_close_matches(tag.lower(), TAGS, n=1, cutoff=0.75):
            raise ValueError(f'A cell is tagged "{tag}". Did you mean "{close[0]}"?')


def _answer_cell(found: list[Cell], name: str) -> str:
    variable = answers.variable(name)
    defining = [cell for cell in found if cell.defines(variable) and "solution" not in cell.tags]
    if len(defining) != 1 or "answer" not in defining[0].tags:
        raise ValueError(f'Exactly one cell must define {variable}, and be tagged "answer".')
    return defining[0].id
