"""Have Sphinx set the pages and the slides, with the Furo theme."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from leastsq_helpers import course
from leastsq_helpers.site import blocks, fetching, pages, slides
from leastsq_helpers.site.folder import write_file

SPHINX = "sphinx==9.0.4", "furo==2025.12.19", "myst-parser==5.2.1"
SOURCE = Path(__file__).with_name("sphinx")


def write(site: Path, lessons: dict[str, NotebookNode], addresses: dict[str, str]) -> None:
    """`addresses` says where in the site the wheel and each set of assets are."""
    for name in course.names(solutions=False):  # A lesson may show or link to a file beside it.
        if name.suffix != ".ipynb":
            write_file(site / name, course.issued(name))
    with TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        shutil.copytree(SOURCE, source, copy_function=shutil.copyfile)
        (source / "addresses.json").write_text(json.dumps(addresses), "utf-8")
        for page, text in _texts(lessons, addresses["wheel"]).items():
            (source / f"{page}.md").write_text(pages.linked(text), "utf-8")
        sphinx = ["-I", "-m", "sphinx", "-q", "-d", "doctrees"]
        fetching.run(
            [fetching.tools(*SPHINX), *sphinx, source, site], "Sphinx failed", Path(temporary)
        )
    shutil.copy(site / "index.html", (site / course.START_PAGE).with_suffix(".html"))


def _texts(lessons: dict[str, NotebookNode], wheel: str) -> dict[str, str]:
    titles = {name: _title(name) for name in course.student_notebooks()}
    texts = {}
    for name, notebook in lessons.items():
        page, pieces = pages.page_name(name), blocks.cut(notebook)
        texts[page] = pages.markdown(name, pieces)
        if any(piece.kind == "code" for piece in pieces):
            about = {"orphan": True, "nosearch": True, "deck_of": page, "deck_title": titles[name]}
            deck = f"---\n{json.dumps(about)}\n---\n{slides.markdown(pieces)}"
            texts[pages.slides_name(name)] = deck
    template = (SOURCE / "notebooks.md").read_text("utf-8")
    texts["notebooks"] = template.format(table=pages.table_of_notebooks(titles), wheel=wheel)
    contents = [*map(pages.page_name, lessons), "notebooks"]
    contents[contents.index("index")] = "Start here <self>"
    texts["index"] += "\n".join(["\n\n```{toctree}", ":hidden:", *contents, "```"])
    return texts


def _title(name: str) -> str:
    cells = json.loads(course.issued(Path(name)))["cells"]
    found = re.search(r"(?m)^# (.+)", "".join(cells[0]["source"]) if cells else "")
    return found[1] if found else Path(name).stem
