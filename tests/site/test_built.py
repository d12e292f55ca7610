"""The files of the built site."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit
from zipfile import ZipFile

import nbformat

from leastsq_helpers import course, links
from leastsq_helpers.homework import cells


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = {""}, [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids.add(given.get("id"))
        for name in {"href", "src", "data-colab"} & set(given):
            (self.links if tag == "a" else self.loads).append(given[name])


def test_every_link_leads_somewhere_and_nothing_is_loaded_from_elsewhere(site):
    pages = {path.name: Page(path) for path in site.glob("*.html")}
    lessons = [name for name in course.student_notebooks() if "/" not in name]
    assert {name.replace(".ipynb", ".html") for name in lessons} < set(pages)
    for name, page in pages.items():
        assert not [each for each in page.loads if re.match(r"https?:|/", each)]
        for address in map(urlsplit, page.links + page.loads):
            if not address.scheme:
                target = unquote(address.path) or name
                assert (site / target).is_file(), (name, target)
                assert not address.fragment or address.fragment in pages[target].ids
                for notebook in parse_qs(address.query).get("path", []):
                    assert (site / "lite" / "files" / notebook).is_file()


def contents(site):
    for path in site.rglob("*"):
        if path.suffix in (".whl", ".zip") and re.match("leastsq|course", path.name):
            with ZipFile(path) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())
        elif path.suffix in (".html", ".ipynb", ".json") or path.parent == site and path.is_file():
            yield path.relative_to(site).as_posix(), path.read_bytes()


def test_it_holds_no_worked_solution_and_no_path_of_this_machine(site):
    solved = set()
    for path in (course.notebooks() / "solutions").glob("*.ipynb"):
        given = {cell.source for cell in cells.read(path.parents[1] / "homework" / path.name)}
        prose = (cell.source for cell in cells.read(path) if not cell.is_code)
        solved |= {max(re.findall(r"[a-z ]+", text), key=len) for text in set(prose) - given}
    telltales = [words.encode() for words in solved if len(words) > 60]
    assert len(telltales) > 20
    for name, content in contents(site):
        assert "solutions/" not in name
        assert str(site.parent / "installed").encode() not in content, name
        assert str(Path.home() / ".cache").encode() not in content, name
        if not name.endswith(".py"):  # A check's own remark may echo a solution's.
            assert not [words for words in telltales if words in content], name


def test_a_download_is_a_whole_notebook_with_no_dead_link(site):
    for name in course.student_notebooks():
        notebook = json.loads((site / "downloads" / name).read_bytes())
        nbformat.validate(notebook)
        found = cells.read(site / "downloads" / name)
        assert [c.id for c in found] == [c.id for c in cells.read(course.notebooks() / name)]
        assert all(links.unlinked(cell.source) == cell.source for cell in found)
