"""The Python that runs students' code: where it lives, and the little it is told."""

import os
import site
import subprocess
import sys
from importlib.util import cache_from_source, find_spec
from pathlib import Path

import leastsq_helpers

PACKAGE = Path(leastsq_helpers.__file__).parent
_KEPT = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT")
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
_USED = (
    "nbval.kernel",
    "ipykernel.kernelapp",
    "leastsq_helpers.homework.grading.runner",
    "pandas",
    "matplotlib.pyplot",
    "scipy.optimize",
    "scipy.stats",
)


def prefixes() -> list[Path]:
    """The environment, and the installation that it was made from."""
    found = (sys.prefix, sys.base_prefix, sys.base_exec_prefix)
    return list(dict.fromkeys([*map(Path, found), Path(sys.executable).resolve().parent.parent]))


def site_folders() -> list[Path]:
    on_path = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    return [Path(path) for path in dict.fromkeys([*on_path, *site.getsitepackages()])]


def environment(home: Path) -> dict[str, str]:
    """Environment variables made from nothing, so that none of the teacher's secrets is in them."""
    programs = [Path(sys.executable).parent, *os.defpath.split(os.pathsep)]
    if sys.platform == "win32":
        programs += [prefix / "Library" / "bin" for prefix in prefixes()]  # conda's DLLs
    # The package may be found through a PYTHONPATH, or a home folder, that is not passed on.
    packages = [folder for folder in site_folders() if folder.is_dir()]
    variables = {
        "PATH": os.pathsep.join(map(str, programs)),
        "PYTHONPATH": os.pathsep.join(map(str, dict.fromkeys([PACKAGE.parent, *packages]))),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
        "MALLOC_ARENA_MAX": "2",
    }
    if "LD_LIBRARY_PATH" in os.environ:
        variables["LD_LIBRARY_PATH"] = str(Path(sys.base_prefix, "lib"))
    variables |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
    variables |= dict.fromkeys(_ONE_THREAD, "1")
    return variables | {name: os.environ[name] for name in _KEPT if name in os.environ}


def compile_libraries(home: Path) -> None:
    """Leave bytecode for the libraries that kernels import, if the installer left none.

    A sandbox cannot write any, so every kernel would spend seconds compiling them again.
    """
    cold = [name for name in _USED if not _compiled(name)]
    if cold:
        command = [sys.executable, "-P", "-c", f"import {', '.join(cold)}"]
        subprocess.run(command, env=environment(home), capture_output=True, check=False)


def _compiled(module: str) -> bool:
    package, *parts = module.split(".")
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return True
    path = Path(spec.origin).parent.joinpath(*parts)
    source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return Path(cache_from_source(str(source))).exists() or not os.access(source.parent, os.W_OK)
