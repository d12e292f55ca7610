"""Go through a notebook once, from top to bottom, and judge the answers on the way."""

from dataclasses import dataclass, field

from leastsq_helpers.homework.answers import Inputs, variable
from leastsq_helpers.homework.grading.judge import Judge
from leastsq_helpers.homework.grading.kernel import PATIENCE, Setting
from leastsq_helpers.homework.grading.plan import Look, Run, Step
from leastsq_helpers.homework.grading.session import Session, Trouble
from leastsq_helpers.homework.kinds import Function
from leastsq_helpers.homework.master import Homework
from leastsq_helpers.homework.verdicts import Verdict, wrong

FAILED = "cell failed"


@dataclass
class Pass:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    troubles: list[tuple[Run, list[Trouble]]] = field(default_factory=list)

    @property
    def errors(self) -> list[str]:
        return [trouble.error for _, troubles in self.troubles for trouble in troubles]


class Sitting:
    """One kernel, in which a notebook can be gone through more than once."""

    def __init__(self, homework: Homework, setting: Setting, judge: Judge) -> None:
        self.notes: dict[str, str] = {}  # By exercise: what trying the answer brought to light.
        self.doubts: dict[str, str] = {}  # Likewise, but for the teacher alone.
        self._exercises, self._setting, self._judge = homework.exercises, setting, judge
        self._session = Session(setting, judge.respond)
        self._spare_seconds = 5 * setting.timeout + 60  # For added cells, and for later passes.
        self._ruinous: set[str] = set()  # The labels and code of cells that lost the kernel.
        self._passes = 0

    @property
    def is_out_of_time(self) -> bool:
        return self._spare_seconds <= 0

    def go_through(self, steps: list[Step], wanted: list[str]) -> Pass:
        """Once right, an answer stays right. A wrong one is described by its last try."""
        done = Pass()
        last_try: dict[str, list[Trouble]] = {}
        settled: set[str] = set()  # Looked at, and nothing since could have changed them.
        ruinous: set[str] = set()
        for step in steps:
            if isinstance(step, Look):
                name = step.exercise
                if name in wanted and name not in settled | ruinous and not done.verdicts.get(name):
                    done.verdicts[name] = self._look(name)
                    settled.add(name)
                    if done.verdicts[name].mistake == FAILED:
                        ruinous.add(name)
                continue
            self._judge.checked.clear()
            troubles = self._run(step)
            if step.owner != "check":
                self._judge.checked.clear()  # A student's own check may be of anything.
                settled.clear()
                ruinous -= set(step.tries)
                last_try |= dict.fromkeys(step.tries, troubles)
                if troubles:
                    done.troubles.append((step, troubles))
        for name, verdict in done.verdicts.items():
            done.verdicts[name] = _explained(name, verdict, last_try.get(name))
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
        if verdict.mistake == "not judged":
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


def _explained(name: str, verdict: Verdict, last_try: list[Trouble] | None) -> Verdict:
    """If the last try came to grief, say that, and do not describe what it left behind."""
    fatal = (each.names is None or variable(name) in each.names for each in last_try or ())
    if verdict or not last_try or not (verdict.status == "blank" or any(fatal)):
        return verdict
    return wrong(FAILED, f"Your cell {', and then '.join(each.story for each in last_try[:3])}.")
