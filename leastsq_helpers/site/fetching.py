"""What a build borrows, fetched by npm and pip at pinned versions and kept in the user's cache."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch

PYODIDE = "pyodide@314.0.8"
NUMPY, CONTOURPY = "numpy==2.6.0", "contourpy==1.4.0"
_FOR_PYODIDE = [
    "--only-binary=:all:",
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
]
_PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def program(name: str) -> str:
    """Where node or npm is."""
    if found := shutil.which(name):
        return found
    raise OSError(
        f"Building the site needs {name}, which is not on the PATH. "
        "It comes with Node.js: install that (20 or later), and run this again."
    )


def npm(package: str) -> Path:
    """The folder of an npm package, such as "katex@0.19.9"."""

    def fetch(folder: Path) -> None:
        command = [program("npm"), "pack", "--loglevel=error", package]
        run(command, f"npm could not fetch {package}", folder)
        (packed,) = folder.glob("*.tgz")
        with tarfile.open(packed) as archive:
            archive.extractall(folder, filter="data")
        packed.unlink()

    return _cached([package], fetch) / "package"


def wheels(*requirements: str) -> list[Path]:
    """Wheels that Pyodide can install: just these, without what they depend on."""

    def fetch(folder: Path) -> None:
        command = [*_PIP, "download", "--no-deps", *_FOR_PYODIDE, *requirements]
        run(command, f"pip could not fetch {', '.join(requirements)}", folder)

    return sorted(_cached(requirements, fetch).glob("*.whl"))


def tools(*requirements: str) -> Path:
    """A Python with these packages, apart from the user's own, so that neither upsets the other."""

    def fetch(folder: Path) -> None:
        venv.create(folder, symlinks=sys.platform != "win32")
        command = [*_PIP, "--python", str(folder), "install", *requirements]
        run(command, f"pip could not install {', '.join(requirements)}")

    folder = _cached(requirements, fetch, str(Path(sys.executable).resolve()), sys.version)
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def run(
    command: Sequence[str | Path], failure: str, folder: Path | None = None, **variables: str
) -> str:
    """Run a program with these environment variables. Gives what it said, shown if it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        last = "\n".join(done.stdout.strip().splitlines()[-12:])
        raise OSError(f"{failure}. It said:\n{last}")
    return done.stdout


def _cached(names: Sequence[str], fetch: Callable[[Path], None], *also: str) -> Path:
    """A folder that `fetch` has filled. It enters the cache only when it is whole."""
    cache = pooch.os_cache("leastsq") / "site"
    folder = cache / sha256(repr([*names, *also]).encode()).hexdigest()[:16]
    if not folder.is_dir():
        print(f"Fetching {', '.join(names)} ...", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as temporary:
            (new := Path(temporary, "new")).mkdir()
            fetch(new)
            if not folder.is_dir():  # Another build may have got there first.
                new.rename(folder)
    return folder
