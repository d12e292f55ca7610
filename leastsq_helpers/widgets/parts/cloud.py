"""A student's x and y, checked, with axes to hold them."""

from dataclasses import replace
from math import ceil, floor
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Mark, Note, Panel, Points, Variable, brief, round_step
from leastsq_helpers.fitting import fit
from leastsq_helpers.fitting.checking.observations import observe

MOST_DRAWN = 1000


def sample(n: int, most: int = MOST_DRAWN) -> np.ndarray:
    """Which of n rows to draw: all of them, or always the same random few."""
    return (
        np.sort(np.random.default_rng(0).choice(n, most, replace=False))
        if n > most
        else np.arange(n)
    )


def sample_note(drawn: int, n: int) -> list[Note]:
    text = f"Drawing a sample of {drawn:,} of the {n:,} points. The numbers use them all."
    return [Note(text)] if drawn < n else []


def name_of(column: Any, otherwise: str) -> str:
    name = getattr(column, "name", None)
    return otherwise if name is None else str(name)


def free(name: str, values: Any, axis: Axis, label: str = "") -> Variable:
    """A Variable that can go to any step along an axis, and not past its ends."""
    step = round_step(axis.span / 300)
    low, high = ceil(axis.low / step - 1e-6) * step, floor(axis.high / step + 1e-6) * step
    return Variable(name, values, low, high, step, label)


class Cloud:
    """`drawn` lists the rows to draw, and `best` is the least-squares line."""

    def __init__(
        self, x: Any, y: Any, x_label: str | None, y_label: str | None, sigma: Any = None
    ) -> None:
        data = observe(x, y, sigma=sigma)
        if data.x.shape[1] != 1 or data.predictors[0].kinds:
            raise ValueError("To be drawn, x must be one column of numbers or dates.")
        self.x, self.y, self.sigma, self.rows = data.x[:, 0], data.y, data.sigma, data.rows
        self.best = fit(self.x, self.y)
        for name, values in (("x", self.x), ("y", self.y)):
            size = np.abs(values).max()
            if size and not 1e-100 < size < 1e100 or 0 < np.ptp(values) < 1e-11 * size:
                raise ValueError(
                    f"The values of {name} are too large, too small or too close together to draw. "
                    "Change their units, or subtract the smallest from them all."
                )
        self.drawn = sample(len(self.x))
        if len(self.drawn) < len(self.x):  # Never hide the wildest points.
            wild = [f(v) for f in (np.argmin, np.argmax) for v in (self.x, self.best.residuals)]
            self.drawn = np.union1d(
                np.setdiff1d(self.drawn, wild)[: MOST_DRAWN - len(set(wild))], wild
            )

        self.holds = data.predictors[0].holds
        low, high = self.x.min(), self.x.max()
        self.zero_is_near = self.holds != "dates" and max(low, -high) <= (high - low) / 2
        self.x_axis = Axis.around(
            *(low, high, 0 if self.zero_is_near else low),
            label=name_of(x, "x") if x_label is None else x_label,
            pad=0.09,
            dates=self.holds == "dates",
        )
        self.y_axis = Axis(0, 1, name_of(y, "y") if y_label is None else y_label)
        self.hold()

    def hold(self, *heights: Any, pad: float = 0.1) -> None:
        """Make the y axis hold the points, the least-squares line and these heights."""
        around = Axis.around(self.y, self.best.predict(self.x_axis.ends), *heights, pad=pad)
        self.y_axis = replace(around, label=self.y_axis.label)

    def movable(self) -> tuple[Variable, Variable]:
        """x and y as Variables, for points that can be dragged."""
        if len(self.x) > MOST_DRAWN:
            raise ValueError(f"Points can be dragged only if there are at most {MOST_DRAWN:,}.")
        return free("x", self.x, self.x_axis), free("y", self.y, self.y_axis)

    def points(self, x: Any = None, y: Any = None, **looks: Any) -> Points:
        """The points, or as many others in their style."""
        n = len(self.drawn)
        radius = looks.pop("radius", 5 if n <= 12 else 4 if n <= 60 else 3 if n <= 300 else 2)
        x, y = (own[self.drawn] if new is None else new for own, new in ((self.x, x), (self.y, y)))
        return Points(x, y, radius, **{"fill": 1.0 if n <= 60 else 0.6, **looks})

    def panel(self, *marks: Mark, **options: Any) -> Panel:
        return Panel(self.x_axis, self.y_axis, marks, **options)

    def live(self, formula: Any) -> Any:
        """A Formula over all the points; or its value, if they are too many to send to the page."""
        return formula if len(self.drawn) == len(self.x) else formula.value

    def slope_text(self, slope: float) -> str:
        return brief(slope, 3, noise=1e-12 * self.y_axis.span / self.x_axis.span)

    def notes(self) -> list[Note]:
        return sample_note(len(self.drawn), len(self.x))

    @property
    def description(self) -> str:
        return f"{len(self.x):,} points of {self.y_axis.label} against {self.x_axis.label}"
