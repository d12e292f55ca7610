"""A hand on the mouse, with a stopwatch inside the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import Locator

from tools.lab import Notebook, thumb

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8").partition("\n")[2]


class Hand:
    """Times are in seconds, until a frame in which `watched`, a selector inside `root`, changed."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook, self.page, self._jitter = notebook, notebook.page, Random(0)
        self.page.evaluate(PROBE)

    def watch(self, root: Locator, watched: str) -> None:
        root.evaluate("(root, selector) => probe.watch(root, selector)", watched)

    def wait(self, patience: float = 3) -> list[float]:
        waited = self.page.evaluate("ms => probe.wait(ms)", 1000 * patience)
        return [] if waited is None else [waited / 1000]

    def rest(self) -> None:
        """Let the kernel go quiet, and fall out of step with the frames."""
        self.notebook.python("0")
        self.page.wait_for_timeout(self._jitter.uniform(110, 145))

    @contextmanager
    def holding(self, handle: Locator) -> Iterator[tuple[float, float]]:
        handle.evaluate("e => e.closest('.jp-OutputArea').scrollIntoView({block: 'center'})")
        self.rest()
        x, y = thumb(handle)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.rest()
        yield x, y
        self.page.mouse.up()
        self.rest()

    def nudges(
        self, handle: Locator, way: tuple[int, int], root: Locator, watched: str, count: int = 6
    ) -> list[float]:
        """Single moves, there and back, each from rest."""
        times = []
        with self.holding(handle) as (x, y):
            for step in range(1, count + 1):
                self.watch(root, watched)
                self.page.mouse.move(x + way[0] * (step % 2), y + way[1] * (step % 2))
                times += self.wait()
                self.rest()
        return times

    def clicks(self, buttons: list[Locator], root: Locator, watched: str) -> list[float]:
        times = []
        for button in buttons:
            button.hover()
            self.rest()
            self.watch(root, watched)
            self.page.mouse.down()
            self.page.mouse.up()
            times += self.wait(0.6)
        return times

    def steady_drag(
        self, handle: Locator, way: tuple[int, int], root: Locator, watched: str, seconds: int = 3
    ) -> tuple[float, float]:
        """Frames a second, and how long the changes went on after the hand stopped."""
        with self.holding(handle) as at:
            self.watch(root, watched)
            rate, backlog = self.page.evaluate("how => probe.drag(how)", [*at, *way, seconds])
        return rate, backlog / 1000
