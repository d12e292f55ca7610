"""Put a finished site in the user's folder, touching no file that no build wrote."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

LIST = ".leastsq-site.json"  # For each file that was written: the digests that it may have.


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse if writing these would replace something of the user's."""
    written = _written(folder)
    needed = {parent for name in names for parent in (folder / name).parents}
    theirs = [path for path in needed if os.path.lexists(path) and not path.is_dir()]
    taken = (name for name in names if os.path.lexists(folder / name))
    theirs += [folder / name for name in taken if not _is_ours(folder, name, written)]
    if theirs:
        others = f" and {len(theirs) - 1} more" * (len(theirs) > 1)
        raise ValueError(
            f"The site would replace what leastsq did not write, or has since been changed: "
            f"{min(theirs)}{others}. Move that away, or name another folder. Nothing was changed."
        )


def fill(folder: Path, site: Path) -> None:
    """Make `folder` hold `site`. A file that is the same keeps its date, and so stays in caches."""
    files = (path for path in site.rglob("*") if path.is_file())
    new = {path.relative_to(site).as_posix(): [_digest(path)] for path in files}
    check(folder, new)
    old = _written(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # If this is cut short, the next build must know both the old files and the new for its own.
    _write_list(folder, {name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in new:
        if not _is_ours(folder, name, new):
            write_file(folder / name, (site / name).read_bytes())
    for name in old.keys() - new.keys():
        if _is_ours(folder, name, old):
            (folder / name).unlink()
            with suppress(OSError):  # It stops at the first folder that is not empty.
                os.removedirs((folder / name).parent)
    _write_list(folder, new)


def _written(folder: Path) -> dict[str, list[str]]:
    if not (folder / LIST).is_file():
        return {}
    try:
        return dict(json.loads((folder / LIST).read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(f"{folder / LIST} is damaged. Name another folder.") from None


def _is_ours(folder: Path, name: str, written: dict[str, list[str]]) -> bool:
    path = folder / name
    is_inside = path.resolve() == folder.resolve() / name
    return is_inside and path.is_file() and _digest(path) in written.get(name, [])


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]


def _write_list(folder: Path, written: dict[str, list[str]]) -> None:
    write_file(folder / LIST, json.dumps(written, indent=0, sort_keys=True).encode())


def write_file(path: Path, content: bytes) -> None:
    """Write a whole file or none of it, and any folder that it needs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".leastsq-{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
