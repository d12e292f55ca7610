"""The grader's side of a check. Answers come from untrusted code, and keys stay out here."""

import threading
from dataclasses import asdict

from leastsq_helpers.homework import catalogue
from leastsq_helpers.homework.answers import Answer, Inputs
from leastsq_helpers.homework.grading.kernel import Message
from leastsq_helpers.homework.kinds import Exercise, Function
from leastsq_helpers.homework.master import Homework
from leastsq_helpers.homework.verdicts import Verdict, wrong

NOT_JUDGED = "not judged"
_JUDGING = threading.Lock()  # Calling a key's functions redirects stdout, which threads share.


class Judge:
    """Judges one notebook's answers, just as `lsq.check` did for the student."""

    def __init__(self, homework: Homework) -> None:
        self._homework = homework
        self.passed: set[str] = set()  # The exercises for which something right was seen.
        self.checked: dict[str, Verdict] = {}  # What the notebook's own checks were last told.

    def verdict(self, name: str, answer: Answer) -> Verdict:
        exercise = self._find(name)
        try:
            with _JUDGING:
                verdict = exercise.judge(name, answer, exercise.inputs())
        except Exception as error:
            return wrong(NOT_JUDGED, f"This answer could not be judged: {error}")
        if verdict:
            self.passed.add(name)
        return verdict

    def misses(self, exercise: Function, answer: Answer, inputs: Inputs) -> int:
        try:
            with _JUDGING:
                return exercise.misses(answer, inputs)
        except Exception:
            return len(inputs)

    def respond(self, question: Message) -> Message:
        """Answer a check that the notebook makes as it runs."""
        try:
            if "trial" in question:
                exercise = self._find(question["trial"])
                return {"inputs": exercise.inputs(), "forbidden": exercise.forbidden}
            name = question["judge"]
            self.checked[name] = self.verdict(name, Answer(*question["answer"]))
            return asdict(self.checked[name])
        except (ValueError, KeyError, TypeError) as error:
            return {"refusal": str(error)}

    def _find(self, name: str) -> Exercise:
        with _JUDGING:
            return catalogue.find(name, self._homework.exercises)
