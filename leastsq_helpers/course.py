"""The one list of lessons and homeworks, and how a student gets a copy of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from leastsq_helpers import colab, ipynb, links

START_PAGE = "00_start_here.ipynb"


def notebooks() -> Path:
    """The course's own notebooks: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def solved() -> Path:
    """The folder of worked solutions, which the package on a course's web site goes without."""
    folder = notebooks() / "solutions"
    if not folder.is_dir():
        raise ValueError(
            "This copy of the course is for students, and has no worked solutions. "
            "Grading and handouts need them: install it from the course's repository."
        )
    return folder


def names(*, solutions: bool) -> Iterator[Path]:
    """The course's files, as paths inside a student's folder.

    Lesson 8, run in a checkout, keeps its reader's own tables in `my_data`. They are left out.
    """
    for path in sorted(notebooks().rglob("*"), key=_in_order):
        name = path.relative_to(notebooks())
        hidden = any(part.startswith((".", "__")) or part == "my_data" for part in name.parts)
        if path.is_file() and not hidden and (solutions or name.parts[0] != "solutions"):
            yield name


def _in_order(path: Path) -> list[str]:
    """A key for sorting that puts homework_2 before homework_10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(9), part) for part in path.parts]


def student_notebooks() -> list[str]:
    """The lessons and homework, as "homework/homework_2.ipynb" and the like."""
    return [name.as_posix() for name in names(solutions=False) if name.suffix == ".ipynb"]


def lessons() -> list[str]:
    """The numbered notebooks, in order, from the start page on."""
    return [name for name in student_notebooks() if re.fullmatch(r"\d[^/]*", name)]


def homeworks() -> list[int]:
    """The numbers of the homeworks, in order. Each has its lesson's number, so there are gaps."""
    found = (re.fullmatch(r"homework/homework_(\d+)\.ipynb", name) for name in student_notebooks())
    return [int(match[1]) for match in found if match]


def issued(name: Path, address: str | None = None) -> bytes:
    """One of the course's files as it is copied: for Colab, if given the package's `address`.

    Saved outputs would answer a lesson's predictions, so only the worked solutions keep theirs.
    """
    content = (notebooks() / name).read_bytes()
    if name.suffix != ".ipynb":
        return content
    if name.parts[0] != "solutions":
        try:
            content = ipynb.unrun(content)
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(f"{name} cannot be read as a notebook: {error}") from None
    return colab.with_set_up(links.alone(content), address) if address else content


@dataclass
class Copied:
    """What `copy` did, as paths inside the student's folder."""

    new: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    address: str | None = None  # What the new notebooks install on Colab.


def copy(folder: Path, *, solutions: bool = False, address: str | None = None) -> Copied:
    """Copy the course into `folder`, leaving alone every file that is already there.

    With an `address`, the copy is for Colab. So is whatever is later added to such a copy.
    """
    if solutions:
        solved()  # Refuse before anything is written.
    address = address or colab.address_in(folder / name for name in names(solutions=True))
    done = Copied(address=address)
    for name in names(solutions=solutions):
        created = _create(folder / name, issued(name, address))
        (done.new if created else done.kept).append(name)
    return done


def _create(path: Path, content: bytes) -> bool:
    """Write a new file, or return False if the name is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # The next copy would take half a notebook for the student's own.
        raise
    return True
