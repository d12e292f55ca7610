"""What `leastsq grade` refuses, and how it stops."""

import csv
import io
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leastsq_helpers.homework import master
from leastsq_helpers.homework.grading import batch
from leastsq_helpers.homework.grading.marking import Result
from leastsq_helpers.homework.grading.reports import gradebook
from tests.homework.builders import (
    HAS_SANDBOX,
    LEASTSQ,
    finished,
    grade,
    leastsq,
    needs_sandbox,
    student_path,
)

OPTIONS = batch.Options(timeout=30, memory_mb=2048, sandboxed=HAS_SANDBOX)


@pytest.fixture
def folder(tmp_path):
    finished().save(tmp_path / "in" / "ada.ipynb")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["8", "in"], "There is no homework 8. The course has 1, 2, 3, 4, 5, 6, 7, 9, 10, 11."),
        (["nothing.ipynb", "in"], "neither a homework's number nor a notebook"),
        ([student_path(1), "in"], "This is a student copy"),
        (["1", "in/ada.ipynb"], "is not a folder"),
        (["1", "in", "--output", "in/ada.ipynb", "--overwrite"], "must name a .csv file"),
        (["1", "in", "--output", "in/ada.ipynb/grades.csv"], "not a folder that you can write to"),
        (["1", "in", "--include", "."], "would show"),
        (["1", "in", "--timeout", "nan"], "not a number above zero"),
    ],
)
def test_a_bad_command_names_the_cause(folder, words, message):
    done = leastsq("grade", *words, cwd=folder)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert [path.name for path in folder.iterdir()] == ["in"]


def test_a_gradebook_is_replaced_only_when_asked(folder):
    output = folder / "in" / "grades.csv"
    output.write_text("marks added by hand", encoding="utf-8")
    (folder / "in" / "grades_feedback").mkdir()
    assert "--overwrite" in leastsq("grade", 1, folder / "in", "--output", output).stderr
    assert output.read_text(encoding="utf-8") == "marks added by hand"
    assert list(grade(1, folder / "in", output, "--overwrite")[0]) == ["ada"]


def test_without_bubblewrap_it_stops_unless_told(folder):
    nowhere = {"PATH": str(folder)}
    done = leastsq("grade", 1, "in", cwd=folder, env=nowhere)
    assert done.returncode == 1
    assert "bubblewrap" in done.stderr
    assert "--no-sandbox" in done.stderr
    rows, _ = grade(1, folder / "in", folder / "grades.csv", "--no-sandbox", env=nowhere)
    assert rows["ada"]["total"] == "9"


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_a_blocked_sandbox_gets_the_safe_remedy_first_and_tests_skip(folder):
    blocked = folder / "bwrap"
    blocked.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: denied' >&2\nexit 1\n")
    blocked.chmod(0o755)
    said = leastsq("grade", 1, "in", cwd=folder, env={"PATH": str(folder)}).stderr
    assert said.index("uid map") < said.index("bwrap-userns-restrict") < said.index("--no-sandbox")
    ask = [sys.executable, "-c", "from tests.homework.builders import *; exit(HAS_SANDBOX)"]
    for ci, expected in [("", False), ("true", True)]:
        env = os.environ | {"PATH": str(folder), "CI": ci}
        done = subprocess.run(ask, env=env, cwd=Path(__file__).parents[2], capture_output=True)
        assert (done.returncode, done.stderr) == (expected, b"")


@pytest.mark.parametrize("marker", ["~$grades.csv", ".~lock.grades.csv#", None])
def test_an_open_gradebook_stops_the_run_before_grading(folder, monkeypatch, marker):
    output, opener = folder / "grades.csv", Path.open
    output.write_text("marks", encoding="utf-8")

    def as_on_windows(path, mode="r", *rest, **options):
        if path == output and "+" in mode:
            raise PermissionError(13, "Permission denied")
        return opener(path, mode, *rest, **options)

    if marker:
        (folder / marker).touch()
    else:
        monkeypatch.setattr(Path, "open", as_on_windows)
    monkeypatch.setattr(batch, "grade_student", lambda *_: pytest.fail("It began to grade."))
    with pytest.raises(ValueError, match="is open in .* Close it"):
        batch.grade(master.load("1"), folder / "in", output, replace(OPTIONS, overwrite=True))
    assert output.read_text(encoding="utf-8") == "marks"


def test_a_gradebook_opened_during_the_run_loses_neither_set_of_marks(folder, monkeypatch):
    output, grade_student = folder / "grades.csv", batch.grade_student
    output.write_text("marks", encoding="utf-8")

    def meanwhile(*arguments):
        (folder / "~$grades.csv").touch()
        return grade_student(*arguments)

    monkeypatch.setattr(batch, "grade_student", meanwhile)
    said = batch.grade(master.load("1"), folder / "in", output, replace(OPTIONS, overwrite=True))
    assert "grades-2.csv" in said
    assert output.read_text(encoding="utf-8") == "marks"
    assert '"ada",1,1' in (folder / "grades-2.csv").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("words", [pytest.param([], marks=needs_sandbox), ["--no-sandbox"]])
def test_ctrl_c_leaves_no_process_and_no_file(folder, words):
    stuck = "import subprocess; subprocess.Popen(['sleep', '600'])\nwhile True: pass"
    finished().answer("table-length", stuck).save(folder / "in" / "ada.ipynb")
    grader = psutil.Popen(
        [*LEASTSQ, "grade", "1", "in", "--timeout", "600", *words],
        cwd=folder,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        family = {}
        while "sleep" not in (process.info["name"] for process in family):
            assert grader.poll() is None
            time.sleep(0.1)
            children = set(grader.children(recursive=True))
            family = [each for each in psutil.process_iter(["name"]) if each in children]
    finally:
        grader.send_signal(signal.SIGINT)
    assert grader.wait() == 130
    running = {p for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"}
    assert running.isdisjoint(family)
    assert [path.name for path in folder.iterdir()] == ["in"]


@given(st.text(st.sampled_from('=+-@\t\r\n ",;aé1'), min_size=1))
def test_no_name_or_note_becomes_a_formula_or_another_row(text):
    written = gradebook(master.load("1"), [Result(text, notes=[text])])
    _, row = csv.reader(io.StringIO(written.removeprefix("\ufeff")))
    assert len(row) == 13
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)


def test_overwriting_removes_departed_students_pages_and_nothing_else(folder):
    output, pages = folder / "grades.csv", folder / "grades_feedback"
    departed = folder / "in" / "o'neil.ipynb"
    departed.write_text("corrupt", encoding="utf-8")
    grade(1, folder / "in", output)
    (pages / "sent.html").write_bytes((pages / "o'neil.html").read_bytes())
    (pages / "bob.html").write_text("<title>Feedback for bob</title>", encoding="utf-8")
    departed.unlink()
    grade(1, folder / "in", output, "--overwrite")
    assert {path.name for path in pages.iterdir()} == {"ada.html", "bob.html", "sent.html"}


def test_a_name_that_the_terminal_cannot_show_does_not_stop_a_command(tmp_path):
    done = leastsq(
        "handout", 1, "--output", tmp_path / "σ.ipynb", env={"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0 and "?.ipynb" in done.stdout
