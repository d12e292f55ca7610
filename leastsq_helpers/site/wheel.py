"""The package's own wheel, for students: the lessons and homework, and no worked solution.

It is made from the package that is running, since an installed one has no pyproject.toml.
"""

from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from leastsq_helpers import course
from leastsq_helpers.site import fetching
from leastsq_helpers.site.folder import write_file

PACKER = "wheel==0.48.0", "packaging==26.1"
PACKAGE = Path(course.__file__).parent
_WHEEL = b"Wheel-Version: 1.0\nGenerator: leastsq\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_EPOCH = "946684800"  # Every file is dated 2000, so that the same course gives the same bytes.


def write(folder: Path) -> Path:
    """Write the wheel into `folder`, and give its path."""
    installed = distribution(PACKAGE.name)
    stem = f"{PACKAGE.name}-{installed.version}"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as tree:
        for top, files in [(PACKAGE.name, _package()), (f"{stem}.dist-info", _about(installed))]:
            for name, content in files:
                path = Path(tree, top, name)
                write_file(path, content)
        pack = ["-m", "wheel", "pack", tree, "--dest-dir", str(folder.absolute())]
        fetching.run(
            [fetching.tools(*PACKER), "-I", *pack],
            "The course's wheel could not be packed",
            SOURCE_DATE_EPOCH=_EPOCH,
        )
    return folder / f"{stem}-py3-none-any.whl"


def _package() -> Iterator[tuple[Path, bytes]]:
    for path in PACKAGE.rglob("*"):
        name = path.relative_to(PACKAGE)
        litter = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        if path.is_file() and not litter and name.parts[0] != "notebooks":
            yield name, path.read_bytes()
    for name in course.names(solutions=False):
        yield "notebooks" / name, course.issued(name)


def _about(installed: Distribution) -> Iterator[tuple[Path, bytes]]:
    """What describes the package, without what an installer has added about this machine."""
    yield Path("WHEEL"), _WHEEL
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File", [])]
    for name in ["METADATA", "entry_points.txt", *licences]:
        if text := installed.read_text(name):
            yield Path(name), text.encode()
