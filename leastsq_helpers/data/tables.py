"""The tables that ship with the course."""

from __future__ import annotations

import csv
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).with_name("csv")
_TEXT_COLUMNS = {"galton": ["family"]}
_NO_PANDAS = (
    "This table needs pandas, which is not here. In a browser it is downloaded as Python starts: "
    "check your internet connection, then choose Run → Restart Kernel and Run All Cells."
)


def names() -> list[str]:
    """The names that `load` and `rows` accept."""
    return sorted(path.stem for path in FOLDER.glob("*.csv"))


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a built-in table. "transplant" and "screening" are simulated."""
    try:
        import pandas as pd
    except ModuleNotFoundError:
        raise ModuleNotFoundError(_NO_PANDAS, name="pandas") from None

    path = _path(name)
    text = dict.fromkeys(_TEXT_COLUMNS.get(name, []), str)
    return pd.read_csv(path, encoding="utf-8", dtype=text)


def rows(name: str) -> list[dict[str, str]]:
    """A built-in table as one dictionary of text a row, without loading pandas."""
    with _path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def columns(name: str, *headings: str) -> list[np.ndarray]:
    """Those columns of a built-in table, as numbers, without loading pandas."""
    table = rows(name)
    return [np.array([float(row[heading]) for row in table]) for heading in headings]


def _path(name: str) -> Path:
    if name not in names():
        raise ValueError(
            f"There is no built-in table called {name!r}. Choose from: {', '.join(names())}. "
            "To open a file of your own, use lsq.read_table."
        )
    return FOLDER / f"{name}.csv"
