"""A homework in the site's real JupyterLite, from the first visit to its grade."""

import io
import json
from hashlib import sha256
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from leastsq_helpers import course
from leastsq_helpers.site import fetching, lite, lock
from tests.homework.builders import grade, lost
from tools import lab
from tools.lite import Notebook

HOMEWORK = "homework/homework_2.ipynb"
THEIR_NEEDS = {
    "cycler",
    "fonttools",
    "kiwisolver",
    "pillow",
    "pyparsing",
    "python-dateutil",
    "pytz",
}
X, Y = [1, 2, 3], [8, 1, 6]
DRAG_LINE = f"shown = lsq.drag_line({X}, {Y}, loss=lambda e: (e**4).sum())\nshown"
OWN_FILE = """import charset_normalizer, contourpy, pathlib, pooch, python_calamine, tqdm
from leastsq_helpers.widgets.parts.keeping import keep
keep(bytes(range(256)), "table.csv", pathlib.Path("my_data"))"""


def read_lock(site):
    return json.loads((site / lite.FOLDER / lite.LOCK).read_bytes())


def outside(locked):
    return {name: p for name, p in locked["packages"].items() if "://" in p["file_name"]}


def test_it_holds_the_students_notebooks_and_nothing_needless(site):
    folder = site / lite.FOLDER
    files = {path.relative_to(folder / "files") for path in folder.glob("files/**/*.*")}
    assert files == set(course.names(solutions=False))
    assert [*folder.rglob("*.map"), *folder.rglob("*.asm.wasm"), *folder.glob("repl")] == []
    elsewhere = outside(read_lock(site))
    assert elsewhere.keys() == {*lock.OUTSIDE, *THEIR_NEEDS}
    version = fetching.PYODIDE.partition("@")[2]
    for name, package in elsewhere.items():
        own = lock.pyodides()["packages"][name]
        assert package["file_name"].endswith(f"/v{version}/full/{own['file_name']}")
        assert package["sha256"] == own["sha256"]


def answer(notebook, exercise, source):
    """Fill in an exercise's cell, and run it and its check."""
    index = notebook.page.evaluate(
        """([id, source]) => {
            const cells = panel.content.model.sharedModel.cells;
            const index = cells.findIndex(cell => cell.id === id);
            cells[index].setSource(source);
            return index;
        }""",
        [f"{exercise}-answer", source],
    )
    notebook.run(index)
    notebook.run(index + 1)


def wait_for_autosave(notebook, text):
    script = """async ([path, text]) => {
        const saved = async () => JSON.stringify(await jupyterapp.serviceManager.contents.get(
            path, {content: true}));
        for (let tries = 0; tries < 600; tries++) {
            if ((await saved()).includes(text) && !panel.context.model.dirty) return true;
            await new Promise(done => setTimeout(done, 200));
        }
    }"""
    assert notebook.page.evaluate(script, [HOMEWORK, text])


def mock_distribution(notebook, locked):
    """Answer for Pyodide's distribution with empty packages, and put their digests in the lock."""
    for package in outside(locked).values():
        with ZipFile(content := io.BytesIO(), "w") as archive:
            for name in package["imports"]:
                archive.writestr(f"{name}/__init__.py", "MOCK = True")
        body, headers = content.getvalue(), {"access-control-allow-origin": "*"}
        package["sha256"] = sha256(body).hexdigest()
        notebook.page.context.route(package["file_name"], fulfil(body=body, headers=headers))
    notebook.page.context.route(f"**/{lite.LOCK}", fulfil(json=locked))


def put_another_worker_in_charge(notebook, address):
    """As after a visit to another JupyterLite on this host, and then to one of our own pages."""
    script = fulfil(body="", content_type="text/javascript")
    notebook.page.context.route(address, script)
    notebook.page.evaluate(
        """async address => {
            const workers = navigator.serviceWorker;
            for (const each of await workers.getRegistrations()) await each.unregister();
            const added = await workers.register(address);
            while (!added.active) await new Promise(done => setTimeout(done, 50));
            localStorage.setItem(`${address}-version`, jupyterapp.version);  // Met before.
        }""",
        address,
    )


def fulfil(**response):
    return lambda route: route.fulfill(**response)


def drag(notebook):
    """Only Python can work out "Your loss"."""
    picture = notebook.explorable()
    notebook.drag(lab.centre(picture.locator(".lsq-knob").last), 0, -80)
    slope, intercept = (
        float(box.input_value().replace("−", "-"))
        for box in picture.get_by_role("spinbutton").all()
    )
    assert slope > 0
    loss = picture.locator(".lsq-number").last.text_content()
    expected = sum((y - intercept - slope * x) ** 4 for x, y in zip(X, Y, strict=True))
    assert float(loss) == pytest.approx(expected, rel=1e-3)
    still = notebook.page.locator(".lsq-still")
    expect(still).to_contain_text(loss)  # It has no matplotlib, but its words keep up.
    expect(still).to_be_hidden()


@pytest.fixture
def notebook(browser, site_address):
    opened = Notebook(browser, site_address, HOMEWORK)
    yield opened
    opened.close()


def test_a_homework_is_answered_kept_downloaded_and_graded(notebook, site, site_address, tmp_path):
    page, locked = notebook.page, read_lock(site)
    cells = page.locator(".jp-Notebook")

    # On the first visit, Pyodide's distribution cannot be reached.
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    notebook.run_all()
    expect(cells).to_contain_text("This table needs pandas, which is not here.")
    answer(notebook, "four-residuals", "four_residuals = [1, -1, 3, -1]")
    expect(cells).to_contain_text("✓ Right: four-residuals")
    notebook.append(OWN_FILE)
    notebook.append(DRAG_LINE)
    drag(notebook)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(1)
    with pytest.raises(RuntimeError, match="PyPI fallback is disabled"):
        notebook.python("await __import__('piplite').install('seaborn')")
    wait_for_autosave(notebook, "Your loss")
    wanted = sorted(package["file_name"] for package in outside(locked).values())
    assert sorted(notebook.outside) == wanted
    stores = page.evaluate("async () => (await indexedDB.databases()).map(each => each.name)")
    assert stores and all(urlsplit(site_address).path in name for name in stores)

    # On the second it answers, and the work is still there.
    mock_distribution(notebook, locked)
    put_another_worker_in_charge(notebook, f"{site_address}another.js")
    notebook.visit(HOMEWORK)
    assert (
        page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).length") == 2
    )
    assert notebook.python(f"all(__import__(name).MOCK for name in {[*lock.OUTSIDE, 'PIL']})")
    assert notebook.python("open('my_data/table.csv', 'rb').read() == bytes(range(256))")
    expect(cells).to_contain_text("✓ Right: four-residuals")
    notebook.run(2)  # The imports.
    answer(notebook, "three-sums", "three_sums = [2, 6, 12]")
    (handed_in := tmp_path / "handed in").mkdir()
    downloaded = notebook.download(handed_in)
    assert sorted(notebook.outside) == wanted

    rows, _ = grade(2, handed_in, tmp_path / "grades.csv")
    row = rows[downloaded.stem]
    assert {"four-residuals", "three-sums"} <= row.keys() - lost(row)
    assert "line-residuals" in lost(row)
