"""The course installed away from its checkout."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.homework.builders import SANDBOX_OPTION
from tools import lab

ROOT = Path(__file__).parents[2]


def drag_on_the_start_page(browser, address):
    notebook = lab.Notebook(browser, address, "00_start_here.ipynb")
    notebook.run_all()
    shown = notebook.explorable()
    before = shown.locator(".lsq-readouts").inner_text()
    notebook.drag(lab.centre(shown.locator(".lsq-knob").last), 0, -80)
    assert shown.locator(".lsq-readouts").inner_text() != before
    expect(notebook.page.locator(".lsq-still")).to_be_hidden()
    assert notebook.errors == []
    return notebook


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_lab_and_grade_work_when_installed(source, browser, need, tmp_path):
    uv, home = need(shutil.which("uv"), "uv"), tmp_path / "salle d'été"
    home.mkdir()

    def run(*command):
        subprocess.run(command, cwd=home, check=True)

    if source == "wheel":
        run(uv, "build", "--quiet", ROOT, "--out-dir", home)
        (package,) = home.glob("*.whl")
    else:
        need(shutil.which("git") and (ROOT / ".git").exists(), "A git checkout")
        package = f"git+{ROOT.as_uri()}"
    run(uv, "venv", "--quiet", "--python", sys.executable, "env")
    run(uv, "pip", "install", "--quiet", "--python", "env", package)
    leastsq = str(home / "env" / ("Scripts" if os.name == "nt" else "bin") / "leastsq")

    with lab.serve(home, [leastsq, "lab", "course", "--solutions", "--"]) as address:
        notebook = drag_on_the_start_page(browser, address)
        assert Path(notebook.python("lsq.__file__")).is_relative_to(home.resolve())
        notebook.close()

    (home / "handed in").mkdir()
    for folder, student in [("solutions", "Zoë"), ("homework", "Blank")]:
        shutil.copy(
            home / "course" / folder / "homework_2.ipynb", home / "handed in" / f"{student}.ipynb"
        )
    run(leastsq, "grade", "2", "handed in", *SANDBOX_OPTION)
    with (home / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        shares = {
            r["student"]: float(r["total"]) / float(r["possible"]) for r in csv.DictReader(file)
        }
    assert shares == {"Zoë": 1, "Blank": 0}
