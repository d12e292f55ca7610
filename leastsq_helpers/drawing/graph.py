"""A graph for a report: points with error bars, a curve, what is left over, and a caption."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leastsq_helpers.drawing.axes import Axis


@dataclass
class Side:
    """The points along one axis. `bars` is how far each error bar reaches, either way."""

    values: np.ndarray
    label: str
    bars: np.ndarray | None = None
    log: bool = False

    @property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        """Of the bars, or with none the points themselves."""
        reach = 0 if self.bars is None else self.bars
        return self.values - reach, self.values + reach

    def axis(self, *others: np.ndarray) -> Axis:
        """One that holds the points, their bars and any other values."""
        every = np.concatenate([self.values, *self.ends, *others])
        if self.log:  # A bar or a curve that nears zero would squeeze the points into a corner.
            return Axis.logarithmic(every[every > self.values.min() / 10], label=self.label)
        return Axis.around(every[np.isfinite(every)], label=self.label, pad=0.06)

    def place(self, values: np.ndarray) -> np.ndarray:
        """Where values go on that axis. What a logarithmic one cannot show goes far below it."""
        return np.log10(np.maximum(values, self.values.min() / 1e3)) if self.log else values


@dataclass
class Graph:
    x: Side
    y: Side
    curve: tuple[np.ndarray, np.ndarray]
    residuals: Side
    caption: Sequence[str]

    def axes(self) -> tuple[Axis, Axis, Axis]:
        """For x, y and the residuals, which have zero in the middle."""
        x, y = self.curve
        far = np.abs(self.residuals.ends).max()
        return self.x.axis(x), self.y.axis(y), Axis.around(-far, far, label=self.residuals.label)

    @property
    def text(self) -> str:
        return " ".join([self.x.label, self.y.label, self.residuals.label, *self.caption])
