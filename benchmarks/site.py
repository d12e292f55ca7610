"""A first visit to the site, against the same picture in the site's own JupyterLite."""

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import Rows, against, duration
from leastsq_helpers import course
from leastsq_helpers.data.tables import rows
from leastsq_helpers.site import building, lite
from tools import lab, web

TURNS = 5
# JupyterLite's requests for pandas, scipy and matplotlib fail at once, which is to its advantage.
NO_INTERNET = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
X, Y = ([float(row[k]) for row in rows("hubble")] for k in ("distance_mpc", "velocity_km_s"))
CELL = (
    f'import leastsq_helpers as lsq\nlsq.drag_line({X}, {Y}, residuals="squares", gauges="squared")'
)
# No student is so quick: the cell is run as soon as there is a kernel to queue it.
RUN_AT_ONCE = f"""source => {{
    const panel = {lab.PANEL};
    if (!panel?.sessionContext?.session?.kernel || !panel.context.isReady) return false;
    panel.content.model.sharedModel.cells[1].setSource(source);
    jupyterapp.commands.execute("notebook:run-all-cells");
    return true;
}}"""
DRAGS = """() => {
    const [slider, sum] = [".lsq [type=range]", ".lsq-number"].map(s => document.querySelector(s));
    if (!sum?.textContent || !document.querySelector(".lsq-knob")) return false;
    if (sum.textContent !== (window.first ??= sum.textContent)) return true;
    slider.stepUp();
    return !slider.dispatchEvent(new Event("input"));
}"""
PRESS = "() => document.querySelector('.lsq button').click()"
ANSWERED = "() => document.querySelector('.lsq-readouts').textContent.includes('least:')"
FRAMES = """async () => {
    const [slider, start] = [document.querySelector(".lsq [type=range]"), performance.now()];
    let frames = 0;
    for (; document.querySelector("[data-python=starting]"); frames++) {
        slider.stepUp(frames % 40 < 20 ? 1 : -1);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - start);
}"""


def tables() -> Iterator[tuple[str, Rows]]:
    with TemporaryDirectory() as name, web.serve(Path(name)) as server:
        start = perf_counter()
        with redirect_stdout(StringIO()):
            building.build(Path(name))
        yield "Building", [["`leastsq site`"], [duration(perf_counter() - start)]]
        yield "A first visit", _first_visits(server)
        yield "Frames a second while Python starts", _frames(server)
        yield "The next lesson", _next_lesson(server)


@contextmanager
def _new_browser() -> Iterator[Page]:
    with sync_playwright() as playwright:
        flags = [*lab.QUIET, NO_INTERNET]
        page = playwright.chromium.launch(executable_path=lab.chromium(), args=flags).new_page()
        page.set_default_timeout(120_000)
        page.wait_for_timeout(1000)  # for the browser itself to finish starting
        yield page


def _visit(page: Page, server: web.Server, name: str) -> list[float]:
    """Seconds until it drags and until Python answers; then the bytes by each of those times."""
    server.sent.clear()
    start = perf_counter()
    page.goto(server.address + name, wait_until="commit")
    if name.startswith(lite.FOLDER):
        page.wait_for_function(RUN_AT_ONCE, arg=CELL, polling=50)
    page.wait_for_function(DRAGS)
    drags, needed = perf_counter() - start, list(server.sent)
    page.evaluate(PRESS)
    page.wait_for_function(ANSWERED)
    answers = perf_counter() - start
    page.wait_for_timeout(4000)  # The rest of the site is being kept for use offline.
    if not name.startswith(lite.FOLDER):  # Python is on its way by then, but nothing waits for it.
        needed = [path for path in needed if not web.is_python(path)]
    return [drags, answers, web.compressed(needed), web.compressed(server.sent)]


def _first_visits(server: web.Server) -> Rows:
    turns: dict[str, list[list[float]]] = {"": [], lite.address(course.START_PAGE): []}
    for _ in range(TURNS):
        for name, results in turns.items():
            with _new_browser() as page:
                results.append(_visit(page, server, name))
    ours, theirs = ([median(each) for each in zip(*some, strict=True)] for some in turns.values())
    return [
        ["Until", "The site", "JupyterLite"],
        ["it drags", duration(ours[0]), against(theirs[0], ours[0])],
        ["Python answers", duration(ours[1]), against(theirs[1], ours[1])],
        ["it drags, compressed", f"{ours[2] / 1e3:.0f} kB", f"{theirs[2] / 1e6:.1f} MB"],
        ["all has come, compressed", f"{ours[3] / 1e6:.1f} MB", f"{theirs[3] / 1e6:.1f} MB"],
    ]


def _frames(server: web.Server) -> Rows:
    names, rates = ["index", "03_absolute_versus_squared", "07_screening_for_diabetes"], []
    for name in names:
        with _new_browser() as page:
            page.goto(f"{server.address}{name}.html")
            page.locator(".lsq [type=range]").first.scroll_into_view_if_needed()
            rates.append(f"{page.evaluate(FRAMES):.0f}")
    return [names, rates]


def _next_lesson(server: web.Server) -> Rows:
    with _new_browser() as page:
        _visit(page, server, "")
        drags, answers, _, sent = _visit(page, server, "00_start_here.html")
    return [["Drags", "Python answers", "Bytes"], [duration(drags), duration(answers), f"{sent:,}"]]
