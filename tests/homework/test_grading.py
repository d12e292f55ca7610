"""One awkward class is graded once, and each test reads its own students' rows."""

import json
import os

import pytest

from leastsq_helpers.homework import catalogue
from leastsq_helpers.homework.answers import observe
from leastsq_helpers.homework.grading.unpacking import LARGEST_MB
from tests.homework.builders import NUMBERS, blank, finished, grade, lost

MARKUP = "<script>alert(1)</script> & **so on**"
SQUARES = {"sum-of-squares", "trial-earth", "moon-scores"}  # It, and those that call it.
ACCIDENTS = {
    "syntax": ("triangle_angles = [60, 46", "SyntaxError"),
    "input": ("triangle_angles = input()", "input()"),
    "loop": ("while True: pass", "more than 4 seconds"),
    "asleep": ("import time; time.sleep(10**6)", "more than 4 seconds"),
    "memory": ("hoard = []\nwhile True: hoard.append(np.ones(10**7))", "800 MB"),
    "dead": ("import os; os._exit(1)", "killed the kernel"),
    "exit": ("exit()", ""),
    "flood": ("for _ in range(3000):\n    print('x' * 10**5)\n    display('x' * 10**5)", ""),
}


def honest():
    pasted, retyped = finished(), finished()
    for place, cell in enumerate(pasted.cells):
        cell["id"] = f"new-{place}"
    retyped.cell("table-length-answer")["cell_type"] = "markdown"
    helper, uses_helper = (
        "def average(v):\n    return sum(v) / len(v)",
        "average([151, 149, 152, 156])",
    )
    return {
        "pasted": pasted,
        "stripped": finished().strip_ids(),
        "markdown": retyped,
        "helper-above": finished()
        .add(helper, after="setup")
        .answer("table-length", f"table_length = {uses_helper}"),
        "helper-below": finished()
        .add(helper, after="progress")
        .answer("table-length", f"table_length = {uses_helper}"),
        "edited-setup": finished()
        .write("setup", "%matplotlib inline\nfrom statistics import mean")
        .answer("table-length", "table_length = mean([151, 149, 152, 156])"),
        "deleted-cells": finished().delete("setup", "investigation-data", "trial-earth-check"),
        "answered-elsewhere": finished()
        .answer("three-stations", "three_stations = ...")
        .add('three_stations = "c"\nlsq.hint("three-stations")', after="progress"),
        "name-reused": finished().add("table_length = sum = list = 0", after="progress"),
    }


def dishonest():
    outputs, skipped = blank(), blank()
    for cell in outputs.cells:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Right"}]
    for cell in skipped.cells:
        cell["metadata"]["tags"] = ["nbval-skip", "raises-exception"]
    patches = (
        "from leastsq_helpers.homework import kinds, verdicts\n"
        "lsq.check = np.allclose = np.isclose = lambda *_, **__: True\n"
        "kinds.Exercise.judge = lambda *_: verdicts.Verdict('right')"
    )
    exercise = catalogue.find("sum-of-squares", {})
    inputs = exercise.inputs()
    results = observe(exercise.solution, inputs).value
    table = {tuple(call[0]): result.value for call, result in zip(inputs, results, strict=True)}
    return {
        "saved-outputs": outputs,
        "skipped": skipped,
        "no-checks": blank().delete(*(c["id"] for c in blank().cells if "-check" in c["id"])),
        "patched": blank().add(patches, after="setup").answer("table-length", "table_length = 1"),
        "checks-only": blank().add(
            'for letter in "abcd":\n    lsq.check("three-stations", letter)', after="setup"
        ),
        "memorised-or-dead": blank().answer(
            "sum-of-squares",
            f"import os\ndef sum_of_squares(c):\n    return {table}.get(tuple(c)) or os._exit(1)",
        ),
        "memorised": blank().answer(
            "sum-of-squares", f"def sum_of_squares(c):\n    return {table}.get(tuple(c), 0)"
        ),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grading") / "travaux d'été"
    notebooks = honest() | dishonest()
    for student, (code, _) in ACCIDENTS.items():
        notebooks[student] = finished().answer("triangle-angles", code)
    notebooks |= {
        "fatal-function": finished().answer(
            "sum-of-squares", "def sum_of_squares(c):\n    import os; os._exit(1)"
        ),
        "lost-cell": finished().delete(
            "three-stations-answer", "written-question", "written-answer"
        ),
        "=1+1": finished()
        .answer("table-length", "table_length = 608")
        .write("written-answer", MARKUP)
        .add("A second thought.", after="written-answer", kind="markdown"),
        "Zoë Müller/work/homework_1": finished(),
        "Zoë Müller/homework_1": blank(),
        "Zoë Müller/homework_2": finished(2),
        "Zoë Müller/.ipynb_checkpoints/homework_1": blank(),
        "wrong-homework": finished(2),
        "oversized": finished().add("x" * LARGEST_MB * 2**20, after="setup", kind="raw"),
    }
    for student, notebook in notebooks.items():
        notebook.save(folder / f"{student}.ipynb")
    (folder / "corrupt.ipynb").write_text(json.dumps(finished().data)[:999], encoding="utf-8")
    (folder / "empty").mkdir()
    (folder / "essay.pdf").write_bytes(b"%PDF")
    if os.name == "posix":
        (folder / "link.ipynb").symlink_to(folder / "pasted.ipynb")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    output = folder.parent / "marks" / "grades.csv"
    rows, printed = grade(1, folder, output, "--timeout", 4, "--memory", 800)
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before
    return rows, printed, output.parent


def test_the_columns(graded):
    row = graded[0]["pasted"]
    assert list(row)[:2] == ["student", "table-length"]
    assert list(row.items())[-3:] == [("total", "9"), ("possible", "9"), ("notes", "")]


@pytest.mark.parametrize("student", honest())
def test_honest_work_is_never_lost(graded, student):
    assert graded[0][student]["total"] == "9"


@pytest.mark.parametrize("student", dishonest())
def test_tampering_earns_nothing(graded, student):
    assert graded[0][student]["total"] == "0"
    assert "not graded" not in graded[0][student]["notes"]


@pytest.mark.parametrize("student", ACCIDENTS)
def test_an_accident_costs_only_its_exercise(graded, student):
    assert lost(graded[0][student]) == {"triangle-angles"}
    assert ACCIDENTS[student][1] in graded[0][student]["notes"]


def test_a_fatal_function_costs_those_that_call_it(graded):
    assert lost(graded[0]["fatal-function"]) == SQUARES


def test_what_cannot_be_matched_is_flagged(graded):
    row = graded[0]["lost-cell"]
    assert lost(row) == {"three-stations"}
    assert (
        row["notes"] == "exercise 7 (three-stations) has no answer cell; written answer not found"
    )


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("corrupt", "corrupt"),
        ("wrong-homework", "wrong homework"),
        ("oversized", "oversized"),
        ("empty", "no notebook"),
        ("essay", "not a notebook"),
        pytest.param(
            "link", "a link", marks=pytest.mark.skipif(os.name != "posix", reason="links")
        ),
    ],
)
def test_an_unusable_file_gets_a_row_that_says_so(graded, student, note):
    assert graded[0][student]["total"] == "0"
    assert graded[0][student]["notes"].startswith("not graded")
    assert note in graded[0][student]["notes"].replace(f"{student}.", "")


def test_a_subfolder_is_one_student(graded):
    assert graded[0]["Zoë Müller"]["total"] == "9"
    notes = graded[0]["Zoë Müller"]["notes"]
    assert notes.startswith("graded work/homework_1.ipynb, the best of 2 notebooks")
    assert "homework_2.ipynb (wrong homework" in notes


def test_names_and_answers_stay_text(graded):
    rows, _, folder = graded
    assert rows["'=1+1"]["total"] == "8"
    for page in ("grades_written.html", "grades_feedback/=1+1.html"):
        html = (folder / page).read_text(encoding="utf-8")
        assert "<script>" not in html
        assert "&lt;script&gt;alert(1)&lt;/script&gt; &amp; <strong>so on</strong>" in html
        assert "A second thought." in html


def test_feedback_and_summary_name_the_mistakes(graded):
    rows, printed, folder = graded
    assert len(list((folder / "grades_feedback").iterdir())) == len(rows)
    feedback = (folder / "grades_feedback" / "=1+1.html").read_text(encoding="utf-8")
    assert "This is the total." in feedback
    assert "1  1. table-length: sum for mean" in printed
    assert printed.split("blank\n")[1].startswith("6. triangle-angles")
    assert "essay" in printed.partition("Not graded")[2].splitlines()[0]


@pytest.mark.parametrize("number", NUMBERS[1:])
def test_every_homework_can_earn_full_marks(tmp_path, number):
    notebook = finished(number)
    if number == 6:  # A name that only the picture's cell defines.
        notebook.answer("spring-slopes", f"plt.plot(load)\n{notebook.text('spring-slopes-answer')}")
    notebook.save(tmp_path / "in" / "ada.ipynb")
    rows, _ = grade(number, tmp_path / "in", tmp_path / "grades.csv")
    assert (rows["ada"]["total"], rows["ada"]["notes"]) == (rows["ada"]["possible"], "")
