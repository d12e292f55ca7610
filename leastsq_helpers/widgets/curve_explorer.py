"""`lsq.drag_curve`: a slider for each parameter of your own function."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Curve,
    Mark,
    Note,
    Panel,
    Readout,
    Scene,
    Segments,
    Toggle,
    Variable,
    brief,
    now,
)
from leastsq_helpers.fitting import fit_curve
from leastsq_helpers.fitting.checking.models import Model, read_model
from leastsq_helpers.studies.own_curve import as_formula, heights, reach
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.curve_sliders import read_ranges, slider_around, slider_over
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS
from leastsq_helpers.widgets.parts.residuals import Gauge, residual_marks, residual_panel

BEST = {**LOOKS["squared"], "name": "least-squares curve", "width": 2.5}
BARS: dict[str, Any] = {"colour": "grey", "width": 6, "opacity": 0.45, "name": "error bars"}
Start = Sequence[float] | Mapping[str, float]


def drag_curve(
    model: Model,
    x: Any,
    y: Any,
    start: Start,
    *,
    sigma: Any = None,
    ranges: Mapping[str, tuple[float, float]] | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
) -> "DragCurve":
    """The curve `model(x, *parameters)` over the points (x, y), with a slider for each parameter.

    start    where the sliders start: a list, or a dict by name
    sigma    each y's spread, for error bars and χ²
    ranges   the ends of any of the sliders: {"name": (low, high)}

    The picture's `parameters` are the sliders' present values, to read or to set.
    """
    options: dict[str, Any] = {"ranges": ranges, "x_label": x_label, "y_label": y_label}
    try:
        with warnings.catch_warnings(action="ignore"):  # The picture shows what they would say.
            options["best"] = fit_curve(model, x, y, start, sigma=sigma).coef.tolist()
    except ValueError as error:  # If the fault is in what was given, DragCurve raises it again.
        options["why_no_best"] = str(error)
    return DragCurve(model, x, y, start, sigma=sigma, **options)


class DragCurve(Explorable):
    """The picture that `drag_curve` makes. It is told the `best` values, and so needs no scipy."""

    def __init__(
        self,
        model: Model,
        x: Any,
        y: Any,
        start: Start,
        *,
        best: Sequence[float] | None = None,
        why_no_best: str = "",
        sigma: Any = None,
        ranges: Mapping[str, tuple[float, float]] | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        self.model, self.best, self.why_no_best = model, best, why_no_best
        self.names, first = read_model(model, start)
        self.cloud = cloud = Cloud(x, y, x_label, y_label, sigma)
        if cloud.holds != "numbers":
            raise ValueError(f"x must be plain numbers, such as minutes, and not {cloud.holds}.")
        bars = 0 if cloud.sigma is None else cloud.sigma
        cloud.y_axis = Axis.around(
            cloud.y - bars, cloud.y + bars, label=cloud.y_axis.label, pad=0.2
        )
        self.spread = 1.0 if cloud.sigma is None else cloud.sigma
        # Only where the data are: beyond them, a model may well be undefined.
        self.grid = np.union1d(np.linspace(cloud.x.min(), cloud.x.max(), 241), cloud.x[cloud.drawn])

        sliders = self._sliders(first, read_ranges(ranges, self.names))
        self._formulas = [as_formula(model, at, sliders) for at in (cloud.x, self.grid)]
        poor = (cloud.y - cloud.y_axis.at(0.5)) / self.spread
        self.gauge = Gauge("squared", poor)
        self._tall = np.max(cloud.y_axis.span / 3 / self.spread)  # of the residual plot
        if best is not None:
            self._left = (cloud.y - heights(model, cloud.x, best)) / self.spread
            self._tall = max(1.5 * np.abs(self._left).max(), self._tall / 20)
        with suppress(ValueError), np.errstate(all="ignore"):  # Hold the start too, if it is near.
            worst = np.abs((cloud.y - heights(model, cloud.x, first)) / self.spread).max()
            self._tall = worst if self._tall < worst < 2 * self._tall else self._tall
        self.reveal = Toggle(f"Show the {BEST['name']}")
        super().__init__(*sliders, controls=[] if best is None else [self.reveal])

    def _sliders(self, first: np.ndarray, ranges: dict[str, Axis]) -> list[Variable]:
        near = first if self.best is None else np.array(self.best, dtype=float)
        x, rise = self.cloud.x[self.cloud.drawn], self.cloud.y_axis.span / 3
        sliders = []
        for i, name in enumerate(self.names):
            if name in ranges:
                sliders.append(slider_over(name, first[i], ranges[name]))
            else:
                best = None if self.best is None else near[i]
                far = reach(self.model, x, near, i, rise)
                sliders.append(slider_around(name, first[i], best, far))
        return sliders

    @property
    def parameters(self) -> dict[str, float]:
        """The sliders' values by name, as `start=` takes them."""
        return {name: each.value for name, each in zip(self.names, self.variables, strict=True)}

    @parameters.setter
    def parameters(self, values: Start) -> None:
        whole = {**self.parameters, **values} if isinstance(values, Mapping) else values
        self.move(dict(zip(self.variables, read_model(self.model, whole)[1], strict=True)))

    @property
    def residuals(self) -> np.ndarray:
        return self.cloud.y - heights(self.model, self.cloud.x, [*self.parameters.values()])

    def _heights(self, x: np.ndarray, formula: Any, problems: list[str]) -> Any:
        """The formula, provided that it agrees with Python; or else plain numbers."""
        try:
            plain = heights(self.model, x, [*self.parameters.values()])
        except ValueError as error:
            problems.append(str(error))
            return np.full(len(x), np.nan) if formula is None else formula
        with np.errstate(all="ignore"):
            agrees = formula is not None and np.allclose(formula.value, plain, rtol=1e-9, atol=0)
        return formula if agrees else plain

    def scene(self) -> Scene:
        cloud, problems = self.cloud, list[str]()
        fitted = self._heights(cloud.x, self._formulas[0], problems)
        curve = self._heights(self.grid, self._formulas[1], problems)
        if len(cloud.drawn) < len(cloud.x):  # They are too many to send to the page.
            fitted = now(fitted)
        with np.errstate(all="ignore"):
            left = (cloud.y - fitted) / self.spread
            readouts = self._readouts(left, problems)
        if len(cloud.drawn) < len(cloud.x):
            fitted, left = fitted[cloud.drawn], left[cloud.drawn]

        x, y = cloud.x[cloud.drawn], cloud.y[cloud.drawn]
        marks = residual_marks(x, y, self._near(fitted))
        for mark in marks:
            mark.name = ""
        if cloud.sigma is not None:
            bars = cloud.sigma[cloud.drawn]
            marks.insert(0, Segments(x, y - bars, x, y + bars, **BARS))
        marks.append(cloud.points(colour="ink" if len(x) <= 60 else "grey"))  # unlike the curve
        marks.append(Curve(self.grid, self._near(curve), width=2.5, name="your curve"))
        label = "Residual" if cloud.sigma is None else "Residual ÷ σ"
        points = cloud.points(y=np.clip(left, -2 * self._tall, 2 * self._tall))
        leaves = residual_panel(cloud.x_axis, points, self._tall, label)
        leaves.marks[0].colour, leaves.marks[0].dash, leaves.share = "grey", "solid", 0.7
        panels = [cloud.panel(*marks), leaves]
        if self.reveal.value:
            self._add_best(panels)
        description = f"{cloud.description} with a curve to move, beside its residual plot."
        return Scene(description, panels, [*readouts, *cloud.notes()])

    def _near(self, y: Any) -> Any:
        """Heights far out of the panel, brought in to where they can be drawn."""
        return np.clip(y, self.cloud.y_axis.at(-20), self.cloud.y_axis.at(21))

    def _add_best(self, panels: list[Panel]) -> None:
        left = self._left[self.cloud.drawn]
        extras: list[Mark] = [
            Curve([], []),
            self.cloud.points(y=left, colour="green", fill=0, width=1.3, name="its residuals"),
        ]
        with suppress(ValueError):  # A model may be defined at the points alone.
            best = heights(self.model, self.grid, self.best)
            extras[0] = Curve(self.grid, self._near(best), **BEST)
        for panel, extra in zip(panels, extras, strict=True):
            panel.marks = [*panel.marks, extra]

    def _readouts(self, left: Any, problems: list[str]) -> list[Readout]:
        loss = self.gauge.read(left)
        if self.cloud.sigma is not None:
            loss.label = "χ²"
        total = float(np.sum(now(left) ** 2))
        if not np.isfinite(total):
            problems.append("With these values, the curve is too far from the points to score.")
        said = f"Your curve: {self._spelt(self.parameters.values())}."
        notes = [Note(problem, problem=True) for problem in problems[:1]]
        if self.best is None:
            why = "" if self.why_no_best in problems else self.why_no_best
            notes.append(Note(f"No best curve was found. {why}".strip()))
            return [loss, Note(said), *notes]
        least = float(np.sum(self._left**2))
        if self.reveal.value:
            loss.remark = f"least: {self.gauge.text(least)}"
            said += f" The {BEST['name']}: {self._spelt(self.best)}."
        if total < least - 1e-6 * (least + 1e-6 * self.gauge.full):
            advice = "The search stopped in a higher valley, so use these values as its start."
            notes.append(Note(f"You have beaten the best curve that was found. {advice}"))
        return [loss, Note(said), *notes]

    def _spelt(self, values: Iterable[float]) -> str:
        pairs = zip(self.names, values, strict=True)
        return ", ".join(f"{name} = {brief(value)}" for name, value in pairs)
