"""`leastsq lab` as a new student meets it, with none of their own Jupyter settings."""

from playwright.sync_api import expect

from tools import lab

# lab.serve switches the news off in the settings that it names, so name others.
FRESH = "import os; os.environ['JUPYTERLAB_SETTINGS_DIR'] = os.path.abspath('fresh'); "
IS_ON_TOP = """element => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
}"""


def test_the_start_page_is_seen_whole_and_leads_to_a_lesson(browser, tmp_path):
    *python, script = lab.LEASTSQ
    with lab.serve(tmp_path, [*python, FRESH + script, "lab", "course", "--"]) as address:
        for width, height in [(390, 844), (1366, 768)]:
            with browser.new_context(viewport={"width": width, "height": height}) as context:
                page = context.new_page()
                page.goto(address)
                title = page.get_by_role("heading", name="Least squares, by hand")
                expect(title).to_be_visible()
                page.evaluate("async () => { await jupyterapp.restored; }")
                page.wait_for_selector("#jupyterlab-splash", state="detached")
                expect(page.locator("#filebrowser")).to_be_hidden()
                assert title.evaluate(IS_ON_TOP)
                assert page.locator(".jp-Notebook").bounding_box()["width"] > 0.8 * width

                page.get_by_role("link", name="2. Cancelling errors").click()
                expect(page.get_by_role("heading", level=1, name="Cancelling")).to_be_visible()
                assert page.get_by_text("Jupyter news").count() == 0
    assert not [path for name in ("fresh", "config") for path in (tmp_path / name).rglob("*.json*")]
