"""What a reader's own curve misses by: its residual plot, and its loss."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Panel, Reading, now, round_step
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.residuals import Gauge, residual_panel

BEST: dict[str, Any] = {"colour": "green", "fill": 0, "width": 1.3}


class Misses:
    """Residuals, in units of σ if there is one. `best` is the best curve's fitted values."""

    def __init__(self, cloud: Cloud, best: np.ndarray | None) -> None:
        self.cloud, self.spread = cloud, 1.0 if cloud.sigma is None else cloud.sigma
        self.size = np.max(cloud.y_axis.span / self.spread)  # of the data, in those units
        self.gauge = Gauge("squared", self.of(cloud.y_axis.at(0.5)))
        self.best = None if best is None else self.of(best)
        self.least = 0.0 if self.best is None else float(np.sum(self.best**2))

    def of(self, fitted: Any) -> Any:
        return (self.cloud.y - fitted) / self.spread

    def beats_the_best(self, total: float) -> bool:
        return total < self.least - 1e-6 * (self.least + 1e-6 * self.gauge.full)

    def reading(self, left: Any, with_best: bool) -> Reading:
        """Its bar is logarithmic, since a curve's loss falls through several powers of ten."""
        loss, full = self.gauge.read(left), self.gauge.full
        empty = np.clip(self.least / 4, 1e-8 * full, full / 10)
        loss.level = np.log(np.maximum(np.sum(left**2) / empty, 1)) / np.log(full / empty)
        if self.cloud.sigma is not None:
            loss.label = "χ²"
        if with_best:
            loss.remark = f"least: {self.gauge.text(self.least)}"
        return loss

    def panel(self, left: Any, with_best: bool) -> Panel:
        """The residuals of the drawn points, on an axis that grows and shrinks in round steps."""
        cloud, most = self.cloud, 1000 * self.size
        points = [cloud.points(y=np.clip(left, -5 * most, 5 * most))]
        if with_best and self.best is not None:
            points[0].name = "your residuals"
            best = self.best[cloud.drawn]
            points.append(cloud.points(y=best, **BEST, name="least-squares residuals"))
        sizes = np.abs([now(each.y) for each in points])
        worst = np.clip(np.nan_to_num(sizes).max() or self.size, 1e-6 * self.size, most)
        tall = round_step(1.6 * worst)  # The nearest round number to this is above `worst`.
        label = "Residual" if cloud.sigma is None else "Residual ÷ σ"
        panel = residual_panel(cloud.x_axis, points[0], tall, label)
        panel.marks[0].colour, panel.marks[0].dash, panel.share = "grey", "solid", 0.7
        panel.marks = [*panel.marks, *points[1:]]
        return panel
