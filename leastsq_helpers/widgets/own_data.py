"""Lesson 8: bring a table and choose its columns."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakSet

import pandas as pd
from ipywidgets import Widget

from leastsq_helpers.studies.laboratory.columns import Columns
from leastsq_helpers.widgets.lines import Lines
from leastsq_helpers.widgets.parts.choices import Choices
from leastsq_helpers.widgets.parts.column_form import ColumnForm
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.follower import Follower
from leastsq_helpers.widgets.parts.table_source import COPIES, TableSource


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
        self.form = ColumnForm(self.choices, self._tell_all)
        self._remember_table()
        self.form.offer(self.table)
        super().__init__([self.source, self.form])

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
        across, up = self.form.picks()
        if across.column is None or up.column is None:
            raise ValueError(
                "A fit needs two columns of numbers, dates or times. If one was read as text, see "
                "any note above, or write a plain number, such as 1.5 or 5.5e14, in each of its "
                "cells and put the unit in its name."
            )
        if across.column == up.column:
            raise ValueError("x and y are the same column. Choose another for one of them.")
        return Columns(self.table, self.source.reading, across, up)

    def points(self) -> tuple[Any, Any]:
        """x and y as they are plotted, from the complete rows, named with their units."""
        columns = self.columns()
        rows = columns.complete.index
        x, y = (pd.Series(each.values, rows, name=each.label) for each in (columns.x, columns.y))
        return x, y

    def build(self) -> Explorable:
        preview = Lines(*self.points(), note=self.columns().note)
        preview.widget.add_class("lsq-short")
        return preview

    def _remember_table(self) -> None:
        file = self.source.file
        if self.source.has_rows:
            self.choices.keep({"file": file and file.as_posix(), "options": self.source.options})

    def _new_table(self) -> None:
        self._remember_table()
        self.form.offer(self.table)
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

    def __init__(self, data: OwnData, above: Sequence[Widget] = ()) -> None:
        self.data = data
        data.followers.add(self)
        super().__init__(above)
