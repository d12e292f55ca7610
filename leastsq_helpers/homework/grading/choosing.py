"""Grade one student: mark each of their notebooks, keep the best, and account for every file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from leastsq_helpers.homework.grading import writing
from leastsq_helpers.homework.grading.kernel import Setting
from leastsq_helpers.homework.grading.marking import Result, mark
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.grading.unpacking import HandedIn

MOST_NOTEBOOKS = 10
_MOST_NAMED = 3


def grade_student(student: str, handed_in: HandedIn, setting: Setting) -> Result:
    """File times play no part, so the same files always get the same mark."""
    notebooks, others = handed_in.notebooks, dict(handed_in.others)
    if not notebooks:
        return Result(
            student, notes=[f"not graded: {_listed(others) or 'no notebook in the folder'}"]
        )
    homework = next(iter(notebooks.values())).homework
    solved = [name for name, matched in notebooks.items() if matched.has_solutions]
    own = [name for name in notebooks if name not in solved] or solved
    own.sort(key=lambda name: (-notebooks[name].effort, len(name), name))
    others |= dict.fromkeys(own[MOST_NOTEBOOKS:], f"only {MOST_NOTEBOOKS} notebooks are run")
    own = own[:MOST_NOTEBOOKS]

    results = {
        name: mark(student, notebooks[name], replace(setting, beside=handed_in.beside(name)))
        for name in own
    }
    totals = {name: sum(homework.points(result.verdicts)) for name, result in results.items()}
    best = max(own, key=totals.__getitem__)
    result = results[best]

    result.writing = writing.of_all({name: notebooks[name] for name in (best, *own)})
    result.notes += _on_missing_answers(notebooks[best], result.writing)
    if len(own) > 1:
        rest = _listed({name: f"{totals[name]:g}" for name in own if name != best})
        result.notes.append(f"graded {best}, the best of {len(own)} notebooks, beside {rest}")
    if others:
        result.other_files = _listed(others)
        result.notes.append(f"also handed in, and not marked: {result.other_files}")
    result.private_notes += [f"{name} has cells of the solved notebook" for name in solved]
    return result


def _on_missing_answers(matched: Matched, found: list[writing.Writing]) -> Iterator[str]:
    questions, places = matched.homework.written, {each.question for each in found}
    for number, (_, answer) in enumerate(questions, 1):
        which = f"written answer {number}" if len(questions) > 1 else "written answer"
        if answer.id not in places and None in places:
            yield f"{which} is not at its question, but there is writing elsewhere"
        elif answer.id not in places and not matched.places(answer.id):
            yield f"{which} not found"


def _listed(reasons: Mapping[str, str]) -> str:
    """Such as "a.pdf, b.pdf, c.pdf and 4 more (not a notebook), d.ipynb (oversized)"."""
    groups = defaultdict(list)
    for name, reason in reasons.items():
        groups[reason].append(name.rpartition("/")[2])
    parts = []
    for reason, names in groups.items():
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        parts.append(f"{', '.join(names[:_MOST_NAMED])}{more} ({reason})")
    return ", ".join(parts)
