"""The whole course, run natively on just the packages and versions that JupyterLite gets.

Pyodide's builds of pandas, scipy and matplotlib are not on PyPI, so no browser test has them.
"""

import json
import os
import subprocess
from pathlib import Path
from shutil import which

import nbformat
import pytest

from leastsq_helpers import course
from leastsq_helpers.site import lock, wheel
from tools.lessons import LESSONS

RUNNER = Path(__file__).with_name("run_notebooks.py")


def interpreter(uv, need, folder):
    """Pyodide's Python: one that is here already, or else conda-forge's."""
    version = lock.pyodides()["info"]["python"].rpartition(".")[0]
    found = subprocess.run([uv, "python", "find", version], capture_output=True, text=True)
    if found.returncode == 0:
        return found.stdout.strip()
    micromamba = need(which("micromamba"), f"Python {version}, or micromamba to fetch it,")
    create = ["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([micromamba, *create, "--prefix", folder, f"python={version}"], check=True)
    return folder


@pytest.fixture
def python(need, tmp_path):
    uv, env = need(which("uv"), "uv"), tmp_path / "env"
    base = interpreter(uv, need, tmp_path / "python")
    subprocess.run([uv, "venv", "--quiet", "--python", base, env], check=True)
    pins = [f"{name}=={p['version']}" for name, p in lock.packages().items() if name != lock.COURSE]
    install = [uv, "pip", "install", "--quiet", "--no-deps", "--python", env]
    subprocess.run([*install, *pins, wheel.write(tmp_path)], check=True)
    return env / ("Scripts" if os.name == "nt" else "bin") / "python"


def saved(cell):
    """The words of what a shipped cell printed, of its value and of its stills."""
    stills = [each.data for each in cell.outputs if "image/png" in each.get("data", {})]
    printed = "".join(each.get("text", "") for each in cell.outputs)
    values = [each.data["text/plain"] for each in cell.outputs if "execution_count" in each]
    return [" ".join([printed, *values]).split(), [still["text/plain"] for still in stills]]


def test_the_lessons_show_the_same_and_the_solved_homework_is_right(python, tmp_path):
    homework = sorted(course.solved().glob("*.ipynb"))  # Each ends in an error unless all is right.
    variables = {
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "IPYTHONDIR": str(tmp_path / "ipython"),
        "PYTHONTZPATH": "",  # Pyodide has no time zones.
    }
    done = subprocess.run(
        [python, "-I", "-X", "utf8", RUNNER, *LESSONS, *homework],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    shown = json.loads(done.stdout)
    for lesson in LESSONS:
        for cell in nbformat.read(lesson, 4).cells:
            # With no kernel, `interact` prints what its widget would have held.
            if cell.cell_type == "code" and "interact(" not in cell.source:
                assert shown[str(lesson)][cell.id] == saved(cell), f"{lesson.name}, {cell.id}"
