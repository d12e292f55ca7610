"""The built site in Chromium."""

import json
import re
import shutil
from base64 import b64decode
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from leastsq_helpers import colab, course
from leastsq_helpers.site import assets, running, setting
from tools import lessons, web
from tools.lab import centre, is_near_top, swipe, thumb

READOUTS = """picture => [...picture.querySelectorAll(
    ".lsq-readouts :is(.lsq-number, .lsq-remark, .lsq-note, td, th)")].map(e => e.textContent)"""
FADED = """picture => [...picture.querySelectorAll(".lsq-plot > svg, .lsq-reading")]
    .filter(e => getComputedStyle(e).opacity < 1).map(e => e.dataset.name ?? e.textContent)"""
LAYOUT = """picture => [picture.offsetHeight, ...[...picture.querySelectorAll(".lsq-knob")]
    .map(e => Math.round(e.getBoundingClientRect().y - picture.getBoundingClientRect().y))]"""
# Keeps the page's messages to Python, and the last parts that it sent back for each picture.
LISTEN = """window.heard = {}, window.said = [];
    window.Worker = class extends Worker {
        constructor(...args) {
            super(...args);
            this.addEventListener("message", ({data}) => { heard[data.picture] = data.parts; });
        }
        postMessage(request) {
            if (request.message) said.push(request.message);
            super.postMessage(request);
        }
    };"""
HOLD_PYTHON = """const RealWorker = Worker;
    const allowed = new Promise(done => { window.letPythonCome = done; });
    window.Worker = function (...args) {
        const real = allowed.then(() => Object.assign(new RealWorker(...args), {
            onmessage: this.onmessage, onerror: this.onerror}));
        this.postMessage = request => { real.then(worker => worker.postMessage(request)); };
    };"""
SPILLS = """() => {
    const slide = document.querySelector("section.present"), words = slide.querySelector(".words");
    const outside = [...slide.querySelectorAll(".title, .words, .lsq, .lsq button, .lsq input")]
        .map(e => e.getBoundingClientRect())
        .some(box => box.top < 0 || box.left < 0 || box.bottom > 690 || box.right > 1280);
    return outside || words.scrollHeight > words.clientHeight
        || words.scrollWidth > words.clientWidth
        || parseFloat(getComputedStyle(words).fontSize) < 18;
}"""
TO_THE_MIDDLE = "e => e.scrollIntoView({block: 'center', behavior: 'instant'})"
each_lesson = pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda path: path.stem)


@pytest.fixture
def visit(browser, site_address):
    readers = []

    def visit_(address=site_address, **context):
        readers.append(web.Reader(browser, address, **context))
        return readers[-1]

    yield visit_
    for reader in readers:
        reader.context.close()
        assert reader.errors == []


def without_python(visit, **context):
    """A reader whose Python is on its way until the test lets it come."""
    reader = visit(service_workers="block", **context)
    reader.page.add_init_script(HOLD_PYTHON)
    return reader


def assert_accessible(page):
    report = Axe().run(page)
    assert report.violations_count == 0, report.generate_report()


def places(parts):
    """Every number that Python gave for a mark's place."""
    keys = [key for name in parts if name[0].isdigit() for _, key in parts[name]["places"]]
    packed = (parts[key] for key in keys if isinstance(parts[key], str))
    return np.concatenate([np.frombuffer(b64decode(text)) for text in packed])


@each_lesson
def test_every_picture_moves_and_agrees_with_native_python(visit, lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    natives = list(lessons.explorables(lesson).items())
    reader = visit(service_workers="block")
    reader.page.add_init_script(LISTEN)
    reader.open(f"{lesson.stem}.html")
    reader.page.get_by_role("button", name="Unfold all").click()
    reader.wait_for_python()
    assert reader.page.locator(".picture").count() == len(natives) == lessons.count_pictures(lesson)
    live = [(i, shown) for i, (cell, shown) in enumerate(natives) if cell != "own-fit"]
    for number, (index, native) in enumerate(pair for pair in live if pair[1].interactive):
        picture = reader.picture(index)
        expect(picture).to_have_attribute("data-python", "ready")
        states = set()
        for move in moves(reader, picture):
            move()
            reader.settle()
            for message in reader.page.evaluate("said.splice(0)"):
                native.answer(message)
            theirs, ours = json.loads(reader.page.evaluate(f"heard[{number}]")), native.parts()
            assert theirs["answers"] == ours["answers"]
            assert theirs["spoken"] == ours["spoken"]
            np.testing.assert_allclose(places(theirs), places(ours), rtol=1e-8, atol=1e-9)
            states.add(json.dumps([theirs["spoken"], places(theirs).tolist()]))
        assert len(states) > 1, f"{natives[index][0]} did not move"


def moves(reader, picture):
    """A click on a clickable plot, a drag, each slider, and each button, of which Reset is last."""
    for plot in picture.locator(".lsq-clickable .lsq-plot").all():
        for x, y in [(60, 40), (150, 110), (200, 90)]:
            yield lambda plot=plot, x=x, y=y: plot.click(position={"x": x, "y": y})
    if picture.locator(".lsq-knob").count():
        yield lambda: reader.drag(centre(picture.locator(".lsq-knob").first), 12, -25)
    for slider in picture.locator("[type=range]").all():
        key = "PageDown" if is_near_top(slider) else "PageUp"
        yield lambda slider=slider, key=key: slider.press(key)
    for button in picture.locator("button").all():
        yield lambda button=button: button.evaluate("button => button.click()")


@each_lesson
def test_a_page_is_accessible_in_both_themes_and_fits_a_phone(visit, lesson):
    reader = without_python(visit)
    reader.open(f"{lesson.stem}.html")
    page = reader.page
    assert page.locator("article details[open]").count() == 0
    page.get_by_role("button", name="Unfold all").click()
    assert page.locator("article details:not([open])").count() == 0
    assert page.locator(".math:not(:has(.katex)), .katex-error").count() == 0
    assert not re.search(r"\$|\*\*[A-Z]|<details", page.locator("article").inner_text())
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    reader.settle()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".lsq").evaluate_all(
        "all => all.every(e => e.scrollWidth <= e.clientWidth + 1)"
    )
    assert_accessible(page)


@each_lesson
def test_a_remote_goes_through_every_slide_and_each_fits(visit, lesson):
    reader = without_python(visit)
    reader.open(f"{lesson.stem}_slides.html")
    page = reader.page
    steps = page.locator("section").count() + page.locator(".fragment").count()
    for step in range(steps):
        if step:
            page.keyboard.press("PageDown")
        reader.settle()
        assert not page.evaluate(SPILLS), page.locator("section.present").inner_text()
    expect(page.locator("section").last).to_have_class(re.compile("present"))
    assert page.locator(".fragment:not(.visible)").count() == 0


def test_on_a_slide_the_picture_is_live_and_leaves_the_remote_its_keys(visit):
    reader = visit()
    reader.open("03_absolute_versus_squared_slides.html#/2")
    slide = reader.page.locator("section.present")
    answer, slope = slide.locator(".answer"), slide.get_by_role("spinbutton").first
    slide.get_by_role("button", name="Line D").click()
    expect(slope).to_have_value("-1.00")
    expect(answer).to_be_hidden()
    assert_accessible(reader.page)

    reader.drag(centre(slide.get_by_role("slider", name="Slope", exact=True)), 30, 0)
    dragged = slope.input_value()
    reader.page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()
    slide.get_by_role("slider", name="Slope", exact=True).press("PageUp")
    expect(answer).to_be_hidden()
    assert slope.input_value() == dragged != "-1.00"


def test_python_takes_over_with_nothing_lost(visit):
    reader = without_python(visit)
    reader.open("03_absolute_versus_squared.html")
    squares = reader.picture(0)
    first = squares.evaluate(READOUTS)
    squares.get_by_role("button", name="Show the least-squares line").click()
    reader.drag(centre(squares.locator(".lsq-knob").last), 0, -40)
    assert squares.evaluate(READOUTS) != first
    assert squares.evaluate(FADED) == []
    line = [box.input_value() for box in squares.get_by_role("spinbutton").all()]

    outlier = reader.picture(2)
    slopes = outlier.evaluate(READOUTS)
    reader.drag(centre(outlier.locator(".lsq-knob").first), 0, -120)
    assert {"least-squares line", "least-absolute line"} <= set(outlier.evaluate(FADED))
    expect(outlier.get_by_role("status")).to_contain_text("Python is starting")
    layout = outlier.evaluate(LAYOUT)

    reader.page.evaluate("letPythonCome()")
    reader.wait_for_python()
    reader.settle()
    assert outlier.evaluate(LAYOUT) == layout
    assert outlier.evaluate(READOUTS) != slopes and outlier.evaluate(FADED) == []
    expect(outlier.get_by_role("status")).to_be_empty()
    expect(squares).to_contain_text("least: 10.6667")
    assert [box.input_value() for box in squares.get_by_role("spinbutton").all()] == line


@pytest.mark.parametrize("lost", ["worker.js", "*.wasm", "stdlib.zip", "numpy.zip"])
def test_if_python_never_comes_the_page_says_so_and_still_drags(visit, lost):
    reader = visit(service_workers="block")
    reader.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    reader.open("")
    picture = reader.picture()
    expect(picture.get_by_role("status")).to_contain_text("Python could not start")
    expect(picture.get_by_role("button", name="Reset")).to_be_disabled()
    first = picture.evaluate(READOUTS)
    reader.drag(centre(picture.locator(".lsq-knob").last), 0, -40)
    assert picture.evaluate(READOUTS) != first and picture.evaluate(FADED) == []
    reader.errors.clear()


def guess_as_an_old_server_does(path):
    types = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
    return types.get(path.rpartition(".")[2]), None


def test_it_is_small_is_fetched_once_and_then_works_offline(visit, site, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", guess_as_an_old_server_does)
    with web.serve(site) as server:
        reader = visit(server.address)
        reader.open("05_how_sure_is_the_line.html")
        reader.wait_for_python()
        reader.wait_until_kept()
        assert web.compressed(server.sent) < 12e6
        python = list(filter(web.is_python, server.sent))
        assert len(set(python)) == len(python) >= 6
        server.sent.clear()
        reader.page.locator("a.next-page").click()
        reader.page.wait_for_selector("[data-python=ready]")
        assert {path.suffix for path in server.sent} <= {".html"} and server.missing == []

    reader.open("search.html?q=centroid")
    expect(reader.page.locator("#search-results")).to_contain_text("2. Cancelling errors")
    assert "_slides" not in reader.page.locator("#search-results").inner_html()
    assert_accessible(reader.page)
    reader.open("04_the_least_squares_line_slides.html#/1")
    reader.page.get_by_role("button", name="Absolute loss").click()
    expect(reader.page.locator("section.present .lsq-readouts")).to_contain_text("Absolute sum")


def test_the_heaviest_page_drags_after_less_than_500_kb(visit, site):
    heaviest = max(site.glob("[0-9]*.html"), key=lambda path: web.compressed([path]))
    with web.serve(site) as server:
        reader = without_python(visit, address=server.address)
        reader.open(heaviest.name)
        reader.page.evaluate("document.fonts.ready")
        assert heaviest in server.sent and web.compressed(server.sent) < 500e3


def test_a_notebook_for_colab_installs_from_wherever_the_site_is(visit, site, site_address):
    reader = visit()
    reader.open("notebooks.html")
    assert_accessible(reader.page)
    with reader.page.expect_download() as download:
        reader.page.get_by_role("row", name="Homework 2").get_by_role("button").click()
    assert download.value.suggested_filename == "homework_2.ipynb"
    (wheel,) = site.glob("downloads/*.whl")
    address = colab.address_in([download.value.path()])
    assert unquote(address) == unquote(f"{site_address}downloads/{wheel.name}")


def test_a_finger_scrolls_past_a_slider_and_moves_it_by_its_ring(visit):
    reader = without_python(visit, has_touch=True, viewport={"width": 375, "height": 700})
    reader.open("")
    slider = reader.page.locator("[type=range]").first

    def slide(off_ring, right, down):
        slider.evaluate(TO_THE_MIDDLE)
        x, y = thumb(slider)
        swipe(reader.page, (x + off_ring, y), right, down)
        reader.settle()
        return float(slider.input_value())

    moved = slide(0, 40, 0)
    assert moved > 0
    assert slide(-70, 0, -80) == moved


def test_a_finger_turns_a_space_or_scrolls_past_it_and_a_mouse_tilts_it_too(visit):
    reader = without_python(visit, has_touch=True, viewport={"width": 375, "height": 700})
    reader.open("11_a_right_angle.html")
    page, picture = reader.page, reader.picture(1)
    space = picture.locator(".lsq-plot").last
    space.evaluate(TO_THE_MIDDLE)

    def view():
        reader.settle()
        return [float(box.input_value()) for box in picture.get_by_role("spinbutton").all()]

    first_tilt, first_turn = view()
    reader.drag(centre(space), 0, 30)
    tilt, turn = view()
    assert tilt > first_tilt and turn == first_turn
    swipe(page, centre(space), 80, 16)
    turned = view()
    assert turned[0] == tilt and turned[1] > turn + 30
    top = page.evaluate("scrollY")
    swipe(page, centre(space), 0, -80)
    page.wait_for_function("top => scrollY > top + 30", arg=top)
    assert view() == turned


def test_a_teachers_own_lesson_is_set_as_jupyter_would(visit, site, tmp_path, monkeypatch):
    text = (
        "# Rents\n\nFrom $700 to $2,900 (see [below](#The-sum), [again](<09 my rents.ipynb>)).\n\n"
        "![A house](my%20house.svg)\n\n## The sum\n\n\\begin{align}\nS &= 1\n\\end{align}"
    )
    cells = [
        new_markdown_cell(text),
        new_markdown_cell("**Predict:** one?"),
        new_code_cell("6 * 7"),
    ]
    (notebooks := tmp_path / "notebooks").mkdir()
    shutil.copy(course.notebooks() / "glossary.ipynb", notebooks / course.START_PAGE)
    shutil.copy(assets.BROWSER / "icon.svg", notebooks / "my house.svg")
    nbformat.write(new_notebook(cells=cells), notebooks / "09 my rents.ipynb")
    monkeypatch.setattr(course, "notebooks", lambda: notebooks)
    shutil.copytree(site / "assets", tmp_path / "out" / "assets")
    folders = {p.name.split("-")[0]: f"assets/{p.name}/" for p in (site / "assets").iterdir()}
    run = {name: running.run(notebooks / name) for name in course.student_notebooks()}
    setting.write(tmp_path / "out", run, folders | {"wheel": "a.whl"})

    with web.serve(tmp_path / "out") as server:
        reader = without_python(visit, address=server.address)
        for name in ["09 my rents_slides.html#/2", "09 my rents.html"]:
            reader.open(name)
            expect(reader.page.get_by_text("42", exact=True)).to_be_hidden()
            expect(reader.page.locator(".katex-display")).to_have_count(1)
        article = reader.page.locator("article")
        expect(article).to_contain_text("From $700 to $2,900")
        assert article.get_by_alt_text("A house").evaluate("image => image.naturalWidth")
        article.get_by_role("link", name="below").click()
        expect(reader.page.locator(":target")).to_contain_text("The sum")
        article.get_by_role("link", name="again").click()
        expect(reader.page).to_have_title(re.compile("Rents"))
