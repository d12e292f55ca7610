"""A picture survives reloads and restarts, and never shows stale numbers."""

import re
import shutil
import urllib.error
import urllib.request
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from leastsq_helpers import course
from tools import lab

LINE = "e = lsq.drag_line([1, 2, 3], [8, 1, 6]); e"
# After a restart, Jupyter opens a comm to ask the new kernel what widgets it has.
NOTE_JUPYTERS_COMMS = """() => {
    window.jupytersComms = [];
    panel.sessionContext.session.kernel.anyMessage.connect((_, {msg: {content}}) => {
        if (content.target_name === "jupyter.widget.control") jupytersComms.push(content.comm_id);
    });
}"""


def test_lab_opens_on_the_start_page_and_asks_for_its_token(browser, tmp_path):
    with lab.serve(tmp_path) as address:  # A server that has been used reopens its last notebook.
        page = browser.new_page()
        page.goto(address)
        expect(page.get_by_role("heading", name="Least squares, by hand")).to_be_visible()
        expect(page.get_by_text("The Python behind the picture")).to_be_visible()
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
        page.close()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(address.split("?")[0] + "api/contents")


def run_all_as_advised(notebook, message, *, asks=True):
    page = notebook.page
    menu, item = re.search(r"(\w+) → (.*)\)", message.inner_text()).groups()
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item).click()
    if asks:
        page.locator(".jp-Dialog").get_by_text("Restart", exact=True).click()
    expect(message).to_be_hidden()


def check_that_python_answers(notebook):
    shown = notebook.explorable()
    shown.get_by_role("button", name="Show the least-squares line").click()
    expect(shown.get_by_text("least: 24")).to_be_visible()


def test_reloading_restarting_and_reopening(run_cells):
    notebook = run_cells("", LINE)
    page, still = notebook.page, notebook.page.locator(".lsq-still img")
    notebook.drag(lab.centre(notebook.explorable().locator(".lsq-knob").last), 0, -60)
    expect(still).to_be_hidden()
    numbers = page.locator(".lsq-number").all_inner_texts()
    expect(still).to_have_attribute("alt", re.compile(re.escape(numbers[0])))
    notebook.command("docmanager:save")

    page.reload()
    notebook.wait_for_kernel()
    expect(page.locator(".lsq-number")).to_have_text(numbers)
    expect(still).to_be_hidden()

    page.evaluate(NOTE_JUPYTERS_COMMS)
    page.evaluate("async () => { await panel.sessionContext.restartKernel(); }")
    expect(page.get_by_role("button", name="Reset")).to_be_disabled()
    page.locator(".lsq-knob").last.press("ArrowUp")
    expect(page.locator(".lsq-number").first).not_to_have_text(numbers[0])
    run_all_as_advised(notebook, page.get_by_text("Python has stopped"))
    check_that_python_answers(notebook)
    expect(still).to_have_attribute("alt", re.compile("least: 24"))
    notebook.command("docmanager:save")

    # Jupyter logs each request of its own that a restart cuts off.
    its_own = "|".join(["Canceled future", *page.evaluate("jupytersComms")])
    assert [error for error in notebook.errors if not re.search(its_own, error)] == []
    page.evaluate("async () => { await panel.sessionContext.restartKernel(); }")
    page.reload()
    notebook.wait_for_kernel()
    page.get_by_text("model not found").wait_for(state="attached")
    expect(still).to_be_visible()
    expect(still).to_have_attribute("alt", re.compile("least: 24"))
    expect(page.get_by_text("model not found")).to_be_hidden()
    run_all_as_advised(notebook, page.get_by_text("To bring it to life"))
    check_that_python_answers(notebook)
    notebook.errors.clear()  # Jupyter itself logs the lost widget.


def test_a_kernel_that_was_shut_down_is_noticed_and_the_advice_works(run_cells):
    notebook = run_cells("", LINE)
    shown = notebook.explorable()
    notebook.page.evaluate("async () => { await panel.sessionContext.shutdown(); }")
    shown.get_by_role("button", name="Squares", exact=True).click(force=True)
    run_all_as_advised(notebook, shown.get_by_text("what is faded"), asks=False)
    check_that_python_answers(notebook)
    notebook.errors.clear()  # Jupyter itself logs the message that it could not send.


def test_a_picture_that_misses_anywidgets_two_seconds_still_works(run_cells):
    notebook = run_cells(
        "from leastsq_helpers.widgets.host.widget import Picture\n"
        "Picture._esm += 'await new Promise(done => setTimeout(done, 2500));'",
        LINE,
    )
    check_that_python_answers(notebook)
    notebook.python("e.place(7, -1)")
    expect(notebook.page.locator(".lsq-number").first).to_have_text("ŷ = 7.00 − 1.00x")
    assert set(notebook.errors) == {"[anywidget] Failed to initialize model."}
    notebook.errors.clear()


def test_a_picture_that_is_closed_while_the_page_starts_to_draw_it_is_no_error(run_cells):
    pause = "await new Promise(go => { window.go = go; }); window.ended = draw(context);"
    slow = f"const draw = render; render = async (context) => {{ {pause} }}; export default"
    notebook = run_cells(
        "from leastsq_helpers.widgets.host.widget import Picture\n"
        f"Picture._esm = Picture._esm.replace('export default', {slow!r})",
        LINE,
    )
    notebook.page.wait_for_function("() => Boolean(window.go)")
    notebook.python("e.close()")
    notebook.settle()
    notebook.page.evaluate("go()")
    assert notebook.page.evaluate("ended.then(() => 'quietly')") == "quietly"


def test_a_still_is_dark_on_a_dark_page(open_notebook, home):
    shutil.copy(course.notebooks() / course.START_PAGE, home / "course" / "as_saved.ipynb")
    notebook = open_notebook("as_saved.ipynb")
    for theme, is_dark in [("JupyterLab Dark", True), ("JupyterLab Light", False)]:
        notebook.change_theme(theme)
        shot = notebook.page.locator(".lsq-still > img").screenshot()
        assert (np.median(Image.open(BytesIO(shot)).convert("L")) < 50) == is_dark


def test_running_a_cell_again_frees_its_old_widgets_and_they_can_be_shown_again(run_cells):
    count = "len(__import__('ipywidgets').Widget.get_manager_state()['state'])"
    notebook = run_cells(
        LINE,
        "kept = globals().get('kept') or e",
        "globals().get('again')",
        "mine = globals().get('mine') or lsq.explore.OwnData(); mine",
    )
    first = notebook.python(count)
    for cell in (0, 0, 3, 3):
        notebook.run(cell)
    assert notebook.python(f"[{count}, len(mine.watchers)]") == [first, 1]

    notebook.python("[globals().update(again=kept), mine.close()]")
    for cell in (2, 3):
        notebook.run(cell)
    notebook.drag(lab.thumb(notebook.explorable(1).locator("input[type=range]").first), 40, 0)
    assert notebook.python("kept.slope") > 0 == notebook.python("e.slope")
    expect(notebook.explorable(2).get_by_label("or paste cells")).to_be_visible()
