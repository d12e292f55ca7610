"""From a notebook to the pieces of its page and its slides."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from leastsq_helpers.site import blocks, pages, running, slides, worker
from tools.lessons import LESSONS

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def as_run(lesson):
    """The shipped notebook, with a stand-in for each picture."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        if "picture" in cell.metadata.get("tags", []):
            cell.outputs[-1].data = {blocks.PICTURE: {"description": cell.id}}
    return notebook


@each_lesson
def test_no_word_is_lost_and_each_change_for_the_site_applies(lesson):
    notebook = as_run(lesson)
    pieces = blocks.cut(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and "notebook-only" not in cell.metadata.get("tags", []):
            text = cell.source
            for old, new in cell.metadata.get("site", {}).items():
                assert old in text, f"{cell.id} no longer says {old!r}"
                text = text.replace(old, new)
            assert text.split() == " ".join(b.text for b in pieces if b.cell is cell).split()


@each_lesson
def test_every_question_has_a_folded_answer_and_no_output_tells_it_first(lesson):
    pieces = blocks.cut(as_run(lesson))
    kinds = " ".join("secret" if block.is_secret else block.kind for block in pieces)
    episodes = re.findall(r"question(?: prose| task| code| picture| secret)* answer", kinds)
    assert len(episodes) == kinds.count("question")
    page = pages.markdown(lesson.name, pieces)
    assert page.count('<details class="secret">') == kinds.count("secret")


@each_lesson
def test_a_picture_shares_its_slide_with_its_task_and_an_answer_with_its_question(lesson):
    pieces = blocks.cut(as_run(lesson))
    deck = slides.arrange(pieces)
    for slide in deck:
        kinds = {block.kind for block in slide.words}
        assert "task" not in kinds or slide.picture or "code" in kinds
        assert not slide.answer or kinds & {"question", "task"} or slide.picture
        assert kinds != {"answer"}
    placed = [b for slide in deck for b in (*slide.words, slide.picture, slide.answer) if b]
    for block in pieces:
        is_left_out = block.cell.metadata.slideshow.slide_type == "skip"
        assert is_left_out or block.kind in ("heading", "code") or block in placed


def test_code_and_pictures_stay_text_in_the_page():
    output = nbformat.v4.new_output("stream", name="stdout", text="<b>```</b>\n\nx")
    record = {"description": "<i>", "parts": "</script><!--"}
    picture = nbformat.v4.new_output("display_data", {blocks.PICTURE: record})
    cell = new_code_cell('print("[a](b.ipynb) ```")', outputs=[output, picture])
    code, printed, drawn = (block.text for block in blocks.cut(new_notebook(cells=[cell])))
    assert pages.linked(code) == f"````python\n{cell.source}\n````"
    assert printed.startswith("````{raw}") and "&lt;b&gt;" in printed and "<i>" not in drawn
    assert json.loads(re.search('json">(.*?)</script>', drawn)[1]) == record


def test_a_teachers_own_pictures_are_live_or_say_why_not(tmp_path):
    cells = [
        "import math, numpy as np, pandas as pd, leastsq_helpers as lsq\n"
        "x, y = [1, 2, 3], [4, 7, 2]",
        "k = np.array([1, 2, 3])\ndef size(e): return abs(e) * math.pi\n"
        "def loss(e): return np.array([each * k[i] for i, each in enumerate(size(e))])\n"
        "lsq.drag_line(pd.Series(x, name='Load'), y, loss=loss)",
        "lsq.drag_line(x, y, loss=lambda e: e**4)",
        "def slow(e): return pd.Series(e).abs().values\nlsq.drag_line(x, y, loss=slow)",
        "shown = lsq.drag_line(x, y)\nshown.place(1, 1)\nshown",
    ]
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), tmp_path / "a.ipynb")
    ran = running.run(tmp_path / "a.ipynb").cells[1:]
    live, *others = (cell.outputs[0].data[blocks.PICTURE] for cell in ran)
    assert worker.reply(0, live["recipe"], None) == live["parts"] and "Load" in live["parts"]
    for record, reason in zip(others, ["lambda", "pandas", "first made"], strict=True):
        assert reason in record["obstacle"] and "recipe" not in record


def test_a_lesson_that_fails_is_named_with_its_error(tmp_path):
    notebook = new_notebook(cells=[new_markdown_cell("# A"), new_code_cell("1 / 0")])
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    with pytest.raises(ValueError, match=r"(?s)mine.ipynb does not run.*ZeroDivisionError"):
        running.run(tmp_path / "mine.ipynb")
