"""The notebooks as files to take away, each to be opened with nothing beside it."""

from pathlib import Path

from leastsq_helpers import course, links
from leastsq_helpers.site.folder import write_file

# A site does not know its own address until it is read. browser/page.js puts that in place of this.
HERE = "ADDRESS-OF-THIS-SITE/"
FOLDER = "downloads"


def plain(name: str) -> str:
    return f"{FOLDER}/{name}"


def for_colab(name: str) -> str:
    return f"{FOLDER}/colab/{name}"


def write(site: Path, wheel: str) -> None:
    for name in course.student_notebooks():
        copies = {
            plain(name): links.alone(course.issued(Path(name))),
            for_colab(name): course.issued(Path(name), HERE + wheel),
        }
        for place, content in copies.items():
            write_file(site / place, content)
