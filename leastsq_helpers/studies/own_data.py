"""A fit to a student's own table: what was chosen, the fit, and the Python that repeats it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.fitting import Array, Fit, fit

SPREAD_POWERS = {"1/x": 0.5, "1/x²": 1.0}  # Each weighting takes the spread to be x to this power.
SECONDS = {"s": 1, "min": 60, "h": 3600}


@dataclass(frozen=True, eq=False)
class Columns:
    """The chosen columns of a DataFrame. `reading` is the line of Python that gave the table."""

    table: Any
    reading: str
    x: str
    y: str
    sigma: str | None = None
    x_unit: str = ""
    y_unit: str = ""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([self.x, self.y, *filter(None, [self.sigma])]))

    @cached_property
    def complete(self) -> Any:
        """The rows that have a value in every chosen column."""
        rows = self.table[self.names].dropna().copy()
        if rows.empty:
            raise ValueError("No row has a value in every one of the chosen columns.")
        for name, size in self.seconds_per_unit.items():
            rows[name] = rows[name].dt.total_seconds() / size
        return rows

    @property
    def seconds_per_unit(self) -> dict[str, int]:
        """For each chosen column of times, which is fitted as a number of that unit."""
        units = {name: time_unit(self.table[name]) for name in self.names}
        return {name: SECONDS[unit] for name, unit in units.items() if unit}

    @property
    def left_out(self) -> int:
        return len(self.table) - len(self.complete)

    @property
    def note(self) -> str:
        """What was done to the columns before they were drawn."""
        text = f"Left out {self.left_out:,} of {len(self.table):,} rows because of missing values."
        times = ["Times are counted from 0:00."] * bool(self.seconds_per_unit)
        return " ".join([text] * bool(self.left_out) + times)

    @property
    def degrees(self) -> list[int]:
        """The degrees, up to 3, for which there are enough different values of x."""
        different = self.complete[self.x].nunique()
        return [degree for degree in (1, 2, 3) if degree < different]

    @property
    def x_is_dates(self) -> bool:
        return self.table[self.x].dtype.kind == "M"

    @property
    def weightings(self) -> list[str]:
        """The ways in which these columns can be weighted."""
        powers = not self.x_is_dates and self.complete[self.x].min() > 0
        return ["Equal", *["1/σ²"] * bool(self.sigma), *[*SPREAD_POWERS] * bool(powers)]


def time_unit(column: Any) -> str | None:
    """The unit that suits a column of times, or None for any other column."""
    if column.dtype.kind != "m":
        return None
    span = (column.max() - column.min()).total_seconds()
    return next((unit for unit in ("h", "min") if span >= 3 * SECONDS[unit]), "s")


@dataclass(frozen=True)
class Recipe:
    """One way to fit the columns."""

    columns: Columns
    loss: str = "squared"
    degree: int = 1
    weighting: str = "Equal"

    def spread(self) -> Array:
        """The spread that the weighting assumes for each complete row, up to a factor."""
        rows = self.columns.complete
        if self.weighting == "1/σ²":
            return rows[self.columns.sigma].to_numpy(float)
        if self.weighting == "Equal":
            return np.ones(len(rows))
        return rows[self.columns.x].to_numpy(float) ** SPREAD_POWERS[self.weighting]

    def _weights(self) -> dict[str, tuple[Any, str]]:
        """The argument of `fit` that weights the points: its value, and how it is written."""
        if self.weighting == "1/σ²":
            return {"sigma": (self.spread(), f"table[{self.columns.sigma!r}]")}
        if self.weighting == "Equal":
            return {}
        power = -2 if self.loss == "squared" else -1  # The other losses weigh a residual by 1/σ.
        return {"weights": (self.spread() ** power, f"x**{SPREAD_POWERS[self.weighting] * power}")}

    def fit(self, x: Any) -> Fit:
        """`x` is the chosen column, as plain numbers: dates in days."""
        weights = {name: value for name, (value, _) in self._weights().items()}
        y = self.columns.complete[self.columns.y].to_numpy()
        return fit(x, y, loss=self.loss, degree=self.degree, **weights)

    def code(self) -> str:
        """Names go in by repr, so whatever they hold stays text."""
        columns = self.columns
        options = [f"loss={self.loss!r}"] * (self.loss != "squared")
        options += [f"degree={self.degree}"] * (self.degree != 1)
        options += [f"{name}={text}" for name, (_, text) in self._weights().items()]
        return "\n".join(
            [
                "import leastsq_helpers as lsq",
                f"table = {columns.reading}",
                *(
                    f"table[{name!r}] = table[{name!r}].dt.total_seconds() / {size}"
                    for name, size in columns.seconds_per_unit.items()
                ),
                *[f"table = table.dropna(subset={columns.names!r})"] * bool(columns.left_out),
                f"x, y = table[{columns.x!r}], table[{columns.y!r}]",
                f"fit = lsq.fit({', '.join(['x', 'y', *options])})",
                "fit",
            ]
        )
