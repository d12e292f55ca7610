"""The bubblewrap command that shuts a student's code in.

The sandbox starts empty. It is lent the system's programs, Python and this package, all read-only,
and a small scratch folder in memory. Nothing that it writes reaches the teacher's disk.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from leastsq_helpers.homework.grading import python

SCRATCH = Path("/scratch")
_SCRATCH_BYTES = str(256 * 2**20)
_PARTS = ("bin", "lib", "lib32", "lib64")
_SYSTEM = (
    *(f"{root}/{part}" for root in ("", "/usr") for part in _PARTS),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"),
    *("/usr/share/fonts", "/usr/share/zoneinfo"),
)
_ANSWERS = ("notebooks", "homework/keys")  # Inside the package. A wheel has both.
_OTHERWISE = (
    "As a last resort, add --no-sandbox. Students' code can then do anything that you can: "
    "read the answers, change your files and use the network."
)
_REMEDIES = """\
On Ubuntu 24.04, AppArmor blocks bubblewrap until its profile is loaded. This allows it safely:

    sudo apt install apparmor-profiles
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict

A Docker container blocks it too: grade outside the container, or in a Linux virtual machine.
Elsewhere, it needs bubblewrap 0.8 or later, and a system that allows user namespaces."""


def command(private: Sequence[Path], included: Sequence[Path]) -> list[str]:
    """What to put before a command, to run it with `private` hidden and `included` at hand."""
    bwrap = shutil.which("bwrap") if sys.platform == "linux" else None
    if bwrap is None:
        raise ValueError(
            "Grading runs students' code in a sandbox, which needs Linux and bubblewrap "
            "(on Debian or Ubuntu: sudo apt install bubblewrap). On macOS or Windows, use a Linux "
            f"virtual machine. {_OTHERWISE}"
        )
    words = [bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    words += ["--die-with-parent", "--new-session", "--hostname", "grader"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for folder in ("/tmp", "/dev/shm", str(SCRATCH)):
        words += ["--size", _SCRATCH_BYTES, "--tmpfs", folder]
    lent = _lent()
    for path in lent:
        words += ["--ro-bind", str(path), str(path)]
    words += _interpreter_links(lent)
    words += _masks(lent, [*_answers(), *private])
    for path in included:
        words += ["--ro-bind", str(path.resolve()), str(SCRATCH / path.name)]
    words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(SCRATCH), "--"]
    _try_out(words)
    return words


def _lent() -> list[Path]:
    """Parts of each prefix, never the whole: an environment may share a folder with other work."""
    parts = (*_PARTS, "pyvenv.cfg", "share/zoneinfo")
    own = [prefix / part for prefix in python.prefixes() for part in parts]
    paths = [*map(Path, _SYSTEM), *own, *python.site_folders(), python.PACKAGE]
    return _outermost([path for path in paths if path.exists()])


def _outermost(paths: list[Path]) -> list[Path]:
    return sorted({path for path in paths if not any(other in path.parents for other in paths)})


def _interpreter_links(lent: list[Path]) -> Iterator[str]:
    """A venv's python may lead to the real one by way of a link in a folder that is not lent."""
    path = Path(sys.executable)
    while any(map(path.is_relative_to, lent)):
        if not path.is_symlink():
            return
        path = path.parent / path.readlink()
    if path != path.resolve():
        yield from ("--symlink", str(path.resolve()), str(path))


def _answers() -> list[Path]:
    """The answers in this copy of the package, and in any other that is installed within sight."""
    copies = [python.PACKAGE, *(folder / python.PACKAGE.name for folder in python.site_folders())]
    for prefix in python.prefixes():
        copies += prefix.glob(f"lib/python*/*-packages/{python.PACKAGE.name}")
    return [copy / part for copy in copies for part in _ANSWERS]


def _masks(lent: list[Path], private: list[Path]) -> Iterator[str]:
    """Cover each private path wherever it would show through something lent."""
    real = [path.resolve() for path in private if path.exists()]
    showing = [
        folder / path.relative_to(folder.resolve())
        for folder in lent
        for path in real
        if folder.resolve() in path.parents
    ]
    for path in _outermost(showing):
        if path.is_dir():
            yield from ("--tmpfs", str(path), "--remount-ro", str(path))
        else:
            yield from ("--ro-bind", "/dev/null", str(path))


def _try_out(words: list[str]) -> None:
    trial = subprocess.run(
        [*words, sys.executable, "-S", "-c", ""],
        env=python.environment(SCRATCH),
        capture_output=True,
        check=False,
    )
    if trial.returncode:
        said = trial.stderr.decode(errors="replace").strip()
        raise ValueError(f"The sandbox would not start: {said}\n{_REMEDIES}\n{_OTHERWISE}")
