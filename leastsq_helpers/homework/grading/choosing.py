"""Grade one student: mark each of their notebooks, keep the best, and account for every file."""

from collections.abc import Mapping
from dataclasses import replace

from leastsq_helpers.homework.grading import writing
from leastsq_helpers.homework.grading.kernel import Setting
from leastsq_helpers.homework.grading.marking import Result, mark
from leastsq_helpers.homework.grading.matching import Matched
from leastsq_helpers.homework.grading.unpacking import HandedIn

MOST_NOTEBOOKS = 10
_MOST_NAMED = 6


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

    results: dict[str, Result] = {}
    by_code: dict[tuple[tuple[str, str], ...], Result] = {}
    for name in own:
        if (code := _code(notebooks[name])) not in by_code:
            by_code[code] = mark(student, notebooks[name], setting)
        results[name] = by_code[code]
    totals = {name: sum(homework.points(result.verdicts)) for name, result in results.items()}
    best = max(own, key=totals.__getitem__)
    result = results[best]

    result.writing = _all_writing({name: notebooks[name] for name in (best, *own)})
    for _, answer in homework.written:
        if not any(each.question == answer.id for each in result.writing):
            if result.writing:
                result.notes.append(
                    "nothing at the written question, but there is writing elsewhere"
                )
            elif not notebooks[best].places(answer.id):
                result.notes.append("written answer not found")
    if len(own) > 1:
        rest = _listed({name: f"{totals[name]:g}" for name in own if name != best})
        result.notes.append(f"graded {best}, the best of {len(own)} notebooks, beside {rest}")
    if others:
        result.other_files = _listed(others)
        result.notes.append(f"also handed in, and not marked: {result.other_files}")
    result.private_notes += [f"{name} has cells of the solved notebook" for name in solved]
    return result


def _code(matched: Matched) -> tuple[tuple[str, str], ...]:
    return tuple((cell.kind, cell.source) for cell in matched.cells)


def _all_writing(notebooks: Mapping[str, Matched]) -> list[writing.Writing]:
    """The first notebook's writing, and whatever the others add to it."""
    found: list[writing.Writing] = []
    seen: set[tuple[str, ...]] = set()
    for number, (name, matched) in enumerate(notebooks.items()):
        for each in writing.find(matched):
            if (content := (each.cell.source, *each.cell.pictures.values())) not in seen:
                found.append(replace(each, file=name if number else ""))
                seen.add(content)
    return found


def _listed(reasons: Mapping[str, str]) -> str:
    named = [f"{name} ({reason})" for name, reason in list(reasons.items())[:_MOST_NAMED]]
    if len(reasons) > _MOST_NAMED:
        named.append(f"and {len(reasons) - _MOST_NAMED} more")
    return ", ".join(named)
