"""Every lesson and explorable in real JupyterLab, with the peers' pictures on the same page."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Locator

from benchmarks.hand import Hand
from benchmarks.peers import CONTESTANTS, DATA
from benchmarks.timing import Rows, duration
from tools import lab
from tools.lessons import LESSONS, count_pictures

ANSWER = ".lsq-readouts, .lsq-readouts *"
SLIDER = "input[type=range]"
WAYS = {SLIDER: (25, 0), ".lsq-knob": (0, -25)}
PEERS = ("bqplot", "interact")


def tables() -> Iterator[tuple[str, Rows]]:
    runs: Rows = [["Lesson", "Run All", "Kernel memory"]]
    waits: Rows = [["Lesson", "Each explorable, ms", *PEERS, "Longest run-on"]]
    with (
        TemporaryDirectory() as folder,
        lab.serve(Path(folder)) as address,
        lab.browse() as browser,
    ):
        for lesson in LESSONS:
            notebook = lab.Notebook(browser, address, lesson.name)
            hand, start = Hand(notebook), perf_counter()
            notebook.run_all()
            took = perf_counter() - start
            runs.append([lesson.name[:2], duration(took), f"{notebook.kernel_mb():.0f} MB"])
            count = count_pictures(lesson)
            waits.append([lesson.name[:2], *_race(hand, count)])
            notebook.close()
    yield "Running each lesson", runs
    yield "From input to new numbers, and how long they go on after a long drag", waits


def _race(hand: Hand, count: int) -> list[str]:
    notebook = hand.notebook
    outputs = {name: notebook.append(DATA.format(n=30) + CONTESTANTS[name].code) for name in PEERS}
    theirs: dict[str, list[float]] = {name: [] for name in PEERS}
    ours, run_ons = [], []
    for index in range(count):
        shown = notebook.explorable(index)
        waits, run_on = _answers(hand, shown)
        if waits:
            ours.append(f"{1000 * median(waits):.0f}")
            run_ons.append(run_on)
            for name, output in outputs.items():
                slider = output.locator(CONTESTANTS[name].slider).first
                theirs[name] += hand.nudges(slider, (25, 0), output, CONTESTANTS[name].number, 4)
    peers = (duration(median(some)) for some in theirs.values())
    return [", ".join(ours), *peers, duration(max(run_ons))]


def _answers(hand: Hand, shown: Locator) -> tuple[list[float], float]:
    """By its first slider, or failing that a ring, or failing that its buttons."""
    for selector, way in WAYS.items():
        if (handle := shown.locator(selector).first).count():
            if selector == SLIDER and lab.is_near_top(handle):
                way = -way[0], -way[1]
            waits = hand.nudges(handle, way, shown, ANSWER, 10)
            return waits, hand.steady_drag(handle, way, shown, ANSWER, 2)[1]
    buttons = [
        b for b in shown.locator("button:enabled:visible").all() if "Save" not in b.inner_text()
    ]
    return hand.clicks(buttons * 3, shown, f"{ANSWER}, .lsq-plot path"), 0.0
