"""Make submissions as students would, and grade them as a teacher would."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from leastsq_helpers import course
from leastsq_helpers.homework import cells, master
from leastsq_helpers.homework.grading import sandbox
from leastsq_helpers.homework.grading.matching import match


def sandbox_starts():
    """It may be installed and yet blocked, as by Ubuntu 24.04's AppArmor or by Docker."""
    try:
        return bool(sandbox.command([], []))
    except ValueError:
        return False


NUMBERS = course.homeworks()
FORMAT_1 = Path(__file__).with_name("format_1_homework_2.json")  # As it was first released.
HAS_SANDBOX = bool(os.environ.get("CI")) or sandbox_starts()
SANDBOX_OPTION = [] if HAS_SANDBOX else ["--no-sandbox"]
needs_sandbox = pytest.mark.skipif(not HAS_SANDBOX, reason="bubblewrap is missing or blocked")
LEASTSQ = [sys.executable, "-c", "from leastsq_helpers.cli import main; raise SystemExit(main())"]


def solved_path(number):
    return course.notebooks() / "solutions" / f"homework_{number}.ipynb"


def student_path(number):
    return course.notebooks() / "homework" / f"homework_{number}.ipynb"


class Notebook:
    def __init__(self, path):
        self.data = json.loads(path.read_bytes())
        self.cells = self.data["cells"]

    def cell(self, cell_id):
        return next(cell for cell in self.cells if cell["id"] == cell_id)

    def text(self, cell_id):
        return "".join(self.cell(cell_id)["source"])

    def write(self, cell_id, source):
        self.cell(cell_id)["source"] = source
        return self

    def answer(self, name, source):
        return self.write(f"{name}-answer", source)

    def add(self, source, after, kind="code"):
        cell = {"cell_type": kind, "id": f"added-{len(self.cells)}", "metadata": {}}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        self.cells.insert(self.cells.index(self.cell(after)) + 1, cell | {"source": source})
        return self

    def delete(self, *cell_ids):
        for cell_id in cell_ids:
            self.cells.remove(self.cell(cell_id))
        return self

    def strip_ids(self):
        """As some editors and converters do."""
        self.data["metadata"] = {}
        for cell in self.cells:
            del cell["id"]
            cell["metadata"] = {}
        return self

    def replace(self, cell_id, old, new):
        assert old in self.text(cell_id)
        return self.write(cell_id, self.text(cell_id).replace(old, new))

    @property
    def content(self):
        return json.dumps(self.data).encode()

    def matched(self, number=1):
        return match(master.load(str(number)), cells.parse(self.content))

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.content)
        return path


def blank(number=1):
    return Notebook(student_path(number))


def finished(number=1):
    notebook, solved = blank(number), Notebook(solved_path(number))
    for cell in notebook.cells:
        if "answer" in cell["metadata"].get("tags", ()):
            cell["source"] = solved.text(cell["id"])
    return notebook


def leastsq(*words, **options):
    env = os.environ | {"PYTHONUTF8": "1"} | options.pop("env", {})
    command = [*LEASTSQ, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, **options)


def grade(homework, folder, output, *words, **options):
    """The gradebook's rows by student, and what was printed."""
    done = leastsq(
        "grade", homework, folder, "--output", output, *SANDBOX_OPTION, *words, **options
    )
    assert done.returncode == 0, done.stderr
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}, done.stdout


def lost(row):
    """The exercises that earned nothing."""
    return {name for name, points in row.items() if points == "0" and name != "total"}
