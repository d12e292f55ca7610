"""The wheel that a site serves: all that a student needs, and no worked solution."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import pytest

from leastsq_helpers import course
from leastsq_helpers.site import wheel

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return wheel.write(tmp_path_factory.mktemp("site") / "new folder d'été")


@pytest.fixture(scope="module")
def run(written, tmp_path_factory):
    """Runs a program of an environment that has the wheel, and borrows this one's libraries."""
    home = tmp_path_factory.mktemp("student")
    programs = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "env"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "env", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", written], check=True)
    (installed,) = (home / "env").rglob("site-packages")
    (installed / "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")

    def run_(program, *words):
        command = [programs / program, *words]
        variables = os.environ | {"PYTHONUTF8": "1"}
        return subprocess.run(
            command, cwd=home, env=variables, capture_output=True, encoding="utf-8"
        )

    return run_


def test_it_is_the_usual_wheel_without_the_solutions(written, need, tmp_path):
    uv = need(shutil.which("uv"), "uv")
    subprocess.run([uv, "build", "--quiet", "--wheel", ROOT, "--out-dir", tmp_path], check=True)
    with ZipFile(written) as ours, ZipFile(tmp_path / written.name) as usual:
        wanted = {name for name in usual.namelist() if "/solutions/" not in name}
        assert set(ours.namelist()) == {name for name in wanted if "/my_data/" not in name}
        assert len(wanted) < len(usual.namelist())
        (about,) = (name for name in wanted if name.endswith("/METADATA"))
        assert ours.read(about).decode() == distribution("leastsq-helpers").read_text("METADATA")


def test_an_installed_package_writes_the_same_bytes(written, run, tmp_path):
    code = "import sys, pathlib; from leastsq_helpers.site import wheel; print(wheel.PACKAGE)"
    done = run("python", "-c", f"{code}; wheel.write(pathlib.Path(sys.argv[1]))", tmp_path)
    assert "site-packages" in done.stdout, done.stderr
    assert (tmp_path / written.name).read_bytes() == written.read_bytes()


def test_an_installed_package_keeps_its_solutions_and_its_litter_back(tmp_path, monkeypatch):
    package = tmp_path / "leastsq_helpers"
    shown = ["course.py", "notebooks/00.ipynb", "notebooks/homework/1.ipynb"]
    kept_back = ["notebooks/solutions/1.ipynb", "notebooks/my_data/marks.csv", ".DS_Store"]
    for name in [*shown, *kept_back, "__pycache__/course.pyc"]:
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text('{"cells": [], "metadata": {}}')
    monkeypatch.setattr(wheel, "PACKAGE", package)
    monkeypatch.setattr(course, "notebooks", lambda: package / "notebooks")
    with ZipFile(wheel.write(tmp_path)) as archive:
        names = sorted(name for name in archive.namelist() if ".dist-info/" not in name)
    assert names == [f"leastsq_helpers/{name}" for name in shown]


@pytest.mark.parametrize(
    "words", ["copy OUT --solutions", "grade 3 . --output OUT", "handout 3 --output OUT"]
)
def test_what_needs_the_solutions_says_that_there_are_none(run, words):
    done = run("leastsq", *words.split())
    assert done.returncode == 1
    assert done.stderr.startswith("leastsq: This copy of the course is for students, and has no")
    assert run("python", "-c", "import os; print(os.listdir())").stdout == "['env']\n"


def test_a_student_can_copy_update_and_check(run, tmp_path):
    assert run("leastsq", "copy", tmp_path).returncode == 0
    homework = tmp_path / "homework" / "homework_2.ipynb"
    issued = homework.read_text("utf-8")
    answered = issued.replace("four_residuals = ...", "four_residuals = [1, -1, 3, -1]")
    homework.write_text(answered.replace("np.arange(16)", "np.arange(3)"), "utf-8")
    done = run("leastsq", "update", tmp_path)
    assert "Updated homework/homework_2.ipynb" in done.stdout, done.stderr
    assert "[1, -1, 3, -1]" in homework.read_text("utf-8")

    code = """import leastsq_helpers as lsq
from leastsq_helpers.homework import progress
four_residuals = [1, -1, 3, -1]
assert lsq.check("four-residuals", four_residuals)
lsq.hint("four-residuals")
progress("four-residuals")"""
    done = run("python", "-c", code)
    assert "Hint: four" in done.stdout and "1 of 1 exercises right" in done.stdout, done.stderr
