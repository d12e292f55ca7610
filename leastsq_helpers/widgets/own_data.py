"""Lesson 8: bring a table and choose its columns."""

from pathlib import Path
from typing import Any
from weakref import WeakSet

import pandas as pd
from ipywidgets import Dropdown, Text

from leastsq_helpers.data.units import split_unit, with_unit
from leastsq_helpers.studies.own_data import Columns, time_unit
from leastsq_helpers.widgets.lines import Lines
from leastsq_helpers.widgets.parts.choices import Choices
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.follower import Follower
from leastsq_helpers.widgets.parts.form_controls import row
from leastsq_helpers.widgets.parts.table_source import COPIES, TableSource

BUILT_IN_UNITS = {"distance_mpc": "Mpc", "velocity_km_s": "km/s"}


class OwnData(Follower):
    """A table to upload, paste or open. `path` and `options` are as for `read_table`.

    `path` may also be a DataFrame. With `remember`, the table and the choices outlast the kernel.
    """

    def __init__(
        self,
        path: str | Path | pd.DataFrame | None = None,
        *,
        remember: bool = False,
        **options: Any,
    ) -> None:
        self.followers: WeakSet[Follower] = WeakSet()
        # What the student chose and typed, for whichever later tables have the same columns.
        self.choices = Choices(COPIES / "choices.json" if remember else None)
        self.source, self._is_reopened = TableSource(), False
        if remember:
            self.source.upload.on_reopened = self._reopened
        if isinstance(path, pd.DataFrame):
            self.source.take_frame(path, **options)
        elif path is not None:
            self.source.read(Path(path), **options)
        elif self.choices.get("file"):
            self.source.read(Path(self.choices["file"]), **self.choices["options"])
        self.source.on_change = self._new_table
        self.x, self.y, self.sigma = (Dropdown(description=name) for name in ("x", "y", "σ"))
        self.x_unit, self.y_unit = (
            Text(description="is in", placeholder="unit", continuous_update=False) for _ in "xy"
        )
        self._choosers = {"x": self.x, "y": self.y, "sigma": self.sigma}
        self._unit_boxes = {self.x: self.x_unit, self.y: self.y_unit}
        choosers = [self.x, self.x_unit, self.y, self.y_unit, self.sigma]
        self._remember_table()
        self._offer_columns()
        for chooser in choosers:
            chooser.observe(self._chosen, "value")
        super().__init__([self.source, row(choosers)])

    @property
    def table(self) -> Any:
        """The whole table, as a DataFrame."""
        return self.source.table

    def columns(self) -> Columns:
        if self.is_closed:
            raise ValueError("The table's cell has been run again, so run this cell again too.")
        if self._is_reopened:
            raise ValueError(
                "This page has been opened again. To carry on, choose Run All Cells from the Run "
                "menu. Your table and your fit will come back."
            )
        if self.table is None:
            raise ValueError("Nothing to draw until the table has been read.")
        if self.x.value is None or self.y.value is None:
            raise ValueError(
                "A fit needs two columns of numbers, dates or times. If one was read as text, see "
                "any note above, or write a plain number, such as 1.5 or 5.5e14, in each of its "
                "cells and put the unit in its name."
            )
        if self.x.value == self.y.value:
            raise ValueError("x and y are the same column. Choose another for one of them.")
        chosen = (c.value for c in (self.x, self.y, self.sigma, self.x_unit, self.y_unit))
        return Columns(self.table, self.source.reading, *chosen)

    def points(self) -> tuple[Any, Any]:
        """x and y, from the complete rows, named with their units."""
        columns = self.columns()
        rows = columns.complete
        x = rows[columns.x].rename(with_unit(columns.x, columns.x_unit))
        return x, rows[columns.y].rename(with_unit(columns.y, columns.y_unit))

    def build(self) -> Explorable:
        preview = Lines(*self.points(), note=self.columns().note)
        preview.widget.add_class("lsq-short")
        return preview

    def _offer_columns(self) -> None:
        self._offering = True
        kinds = {} if self.table is None else {n: t.kind for n, t in self.table.dtypes.items()}
        xs = [name for name, kind in kinds.items() if kind in "ifmM"]
        ys = [name for name in xs if kinds[name] != "M"]
        sigmas = [name for name in ys if kinds[name] != "m"]
        self.x.options, self.y.options = xs, ys
        self.sigma.options = [("none", None), *zip(sigmas, sigmas, strict=True)]
        x, y, sigma = map(self.choices.get, self._choosers)
        y = y if y in ys else None
        likely = [name for name in xs if not name.startswith("±")]
        if x not in xs:  # Dates cannot be y, so with only one other column they must be x.
            dates = [name for name in likely if name not in ys] * (len(likely) == 2)
            x = next((name for name in dates + likely if name != y), None)
        self.x.value = x
        self.y.value = y or next((name for name in likely if name in ys and name != x), None)
        self.sigma.index = 1 + sigmas.index(sigma) if sigma in sigmas else 0
        self._offer_units()

    def _offer_units(self) -> None:
        self._offering = True
        typed = BUILT_IN_UNITS | self.choices.get("units", {})
        for chooser, box in self._unit_boxes.items():
            name = chooser.value or ""
            fixed = time_unit(self.table[name]) if name else None
            box.value = fixed or typed.get(name, split_unit(name)[1])
            box.disabled = bool(name) and self.table[name].dtype.kind in "mM"
        self._offering = False

    def _chosen(self, change: Any) -> None:
        if self._offering or self.table is None:
            return
        typed = {c.value: box.value for c, box in self._unit_boxes.items() if box is change.owner}
        picked = {name: chooser.value for name, chooser in self._choosers.items()}
        self.choices.keep(picked | {"units": self.choices.get("units", {}) | typed})
        if change.owner in self._unit_boxes:
            self._offer_units()
        self._tell_all()

    def _remember_table(self) -> None:
        file = self.source.file
        if self.source.has_rows:
            self.choices.keep({"file": file and file.as_posix(), "options": self.source.options})

    def _new_table(self) -> None:
        self._remember_table()
        self._offer_columns()
        self._tell_all()

    def _reopened(self) -> None:
        """A page that did not run the cells gets no new stills, so it would save a stale fit."""
        self._is_reopened = True
        for control in self._above:
            control.add_class("lsq-hidden")
        self._tell_all()

    def _tell_all(self) -> None:
        for follower in (self, *self.followers):
            if not follower.is_closed:
                follower.rebuild()

    def close(self) -> None:
        """Its followers must not go on showing a table that has been replaced."""
        super().close()
        self._tell_all()


class DataFollower(Follower):
    """A picture of whatever an OwnData holds."""

    def __init__(self, data: OwnData) -> None:
        self.data = data
        data.followers.add(self)
        super().__init__()
