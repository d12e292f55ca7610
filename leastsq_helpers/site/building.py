"""Build the site, step by step, and only then put it in the user's folder."""

import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from leastsq_helpers import course
from leastsq_helpers.site import assets, blocks, downloads, folder, lite, running, setting, wheel


def build(target: Path) -> None:
    _check_apart(target)
    folder.check(target, ["index.html"])  # The likeliest clash, before the long wait.
    with TemporaryDirectory() as temporary:
        site = Path(temporary)
        addresses = assets.write(site)
        package = wheel.write(site / downloads.FOLDER)
        addresses["wheel"] = package.relative_to(site).as_posix()

        print("Running the lessons ...", flush=True)
        lessons = _run_lessons()

        print("Setting the pages and slides ...", flush=True)
        setting.write(site, lessons, addresses)
        _write_service_worker(site)
        downloads.write(site, addresses["wheel"])
        (site / ".nojekyll").touch()  # Or GitHub Pages may leave out Sphinx's _static folder.

        print("Building JupyterLite ...", flush=True)
        lite.build(site, package, addresses["pyodide"])
        folder.fill(target, site)


def _check_apart(target: Path) -> None:
    """Among the course's files, a site would publish the solutions and be part of the next one."""
    here, theirs = target.resolve(), [course.notebooks().resolve(), wheel.PACKAGE.resolve()]
    overlaps = any(here.is_relative_to(each) or each.is_relative_to(here) for each in theirs)
    if overlaps or (here / "solutions").is_dir():
        raise ValueError(
            f"{here} has the course's own files in or around it, and its solutions must not be "
            "published. Give the site a folder of its own, outside the notebooks' folder."
        )


def _run_lessons() -> dict[str, NotebookNode]:
    names = [name for name in course.student_notebooks() if "/" not in name]
    with TemporaryDirectory() as copy, ThreadPoolExecutor(3) as pool:
        course.copy(Path(copy))
        notebooks = pool.map(running.run, (Path(copy, name) for name in names))
        lessons = dict(zip(names, notebooks, strict=True))
    for name, notebook in lessons.items():
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                obstacle = output.get("data", {}).get(blocks.PICTURE, {}).get("obstacle")
                if obstacle and "needs-notebook" not in cell.metadata.get("tags", []):
                    line = cell.source.strip().splitlines()[-1]
                    print(f"  {name}: `{line}` will have no Python on its page, as {obstacle}.")
    return lessons


def _write_service_worker(site: Path) -> None:
    """It keeps, for use offline, the pages and assets that are in the site so far."""
    paths = sorted(path for path in site.rglob("*") if path.is_file())
    names = [path.relative_to(site).as_posix() for path in paths]
    kept = [name for name in names if not name.startswith((".", f"{downloads.FOLDER}/"))]
    unused = "python_stdlib.zip", ".map"  # JupyterLite's, and a debugger's
    kept = [name for name in kept if not name.endswith(unused)]
    version = sha256(b"".join((site / name).read_bytes() for name in kept)).hexdigest()[:10]
    script = (assets.BROWSER / "offline" / "keeper.js").read_text("utf-8")
    heading = f"// Version {version}\nconst FILES = {json.dumps(kept)};\n"
    (site / "keeper.js").write_text(heading + script, "utf-8")
