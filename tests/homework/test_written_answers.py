"""All that a student wrote is found, and shown as they saw it."""

import base64
import html
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from leastsq_helpers.homework.cells import Cell
from leastsq_helpers.homework.grading import writing
from leastsq_helpers.homework.grading.rendering import render
from tests.homework.builders import FORMAT_1, NUMBERS, Notebook, blank, finished

ESSAY = "Least squares was bound to win on its own score, so this proves nothing."
IDS = [cell["id"] for cell in blank().cells]
MARKDOWN = [cell["id"] for cell in blank().cells if cell["cell_type"] == "markdown"]


def found(notebook, number=1):
    return [
        (each.cell.source, bool(each.question)) for each in writing.find(notebook.matched(number))
    ]


def shown(text, **pictures):
    return render(Cell("", "markdown", text, pictures=pictures))


def photograph(side):
    pixels = np.random.default_rng(0).integers(0, 256, (side // 2, side, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG")
    return base64.b64encode(file.getvalue()).decode()


@pytest.mark.parametrize("number", NUMBERS)
def test_nothing_but_the_students_own_words_is_found(number):
    assert found(blank(number), number) == found(blank(number).strip_ids(), number) == []
    notebook = finished(number)
    assert found(notebook, number) == [(notebook.text("written-answer"), True)]


@given(st.sampled_from(IDS), st.sampled_from(["markdown", "raw", "code"]), st.booleans())
def test_an_added_cell_is_found_anywhere(after, kind, stripped):
    text = f"# {ESSAY}" if kind == "code" else ESSAY
    notebook = blank().add(text, after, kind)
    assert [text for text, _ in found(notebook.strip_ids() if stripped else notebook)] == [text]


@given(st.sampled_from(MARKDOWN), st.sampled_from(["{}\n\n{}", "{} {}", "{1}\n{0}"]), st.booleans())
def test_typing_into_a_given_cell_is_found(cell_id, layout, stripped):
    notebook = blank()
    notebook.write(cell_id, layout.format(notebook.text(cell_id), ESSAY))
    is_at_question = cell_id.startswith("written")
    ((text, placed),) = found(notebook.strip_ids() if stripped else notebook)
    assert text == ESSAY
    assert placed or not is_at_question


@pytest.mark.parametrize("wrapping", ["# {}", '"""{}"""', 'essay = "{}"', 'print("{}")'])
def test_a_sentence_inside_an_exercises_cell_is_found(wrapping):
    notebook = blank().answer("moon-scores", f"moon_scores = [1, 2]\n{wrapping.format(ESSAY)}")
    assert [ESSAY in text for text, _ in found(notebook)] == [True]


@pytest.mark.parametrize("stripped", [False, True])
def test_an_older_copys_wording_and_broken_code_are_not_writing(stripped):
    notebook = Notebook(FORMAT_1).add("three_sums = [2, 6", after="setup")
    assert found(notebook.strip_ids() if stripped else notebook, 2) == []


def test_a_cell_directly_above_the_question_is_its_answer():
    assert found(blank().add(ESSAY, "moon-scores-check", "markdown")) == [(ESSAY, True)]


@pytest.mark.parametrize(
    "reference", ["![](attachment:my%20page.jpg)", "", "<img src='attachment:my page.jpg' width=9>"]
)
def test_a_pasted_photograph_is_shown_once(reference):
    notebook, photo = blank(), photograph(40)
    notebook.write("written-answer", notebook.text("written-answer") + reference)
    notebook.cell("written-answer")["attachments"] = {"my page.jpg": {"image/jpeg": photo}}
    (piece,) = writing.find(notebook.matched())
    assert render(piece.cell).count(photo) == render(piece.cell).count("<img") == 1


def test_a_large_photograph_is_made_smaller():
    page = shown(f"![](data:image/jpeg;base64,{photograph(3200)})")
    data = base64.b64decode(re.search('base64,([^"]+)', page)[1])
    assert Image.open(io.BytesIO(data)).size == (1600, 800)


@pytest.mark.parametrize(
    "address", ["page.jpg", "https://example.invalid/a.png", "attachment:b.png", "C:/b.png"]
)
def test_a_picture_from_outside_is_named_and_not_fetched(address):
    page = shown(f"![]({address})")
    assert "src=" not in page
    assert f"cannot be shown here: {address.removeprefix('attachment:')}" in page


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("**bold**", "<strong>bold</strong>"),
        ("x<sup>2</sup>", "<sup>2</sup>"),
        ("$e_i^2$", "<msubsup>"),
        (r"$$\frac{a}{b}$$", "<mfrac>"),
        ("\\begin{align*}a &= b\\\\ c &= d\\end{align*}", "<mtable"),
        ("|a|b|\n|-|-|\n|1|2|", "<td>2</td>"),
    ],
)
def test_markdown_and_formulas_are_typeset(text, part):
    assert part in shown(text)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("if a<b and c>d", "a<b and c>d"),
        ("<my answer goes here>", "<my answer goes here>"),
        ("<!-- a thought -->", "a thought"),
        ("[1]: Hubble", "[1]: Hubble"),
        (r"$\frac{1}{$ oops", "oops"),
        (r"$x^$", "x^"),
        (r"$\text{if a<b then c}$", "then"),
        ("$a<b$", "a<b"),
        ("It costs $5 and then $10.", "$5 and then $10."),
    ],
)
def test_text_that_looks_like_markup_is_not_swallowed(text, kept):
    assert kept in html.unescape(re.sub("<[^>]*>", "", shown(text)))


PIECES = [
    *("<script>", "</script>", "<style>", "</div>", "<iframe src=//a>", "<img src=x onerror=f()>"),
    *("<a href=javascript:f()>", "[a](javascript:f())", "<p style='position:fixed'>", "<svg>"),
    *(r"\href{javascript:f()}{a}", r"\text{<script>}", "$", "$$", "`", "\n\n", "<!--", "<math>"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_nothing_that_runs_fetches_or_escapes_its_box_survives(pieces):
    page = shown("".join(pieces))
    tags = " ".join(re.findall("<[^>]*>", page))
    assert not re.search(r"script|style=|<style|iframe|svg|onerror|src=|href=", tags)
    assert page.count("<div") == page.count("</div")


@given(st.lists(st.sampled_from([*"$\\{}[]()<>&_^#|!`\n\0 a1\ud83d", r"\frac", r"\begin{align}"])))
def test_no_text_stops_the_pages_being_written(pieces):
    text = "".join(pieces)
    assert "kept" in shown(f"kept\n\n{text}", **{text: "data:image/png;base64,AAAA"})
