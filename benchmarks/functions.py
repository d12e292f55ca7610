"""The other public functions and commands, on small and large input."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pandas as pd

import leastsq_helpers as lsq
from benchmarks.fits import Calls, sample
from benchmarks.timing import Rows, against, duration, interleaved
from tools.lab import LEASTSQ


def _sized(n: int, folder: Path) -> Calls:
    x, y, _ = sample(n)
    fit, shown = lsq.fit(x, y), lsq.drag_line(x, y)
    pd.DataFrame({"x": x, "y": y}).round(4).to_csv(folder / "own.csv", index=False)

    def own_data() -> None:
        data = lsq.explore.OwnData(folder / "own.csv")
        for each in (lsq.explore.OwnGuess(data), lsq.explore.OwnFit(data), data):
            each.close()

    return {
        "`fit`, shown as a table": lambda: repr(lsq.fit(x, y)),
        "`predict`": partial(fit.predict, x),
        "`prediction_band`": partial(fit.prediction_band, x),
        "`screening.auc`": partial(lsq.screening.auc, x, y > 28),
        "`drag_line`, made": lambda: lsq.drag_line(x, y).widget.close(),
        "`drag_line`, a move answered": lambda: setattr(shown.widget, "slope", 1 - shown.slope),
        "`save` as PNG": partial(shown.save, folder / "figure.png"),
        "Lesson 8: read a file, fit and draw": own_data,
    }


def _reading(folder: Path) -> Rows:
    rows = [["File", "`read_table`", "pandas, which checks nothing"]]
    for n in (30, 200_000):
        table = pd.DataFrame(dict(zip("xyw", sample(n), strict=True))).round(4)
        table.to_csv(folder / "t.csv", index=False)
        table.to_excel(folder / "t.xlsx", index=False)
        for kind, peer in (
            ("csv", pd.read_csv),
            ("xlsx", partial(pd.read_excel, engine="calamine")),
        ):
            path = folder / f"t.{kind}"
            ours, theirs = interleaved(
                {"a": partial(lsq.read_table, path), "b": partial(peer, path)}
            ).values()
            rows.append([f"{n:,} rows, {kind}", duration(ours), against(theirs, ours)])
    return rows


def _unsized(folder: Path) -> Calls:
    def run(*command: str | Path) -> None:
        subprocess.run(command, check=True, capture_output=True)

    def quietly(call: Callable[..., object], *arguments: object) -> None:
        with redirect_stdout(StringIO()):
            call(*arguments)

    first_fit = "import leastsq_helpers as lsq; lsq.fit([1, 2, 3], [8, 1, 6])"
    return {
        "Start Python, import and fit": partial(run, sys.executable, "-c", first_fit),
        "`leastsq copy`": lambda: run(*LEASTSQ, "copy", mkdtemp(dir=folder)),
        "`leastsq handout`": partial(
            run, *LEASTSQ, "handout", "3", "--overwrite", "--output", folder / "h.ipynb"
        ),
        '`load("screening")`': partial(lsq.load, "screening"),
        "`meridian.solve`": lsq.meridian.solve,
        "`check`": partial(quietly, lsq.check, "sum-of-squares", lambda values: sum(values**2)),
        "`hint`": partial(quietly, lsq.hint, "sum-of-squares"),
    }


def tables() -> Iterator[tuple[str, Rows]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        small, large = (interleaved(_sized(n, folder)) for n in (30, 200_000))
        rows = [[call, duration(small[call]), duration(large[call])] for call in small]
        yield "Other functions", [["Call", "30 points", "200,000 points"], *rows]
        yield "Reading a table of three columns", _reading(folder)
        rows = [[call, duration(took)] for call, took in interleaved(_unsized(folder)).items()]
        yield "Commands, and calls with no size", [["Call", "Time"], *rows]
