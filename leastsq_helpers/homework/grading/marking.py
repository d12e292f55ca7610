"""Mark one notebook: as Run All would, and then in other ways if that loses marks."""

import re
from contextlib import closing
from dataclasses import dataclass, field

from leastsq_helpers.homework.answers import variable
from leastsq_helpers.homework.grading import rescue
from leastsq_helpers.homework.grading.judge import Judge
from leastsq_helpers.homework.grading.kernel import Setting
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.grading.plan import Run, Step, plan
from leastsq_helpers.homework.grading.session import story
from leastsq_helpers.homework.grading.sitting import FAILED, Pass, Sitting
from leastsq_helpers.homework.grading.writing import Writing
from leastsq_helpers.homework.verdicts import Verdict

_MOST_CELL_NOTES = 12
_RESTORED = "with the given cells as the homework has them"
_REPEATED = "on a second run, which allows for cells out of order and for spare blanks"
_AS_CHECKED = "as it was last checked, since its variable holds something else"
_LAST_VERSIONS = "with the last version of each function and answer"


@dataclass
class Result:
    student: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # Empty if nothing could be run.
    writing: list[Writing] = field(default_factory=list)
    other_files: str = ""  # A list of those that were handed in beside the notebook.
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)  # Kept off the student's page.


def mark(student: str, matched: Matched, setting: Setting) -> Result:
    marker = _Marker(matched, setting)
    marker.sit(marker.steps, "")
    if marker.lost and (restored := rescue.restored(matched)):
        marker.sit(plan(restored), _RESTORED)
    label = matched.homework.label
    doubts = [f"{label(name)} {doubt}" for name, doubt in marker.doubts.items()]
    return Result(student, marker.final_verdicts(), notes=marker.notes(), private_notes=doubts)


class _Marker:
    def __init__(self, matched: Matched, setting: Setting) -> None:
        self.matched, self.homework, self.setting = matched, matched.homework, setting
        self.judge = Judge(self.homework)
        self.verdicts: dict[str, Verdict] = {}
        self.reported: Pass | None = None  # The first pass, or the last to win a mark.
        self.rescued: dict[str, list[str]] = {}  # The exercises won in each way.
        self.remarks: dict[str, str] = {}
        self.doubts: dict[str, str] = {}
        self.ran_out = False
        self.steps = plan(matched)
        self.tried = {name for run in self.steps if isinstance(run, Run) for name in run.tries}

    @property
    def lost(self) -> list[str]:
        return [name for name in self.homework.exercises if not self.verdicts.get(name)]

    def sit(self, steps: list[Step], how: str) -> None:
        """Run the notebook in a fresh kernel, and go through it again if that might help."""
        with closing(Sitting(self.homework, self.setting, self.judge)) as sitting:
            first = self._record(sitting.go_through(steps, self.lost), how)
            if self.lost:
                self._rescue(sitting, steps, first.errors, how)
        self.remarks |= sitting.notes
        self.doubts |= sitting.doubts
        self.ran_out |= sitting.is_out_of_time

    def _rescue(self, sitting: Sitting, steps: list[Step], errors: list[str], how: str) -> None:
        if checked := [name for name in self.lost if name in self.judge.passed]:
            last = sitting.go_through(rescue.as_last_checked(checked), checked).verdicts
            self._take({name: verdict for name, verdict in last.items() if verdict}, _AS_CHECKED)
        if "NameError" in errors or rescue.has_second_thoughts(self.matched, steps):
            steps = rescue.without_blanks(self.matched, steps)
            self._repeat(sitting, steps, len(errors), how or _REPEATED)
            if (latest := rescue.with_last_versions(self.matched, steps)) != steps:
                self._repeat(sitting, latest, len(errors), how or _LAST_VERSIONS)

    def _repeat(self, sitting: Sitting, steps: list[Step], errors: int, how: str) -> None:
        """A value moves up by one cell a pass, so go on until two passes have mended no error."""
        in_vain = 0
        while self.lost and in_vain < 2 and not sitting.is_out_of_time:
            now = len(self._record(sitting.go_through(steps, self.lost), how).errors)
            in_vain, errors = (0, now) if now < errors else (in_vain + 1, errors)

    def _record(self, done: Pass, how: str) -> Pass:
        self._take(done.verdicts, how)
        if self.reported is None or any(done.verdicts.values()):
            self.reported = done
        return done

    def _take(self, verdicts: dict[str, Verdict], how: str) -> None:
        """A later pass may win a mark, or say more than "blank" or "failed" did."""
        for name, verdict in verdicts.items():
            earlier = self.verdicts.get(name)
            if earlier is None or verdict or (_is_mute(earlier) and not _is_mute(verdict)):
                self.verdicts[name] = verdict
            if verdict and how:
                self.rescued.setdefault(how, []).append(name)

    def final_verdicts(self) -> dict[str, Verdict]:
        verdicts = {}
        for name, exercise in self.homework.exercises.items():
            verdicts[name] = verdict = self.verdicts[name]
            if not verdict and name not in self.tried and exercise.starter:
                verdicts[name] = Verdict("blank", "This is still the code that you were given.")
            elif verdict.status == "blank":
                verdicts[name] = Verdict("blank", f"No answer was found in `{variable(name)}`.")
        return verdicts

    def notes(self) -> list[str]:
        label = self.homework.label
        troubles = self.reported.troubles if self.reported else []
        notes = [f"{run.label} {story(found)}" for run, found in troubles]
        if len(notes) > _MOST_CELL_NOTES:
            notes[_MOST_CELL_NOTES:] = [f"{len(notes) - _MOST_CELL_NOTES} more cells failed"]
        if self.ran_out:
            notes.append("the added cells used up their time, so later ones were not run")
        for how, names in self.rescued.items():
            notes.append(f"counted only {how}: {', '.join(map(label, names))}")
        notes += [f"{label(name)} {why}" for name in self.lost if (why := self._why_lost(name))]
        if cells := self._other_versions():
            notes.append(
                f"this is an older or edited copy, and a lost answer may be right for it: it "
                f"differs from the homework in {', '.join(cells)}"
            )
        return notes

    def _why_lost(self, name: str) -> str:
        """What a teacher should know about a lost mark, beyond the answer being wrong."""
        if name in self.remarks:
            return self.remarks[name]
        if name in self.judge.passed:
            return f"passed a check, but that answer is not the one left in {variable(name)}"
        if self.verdicts[name].status != "blank":
            return ""
        if name in self.tried:
            return f"was worked on, but no answer is left in {variable(name)}"
        return "" if self.matched.places(self.homework.answer_cells[name]) else "has no answer cell"

    def _other_versions(self) -> list[str]:
        """Given cells above a lost answer, where the student had other code, numbers or wording."""
        given = list(self.matched.given.values())
        lost = {self.homework.answer_cells[name] for name in self.lost if name in self.tried}
        places = [place for place, cell in enumerate(given) if cell.id in lost]
        return [
            cell.id
            for place, cell in enumerate(given[: max(places, default=0)])
            if self.matched.differs(cell) and not cell.only_reports
            if cell.provides
            or place + 1 in places
            or _numbers(cell.source) != _numbers(self.matched.copies(cell.id)[0].source)
        ]


def _is_mute(verdict: Verdict) -> bool:
    return verdict.mistake in ("", FAILED)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)
