"""Green on Run All means full marks; what is plainly right is rescued; the feedback is true."""

import html
import re

import nbformat
import pytest
from nbclient import NotebookClient

from leastsq_helpers.homework import catalogue
from tests.homework.builders import Notebook, blank, finished, grade, lost, solved_path

SQUARES = "def sum_of_squares(c):\n    return np.sum(c**2)"
NOT_SQUARED = "def sum_of_squares(c):\n    return np.sum(np.abs(c))"
SEARCH = """
for three_stations in "abcd":
    if lsq.check("three-stations", three_stations):
        break
"""
SEARCH_OF_FUNCTIONS = """
for power in (1, 2, 3):
    def sum_of_squares(c, power=power):
        return np.sum(np.abs(c) ** power)
    if lsq.check("sum-of-squares", sum_of_squares).status == "right":
        break
"""
# Each of the check's calls is well inside the limit, and together they are well beyond it.
SLOW = "def guess_score(g, m):\n    __import__('time').sleep(0.2)\n    return np.sum((g - m) ** 2)"
FRAGILE = """
def sum_of_squares(c):
    return np.sum(c**2) + (c[0] == {first})
"""


def history():
    return (
        finished()
        .add("[1, 3, 0, -4]", after="setup")
        .add("(151 + 149 + 152 + 156) / 4", after="table-length-question")
        .answer("table-length", "table_length = _")
        .answer("table-corrections", "table_corrections = Out[2]")
        .add("[60, 46, 74]", after="lopsided-measurements-answer")
        .answer("triangle-angles", "triangle_angles = __")
    )


def searches():
    return (
        finished()
        .answer("three-stations", SEARCH)
        .answer("sum-of-squares", SEARCH_OF_FUNCTIONS)
        .answer("table-length", "%%time\ntable_length = 152")
        .add("%%writefile mine.py\nlopsided = [9, 9, 9, 9, 14]", after="setup")
        .answer("lopsided-measurements", "from mine import lopsided as lopsided_measurements")
        .add(
            "import asyncio\nawait asyncio.sleep(0)\nby_groups = by_groups * 1", "moon-scores-given"
        )
    )


def green():
    working = finished().answer("table-length", "table_length = 3")
    working.cell("table-length-answer")["cell_type"] = "markdown"
    return {
        "history": history(),
        "searches": searches(),
        "working-in-words": working.add("table_length = 152", after="table-length-question"),
        "spoilt-afterwards": finished()
        .answer("table-length", "table_length = 0")
        .add("table_length = 152", after="finish")
        .add("table_length = 0", after="progress"),
        "a-slow-function": finished().answer("guess-score", SLOW),
    }


def rescued():
    chain = finished().answer("table-length", "table_length = step_4")
    for n in range(5):
        chain.add(f"step_{n} = {f'step_{n - 1} + 1' if n else 148}", after="progress")
    mended = finished().text("guess-score-answer")
    return {
        "own-editor": finished()
        .answer("sum-of-squares", f"%matplotlib widget\nfrom google.colab import files\n{SQUARES}")
        .answer("table-length", "%load_ext nowhere\n%nothing\ntable_length = 152\n1 / 0"),
        "spare-blank": finished().answer("table-length", "table_length = 152\ntable_length = ..."),
        "above-the-blanks": finished()
        .add(f"{SQUARES}\n{mended}\nthree_stations = 'c'", after="setup")
        .answer("sum-of-squares", blank().text("sum-of-squares-answer"))
        .answer("guess-score", blank().text("guess-score-answer"))
        .answer("three-stations", "three_stations = ..."),
        "corrected-below": finished()
        .answer("sum-of-squares", NOT_SQUARED)
        .add(SQUARES, after="links"),
        "chain-of-helpers": chain,
        "other-names": finished()
        .answer("table-length", 'lsq.check("table-length", 152)')
        .answer("guess-score", mended.replace("guess_score", "mine"))
        .write("guess-score-check", 'lsq.check("guess-score", mine)'),
        "broken-setup": finished().replace("setup", "import numpy", "pip install x\nimport numpy"),
        "datum-mistyped": finished().replace("moon-scores-given", "14.547", "14.647"),
    }


def wrong():
    return {
        "last-try": blank()
        .answer("table-length", "table_length = 608")
        .add("table_length = 151.5", after="table-length-check")
        .add("table_length = table_length / 100", after="finish")
        .add("table_corrections = [1, 3, 0, 9]", after="table-corrections-check")
        .answer("triangle-angles", "triangle_angles = [60, 60, 60]")
        .add("triangle_angles = [60, 46, 74 / 0]", after="triangle-angles-check"),
        "changed-their-mind": finished().answer(
            "three-stations", 'lsq.check("three-stations", "c")\nthree_stations = "a"'
        ),
        "misnamed": finished().answer("table-length", "table_lenght = 152"),
        "solved": Notebook(solved_path(1)),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair") / "in"
    first = catalogue.find("sum-of-squares", {}).unseen_inputs()[0][0][0]
    notebooks = green() | rescued() | wrong()
    notebooks["rare-slip"] = finished().answer("sum-of-squares", FRAGILE.format(first=first))
    chance = "raise ValueError(random.random(), np.random.rand(), np.random.default_rng().random())"
    for essay in ("One essay.", "Another."):
        notebook = finished().add(f"import random\n{chance}", after="setup")
        notebooks[f"chance {essay[0]}"] = notebook.write("written-answer", essay)
    for student, notebook in notebooks.items():
        notebook.save(folder / f"{student}.ipynb")
    rows, _ = grade(1, folder, folder.parent / "grades.csv", "--timeout", 3)

    def page(student):
        text = (folder.parent / "grades_feedback" / f"{student}.html").read_text(encoding="utf-8")
        return html.unescape(re.sub(r"<[^>]+>", " ", text))

    return rows, page


@pytest.mark.parametrize("notebook", [history, searches])
def test_these_are_green_in_an_ordinary_kernel(notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = NotebookClient(nbformat.reads(notebook().content.decode(), 4)).execute()
    (progress,) = [cell for cell in done.cells if cell.id == "progress"]
    assert "9 of 9" in progress.outputs[0].data["text/plain"]


@pytest.mark.parametrize("student", green())
def test_green_on_run_all_gets_full_marks_and_no_note(graded, student):
    assert (graded[0][student]["total"], graded[0][student]["notes"]) == ("9", "")


@pytest.mark.parametrize("student", rescued())
def test_what_is_plainly_right_is_rescued_with_a_note(graded, student):
    assert graded[0][student]["total"] == "9"
    assert graded[0][student]["notes"]


def test_the_check_decides_and_only_the_teacher_hears_of_a_rare_slip(graded):
    rows, page = graded
    assert rows["rare-slip"]["total"] == "9"
    assert "wrong on 1 of 20 other inputs" in rows["rare-slip"]["notes"]
    assert "other inputs" not in page("rare-slip")


def test_chance_falls_the_same_way_for_the_same_code(graded):
    assert "ValueError: (0." in graded[0]["chance O"]["notes"]
    assert graded[0]["chance O"]["notes"] == graded[0]["chance A"]["notes"]


def test_feedback_describes_the_last_try_under_the_homeworks_own_heading(graded):
    cards = re.split("(?=[✓✗○])", graded[1]("last-try"))[1:]
    assert cards[0].startswith("✗ Not yet: 1. Four tape measures") and "151.5" in cards[0]
    assert cards[1].startswith("✗ Not yet: 2. Making them agree") and "Partly right" in cards[1]
    assert cards[3].startswith("○ Not answered: 4.") and "code that you were given" in cards[3]
    assert "ZeroDivisionError" in cards[5]


@pytest.mark.parametrize(
    ("student", "exercise", "note"),
    [
        ("changed-their-mind", "three-stations", "passed a check"),
        ("misnamed", "table-length", "no answer is left in table_length"),
    ],
)
def test_what_is_not_rescued_is_noted(graded, student, exercise, note):
    assert lost(graded[0][student]) == {exercise}
    assert note in graded[0][student]["notes"]


def test_only_the_teacher_is_told_of_the_solved_notebook(graded):
    rows, page = graded
    assert "solved notebook" in rows["solved"]["notes"]
    assert "solved notebook" not in page("solved")


def test_an_older_copy_and_a_second_file_lose_nothing_unnoted(tmp_path):
    def older():
        return finished(6).replace("investigation-data", "50.1", "51.0")

    older().save(tmp_path / "in" / "computed.ipynb")
    older().strip_ids().save(tmp_path / "in" / "stripped.ipynb")
    typed = older().answer("spring-chi-squared", "spring_chi_squared = [6.6, 8]")
    typed.save(tmp_path / "in" / "typed.ipynb")
    worse = finished(6).answer("rough-readings", "rough_readings = 4").add("1", after="setup")
    worse.write("written-answer", "My first thoughts.")
    worse.save(tmp_path / "in" / "two" / "homework_6-Copy1.ipynb")
    finished(6).save(tmp_path / "in" / "two" / "homework_6.ipynb")
    rows, _ = grade(6, tmp_path / "in", tmp_path / "grades.csv")
    for student in ("computed", "stripped"):
        assert rows[student]["total"] == "9"
        assert "with the given cells as the homework has them" in rows[student]["notes"]
    assert lost(rows["typed"]) == {"spring-chi-squared"}
    assert re.search("older or edited copy.*investigation-data", rows["typed"]["notes"])
    assert rows["two"]["total"] == "9"
    assert "homework_6-Copy1.ipynb (8)" in rows["two"]["notes"]
    assert "My first thoughts." in (tmp_path / "grades_written.html").read_text(encoding="utf-8")
