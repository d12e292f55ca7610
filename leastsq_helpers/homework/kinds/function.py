"""An exercise whose answer is a function."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.homework.answers import Answer, Inputs, observe, show, variable
from leastsq_helpers.homework.kinds.base import (
    PRACTICE_SEED,
    UNDIAGNOSED,
    Exercise,
    Mistake,
    form_fault,
)
from leastsq_helpers.homework.verdicts import Verdict, wrong

DRAWS = 20
TOLERANCE = 1e-9
NOT_A_FUNCTION = "not a function"


@dataclass(frozen=True)
class Function(Exercise):
    solution: Callable[..., Any]
    examples: Inputs  # Small enough to work by hand: the first that fails is shown.
    draw: Callable[[np.random.Generator], Sequence[Any]] | None  # Makes one call's arguments.
    mistakes: Sequence[Mistake] = ()
    tolerance: float | None = None  # A difference that is always forgiven. None is TOLERANCE.

    def __post_init__(self) -> None:
        if self.tolerance is not None:
            return
        for size in _usual_sizes(observe(self.solution, self.inputs()).value or []):
            if size < 1000 * TOLERANCE:
                raise ValueError(
                    f"The solution gives numbers near {size:.0e}, which are hard to tell from "
                    f"rounding error. Give tolerance={size / 1e9:.0e} if they are real, or "
                    f"tolerance={TOLERANCE} if they stand for 0."
                )

    def inputs(self, seed: int = PRACTICE_SEED) -> Inputs:
        if seed not in self._drawn:
            self._drawn[seed] = self._draw(seed)
        return self._drawn[seed]

    @cached_property
    def _drawn(self) -> dict[int, Inputs]:
        """By seed. Grading asks for the same calls for every student."""
        return {}

    def _draw(self, seed: int) -> Inputs:
        rng = np.random.default_rng(seed)
        drawn = [self.draw(rng) for _ in range(DRAWS)] if self.draw else []
        return [[np.asarray(value).tolist() for value in call] for call in [*self.examples, *drawn]]

    def _fault(self, name: str, answer: Answer, inputs: Inputs) -> Verdict | None:
        function = variable(name)
        if answer.kind != "calls":
            return wrong(
                NOT_A_FUNCTION,
                f"The check needs the function itself: `{function}`, made with `def` and passed "
                "without brackets. Has that name been given to something else since?",
            )
        results = [Answer(*result) for result in answer.value]
        if all(result.kind == "blank" for result in results):
            return Verdict("blank", "Put your code in place of `...` and run its cell.")
        expected = observe(self.solution, inputs).value
        for arguments, result, right in zip(inputs, results, expected, strict=True):
            typed = map(show if result.with_arrays else _as_typed, arguments)
            call = f"{function}({', '.join(typed)})"
            if not _is_finite(right):
                raise ValueError(f"The key's own solution fails on {call}: {right.value}")
            if not self._same(result, right):
                mistake, advice = self._diagnose(results, expected, inputs, result, right)
                evidence = [
                    ("The call", call),
                    ("Yours gives", _shown(result)),
                    ("It should give", show(right.value)),
                ]
                if result.with_arrays:
                    evidence.append(("With arrays", result.with_arrays))
                return wrong(mistake, advice, *evidence)
        if answer.used:
            return wrong(
                "forbidden shortcut",
                "The results are right, but your function uses a ready-made "
                f"`{answer.used.partition('.')[2]}`. This exercise asks you to do that yourself.",
            )
        return None

    def unseen_inputs(self) -> Inputs:
        """Calls that the check never makes. They are the same for every student."""
        return [call for call in self.inputs(PRACTICE_SEED + 1) if call not in self.inputs()]

    def misses(self, answer: Answer, inputs: Inputs) -> int:
        """How many of these calls the answer gets wrong. Where the key fails, none can be."""
        expected = observe(self.solution, inputs).value
        return sum(
            _is_finite(right) and not self._same(Answer(*result), right)
            for result, right in zip(answer.value, expected, strict=True)
        )

    def _diagnose(
        self,
        results: list[Answer],
        expected: list[Answer],
        inputs: Inputs,
        result: Answer,
        right: Answer,
    ) -> tuple[str, str]:
        for mistake in self.mistakes:
            if all(map(self._same, results, observe(mistake.answer, inputs).value)):
                return mistake.name, mistake.advice
        if result.kind == "error" and re.search(r"bitwise_xor|for \^", result.value):
            return (
                "^ for **",
                "In Python a power is written `**`, as in `e**2`. `^` is something else.",
            )
        if result.kind == "numbers" and np.ndim(result.value) == 1 and np.ndim(right.value) == 0:
            return "not combined", (
                "This is a number for each point, and should be one number. Is a sum or a mean "
                "missing, or has an array been left outside its brackets?"
            )
        if result.kind == "error":
            return "raises an error", "Your function stops with an error on this call."
        if result.kind == "blank":
            return "unfinished", "Your function still gives back `...` on this call."
        if (fault := form_fault(result, np.shape(right.value))) is not None:
            return fault.mistake, fault.message
        if all(self._same(result, other) for other in results):
            return "ignores its arguments", (
                "Your function gives the same result whatever it is handed. Work from the names "
                "in its `def` line, not from numbers or variables elsewhere in the notebook."
            )
        pairs = list(zip(results, expected, strict=True))
        if any(all(self._is_rounded(*pair, places) for pair in pairs) for places in range(9)):
            return "rounded", "Return every digit, and leave rounding to whoever prints the result."
        return UNDIAGNOSED, "Work this call by hand, then compare each step with your code."

    def _same(self, one: Answer, other: Answer, slack: float = 0) -> bool:
        tolerance = slack + (TOLERANCE if self.tolerance is None else self.tolerance)
        return (
            one.kind == other.kind == "numbers"
            and np.shape(one.value) == np.shape(other.value)
            and np.allclose(one.value, other.value, rtol=1e-6, atol=tolerance, equal_nan=True)
        )

    def _is_rounded(self, result: Answer, right: Answer, places: int) -> bool:
        return (
            _is_finite(result)
            and self._same(result, right, slack=0.51 * 10.0**-places)
            and np.allclose(result.value, np.round(result.value, places), rtol=1e-12, atol=0)
        )


def _is_finite(result: Answer) -> bool:
    return result.kind == "numbers" and bool(np.isfinite(result.value).all())


def _as_typed(argument: Any) -> str:
    return f"np.array({show(argument)})" if isinstance(argument, list) else show(argument)


def _usual_sizes(results: list[Answer]) -> list[float]:
    """The median size, zeros apart, of each part of the result; of all parts if lengths vary."""
    sizes = [np.abs(np.ravel(result.value)) for result in results if result.kind == "numbers"]
    if not sizes:
        return []
    parts = np.transpose(sizes) if len(set(map(len, sizes))) == 1 else [np.concatenate(sizes)]
    return [float(np.median(part[part > 0])) for part in parts if (part > 0).any()]


def _shown(result: Answer) -> str:
    if result.kind in ("numbers", "text"):
        return show(result.value)
    return {"none": "None", "blank": "..."}.get(result.kind, str(result.value))
