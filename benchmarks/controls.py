"""Python's own time to answer every control of every explorable, across its range."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from benchmarks.timing import Rows, duration
from tools.lessons import LESSONS, explorables, moves


def tables() -> Iterator[tuple[str, Rows]]:
    rows = [["Lesson", "Moves", "Median", "Slowest", "In"]]
    for lesson in LESSONS:
        times = []
        for cell, shown in explorables(lesson).items():
            shown.widget.send_state()  # So that each move is also made ready for the page.
            for move in moves(shown):
                start = perf_counter()
                move()
                times.append((perf_counter() - start, cell))
        slowest, where = max(times)
        middle = median(took for took, _ in times)
        rows.append([lesson.name[:2], str(len(times)), duration(middle), duration(slowest), where])
    yield "Python's time for each control", rows
