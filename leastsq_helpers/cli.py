"""The `leastsq` command."""

import argparse
import math
import shlex
import signal
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import fill

from leastsq_helpers import colab, course, launch

_UNREADABLE = "Not readable as notebooks (rename one and run this again for a fresh copy)"


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if words[:1] == ["lab"] and "--" in words else len(words)
    args = _parser().parse_args(words[:split])
    args.jupyter_options = words[split + 1 :]
    try:
        args.run(args)
    except (OSError, ValueError) as error:
        print(f"leastsq: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="leastsq", description="A course on least squares.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="copy the course and open it in JupyterLab",
        epilog="Options after -- go to JupyterLab, as in: leastsq lab -- --port 9000",
    )
    lab.add_argument(
        "folder", type=Path, nargs="?", default="least-squares", help="default: %(default)s"
    )
    lab.set_defaults(run=_lab, colab=None)

    copy = commands.add_parser("copy", help="copy the course, never over an existing file")
    copy.add_argument("folder", type=Path)
    copy.set_defaults(run=_copy)

    update = commands.add_parser("update", help="bring a copy up to date, keeping all your work")
    update.add_argument("folder", type=Path)
    update.set_defaults(run=_update)

    for command in (lab, copy):
        command.add_argument("--solutions", action="store_true", help="add the worked solutions")

    site = commands.add_parser("site", help="build the course as a static web site")
    site.add_argument("folder", type=Path)
    site.set_defaults(run=_site)

    grade = commands.add_parser("grade", help="grade a folder of homework notebooks")
    grade.set_defaults(run=_grade)
    handout = commands.add_parser("handout", help="make the student copy of a solved homework")
    handout.set_defaults(run=_handout)
    for command in (grade, handout):
        command.add_argument("homework", help="a homework's number, or your own solved notebook")
        command.add_argument("--overwrite", action="store_true", help="replace earlier output")
    handout.add_argument("--output", type=Path, required=True, metavar="NOTEBOOK")
    for command in (copy, handout):
        command.add_argument(
            "--colab",
            type=_address,
            metavar="ADDRESS",
            help="add a cell that installs the course from a wheel's URL, or git+https://...",
        )
    _grade_arguments(grade)
    return parser


def _grade_arguments(grade: argparse.ArgumentParser) -> None:
    add = grade.add_argument
    add("submissions", type=Path, help="a folder with a notebook or a subfolder for each student")
    add("--output", type=Path, default="grades.csv", metavar="CSV", help="default: %(default)s")
    add(
        "--timeout",
        type=_positive,
        default=30,
        metavar="SECONDS",
        help="a cell or a call; default: 30",
    )
    add("--memory", type=_whole, default=2048, metavar="MB", help="a student; default: 2048")
    add("--jobs", type=_whole, metavar="N", help="students at once; default: two for each core")
    add(
        "--include",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a data file or folder to put beside each notebook; may be repeated",
    )
    add("--no-sandbox", action="store_true", help="run students' code with all of your own rights")


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a number above zero")


def _whole(text: str) -> int:
    return math.ceil(_positive(text))


def _address(text: str) -> str:
    try:
        return colab.check_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _copy(args: argparse.Namespace) -> None:
    if args.folder.is_file():
        raise ValueError(f"{args.folder} is a file. Name a folder for the course.")
    done = course.copy(args.folder, solutions=args.solutions, address=args.colab)
    print(f"New files in {args.folder}: {len(done.new)}")
    if done.new and done.address:
        print(f"On Colab they install {done.address}")
    _list("Kept as they were", done.kept)
    states = _states(args.folder, done.kept, done.address)
    unready = _unready(args.folder, done.kept, args.colab) if args.colab else []
    _list("Out of date", states["old"])
    _list("With changes to the code that a homework gives", states["altered"])
    if states["old"] or states["altered"]:
        print("To bring those up to date and keep all your work, close them and run:")
        _suggest("leastsq", "update", args.folder.absolute())
    elif done.kept and not (states["unreadable"] or unready):
        print("All are up to date.")
    _list("With no set-up cell for that address (copy to a new folder for one)", unready)
    _list(_UNREADABLE, states["unreadable"])


def _update(args: argparse.Namespace) -> None:
    from leastsq_helpers.homework import updating

    present = [name for name in course.names(solutions=True) if (args.folder / name).exists()]
    if not present:
        raise ValueError(f"{args.folder} holds no copy of the course. leastsq copy makes one.")
    has_solutions = any(name.parts[0] == "solutions" for name in present)
    done = course.copy(args.folder, solutions=has_solutions)
    _list("Added", done.new)
    states = _states(args.folder, present, done.address)
    if stale := states["old"] + states["altered"]:
        changes, backup = updating.update(args.folder, stale)
        for name, sections in changes.items():
            if address := colab.address_in([args.folder / name]):
                _set_up(args.folder / name, address)  # New code may have come in above the cell.
            print(f"Updated {name.as_posix()}", *sections, sep="\n    changed under: ")
        print(f"Your work is kept, and the files as they were are in {backup}")
        print("If one is open in Jupyter, choose File → Reload Notebook from Disk.")
    elif not states["unreadable"]:
        print("All are up to date.")
    _list(_UNREADABLE, states["unreadable"])


def _states(folder: Path, names: Sequence[Path], address: str | None) -> dict[str, list[Path]]:
    """Those of a student's files that differ from the course's, by how they stand."""
    states: dict[str, list[Path]] = defaultdict(list)
    for name in names:
        if not _holds(folder / name, course.issued(name, address)):
            from leastsq_helpers.homework import updating  # Only now: it takes a moment to load.

            states[updating.state(folder, name)].append(name)
    return states


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _unready(folder: Path, names: Sequence[Path], address: str) -> list[Path]:
    """Those of a student's files that need a set-up cell for `address`, and have none."""
    plain = {name: course.issued(name) for name in names if name.suffix == ".ipynb"}
    needy = (name for name in plain if colab.with_set_up(plain[name], address) != plain[name])
    return [name for name in needy if colab.address_in([folder / name]) != address]


def _set_up(path: Path, address: str) -> None:
    from leastsq_helpers.homework import files

    files.write_whole({path: colab.with_set_up(path.read_bytes(), address)})


def _list(title: str, names: Sequence[Path]) -> None:
    if names:
        print(fill(f"{title}: " + ", ".join(name.as_posix() for name in names)))


def _suggest(*command: str | Path) -> None:
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    print(f"    {quote([str(word) for word in command])}")


def _site(args: argparse.Namespace) -> None:
    from leastsq_helpers.site.building import build

    build(args.folder)
    print(f"The site is in {args.folder}. Put that folder on any web server.")
    print("To see it now, run this and open http://localhost:8000")
    _suggest(sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", args.folder.absolute())


def _lab(args: argparse.Namespace) -> None:
    _copy(args)
    sys.stdout.flush()
    launch.lab(args.folder, args.jupyter_options)


def _grade(args: argparse.Namespace) -> None:
    from leastsq_helpers.homework import master
    from leastsq_helpers.homework.grading.batch import Options, grade

    options = Options(
        timeout=args.timeout,
        memory_mb=args.memory,
        jobs=args.jobs,
        sandboxed=not args.no_sandbox,
        overwrite=args.overwrite,
        included=args.include,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up as for Ctrl-C.
    print(grade(master.load(args.homework), args.submissions, args.output, options))


def _handout(args: argparse.Namespace) -> None:
    from leastsq_helpers.homework import handout, master

    handout.write(master.load(args.homework), args.output, overwrite=args.overwrite)
    if args.colab:
        _set_up(args.output, args.colab)
    print(f"Wrote {args.output}")
