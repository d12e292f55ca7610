"""Open what one student handed in. A notebook is known by its content, even inside an archive.

Archives are read in memory and nothing is extracted, so the paths in them lead nowhere.
"""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from leastsq_helpers.homework import cells
from leastsq_helpers.homework.grading.matching import Matched, match
from leastsq_helpers.homework.grading.submissions import is_clutter
from leastsq_helpers.homework.master import Homework

LARGEST_MB = 20  # One notebook.
LARGEST_TOTAL_MB = 200  # All that is read for one student.
MOST_FILES = 5000
_SMALL = 2**20  # Bytes of a module or table that may go beside a notebook.
_DEEPEST = 3  # Archives within archives.
_NOT_A_NOTEBOOK = "not a notebook"
_HELPER = re.compile(r"(^|/)[\w .-]+\.(py|csv|tsv|txt)$")  # A plain name, on any system.
_PADDING = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"  # Space, and what Notepad's encodings add.

Members = Iterator[tuple[str, Callable[[], Any]]]  # Each file's name, and how to open it.


class HandedIn:
    """A student's notebooks of this homework, and why each other file is not one."""

    def __init__(self, homework: Homework, folder: Path, paths: list[Path]) -> None:
        self.notebooks: dict[str, Matched] = {}
        self.others: dict[str, str] = {}
        self._small: dict[str, bytes] = {}  # The modules and tables among those others.
        self._homework = homework
        self._bytes_left, self._files_left = LARGEST_TOTAL_MB * 2**20, MOST_FILES
        for path in sorted(paths, key=lambda path: _likeliest_first(path.name)):
            name = "/".join(path.relative_to(folder).parts[1:]) or path.name
            if path.is_symlink() or not path.is_file():
                self.others[name] = "it is a link or a special file, and was not opened"
            else:
                self._take(name, partial(path.open, "rb"), depth=0)

    def beside(self, notebook: str) -> dict[str, bytes]:
        """The modules and tables in a notebook's own folder that its code mentions."""
        code = "\n".join(cell.source for cell in self.notebooks[notebook].cells if cell.is_code)
        paths = {PurePosixPath(name): content for name, content in self._small.items()}
        return {
            path.name: content
            for path, content in paths.items()
            if path.parent == PurePosixPath(notebook).parent and path.stem in code
        }

    def _take(self, name: str, opener: Callable[[], Any], depth: int) -> None:
        try:
            self._files_left -= 1
            if self._files_left < 0:
                raise ValueError(f"not opened, being past the first {MOST_FILES} files")
            with opener() as file:
                self._sort(name, file, depth)
        except Exception as error:  # Each kind of archive has errors of its own.
            self.others[name] = getattr(error, "strerror", None) or str(error) or "unreadable"

    def _sort(self, name: str, file: IO[bytes], depth: int) -> None:
        head = file.read(512)
        if (members := _archive_kind(head)) and depth < _DEEPEST:
            if depth:  # Seeking within compressed data would unpack it again and again.
                file = io.BytesIO(head + self._read(file, LARGEST_TOTAL_MB))
            file.seek(0)
            self._unpack(name, members(file), depth)
        elif name.lower().endswith(".ipynb") or head.translate(None, _PADDING).startswith(b'{"'):
            matched = match(self._homework, cells.parse(head + self._read(file, LARGEST_MB)))
            if not matched.is_this_homework:
                raise ValueError("wrong homework, or some other notebook")
            self.notebooks[name] = matched
        else:
            if _HELPER.search(name):
                self._keep_if_small(name, head, file)
            raise ValueError(_NOT_A_NOTEBOOK)

    def _keep_if_small(self, name: str, head: bytes, file: IO[bytes]) -> None:
        rest = file.read(_SMALL)
        if len(rest) < min(_SMALL, self._bytes_left):
            self._small[name] = head + rest
            self._bytes_left -= len(rest)

    def _unpack(self, name: str, members: Members, depth: int) -> None:
        notebooks, others = len(self.notebooks), len(self.others)
        for inner, opener in members:
            if not any(is_clutter(part) for part in inner.split("/") if part.strip(".")):
                self._take(f"{name}/{inner}".rstrip("/"), opener, depth + 1)
            if self._files_left < 0:
                break
        inside = list(self.others)[others:]
        is_plain = all(self.others[each] == _NOT_A_NOTEBOOK for each in inside)
        if is_plain and len(self.notebooks) == notebooks:  # As for a Word file, which is a zip.
            for each in inside:
                del self.others[each]
            raise ValueError(_NOT_A_NOTEBOOK)

    def _read(self, file: IO[bytes], most_mb: int) -> bytes:
        content = file.read(max(min(most_mb * 2**20, self._bytes_left), 0) + 1)
        self._bytes_left -= len(content)
        if self._bytes_left < 0:
            raise ValueError(f"not opened, being past the first {LARGEST_TOTAL_MB} MB")
        if len(content) > most_mb * 2**20:
            raise ValueError(f"oversized, at more than {most_mb} MB (clear its outputs)")
        return content


def _likeliest_first(name: str) -> tuple[bool, str]:
    return ".ipynb" not in name.lower(), name


def _archive_kind(head: bytes) -> Callable[[IO[bytes]], Members] | None:
    if head.startswith(b"PK"):
        return _zip_members
    if head.startswith(b"\x1f\x8b"):
        return _gzip_member
    return _tar_members if head[257:262] == b"ustar" else None


def _zip_members(file: IO[bytes]) -> Members:
    with zipfile.ZipFile(file) as archive:
        for member in sorted(archive.infolist(), key=lambda each: _likeliest_first(each.filename)):
            if not member.is_dir():
                yield member.filename, partial(_open_zipped, archive, member)


def _open_zipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise ValueError("locked with a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python cannot unpack the other methods a little at a time, so their size has no bound.
        raise ValueError("zipped by an unusual method, so unzip it yourself")
    return archive.open(member)


def _gzip_member(file: IO[bytes]) -> Members:
    yield "", partial(gzip.open, file)


def _tar_members(file: IO[bytes]) -> Members:
    with tarfile.open(fileobj=file, mode="r:") as archive:
        for member in archive:
            if member.isfile():
                yield member.name, partial(archive.extractfile, member)
