"""Every lesson in the page: on a projector, in a narrow window, and for a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.lab import SHOWN, is_near_top, thumb
from tools.lessons import LESSONS, count_pictures


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_on_a_projector_in_both_themes_then_in_a_narrow_window(open_notebook, lesson):
    notebook = open_notebook(lesson.name, viewport={"width": 1280, "height": 720})
    page, stills = notebook.page, count_pictures(lesson)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    notebook.command("application:toggle-left-area")
    notebook.command("application:toggle-presentation-mode")
    notebook.run_all()
    page.locator(SHOWN).nth(stills - 1).wait_for(state="attached")  # Or they may be miscounted.
    room = page.evaluate("panel.content.node.clientHeight")
    for index in range(stills):
        shown = notebook.explorable(index)
        assert shown.bounding_box()["height"] <= room, index
        assert shown.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 17
        for handle in shown.locator("input[type=range]").all()[:1]:
            before = shown.locator(".lsq-readouts").inner_text()
            notebook.drag(thumb(handle), -30 if is_near_top(handle) else 30, 0, steps=3)
            assert shown.locator(".lsq-readouts").inner_text() != before
            for number in shown.locator(".lsq-number").all_inner_texts():  # Python says the same.
                expect(shown.locator(".lsq-spoken")).to_contain_text(number)
    expect(page.locator(".lsq-still:visible")).to_have_count(0)

    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important; }")
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        notebook.change_theme(theme)
        report = Axe().run(page, context=SHOWN)
        assert report.violations_count == 0, report.generate_report()

    page.set_viewport_size({"width": 480, "height": 900})
    notebook.command("application:toggle-presentation-mode")
    for index in range(stills):
        shown = notebook.explorable(index).element_handle()
        page.wait_for_function("e => e.scrollWidth - e.clientWidth <= 1", arg=shown)
    assert [url for url in fetched if url.startswith("http") and "//127.0.0.1:" not in url] == []


@pytest.mark.parametrize("height", [768, 640])  # A screen, and what a browser's bars leave of it.
def test_the_start_page_comes_to_life_as_it_says_and_fits_a_laptop(open_notebook, height):
    size = {"width": 1366, "height": height}
    page = open_notebook(LESSONS[0].name, route="doc/tree", viewport=size).page
    for _ in range(2):
        page.get_by_role("button", name="Run this cell and advance").click()
    expect(page.locator(".lsq-grid path")).to_be_attached()
    expect(page.locator(".lsq")).to_be_in_viewport(ratio=0.99)
