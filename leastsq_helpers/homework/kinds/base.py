"""What every kind of exercise has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.homework.answers import Answer, Inputs
from leastsq_helpers.homework.verdicts import Verdict, wrong

PRACTICE_SEED = 0
UNDIAGNOSED = "not diagnosed"


@dataclass(frozen=True)
class Mistake:
    """A likely slip: a short name, what to tell the student, and the answer that it leads to."""

    name: str
    advice: str
    answer: Any = None


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    hint: str
    takeaway: str = ""  # Shown with a right answer.
    starter: str = ""  # Code for the student's cell in place of a blank, such as a bug to find.
    points: float = 1
    forbidden: Sequence[str] = ()  # What a function may not call, such as "numpy.median".

    def inputs(self, seed: int = PRACTICE_SEED) -> Inputs:
        """The arguments to call the student's answer with, if it is a function."""
        return ()

    def judge(self, name: str, answer: Answer, inputs: Inputs) -> Verdict:
        if answer.kind == "missing":
            return Verdict("blank", "The answer's variable does not exist. Has its cell been run?")
        if answer.kind == "blank":
            return Verdict("blank", "Put your answer in place of `...` and run its cell.")
        fault = self._fault(name, answer, inputs)
        return Verdict("right", self.takeaway) if fault is None else fault

    @abstractmethod
    def _fault(self, name: str, answer: Answer, inputs: Inputs) -> Verdict | None:
        """What is wrong with the answer, or None if nothing is."""


def form_fault(answer: Answer, shape: Sequence[int]) -> Verdict | None:
    """What keeps `answer` from being finite numbers of this shape, if anything."""
    wanted = f"The question asks for {_count(shape)}."
    if answer.kind == "none":
        return wrong(
            "missing return",
            "This is or holds `None`, which is what a function gives back when it has no "
            "`return`. Printing a value shows it, but does not return it.",
        )
    if answer.kind == "iterator":
        return wrong(
            "wrong form",
            "This hands out its values only once, so checking it would leave it empty. "
            "Put `list(...)` round it where you make it.",
        )
    if answer.kind == "text":
        return wrong("text for a number", f"This is text. {wanted} Leave out quotes and units.")
    if answer.kind != "numbers":
        call = " Call it, with brackets." if answer.value == "function" else ""
        return wrong("wrong form", f"This {answer.value} cannot be read as numbers.{call} {wanted}")
    if np.shape(answer.value) != tuple(shape):
        pair = np.ravel(answer.value)
        whole = all(float(part).is_integer() for part in pair)
        like_a_decimal = bool(not shape and len(pair) == 2 and whole and pair[1] >= 0)
        comma = " If that is a decimal, write it with a point, not a comma." * like_a_decimal
        return wrong("wrong form", f"This is {_count(np.shape(answer.value))}. {wanted}{comma}")
    if not np.isfinite(answer.value).all():
        return wrong(
            "not a finite number",
            "This holds `nan` or `inf`. Look for a division by zero, or the square root of a "
            "negative number.",
        )
    return None


def _count(shape: Sequence[int]) -> str:
    if not shape:
        return "one number"
    return " lists of ".join(map(str, shape)) + " numbers"
