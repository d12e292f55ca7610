"""The controls that choose what is plotted: two columns, their units, and on request more."""

import re
from collections.abc import Callable
from typing import Any

from ipywidgets import Checkbox, Dropdown, Text, VBox

from leastsq_helpers.data.units import split_error, split_unit
from leastsq_helpers.studies.laboratory.changes import CHANGES
from leastsq_helpers.studies.laboratory.columns import COUNTS, TYPED, Pick
from leastsq_helpers.studies.laboratory.times import (
    SECONDS,
    holds_times,
    looks_like_a_clock,
    time_unit,
)
from leastsq_helpers.widgets.parts.choices import Choices
from leastsq_helpers.widgets.parts.form_controls import Drawer, offer, row, show_if

AN_ERROR = re.compile(r"[±Δδσ]|(sigma|error|err|uncertainty)\b", re.IGNORECASE)
BUILT_IN_UNITS = {"distance_mpc": "Mpc", "velocity_km_s": "km/s"}
# ipywidgets shows a menu as blank if its value is None, so "" stands for no choice.
WAYS = {"": "as it is"} | {key: each.words for key, each in CHANGES.items()}


class ColumnForm(VBox):
    """What is typed or chosen for a column is kept under its name, for any table that has it."""

    def __init__(self, choices: Choices, on_change: Callable[[], None]) -> None:
        self._choices, self._on_change, self._offering = choices, on_change, False
        self._table: Any = None
        self.x, self.y = (Dropdown(description=name) for name in "xy")
        self.sigma, self.x_sigma = (Dropdown(description=f"σ of {name}") for name in "yx")
        self.x_unit, self.y_unit = (
            Text(description="is in", placeholder="unit", continuous_update=False) for _ in "xy"
        )
        self.typed_sigma, self.typed_x_sigma = (
            Text(
                description=f"σ of every {name}", placeholder="0.02, or 2%", continuous_update=False
            )
            for name in "yx"
        )
        self.x_change, self.y_change = (Dropdown(description=f"Plot {name}") for name in "xy")
        self.from_first = Checkbox(description="Count x from the first reading", indent=False)
        self._choosers = {"x": self.x, "y": self.y, "sigma": self.sigma, "x_sigma": self.x_sigma}
        self._of_a_column = {
            self.x_unit: ("units", self.x),
            self.y_unit: ("units", self.y),
            self.typed_x_sigma: ("sigmas", self.x),
            self.typed_sigma: ("sigmas", self.y),
            self.x_change: ("changes", self.x),
            self.y_change: ("changes", self.y),
            self.from_first: ("from first", self.x),
        }
        self.more = Drawer(
            "More",
            [self.x_change, self.y_change, self.x_sigma, self.typed_x_sigma, self.from_first],
        )
        for control in [*self._choosers.values(), *self._of_a_column]:
            control.observe(self._chosen, "value")
        first = [
            self.x,
            self.x_unit,
            self.y,
            self.y_unit,
            self.sigma,
            self.typed_sigma,
            self.more.handle,
        ]
        super().__init__([row(first), self.more.contents])

    def picks(self) -> tuple[Pick, Pick]:
        x = (self.x, self.x_unit, self.x_sigma, self.typed_x_sigma, self.x_change, self.from_first)
        y = (self.y, self.y_unit, self.sigma, self.typed_sigma, self.y_change)
        return Pick(*(each.value for each in x)), Pick(*(each.value for each in y))

    def offer(self, table: Any) -> None:
        """Offer this table's columns, and make the same choices as before where it has them."""
        self._table, self._offering = table, True
        kinds = {} if table is None else {name: t.kind for name, t in table.dtypes.items()}
        xs = [name for name, kind in kinds.items() if kind in "ifmM"]
        ys = [name for name in xs if kinds[name] != "M"]
        sigmas: dict[Any, str] = {"": "none"} | {name: name for name in ys if kinds[name] != "m"}
        sigmas[TYPED] = "the same for all"
        self.x.options, self.y.options = xs, ys
        x, y, sigma, x_sigma = map(self._choices.get, self._choosers)
        y = y if y in ys else None
        likely = [name for name in xs if not AN_ERROR.match(name)]
        likely = likely if len(likely) > 1 else xs  # Δ may only mean a change.
        if x not in xs:  # Dates cannot be y, so with only one other column they must be x.
            dates = [name for name in likely if name not in ys] * (len(likely) == 2)
            x = next((name for name in dates + likely if name != y), None)
        self.x.value = x
        self.y.value = y or next((name for name in likely if name in ys and name != x), None)
        # A σ that is no column of the table holds only for the column that it was chosen for.
        same_x, same_y = x == self._choices.get("x"), y is not None
        for_counts = {COUNTS: "√y, for counts"}
        offer(self.sigma, sigmas | for_counts, sigma if same_y or sigma in ys else None)
        offer(self.x_sigma, sigmas, x_sigma if same_x or x_sigma in ys else None)
        self._fill()

    def _fill(self) -> None:
        """Show what was last typed or chosen for the two columns."""
        self._offering = True
        typed = BUILT_IN_UNITS | self._choices.get("units", {})
        for chooser, box, menu in (
            (self.x, self.x_unit, self.x_change),
            (self.y, self.y_unit, self.y_change),
        ):
            name = chooser.value or ""
            unit = typed.get(name, split_error(split_unit(name)[1])[1])
            if name and holds_times(self._table[name]):
                unit = typed[name] if typed.get(name) in SECONDS else time_unit(self._table[name])
            box.value = unit
            offer(menu, WAYS, self._choices.get("changes", {}).get(name))
        for chooser, menu, box in (
            (self.x, self.x_sigma, self.typed_x_sigma),
            (self.y, self.sigma, self.typed_sigma),
        ):
            named = split_error(split_unit(chooser.value or "")[1])[0]
            box.value = self._choices.get("sigmas", {}).get(chooser.value, named)
            show_if(box, menu.value == TYPED)
        kind = self._table[self.x.value].dtype.kind if self.x.value else ""
        is_clock = kind == "m" and self._choices.get("from first", {}).get(
            self.x.value, looks_like_a_clock(self._table[self.x.value])
        )
        self.from_first.value = kind == "M" or bool(is_clock)
        show_if(self.from_first, kind == "m")
        self.more.open_if(self.x_change.value or self.y_change.value or self.x_sigma.value)
        self._offering = False

    def _chosen(self, change: Any) -> None:
        if self._offering or self._table is None:
            return
        if change.owner is self.y and self.sigma.value is COUNTS:
            self._offering, self.sigma.index = True, 0  # Nobody has said that these are counts.
        chosen = {name: chooser.value for name, chooser in self._choosers.items()}
        if change.owner in self._of_a_column:
            key, chooser = self._of_a_column[change.owner]
            chosen[key] = self._choices.get(key, {}) | {chooser.value: change.new}
        self._choices.keep(chosen)
        self._fill()
        self._on_change()
