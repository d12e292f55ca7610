"""The notebooks as they are shipped. nbval runs the lessons themselves: see pyproject.toml."""

import re
from pathlib import Path

import nbformat
import pytest

from leastsq_helpers import course, stamps
from tools.lessons import LESSONS

ROOT = Path(__file__).parents[2]
NOTEBOOKS = [course.notebooks() / name for name in course.names(solutions=True)]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")


def links(path):
    return [to for to in re.findall(r"\]\(([^)#\s]+)[^)]*\)", prose(path)) if "://" not in to]


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_links_lead_somewhere_and_nothing_of_this_machine_is_saved(path):
    assert [to for to in links(path) if not (path.parent / to).exists()] == []
    leaks = r"widget-(state|view)\+json|lsq-of-|site-packages|ipykernel_\d|/home/|/root/|/tmp/"
    assert not re.search(leaks, path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_a_notebook_is_stamped_as_it_stands(path):
    notebook = nbformat.read(path, 4)
    remedy = "Run tools/refresh_notebooks.py on it, or for a student copy on its solutions."
    assert stamps.stamp(notebook.cells).items() <= notebook.metadata.items(), remedy


def test_the_one_list_is_what_the_maps_and_the_teachers_guide_show():
    start, *lessons = course.lessons()
    homeworks = [f"homework/homework_{number}.ipynb" for number in course.homeworks()]
    assert {*lessons, *homeworks} <= set(links(course.notebooks() / start))
    assert {f"notebooks/{name}" for name in lessons} <= set(links(ROOT / "README.md"))
    titles = [prose(course.notebooks() / name).splitlines()[0] for name in lessons]
    assert re.findall(r"(?m)^##(# \d.*)", prose(ROOT / "docs" / "teaching.md")) == titles
    assert [int(name[:2]) for name in lessons] == list(range(1, len(lessons) + 1))


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_each_lesson_links_to_its_neighbours_and_its_homework(number):
    wanted = {lesson.name for lesson in LESSONS[max(number - 1, 0) : number + 2]} - {
        LESSONS[number].name
    }
    if (named := int(LESSONS[number].name[:2])) in course.homeworks():
        wanted.add(f"homework/homework_{named}.ipynb")
    assert set(links(LESSONS[number])) >= wanted | {"glossary.ipynb"}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_folded_answer_ends_its_cell(lesson):
    """Jupyter leaves no room under one, so text in the same cell would seem to be part of it."""
    cells = nbformat.read(lesson, 4).cells
    assert [cell.id for cell in cells if cell.source.partition("</details>")[2].strip()] == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_saved_run_with_described_stills(lesson):
    cells = nbformat.read(lesson, 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert all("slide_type" in cell.metadata.slideshow for cell in cells)
    for cell in code:
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        if re.search(r"lsq\.(explore|drag_line|drag_curve\()", cell.source):
            still = cell.outputs[-1].data
            assert "image/png" in still and "picture" in cell.metadata.tags
            assert re.search(r'<img alt="[^"]{30,}"', still["text/html"])
