"""A notebook that is sent alone has no dead links, and is graded and updated like any other."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from leastsq_helpers import course, links, stamps
from leastsq_helpers.cli import main
from leastsq_helpers.homework import cells, master
from leastsq_helpers.homework.grading import writing
from leastsq_helpers.homework.grading.matching import match
from tests.homework.builders import NUMBERS, Notebook, finished, grade, solved_path, student_path
from tools import refresh_notebooks

SECOND = Path("homework/homework_2.ipynb")


def addresses(content):
    texts = (cell.source for cell in cells.parse(content) if not cell.is_code)
    return re.findall(r'(?:href|src)="([^"]*)"', "".join(map(MarkdownIt().render, texts)))


def handed_out(homework, path):
    assert main(["handout", str(homework), "--output", str(path), "--overwrite"]) == 0
    return Notebook(path)


def filled_in(notebook, number=2):
    done = finished(number)
    for cell in notebook.cells:
        if "answer" in cell["metadata"].get("tags", ()):
            cell["source"] = done.text(cell["id"])
    return notebook


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("See [lesson 2](../02.ipynb#top), then go on.", "See lesson 2, then go on."),
        ("# Title\n\n[A](a.ipynb) · Next: [B](b.ipynb)\n\nText", "# Title\n\nText"),
        ("Previous: [A](a.ipynb)\n\n*Data*", "*Data*"),
        ("[Course map](map.ipynb)\n", "---"),
        ("See\n[lesson 2](02.ipynb)\nfor more.", "See\nlesson 2\nfor more."),
        ("- [A](a.ipynb)\n- [B](b.ipynb)", "- A\n- B"),
        ("| [A](a.ipynb) | [`fit`](my%20b.ipynb) |", "| A | `fit` |"),
        ("[A](a.ipynb) · [web](https://example.org)", "A · [web](https://example.org)"),
        ("```\n[a](b.ipynb)\n```\nSo [a](b.ipynb).", "```\n[a](b.ipynb)\n```\nSo a."),
    ],
)
def test_a_link_to_a_neighbour_goes(before, after):
    assert links.unlinked(before) == after


@pytest.mark.parametrize(
    "text",
    [
        "[a](https://example.org/a.ipynb) [b](mailto:a@example.org) [c](//example.org)",
        "[Top](#top)\n",
        "![A rod](attachment:rod.png)",
        "`f[0](x)` and ``a ` [b](c.ipynb)``",
        "$E[y](x)$, [the data](rod.csv) and [0, 1] (closed)",
        "",
    ],
)
def test_all_else_stays(text):
    assert links.unlinked(text) == text


@pytest.mark.parametrize("name", list(course.names(solutions=True)), ids=str)
def test_each_notebook_loses_its_dead_links_and_is_stamped_as_it_stands(name):
    shipped = course.issued(name)
    content = links.alone(shipped)
    nbformat.validate(json.loads(content))
    live = [to for to in addresses(shipped) if to.startswith(("http", "#"))]
    assert addresses(content) == addresses(course.issued(name, "a.whl")) == live
    before, after = cells.parse(shipped), cells.parse(content)
    assert [cell.id for cell in before] == [cell.id for cell in after]
    assert all(cell.source.strip() for cell in after)
    assert [cell for cell in after if cell.is_code] == [cell for cell in before if cell.is_code]
    assert stamps.stamp(after).items() <= json.loads(content)["metadata"].items()
    assert links.alone(content) == content


@pytest.mark.parametrize("number", NUMBERS)
def test_a_handout_has_no_dead_links_and_none_of_it_is_the_students(number, tmp_path):
    sent = handed_out(number, tmp_path / "sent.ipynb")
    assert (tmp_path / "sent.ipynb").read_bytes() == links.alone(student_path(number).read_bytes())
    assert list(writing.find(sent.matched(number))) == []
    assert list(writing.find(sent.strip_ids().matched(number))) == []


def test_a_teachers_own_handout_keeps_its_links_to_data_and_images(tmp_path):
    text = "Read [lesson 2](02.ipynb), then fit [the rod](rod.csv). ![Rod](rod.png)"
    solved = Notebook(solved_path(2)).write("how-to", text).save(tmp_path / "week_3.ipynb")
    sent = handed_out(solved, tmp_path / "sent.ipynb")
    assert addresses(sent.content) == ["rod.csv", "rod.png"]
    sent.write("how-to", sent.text("how-to") + " I could not open it.")
    matched = match(master.load(str(solved)), cells.parse(sent.content))
    assert [each.cell.source for each in writing.find(matched)] == ["I could not open it."]


def test_a_handout_gets_the_same_marks_notes_and_feedback(tmp_path):
    sent = [filled_in(handed_out(2, tmp_path / "sent.ipynb")) for _ in range(2)]
    copies = {"linked": finished(2), "alone": sent[0], "stripped": sent[1]}
    for student, notebook in copies.items():
        notebook.answer("four-residuals", "four_residuals = [0, 0, 0, 0]")
        if student == "stripped":
            notebook.strip_ids()
        notebook.save(tmp_path / "in" / f"{student}.ipynb")
    rows, _ = grade(2, tmp_path / "in", tmp_path / "grades.csv")
    assert 0 < float(rows["linked"]["total"]) < float(rows["linked"]["possible"])
    pages = {
        student: (tmp_path / "grades_feedback" / f"{student}.html").read_text("utf-8")
        for student in copies
    }
    for student in ("alone", "stripped"):
        assert rows[student] == rows["linked"] | {"student": student}
        assert pages[student].replace(student, "linked") == pages["linked"].replace(
            student, "linked"
        )


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_an_update_keeps_the_work_and_brings_no_link_back(
    tmp_path, keeps_metadata, monkeypatch, capsys
):
    folder = tmp_path / "course"
    course.copy(folder)
    work = filled_in(handed_out(2, folder / SECOND))
    (work if keeps_metadata else work.strip_ids()).save(folder / SECOND)
    before = [cell.source for cell in cells.read(folder / SECOND)]
    main(["update", str(folder)])
    assert capsys.readouterr().out.endswith("All are up to date.\n")

    release = shutil.copytree(course.notebooks(), tmp_path / "release")
    newer = Notebook(release / SECOND).add("See [the map](../map.ipynb).", "title", "markdown")
    newer.save(release / SECOND)
    monkeypatch.setattr(course, "notebooks", lambda: release)
    main(["update", str(folder)])
    assert f"Updated {SECOND.as_posix()}" in capsys.readouterr().out
    after = [cell.source for cell in cells.read(folder / SECOND)]
    assert after == [before[0], "See the map.", *before[1:]]
    main(["update", str(folder)])
    assert capsys.readouterr().out == "All are up to date.\n"


def test_refreshing_a_solution_writes_the_shipped_student_copy(tmp_path, monkeypatch):
    shipped = student_path(2).read_bytes()
    release = shutil.copytree(course.notebooks(), tmp_path / "release")
    monkeypatch.setattr(course, "notebooks", lambda: release)
    (release / SECOND).unlink()
    refresh_notebooks.refresh(release / "solutions" / SECOND.name)
    assert (release / SECOND).read_bytes() == shipped
