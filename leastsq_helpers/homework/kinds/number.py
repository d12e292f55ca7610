"""An exercise whose answer is a number, or a few numbers in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np

from leastsq_helpers.homework.answers import Answer, Inputs, show
from leastsq_helpers.homework.kinds.base import UNDIAGNOSED, Exercise, Mistake, form_fault
from leastsq_helpers.homework.verdicts import Verdict, wrong

_LEAST = 0.75  # In units of the last place. Up to this, a Target would accept 0.
_MOST_DIGITS = 13  # Beyond these, two right ways of working out a float may disagree.


@dataclass(frozen=True)
class Target:
    """Recognises numbers to so many decimal places, by digest, so it can go in a student copy."""

    shape: Sequence[int]
    places: int
    digests: Sequence[Sequence[str]]

    @classmethod
    def of(cls, numbers: Any, places: int) -> "Target":
        """A number within a quarter of a place of halfway may be rounded either way."""
        array = np.asarray(numbers, dtype=float).squeeze()
        scaled = array.ravel() * 10.0**places
        digests = [sorted([_digest(value - 0.25), _digest(value + 0.25)]) for value in scaled]
        return cls(array.shape, places, digests)

    def hits(self, numbers: Any) -> list[bool]:
        """Whether each of the numbers agrees."""
        if np.shape(numbers) != tuple(self.shape):
            return [False]
        scaled = [float(value) * 10.0**self.places for value in np.ravel(numbers)]
        return [_digest(value) in known for value, known in zip(scaled, self.digests, strict=True)]


def _digest(value: float) -> str:
    return sha256(f"{np.rint(value) + 0.0:.0f}".encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Number(Exercise):
    answer: Any
    places: int = 6  # Ask for this many decimal places. More are always accepted.
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        if isinstance(self.answer, Target):
            return
        for value in np.asarray(self.answer, dtype=float).flat:
            if not np.isfinite(value):
                raise ValueError(f"The answer holds {value}, which is not a finite number.")
            scaled = abs(value) * 10.0**self.places
            if value and not _LEAST < scaled < 10.0**_MOST_DIGITS:
                trouble = (
                    "cannot be told from 0. If it stands for 0, round it"
                    if scaled <= _LEAST
                    else "needs more digits than arithmetic keeps"
                )
                raise ValueError(
                    f"With places={self.places}, the answer {value:g} {trouble}. For four "
                    f"significant figures, give places={3 - int(np.floor(np.log10(abs(value))))}."
                )

    @cached_property
    def target(self) -> Target:
        return self._as_target(self.answer)

    @cached_property
    def diagnoses(self) -> list[Mistake]:
        """The author's mistakes, then those that any number invites, each with a Target."""
        mistakes = [*self.mistakes, *self._usual_mistakes()]
        return [Mistake(each.name, each.advice, self._as_target(each.answer)) for each in mistakes]

    def _as_target(self, answer: Any) -> Target:
        return answer if isinstance(answer, Target) else Target.of(answer, self.places)

    def _usual_mistakes(self) -> list[Mistake]:
        if isinstance(self.answer, Target):
            return []
        right = np.asarray(self.answer, dtype=float)
        usual = [Mistake("sign reversed", "The size is right, but the sign is reversed.", -right)]
        if right.size > 1:
            advice = "These are the right numbers in the opposite order."
            usual.append(Mistake("order reversed", advice, right[::-1]))
        coarser = min(self.places - 1, 2)
        if np.abs(right).max() * 10.0**coarser >= (3 if coarser >= 0 else 100):
            advice = "This is close. Check each step, and keep every digit until the end."
            usual.append(Mistake("close", advice, Target.of(right, coarser)))
        return usual

    def _fault(self, name: str, answer: Answer, inputs: Inputs) -> Verdict | None:
        if answer.kind == "numbers":
            if all(self.target.hits(answer.value)):
                return None
            given = ("Your answer", show(answer.value))
            for mistake in self.diagnoses:
                if all(mistake.answer.hits(answer.value)):
                    return wrong(mistake.name, mistake.advice, given)
        if (fault := form_fault(answer, self.target.shape)) is not None:
            return fault
        hits = self.target.hits(answer.value)
        if not any(hits):
            return wrong(UNDIAGNOSED, "This is not the answer. Go through it step by step.", given)
        *others, last = (str(place) for place, hit in enumerate(hits, 1) if not hit)
        misses = f"numbers {', '.join(others)} and {last}" if others else f"number {last}"
        message = f"Partly right. Counting from 1, look again at {misses}."
        return wrong("partly right", message, given)
