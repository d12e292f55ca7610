"""What a student runs needs none of the requirements that Pyodide goes without."""

import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from leastsq_helpers.homework import master, sealing

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
LISTED = PROJECT["project"]["dependencies"]
PYODIDE = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
STUDENT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # Importing any of these now fails.

import leastsq_helpers as lsq
from leastsq_helpers.homework import catalogue, progress, use_checks

for name in lsq.__all__:
    getattr(lsq, name)
for name in lsq.explore.__all__:
    getattr(lsq.explore, name)
use_checks(sys.stdin.read())
for name in [*catalogue.built_in(), "private"]:
    lsq.check(name, 0)
    lsq.hint(name)
private = [1, -1, 3, -1]
progress("private")
"""


def in_pyodide(requirements):
    parsed = map(Requirement, requirements)
    return {canonicalize_name(r.name) for r in parsed if not r.marker or r.marker.evaluate(PYODIDE)}


def test_checks_and_hints_import_nothing_that_pyodide_goes_without():
    left_out = {Requirement(each).name for each in LISTED} - in_pyodide(LISTED)
    assert left_out >= {"ipykernel", "jupyterlab", "nbval", "psutil", "pyzmq"}
    modules = [
        module
        for module, names in packages_distributions().items()
        if left_out & set(map(canonicalize_name, names))
    ]
    assert "zmq" in modules
    sealed = sealing.seal({"private": master.load("2").exercises["four-residuals"]})
    command = [sys.executable, "-X", "utf8", "-c", STUDENT, *modules]
    done = subprocess.run(command, input=sealed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
