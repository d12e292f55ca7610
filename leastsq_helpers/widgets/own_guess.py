"""Lesson 8: guess a line through your own table."""

from leastsq_helpers.widgets.line_explorer import DragLine
from leastsq_helpers.widgets.own_data import DataFollower
from leastsq_helpers.widgets.parts.checked_line import CheckedLine


class OwnGuess(DataFollower):
    """`drag_line` on whatever an OwnData holds. The guess lasts as long as its x and y do."""

    _last: tuple[tuple[str, str], DragLine] | None = None

    def build(self) -> DragLine:
        columns = self.data.columns()
        names = columns.x.name, columns.y.name
        new = CheckedLine(
            *self.data.points(), gauges=["absolute", "squared"], reveal=["squared", "absolute"]
        )
        if self._last and self._last[0] == names:
            _carry_over(self._last[1], new)
        self._last = names, new
        return new


def _carry_over(old: DragLine, new: DragLine) -> None:
    """Keep the buttons, and a line that was moved, unless the new points are nowhere near it."""
    heights, y_axis = old.line.at(new.cloud.x_axis.ends).value, new.cloud.y_axis
    if heights.max() < y_axis.low or heights.min() > y_axis.high:
        return
    with new.changing():
        if any(variable.value != variable.start for variable in old.variables):
            new.place(old.intercept, old.slope)
        for before, after in zip(old.settings, new.settings, strict=True):
            after.value = before.value
