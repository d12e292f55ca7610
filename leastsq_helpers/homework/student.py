"""What a student calls from a homework notebook."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from leastsq_helpers.homework import catalogue
from leastsq_helpers.homework.answers import MISSING, observe, variable
from leastsq_helpers.homework.cards import Card, progress_card, verdict_card
from leastsq_helpers.homework.kinds import Exercise
from leastsq_helpers.homework.verdicts import Verdict

_private: dict[str, Exercise] = {}


class Referee:
    """Answers the calls below from the keys. A grading kernel has none, and asks the grader."""

    def judge(self, name: str, thing: Any) -> Verdict:
        exercise = catalogue.find(name, _private)
        inputs = exercise.inputs()
        return exercise.judge(name, observe(thing, inputs, exercise.forbidden), inputs)

    def hint(self, name: str) -> str:
        return catalogue.find(name, _private).hint


referee = Referee()


class Unfinished(AssertionError):
    """Raised by `progress`, so that a test runner fails a homework until it is done."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def check(name: str, answer: Any) -> Verdict:
    """Say whether `answer` solves the exercise called `name`, and if not, what went wrong."""
    verdict = shown = referee.judge(name, answer)
    if not verdict:
        shown = replace(verdict, message=f'{verdict.message} For a hint, run `lsq.hint("{name}")`.')
    verdict_card(name, shown).show()
    return verdict


def hint(name: str) -> None:
    """Show a nudge towards the answer of the exercise called `name`."""
    Card("hint", f"Hint: {name}", referee.hint(name)).show()


def progress(*names: str) -> None:
    """Check the notebook's answers as they now stand, and raise an error unless all are right."""
    notebook = sys._getframe(1).f_globals
    verdicts = {name: referee.judge(name, notebook.get(variable(name), MISSING)) for name in names}
    progress_card(verdicts).show()
    if left := sum(not verdict for verdict in verdicts.values()):
        raise Unfinished(f"{left} to go. This error goes away when every exercise is right.")


def use_checks(sealed: str) -> None:
    """Take up the checks of a private homework, which its student copy carries in a cell."""
    from leastsq_helpers.homework.sealing import unseal

    _private.update(unseal(sealed))


def use_key(path: str | Path) -> None:
    """Take up a teacher's own key, so that the checks work in the solved notebook."""
    _private.update(catalogue.read_key(Path(path)))
