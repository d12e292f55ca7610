"""`lsq.drag_curve`: a slider for each parameter of your own function."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Curve, Note, Panel, Scene, Segments, Toggle, brief, now
from leastsq_helpers.fitting import fit_curve
from leastsq_helpers.fitting.checking.models import Model, read_model
from leastsq_helpers.studies.own_curve import Heights, heights
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.curve_misses import Misses
from leastsq_helpers.widgets.parts.curve_sliders import sliders_for
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS
from leastsq_helpers.widgets.parts.residuals import residual_marks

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
        options["why_no_best"] = str(error).replace("with lsq.drag_curve", "with the sliders")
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
        # Only where the data are: beyond them, a model may well be undefined.
        self.grid = np.union1d(np.linspace(cloud.x.min(), cloud.x.max(), 241), cloud.x[cloud.drawn])

        sliders = sliders_for(model, cloud, self.names, first, best, ranges)
        self._at_points = Heights(model, cloud.x, sliders)
        self._along = Heights(model, self.grid, sliders)
        self.misses = Misses(cloud, None if best is None else heights(model, cloud.x, best))
        self.reveal = Toggle(f"Show the {BEST['name']}")
        super().__init__(*sliders, controls=[] if best is None else [self.reveal])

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

    def scene(self) -> Scene:
        cloud, problems, revealed = self.cloud, list[str](), self.reveal.value
        fitted, curve = self._at_points.follow(problems), self._along.follow(problems)
        if len(cloud.drawn) < len(cloud.x):  # They are too many to send to the page.
            fitted = now(fitted)
        with np.errstate(all="ignore"):
            left = self.misses.of(fitted)
            loss, notes = self.misses.reading(left, revealed), self._notes(left, problems)
        if len(cloud.drawn) < len(cloud.x):
            fitted, left = fitted[cloud.drawn], left[cloud.drawn]
        return Scene(
            f"{cloud.description} with a curve to move, beside its residual plot.",
            [self._panel(fitted, curve), self.misses.panel(left, revealed)],
            [loss, *notes, *cloud.notes()],
        )

    def _panel(self, fitted: Any, curve: Any) -> Panel:
        cloud = self.cloud
        x, y = cloud.x[cloud.drawn], cloud.y[cloud.drawn]
        marks = residual_marks(x, y, self._near(fitted))
        for mark in marks:
            mark.name = ""
        if cloud.sigma is not None:
            bars = cloud.sigma[cloud.drawn]
            marks.insert(0, Segments(x, y - bars, x, y + bars, **BARS))
        marks.append(cloud.points(colour="ink" if len(x) <= 60 else "grey"))  # unlike the curve
        marks.append(Curve(self.grid, self._near(curve), width=2.5, name="your curve"))
        if self.reveal.value:
            with suppress(ValueError):  # A model may be defined at the points alone.
                best = heights(self.model, self.grid, self.best)
                marks.append(Curve(self.grid, self._near(best), **BEST))
        return cloud.panel(*marks)

    def _near(self, y: Any) -> Any:
        """Heights far out of the panel, brought in to where they can be drawn."""
        return np.clip(y, self.cloud.y_axis.at(-20), self.cloud.y_axis.at(21))

    def _notes(self, left: Any, problems: list[str]) -> list[Note]:
        total = float(np.sum(now(left) ** 2))
        if not np.isfinite(total):
            problems.append("With these values, the curve is too far from the points to score.")
        said = f"Your curve: {self._spelt(self.parameters.values())}."
        notes = [Note(problem, problem=True) for problem in problems[:1]]
        if self.best is None:
            why = "" if self.why_no_best in problems else self.why_no_best
            notes.append(Note(f"No best curve was found. {why}".strip()))
        elif self.reveal.value:
            said += f" The {BEST['name']}: {self._spelt(self.best)}."
        if self.misses.beats_the_best(total):
            advice = "The search stopped in a higher valley, so use these values as its start."
            notes.append(Note(f"You have beaten the best curve that was found. {advice}"))
        return [Note(said), *notes]

    def _spelt(self, values: Iterable[float]) -> str:
        pairs = zip(self.names, values, strict=True)
        return ", ".join(f"{name} = {brief(value)}" for name, value in pairs)
