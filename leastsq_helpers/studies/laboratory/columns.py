"""The chosen columns of a student's table, as the numbers to fit and the Python that makes them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from leastsq_helpers.data.units import split_unit
from leastsq_helpers.drawing import brief
from leastsq_helpers.fitting import Array
from leastsq_helpers.studies.laboratory.changes import CHANGES
from leastsq_helpers.studies.laboratory.formulas import as_function, as_python
from leastsq_helpers.studies.laboratory.times import SECONDS, first_moment, holds_times
from leastsq_helpers.studies.laboratory.typed import sigma_in

COUNTS = True  # In place of a column of σ: the spread of a count is its square root.
TYPED = -1  # In place of a column of σ: one that is typed for every row.
LEAVE_OUT = "leave those rows out, under Change how it is read"


@dataclass(frozen=True)
class Pick:
    """What was chosen for one axis. `change` is a key of CHANGES."""

    column: str
    unit: str = ""
    sigma: str | int | None = None
    typed_sigma: str = ""
    change: str | None = None
    from_first: bool = False  # Count times from the earliest.


@dataclass
class Quantity:
    """What one axis shows."""

    name: str
    unit: str
    values: Array
    sigma: Array | None
    code: list[str]
    since: str = ""

    @property
    def label(self) -> str:
        name = f"{self.name} since {self.since}" if self.since else self.name
        return f"{name} ({self.unit})" if self.unit else name


@dataclass(frozen=True, eq=False)
class Columns:
    """`table` is a DataFrame, and `reading` is the Python that gave it."""

    table: Any
    reading: str
    across: Pick
    up: Pick

    @property
    def names(self) -> list[str]:
        chosen = [self.across.column, self.up.column, self.up.sigma, self.across.sigma]
        return list(dict.fromkeys(name for name in chosen if name and isinstance(name, str)))

    @cached_property
    def complete(self) -> Any:
        """The rows that have a value in every chosen column."""
        rows = self.table[self.names].dropna()
        if rows.empty:
            raise ValueError("No row has a value in every one of the chosen columns.")
        return rows

    @cached_property
    def x(self) -> Quantity:
        return _quantity(self.complete, self.across, "x", "x_sigma")

    @cached_property
    def y(self) -> Quantity:
        return _quantity(self.complete, self.up, "y", "sigma")

    @property
    def left_out(self) -> int:
        return len(self.table) - len(self.complete)

    @property
    def note(self) -> str:
        """What a reader of the picture could not tell from it."""
        text = f"Left out {self.left_out:,} of {len(self.table):,} rows because of missing values."
        said = [text] * bool(self.left_out)
        for pick in (self.across, self.up):
            named = split_unit(pick.sigma)[1] if isinstance(pick.sigma, str) else ""
            if named and pick.unit and named != pick.unit:
                said.append(f"{pick.sigma} is taken to be in {pick.unit}, as nothing is converted.")
        return " ".join(said)

    def code(self) -> list[str]:
        """Names go in by repr, so whatever they hold stays text."""
        complete = [f"table = table.dropna(subset={self.names!r})"] * bool(self.left_out)
        return [f"table = {self.reading}", *complete, *self.x.code, *self.y.code]


def _quantity(rows: Any, pick: Pick, v: str, s: str) -> Quantity:
    """`v` and `s` are what the Python calls the values and their σ."""
    column, code, since = rows[pick.column], [f"{v} = table[{pick.column!r}]"], ""
    name = split_unit(pick.column)[0] if pick.unit else pick.column
    if holds_times(column):
        if pick.from_first:
            name, since, column = "Time", first_moment(column), column - column.min()
            code.append(f"{v} = {v} - {v}.min()")
        column = column.dt.total_seconds() / SECONDS[pick.unit]
        code.append(f"{v} = {v}.dt.total_seconds() / {SECONDS[pick.unit]}  # {pick.unit}")
    elif column.dtype.kind != "f":  # The square of a large whole number would overflow.
        code[0] += ".astype(float)" * bool(pick.change)
    made = Quantity(name, pick.unit, column.to_numpy(float), None, code, since)
    if pick.sigma is COUNTS:
        _need(made.values >= 0, made, "To be a count", "0 or more", "Choose another σ")
        made.sigma = np.sqrt(made.values)
        code.append(f"{s} = np.sqrt({v})")
    elif pick.sigma == TYPED:
        size, is_share = sigma_in(pick.typed_sigma)
        made.sigma = size * (np.abs(made.values) if is_share else np.ones(len(rows)))
        code.append(f"{s} = {size!r}" + (f" * abs({v})" if is_share else ""))
    elif pick.sigma:
        made.sigma = rows[pick.sigma].to_numpy(float)
        code.append(f"{s} = table[{pick.sigma!r}]")
        if (made.sigma < 0).any():
            raise ValueError(f"A σ cannot be negative, but {pick.sigma} has negative values.")
    return _changed(made, pick.change, v, s) if pick.change else made


def _changed(old: Quantity, key: str, v: str, s: str) -> Quantity:
    change = CHANGES[key]
    if key == "inverse" and re.fullmatch(r"(°|deg\.? ?)[CF]|[℃℉]|celsius", old.unit, re.IGNORECASE):
        raise ValueError(
            f"The inverse of a temperature means something only in kelvin. For °C, choose "
            f"“{CHANGES['kelvin'].words}”. If these are differences in °C, type K as their unit."
        )
    name, unit = change.rename(old.name, old.unit)
    _need(change.allows(old.values), old, f"To give {name}", change.needs, "Take it as it is")
    formula, stretch = (text.format(v=v, s=s) for text in (change.formula, change.sigma))
    names, code, sigma = [v, s], list(old.code), None
    if old.sigma is not None:
        with np.errstate(all="ignore"):
            sigma = as_function(stretch, names)(old.values, old.sigma)
        _need(np.isfinite(sigma), old, f"To give {name} a σ", "above 0", "Take it as it is")
        code.append(f"{s} = {as_python(stretch, names)}")
    code.append(f"{v} = {as_python(formula, names)}")
    return Quantity(name, unit, as_function(formula, [v])(old.values), sigma, code, old.since)


def _need(allowed: Any, quantity: Quantity, purpose: str, needs: str, remedy: str) -> None:
    if len(wrong := quantity.values[~allowed]):
        if not quantity.since:  # Or whichever row then came first would be 0 in its turn.
            remedy += f", or {LEAVE_OUT}"
        raise ValueError(
            f"{purpose}, every {quantity.name} must be {needs}, but {len(wrong):,} of them "
            f"{'is' if len(wrong) == 1 else 'are'} not, such as {brief(wrong[0])}. "
            f"{remedy}."
        )
