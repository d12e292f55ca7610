"""What a student waits for once: JupyterLab to open, and the survey to load."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from threading import Thread
from time import perf_counter

import pandas as pd
from playwright.sync_api import Browser

import leastsq_helpers as lsq
from benchmarks.timing import Rows, against, duration, interleaved
from leastsq_helpers import course, launch
from leastsq_helpers.data.nhanes import VARIABLES
from tools import lab
from tools.xport import xport

# People and columns in each made-up file: about as many as in the survey's own.
SIZES = {"DEMO": (10_000, 47), "DIQ": (10_000, 54), "BMX": (10_000, 26)}
OTHERWISE = (4000, 4)


def tables() -> Iterator[tuple[str, Rows]]:
    with TemporaryDirectory() as name:
        yield "From the command to the start page", _opening(Path(name))
        yield (
            "One cycle of made-up survey files, from a server on this machine",
            _survey(Path(name)),
        )


def _opening(folder: Path) -> Rows:
    course.copy(folder / "copied", solutions=False)
    plain = [sys.executable, "-m", "jupyterlab", str(folder / "copied")]
    plain.append(f"--LabApp.default_url={launch.START_URL}")
    commands = ([*lab.LEASTSQ, "lab", "--"], plain)
    with lab.browse() as browser:
        turns = [[_open(browser, folder, command) for command in commands] for _ in range(5)]
    ours, theirs = map(median, zip(*turns, strict=True))
    return [["`leastsq lab`", "`jupyter lab`"], [duration(ours), against(theirs, ours)]]


def _open(browser: Browser, folder: Path, command: Sequence[str]) -> float:
    with browser.new_page() as page:
        start = perf_counter()
        with lab.serve(Path(mkdtemp(dir=folder)), command) as address:
            page.goto(address)
            page.get_by_role("heading", level=1).wait_for()
            return perf_counter() - start


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def _survey(folder: Path) -> Rows:
    files, draw = folder / "2015" / "DataFiles", Random()
    files.mkdir(parents=True)
    for table, used in VARIABLES.items():
        people, width = SIZES.get(table, OTHERWISE)
        names = [*used, *(f"V{number}" for number in range(len(used), width))]
        columns = {name: draw.choices([1, 2, 2, 45], k=people) for name in names}
        (files / f"{table}_I.xpt").write_bytes(xport(**columns))
    with HTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        source = f"http://127.0.0.1:{server.server_port}"
        load = partial(lsq.load_nhanes, "2015-2016", source=source, progress=False)
        addresses = [f"{source}/2015/DataFiles/{path.name}" for path in files.iterdir()]
        first, again, theirs = interleaved(
            {
                "first": lambda: load(cache=mkdtemp(dir=folder)),
                "again": partial(load, cache=folder / "cache"),
                "pandas": lambda: [pd.read_sas(address) for address in addresses],
            }
        ).values()
        server.shutdown()
    return [
        ["`load_nhanes`, first time", "From its cache", "`pandas.read_sas` on each address"],
        [duration(first), duration(again), against(theirs, first)],
    ]
