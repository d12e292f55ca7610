"""Say whose each file in the folder is. Everyone who handed in anything is a student."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

# Only known endings are dropped, since "j.smith" and "j.jones" are two people.
_ENDING = re.compile(
    r"(?<=.)(\.ipynb|\.tar)?\.(ipynb|txt|json|py|md|html?|pdf|docx?|odt|rtf|pages|png|jpe?g|heic"
    r"|csv|xlsx|zip|gz|tgz|tar|7z|rar)$",
    re.IGNORECASE,
)
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def find(folder: Path, ours: Collection[Path]) -> dict[str, list[Path]]:
    """Each student's files. Those in `ours` are the teacher's, and are passed over."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Put the students' notebooks in one.")
    passed_over = {path.resolve() for path in ours}
    students: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if is_clutter(path.name) or (not path.is_symlink() and path.resolve() in passed_over):
            continue
        if path.is_dir():
            students[path.name] += [path] if path.is_symlink() else sorted(_files(path))
        else:
            students[_ENDING.sub("", path.name)].append(path)
    if not students:
        raise ValueError(f"There are no notebooks or other files in {folder}.")
    return dict(students)


def is_clutter(name: str) -> bool:
    """Whether a system or an editor left this file or folder."""
    if name.startswith(".") and name.lower().endswith(".ipynb"):
        return name.startswith(("._", ".~"))
    return name.startswith((".", "~$")) or name in _CLUTTER


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name) for name in [*files, *links] if not is_clutter(name))
