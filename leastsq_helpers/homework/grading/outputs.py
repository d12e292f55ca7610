"""Where the results of grading go, and what they may replace."""

import html
import itertools
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from leastsq_helpers.homework import files

_SIGNATURE = re.compile(
    r'<meta name="generator" content="leastsq grade">\s*<title>Feedback for (.*?)</title>', re.S
)


@dataclass(frozen=True)
class Outputs:
    gradebook: Path

    @property
    def feedback(self) -> Path:
        return self.gradebook.with_name(f"{self.gradebook.stem}_feedback")

    @property
    def written(self) -> Path:
        return self.gradebook.with_name(f"{self.gradebook.stem}_written.html")

    @property
    def paths(self) -> list[Path]:
        return [self.gradebook, self.feedback, self.written]

    def prepare(self, overwrite: bool) -> None:
        """Object now to anything that would stop the results from being saved."""
        if self.gradebook.suffix.lower() != ".csv" or self.gradebook.is_dir():
            raise ValueError(f"--output must name a .csv file, which {self.gradebook} is not.")
        if not overwrite:
            files.refuse_existing(*self.paths)
        folder = next(parent for parent in self.gradebook.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise ValueError(f"{folder} is not a folder that you can write to.")
        for path in (self.gradebook, self.written, *self.feedback.glob("*.html")):
            _refuse_in_use(path)

    def spare(self) -> "Outputs":
        """The same outputs under a name that nothing has, such as grades-2.csv."""
        stem = self.gradebook.stem
        spares = (Outputs(self.gradebook.with_stem(f"{stem}-{n}")) for n in itertools.count(2))
        return next(each for each in spares if not any(path.exists() for path in each.paths))

    def remove_earlier_pages(self, current: Collection[Path]) -> None:
        """Delete the feedback that an earlier run wrote for students who are not in this one."""
        for path in self.feedback.glob("*.html"):
            if path not in current and _is_our_page(path):
                path.unlink()


def _refuse_in_use(path: Path) -> None:
    """Windows locks an open file. Elsewhere, a spreadsheet leaves a marker beside it."""
    if not path.is_file():
        return
    advice = "Close it and run this again, or choose another --output."
    for marker in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(marker).exists():
            raise ValueError(
                f"{path} is open in a spreadsheet. {advice} If it is not open, delete the "
                f"leftover file {path.with_name(marker)}."
            )
    try:
        path.open("r+b").close()
    except PermissionError:
        raise ValueError(f"{path} is open in another program, or read-only. {advice}") from None


def _is_our_page(path: Path) -> bool:
    """Whether grading wrote this file. A copy or a renamed page is the teacher's own."""
    if path.is_symlink() or not path.is_file():
        return False
    signed = _SIGNATURE.search(path.read_text(encoding="utf-8", errors="replace"))
    return signed is not None and html.unescape(signed[1]) == path.stem
