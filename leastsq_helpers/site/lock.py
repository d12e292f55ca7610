"""The lock file that tells JupyterLite's Pyodide what there is to import, and where each wheel is.

It is Pyodide's own, cut down to what the course needs, with the course added. The site serves every
wheel but those of `OUTSIDE`, and of what only they need, which stay in Pyodide's distribution.
"""

import json
import shutil
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from leastsq_helpers.site import fetching

Packages = dict[str, dict[str, Any]]

COURSE = "leastsq-helpers"
KERNEL = ["micropip", "comm", "ipython", "jedi"]
OUTSIDE = ["matplotlib", "pandas", "scipy"]  # PyPI has no WebAssembly wheels of these.
ANYWIDGET = "anywidget==0.11.0"
# Every other wheel on the site is at the version in Pyodide's lock file.
PINS = [
    fetching.NUMPY,
    fetching.CONTOURPY,
    ANYWIDGET,
    "comm==0.2.3",
    "ipython-pygments-lexers==1.2.0",
    "ipywidgets==8.1.9",
    "pooch==1.9.0",
    "psygnal==0.17.0",
    "python-calamine==0.12.0",
]
# What packages need beyond what Pyodide's lock file says.
NEEDS = {
    # Pyodide sees only a cell's own imports, so the course names those inside its functions too.
    COURSE: [
        *["anywidget", "charset-normalizer", "contourpy", "ipywidgets", "numpy", "pooch"],
        *["python-calamine", "requests", "tqdm", *OUTSIDE],
    ],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipython": ["ipython-pygments-lexers"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "pooch": ["packaging", "platformdirs", "requests"],
}


def packages() -> Packages:
    """Each package that the kernel or the course needs, by name, at the version that it gets."""
    known = pyodides()["packages"]
    pins = dict(pin.split("==") for pin in PINS)
    for name in [*pins, COURSE]:
        new = {"name": name, "imports": [name.replace("-", "_")], "depends": []}
        known.setdefault(name, new | {"install_dir": "site", "package_type": "package"})
    for name, version in pins.items():
        known[name]["version"] = version
    for name, entry in known.items():
        entry["depends"] = [*map(_plain, entry["depends"]), *NEEDS.get(name, [])]
    return {name: known[name] for name in sorted(_needed([COURSE, *KERNEL], known))}


def write(path: Path, wheel: Path, distribution: str) -> None:
    """Write the lock file, and the site's wheels beside it. `wheel` is the course's own."""
    listed = packages()
    here = sorted(_needed([COURSE, *KERNEL], listed, without=OUTSIDE) - {COURSE})
    for entry in listed.values():
        if "file_name" in entry:
            entry["file_name"] = f"{distribution}/{entry['file_name']}"
    fetched = fetching.wheels(*(f"{name}=={listed[name]['version']}" for name in here))
    for file in [wheel, *fetched]:
        name, version, *_ = file.name.split("-")
        digest = sha256(file.read_bytes()).hexdigest()
        # An edited course keeps its wheel's name, and a browser must not take the old for the new.
        place = f"{digest[:8]}/{file.name}"
        (path.parent / place).parent.mkdir(parents=True)
        shutil.copyfile(file, path.parent / place)
        listed[_plain(name)] |= {"version": version, "file_name": place, "sha256": digest}
    path.write_text(json.dumps({"info": pyodides()["info"], "packages": listed}), "utf-8")


def pyodides() -> dict[str, Any]:
    """The lock file that comes with Pyodide."""
    return json.loads((fetching.npm(fetching.PYODIDE) / "pyodide-lock.json").read_bytes())


def _needed(
    names: Iterable[str], known: Mapping[str, Any], without: Iterable[str] = ()
) -> set[str]:
    """These packages, what they depend on, and so on."""
    found: set[str] = set()
    new = set(names)
    while new:
        found |= new
        new = {other for name in new for other in known[name]["depends"]} - found - set(without)
    return found


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
