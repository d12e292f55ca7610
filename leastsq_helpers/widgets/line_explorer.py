"""`lsq.drag_line`: move a line and watch its residuals."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Button,
    Choice,
    Control,
    Handles,
    Mark,
    Note,
    Panel,
    Reading,
    Readout,
    Scene,
    brief,
    now,
)
from leastsq_helpers.fitting import Fit, fit, total_loss
from leastsq_helpers.fitting.losses import LOSSES
from leastsq_helpers.studies.residuals import beyond_rounding
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS, fitted_curve, reveal_toggle
from leastsq_helpers.widgets.parts.hand_line import HandLine
from leastsq_helpers.widgets.parts.residuals import STYLES, SUMS, Gauge, residual_marks, some_of


class DragLine(Explorable):
    """A line to move over the points (x, y). Its `slope` and `intercept` can be read and set.

    slope, intercept   where it starts
    residuals          "sticks", "squares" or "none"; several give a choice
    gauges             any of "signed", "absolute", "squared" and "max"
    reveal             the losses whose best line can be shown; None for no button
    lines              buttons that place the line: {"name": (intercept, slope)}
    draggable_points   let the points move too
    loss               your own function, from the residuals to a score or a cost for each
    """

    def __init__(
        self,
        x: Any,
        y: Any,
        *,
        slope: float | None = None,
        intercept: float | None = None,
        residuals: str | Iterable[str] | None = ("sticks", "squares"),
        gauges: str | Iterable[str] | None = ("signed", "absolute", "squared"),
        reveal: str | Iterable[str] | None = "squared",
        lines: Mapping[str, tuple[float, float]] | None = None,
        draggable_points: bool = False,
        loss: Callable[[np.ndarray], Any] | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        if loss is not None and not callable(loss):
            raise ValueError(f"loss must be a function. For a built-in one, use reveal={loss!r}.")
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        lines = lines or {}
        start = [] if intercept is None else [(intercept, slope or 0)]
        ends = cloud.x_axis.ends  # So that both rings of each line are in view.
        cloud.hold(*(a + b * ends for a, b in [*lines.values(), *start]), pad=0.15)
        self.line = HandLine(cloud, intercept, slope)
        self.own_loss = loss
        self._movable = cloud.movable() if draggable_points else ()
        self.x: Any
        self.y: Any
        self.x, self.y = self._movable or (cloud.x[cloud.drawn], cloud.y[cloud.drawn])
        self._poor = max(self.residuals, cloud.y - cloud.y.mean(), key=np.linalg.norm)
        self.gauges = [Gauge(kind, self._poor) for kind in some_of(gauges, SUMS, "gauges")]
        self._fits: dict[str, Fit] = {}
        self._least: dict[str, float] = {}

        self._styles = some_of(residuals or "none", STYLES, "residuals")
        self.style = None
        if len(self._styles) > 1:
            self.style = Choice((STYLES[name], name) for name in self._styles)
        self.reveals = {
            name: reveal_toggle(name)
            for name in some_of("squared" if reveal is True else reveal, LOSSES, "reveal")
        }
        places = [Button(name, partial(self.place, *line)) for name, line in lines.items()]
        others: list[Control] = [*places, *filter(None, [self.style]), *self.reveals.values()]
        super().__init__(*self.line.variables, *self._movable, controls=others)

    @property
    def slope(self) -> float:
        return self.line.slope.value

    @slope.setter
    def slope(self, value: float) -> None:
        self.place(self.intercept, value)

    @property
    def intercept(self) -> float:
        return self.line.intercept

    @intercept.setter
    def intercept(self, value: float) -> None:
        self.place(value, self.slope)

    def place(self, intercept: float, slope: float) -> None:
        """Put the line at ŷ = intercept + slope × x."""
        if not np.isfinite([intercept, slope]).all():
            raise ValueError("The intercept and the slope must be finite numbers.")
        self.move(self.line.placing(intercept, slope))

    def numbers(self) -> dict[str, float]:
        return {"slope": self.slope, "intercept": self.intercept}

    def set_number(self, name: str, value: float) -> None:
        setattr(self, name, value)

    @property
    def points(self) -> tuple[np.ndarray, np.ndarray]:
        """x and y as they stand."""
        return (now(self.x), now(self.y)) if self._movable else (self.cloud.x, self.cloud.y)

    @property
    def residuals(self) -> np.ndarray:
        x, y = self.points
        return y - self.line.at(x).value

    def scene(self) -> Scene:
        best = {name: self._best(name) for name, shown in self.reveals.items() if shown.value}
        style = self.style.value if self.style else self._styles[0]
        marks: list[Mark] = [
            *residual_marks(self.x, self.y, self.line.at(self.x), style),
            *(fitted_curve(line, self.cloud.x_axis) for line in best.values()),
            self.line.curve(),
            self.cloud.points(self.x, self.y),
            *self.line.handles(),
        ]
        if self._movable:
            marks.append(Handles(self.x, self.y, across={self.x: 1}, up={self.y: 1}, label="Point"))
        description = f"{self.cloud.description}, with a line to move."
        x, y = self._movable or self.points
        residuals = self.cloud.live(y - self.line.at(x))
        return Scene(description, self.panels(marks, residuals), self.readouts(best, residuals))

    def panels(self, marks: list[Mark], residuals: Any) -> list[Panel]:
        return [self.cloud.panel(*marks)]

    def _best(self, loss: str) -> Fit:
        if self._movable or loss not in self._fits:
            self._fits[loss] = line = fit(*self.points, loss=loss)
            left = beyond_rounding(line.residuals, *self.points)
            self._least[loss] = total_loss(left, loss)
        return self._fits[loss]

    def readouts(self, best: dict[str, Fit], residuals: Any) -> list[Readout]:
        readouts: list[Readout] = [self.line.reading()]
        for gauge in self.gauges:
            remark = f"least: {gauge.text(self._least[gauge.kind])}" if gauge.kind in best else ""
            readouts.append(gauge.read(residuals, remark))
        if self.own_loss:
            readouts.append(_score(self.own_loss, now(residuals)))
        readouts += map(self.line.revealed, best.values())
        for name, line in best.items():
            if not line.unique:
                readouts.append(Note(f"Other lines tie with the {LOOKS[name]['name']} shown."))
        return [*readouts, *self.cloud.notes()]


def _score(loss: Callable[[np.ndarray], Any], residuals: np.ndarray) -> Readout:
    """Run the student's function, and show what goes wrong instead of hiding it in a log."""
    try:
        with np.errstate(all="ignore"):
            costs = loss(residuals)
        if costs is None:
            return Note("Your loss returned nothing. Does it end with `return`?", problem=True)
        if np.shape(costs) not in ((), residuals.shape):
            return Note("Your loss must return one number, or one for each residual.", problem=True)
        total = float(np.sum(costs))
    except Exception as error:
        return Note(f"Your loss raised {type(error).__name__}: {error}", problem=True)
    if not np.isfinite(total):
        return Note(f"Your loss came to {total} for this line.", problem=True)
    return Reading("Your loss", brief(total, 6))
