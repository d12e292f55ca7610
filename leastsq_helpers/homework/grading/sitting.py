"""Go through a notebook once, from top to bottom, and judge the answers on the way."""

from dataclasses import dataclass, field

from leastsq_helpers.homework.answers import Inputs, variable
from leastsq_helpers.homework.grading.judge import NOT_JUDGED, Judge
from leastsq_helpers.homework.grading.kernel import PATIENCE, Setting
from leastsq_helpers.homework.grading.plan import Run, Step
from leastsq_helpers.homework.grading.session import Session, Trouble, story
from leastsq_helpers.homework.kinds.function import NOT_A_FUNCTION, Function
from leastsq_helpers.homework.master import Homework
from leastsq_helpers.homework.verdicts import Verdict, wrong

FAILED = "cell failed"


@dataclass
class Pass:
    """What one journey through the notebook found."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    troubles: list[tuple[Run, list[Trouble]]] = field(default_factory=list)
    _last_try: dict[str, list[Trouble]] = field(default_factory=dict)
    _tried_since: set[str] = field(default_factory=set)  # Since they were last looked at.
    _settled: set[str] = field(default_factory=set)  # Looked at, with no code run since.

    @property
    def errors(self) -> list[str]:
        return [trouble.error for _, troubles in self.troubles for trouble in troubles]

    def is_open(self, name: str) -> bool:
        """Whether another look could tell us more. Once right, an answer stays right."""
        if (verdict := self.verdicts.get(name)) is None:
            return True
        is_ruinous = verdict.mistake == FAILED and name not in self._tried_since
        return not (verdict or is_ruinous or name in self._settled)

    def ran(self, run: Run, troubles: list[Trouble]) -> None:
        self._settled.clear()
        self._tried_since.update(run.tries)
        self._last_try |= dict.fromkeys(run.tries, troubles)
        if troubles:
            self.troubles.append((run, troubles))

    def saw(self, name: str, verdict: Verdict) -> None:
        """A wrong answer is described by its last try, and not by a later use of its name."""
        earlier = self.verdicts.get(name)
        is_a_try = name in self._tried_since and verdict.mistake != NOT_A_FUNCTION
        if verdict or is_a_try or earlier is None or earlier.status == "blank":
            self.verdicts[name] = verdict
        self._tried_since.discard(name)
        self._settled.add(name)

    def explain_failures(self) -> None:
        """If the last try came to grief, say that, and do not describe what it left behind."""
        for name, verdict in self.verdicts.items():
            troubles = self._last_try.get(name, [])
            is_fatal = any(each.names is None or variable(name) in each.names for each in troubles)
            if troubles and not verdict and (is_fatal or verdict.status == "blank"):
                self.verdicts[name] = wrong(FAILED, f"Your cell {story(troubles)}.")


class Sitting:
    """One kernel, in which a notebook can be gone through more than once."""

    def __init__(self, homework: Homework, setting: Setting, judge: Judge) -> None:
        self.notes: dict[str, str] = {}  # By exercise: what trying the answer brought to light.
        self.doubts: dict[str, str] = {}  # Likewise, but for the teacher alone.
        self._exercises, self._setting, self._judge = homework.exercises, setting, judge
        self._session = Session(setting, judge.respond)
        self._spare_seconds = 5 * setting.timeout + 60  # For added cells, and for later passes.
        self._ruinous: set[str] = set()  # The code of cells that lost the kernel.
        self._passes = 0

    @property
    def is_out_of_time(self) -> bool:
        return self._spare_seconds <= 0

    def go_through(self, steps: list[Step], wanted: list[str]) -> Pass:
        done = Pass()
        for step in steps:
            if isinstance(step, Run):
                self._judge.checked.clear()
                troubles = self._run(step)
                if step.owner != "check":
                    self._judge.checked.clear()  # A student's own check may be of anything.
                    done.ran(step, troubles)
            elif step.exercise in wanted and done.is_open(step.exercise):
                done.saw(step.exercise, self._look(step.exercise))
        done.explain_failures()
        self._passes += 1
        return done

    def close(self) -> None:
        self._session.close()

    def _run(self, run: Run) -> list[Trouble]:
        is_spare = run.owner == "extra" or self._passes > 0
        if (is_spare and self.is_out_of_time) or (self._passes and run.code in self._ruinous):
            return []
        timeout, start = self._setting.timeout, self._session.seconds
        troubles = self._session.run(
            run.code, max(timeout, PATIENCE) if run.owner == "teacher" else timeout
        )
        if is_spare:
            self._spare_seconds -= self._session.seconds - start
        if any(not trouble.error for trouble in troubles):
            self._ruinous.add(run.code)
        return troubles

    def _look(self, name: str) -> Verdict:
        exercise = self._exercises[name]
        verdict = self._judge.checked.get(name)  # The given check may have just looked for us.
        if verdict is None:
            answer = self._session.observe(variable(name), exercise.inputs(), exercise.forbidden)
            if isinstance(answer, Trouble):
                self.notes[name] = answer.story
                return wrong(FAILED, f"When it was tried, your answer {answer.story}.")
            verdict = self._judge.verdict(name, answer)
        if verdict.mistake == NOT_JUDGED:
            self.notes[name] = "could not be judged"
        if verdict and isinstance(exercise, Function) and self._is_memorised(name, exercise):
            self.notes[name] = "passes its check, but fails on most other inputs"
            return wrong(
                "right only for the check",
                "Your function is right on the very calls that the check makes, and wrong on most "
                "others like them. It must work its result out from its arguments.",
            )
        return verdict

    def _is_memorised(self, name: str, exercise: Function) -> bool:
        """The check's own calls decide the mark. Others only unmask a table of its results."""
        inputs = exercise.unseen_inputs()
        if not inputs:
            return False
        misses = self._misses(name, exercise, inputs)
        if misses is None:  # One of the calls lost the kernel. Is that the rule or the exception?
            inputs = inputs[:3]
            misses = sum(self._misses(name, exercise, [call]) != 0 for call in inputs)
            self.doubts[name] = "passes its check, but did not finish on some other input"
        elif misses:
            self.doubts[name] = (
                f"passes its check, but is wrong on {misses} of {len(inputs)} other inputs"
            )
        if misses > len(inputs) / 2:
            del self.doubts[name]
            return True
        return False

    def _misses(self, name: str, exercise: Function, inputs: Inputs) -> int | None:
        answer = self._session.observe(variable(name), inputs, ())
        return None if isinstance(answer, Trouble) else self._judge.misses(exercise, answer, inputs)
