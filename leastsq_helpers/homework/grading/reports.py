"""What grading leaves behind: the gradebook, feedback, a page for marking, and a summary."""

import csv
import io
from collections import Counter
from pathlib import Path

import jinja2

from leastsq_helpers.homework.cards import verdict_card
from leastsq_helpers.homework.grading.marking import Result
from leastsq_helpers.homework.grading.outputs import Outputs
from leastsq_helpers.homework.grading.rendering import render
from leastsq_helpers.homework.grading.sitting import FAILED
from leastsq_helpers.homework.kinds.base import UNDIAGNOSED
from leastsq_helpers.homework.master import Homework


def contents(homework: Homework, results: list[Result], outputs: Outputs) -> dict[Path, bytes]:
    """Every file to write, with the gradebook last: if it exists, so does the rest."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("leastsq_helpers.homework.grading"),
        autoescape=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.globals.update(homework=homework, card=verdict_card, render=render)
    texts = {
        outputs.feedback / f"{result.student}.html": pages.get_template("feedback.html").render(
            result=result, total=sum(homework.points(result.verdicts))
        )
        for result in results
    }
    texts[outputs.written] = pages.get_template("written.html").render(results=results)
    texts[outputs.gradebook] = gradebook(homework, results)
    return {path: text.encode("utf-8", "replace") for path, text in texts.items()}


def gradebook(homework: Homework, results: list[Result]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["student", *homework.exercises, "total", "possible", "notes"])
    for result in results:
        points = homework.points(result.verdicts)
        numbers = [round(number, 6) for number in (*points, sum(points), homework.possible)]
        notes = "; ".join([*result.private_notes, *result.notes])
        writer.writerow([as_text(result.student), *numbers, as_text(notes)])
    text = table.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel needs the mark to read UTF-8.


def as_text(text: str) -> str:
    """One printable line that no spreadsheet will take for a formula."""
    line = _printable(text)
    return f"'{line}" if line.lstrip().startswith(tuple("=+-@＝＋－＠")) else line


def summary(homework: Homework, results: list[Result], outputs: Outputs) -> str:
    graded = [result for result in results if result.verdicts]
    numbered = {name: f"{homework.number(name)}. {name}" for name in homework.exercises}
    width = max(map(len, ["Most missed first", *numbered.values()]))
    lines = [f"{homework.title}: graded {len(graded)} of {len(results)}."]
    if graded:
        lines += ["", f"{'Most missed first':{width}}  right  wrong  blank"]
        counts = {
            name: Counter(result.verdicts[name].status for result in graded)
            for name in homework.exercises
        }
        for name, count in sorted(counts.items(), key=lambda item: item[1]["right"]):
            numbers = "".join(f"{count[status]:7}" for status in ("right", "wrong", "blank"))
            lines.append(f"{numbered[name]:{width}}{numbers}")
    mistakes = Counter(
        f"{numbered[name]}: {verdict.mistake}"
        for result in graded
        for name, verdict in result.verdicts.items()
        if verdict.mistake not in ("", UNDIAGNOSED, FAILED)
    )
    if mistakes:
        lines += ["", "Commonest mistakes"]
        lines += [f"{count:5}  {mistake}" for mistake, count in mistakes.most_common(8)]
    lines.append("")
    if ungraded := [result.student for result in results if not result.verdicts]:
        lines.append(f"Not graded, with the reason in the notes: {', '.join(ungraded)}")
    if noted := [result.student for result in graded if result.notes or result.private_notes]:
        lines.append(f"See the notes on: {', '.join(noted)}")
    lines += [
        f"Gradebook:        {outputs.gradebook}",
        f"Feedback:         {outputs.feedback}",
        f"Written answers:  {outputs.written}",
    ]
    return "\n".join(map(_printable, lines))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
