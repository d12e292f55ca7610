"""The solved notebooks, and the student copies that are made from them."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest

from leastsq_helpers.homework import catalogue, handout, master
from tests.homework.builders import NUMBERS, Notebook, blank, finished, solved_path, student_path
from tools.lessons import LESSONS

RELEASED = json.loads(Path(__file__).with_name("released_ids.json").read_bytes())


def failures(option, paths, tmp_path):
    """Run nbval, and return (notebook, cell number) for each cell that fails."""
    report = tmp_path / "report.xml"
    options = [option, "--nbval-current-env", f"--junitxml={report}", "-p", "no:cacheprovider"]
    subprocess.run([sys.executable, "-m", "pytest", *options, *paths], capture_output=True)
    cases = list(ElementTree.parse(report).iter("testcase"))
    assert cases
    return [
        (re.findall(r"homework_(\d+)", case.get("classname"))[-1], case.get("name"))
        for case in cases
        if len(case)
    ]


@pytest.mark.parametrize("number", NUMBERS)
def test_the_student_copy_is_made_from_the_solutions(number):
    made = handout.student_copy(master.load(str(number)))
    remedy = f"uv run python tools/refresh_notebooks.py {solved_path(number)}"
    assert student_path(number).read_text(encoding="utf-8") == made, remedy
    for path in (student_path(number), solved_path(number)):
        nbformat.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize("number", NUMBERS)
def test_no_answer_leaks(number):
    solved, student = Notebook(solved_path(number)), blank(number)
    shown = "\n".join(student.text(cell["id"]) for cell in student.cells)
    assert not any(cell.get("outputs") for cell in student.cells)
    for cell in solved.cells:
        if {"answer", "solution"} & set(cell["metadata"].get("tags", ())):
            assert solved.text(cell["id"]) not in shown
    for name, exercise in master.load(str(number)).exercises.items():
        assert solved.cell(f"{name}-solution")["metadata"]["tags"] == ["solution"]
        code = re.sub(r'\s*""".*"""', "", student.text(f"{name}-answer"))
        assert exercise.starter or re.fullmatch(r"(\w+ =|def .*:\s+return) \.\.\.", code)


@pytest.mark.parametrize("number", NUMBERS)
def test_released_ids_never_change(number):
    """Students' files carry these. Add to released_ids.json, but rename and remove nothing."""
    released = RELEASED[str(number)]
    assert list(master.load(str(number)).exercises) == released["exercises"]
    assert [cell["id"] for cell in blank(number).cells] == released["cells"]


@pytest.mark.parametrize("number", NUMBERS)
def test_progress_and_feedback_number_the_exercises_as_the_headings_do(number):
    homework = master.load(str(number))
    (listed,) = [call for cell in homework.cells for call in cell.progress_calls()]
    for place, name in enumerate(listed, 1):
        assert homework.number(name) == str(place)
        assert f"# {homework.heading(name)}\n" in blank(number).text(f"{name}-question")


@pytest.mark.parametrize("number", NUMBERS)
def test_no_question_sends_a_student_to_a_check_before_its_cell(number):
    assert not re.search("Run the check", student_path(number).read_text(encoding="utf-8"))


def test_the_released_homeworks_are_listed_in_numerical_order():
    assert sorted(map(int, RELEASED)) == NUMBERS


def test_each_exercise_belongs_to_one_homework():
    names = [name for released in RELEASED.values() for name in released["exercises"]]
    assert sorted(names) == sorted(catalogue.built_in())


@pytest.mark.parametrize("number", NUMBERS)
def test_top_and_bottom_link_to_the_course(number):
    following = [int(path.name[:2]) for path in LESSONS if int(path.name[:2]) > number]
    for cell_id in ("title", "links"):
        links = re.findall(r"\]\(\.\./(\d\d)_\w+\.ipynb\)", blank(number).text(cell_id))
        assert sorted(map(int, links)) == [0, number, *following[:1]]


def test_the_solutions_pass_and_print_what_was_saved(tmp_path):
    assert failures("--nbval", map(solved_path, NUMBERS), tmp_path) == []


def test_only_the_last_cell_of_an_unfinished_homework_fails(tmp_path):
    last = [sum(cell["cell_type"] == "code" for cell in blank(n).cells) - 1 for n in NUMBERS]
    expected = [(str(n), f"Cell {cell}") for n, cell in zip(NUMBERS, last, strict=True)]
    assert failures("--nbval-lax", map(student_path, NUMBERS), tmp_path) == expected


def test_a_finished_homework_is_green(tmp_path):
    assert (
        failures("--nbval-lax", [finished(2).save(tmp_path / "homework_2.ipynb")], tmp_path) == []
    )
