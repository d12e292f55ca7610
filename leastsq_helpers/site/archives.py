"""The Python that the page's worker unpacks: the standard library, numpy, and the explorables."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from leastsq_helpers.site import fetching

PACKAGE = Path(__file__).parents[1]
COMPILER = Path(__file__).with_name("compiler") / "run.mjs"
OURS = ["__init__.py", "site/worker.py", "data/csv/*", "data/tables.py"]
OURS += [f"{layer}/**/*.py" for layer in ("fitting", "drawing", "studies", "widgets")]


def make() -> dict[str, bytes]:
    """Three zip files, by name. They are apart so that a change to ours costs a reader little."""
    pyodide = fetching.npm(fetching.PYODIDE)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shutil.copyfile(pyodide / "python_stdlib.zip", folder / "stdlib.zip")
        _pack_libraries(folder / "numpy.zip")
        with ZipFile(folder / "course.zip", "w", strict_timestamps=False) as archive:
            for path in sorted(path for pattern in OURS for path in PACKAGE.glob(pattern)):
                archive.write(path, path.relative_to(PACKAGE.parent))
        command: list[str | Path] = [fetching.program("node"), COMPILER, pyodide, folder]
        fetching.run(command, "Pyodide could not run the course. It needs Node.js 20 or later")
        return {path.stem: path.read_bytes() for path in sorted(folder.iterdir())}


def _pack_libraries(path: Path) -> None:
    """numpy and contourpy, without their tests and what only a compiler or type checker reads."""
    with ZipFile(path, "w") as packed:
        for wheel in fetching.wheels(fetching.NUMPY, fetching.CONTOURPY):
            with ZipFile(wheel) as archive:
                for name in archive.namelist():
                    is_run = name.endswith((".py", ".so")) and "/tests/" not in name
                    if (is_run and "/f2py/" not in name) or "LICENSE" in name:
                        packed.writestr(name, archive.read(name))
