"""A drag in real JupyterLab, beside bqplot and `interact` with matplotlib."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks import slow_link
from benchmarks.hand import Hand
from benchmarks.peers import CONTESTANTS, DATA
from benchmarks.timing import Rows, against, duration
from tools import lab

WAYS = {"handle": (0, -40), "slider": (25, 0)}
ROUNDS = 4
RACING = ("ours", "ours, squares", "bqplot", "interact")
# A neighbour's thousand elements would slow every frame of the one being timed.
ALONE = "(cells, one) => cells.forEach((cell, i) => cell.style.display = i === one ? '' : 'none')"


def tables() -> Iterator[tuple[str, Rows]]:
    waits: Rows = [["Case", "Input", "Until", "Ours", "bqplot", "interact", "No picture"]]
    rates: Rows = [["Case", "Input", "Ours", "Ours, squares", "bqplot", "interact"]]
    with TemporaryDirectory() as folder, lab.serve(Path(folder)) as near, lab.browse() as browser:
        course = Path(folder) / "course"
        with slow_link.delayed(near, 0.08) as far:
            for case, n, address in [
                ("30 points", 30, near),
                ("1,000 points", 1000, near),
                ("30 points, 80 ms away", 30, far),
            ]:
                codes = [DATA.format(n=n) + contestant.code for contestant in CONTESTANTS.values()]
                lab.write_notebook(course / "drag.ipynb", *codes)
                notebook = lab.Notebook(browser, address, "drag.ipynb")
                notebook.run_all()
                hand = Hand(notebook)
                waits += [[case, *row] for row in _waits(hand)]
                rates += [[case, *row] for row in _rates(hand)]
                notebook.close()
        yield "From a move to the frame that shows it", waits
        yield "A steady drag: frames a second, and how long the numbers go on after it", rates
        yield (
            "From running a cell in a fresh kernel to a live picture",
            _first(browser, near, course),
        )


def _inputs(hand: Hand) -> Iterator[tuple]:
    """Each contestant's output, alone on the page, with each way in which it can be moved."""
    cells = hand.page.locator(".jp-CodeCell")
    for index, (name, contestant) in enumerate(CONTESTANTS.items()):
        cells.evaluate_all(ALONE, index)
        root = cells.nth(index).locator(".jp-Cell-outputWrapper")
        if contestant.handle:
            yield name, contestant, root, "handle", root.locator(contestant.handle).last
        yield name, contestant, root, "slider", root.locator(contestant.slider).first


def _waits(hand: Hand) -> Rows:
    times: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        for name, contestant, root, how, handle in _inputs(hand):
            if name != "ours, squares":
                for what in ("residuals", "number"):
                    watched = getattr(contestant, what)
                    times[name, how, what] += hand.nudges(handle, WAYS[how], root, watched)
    rows = []
    for what in ("residuals", "number"):
        for how in WAYS:
            ours = median(times["ours", how, what])
            theirs = (times[peer, how, what] for peer in ("bqplot", "interact"))
            peers = [against(median(some), ours) if some else "–" for some in theirs]
            bare = times["no picture", how, what]
            rows.append(
                [how, what, duration(ours), *peers, duration(median(bare)) if bare else "–"]
            )
    return rows


def _rates(hand: Hand) -> Rows:
    cells = {}
    for name, contestant, root, how, handle in _inputs(hand):
        if name not in RACING:
            continue
        way = (0, -90) if how == "handle" else (60, 0)
        rate, _ = hand.steady_drag(handle, way, root, contestant.residuals)
        _, backlog = hand.steady_drag(handle, way, root, contestant.number)
        cells[name, how] = f"{rate:.0f}/s, {1000 * backlog:.0f} ms"
    return [[how, *(cells.get((name, how), "–") for name in RACING)] for how in WAYS]


def _first(browser: Browser, address: str, course: Path) -> Rows:
    times: dict[str, list[float]] = {"ours": [], "bqplot": [], "interact": []}
    for _ in range(9):
        for name, some in times.items():
            lab.write_notebook(course / "first.ipynb", DATA.format(n=30) + CONTESTANTS[name].code)
            notebook = lab.Notebook(browser, address, "first.ipynb")
            hand = Hand(notebook)
            notebook.page.wait_for_timeout(1500)
            hand.watch(notebook.page.locator(".jp-Notebook"), CONTESTANTS[name].residuals)
            notebook.page.evaluate("probe.input = performance.now()")
            notebook.run_all()
            some += hand.wait(20)
            notebook.close()
    ours, *peers = map(median, times.values())
    return [["Ours", "bqplot", "interact"], [duration(ours), *(against(p, ours) for p in peers)]]
