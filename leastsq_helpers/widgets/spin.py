"""Lesson 2: every line through the centroid has a signed sum of zero."""

from collections.abc import Iterable
from typing import Any

from leastsq_helpers.drawing import Curve, Points, Reading, Scene, near_step
from leastsq_helpers.drawing.marks import Rates
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.hand_line import end_handles, slope_variable
from leastsq_helpers.widgets.parts.residuals import SUMS, Gauge, residual_marks, some_of


class Spin(Explorable):
    """A line pinned at the centroid."""

    def __init__(
        self,
        x: Any,
        y: Any,
        *,
        gauges: str | Iterable[str] = "signed",
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        self.cloud = Cloud(x, y, x_label, y_label)
        self.cloud.hold(pad=0.25)
        self.slope = slope_variable(self.cloud)
        self.centroid = self.cloud.x.mean(), self.cloud.y.mean()
        poor = 1.5 * (self.cloud.y - self.centroid[1])
        self.gauges = [Gauge(kind, poor) for kind in some_of(gauges, SUMS, "gauges")]
        super().__init__(self.slope)

    def at(self, x: Any) -> Any:
        return self.centroid[1] + self.slope * (x - self.centroid[0])

    def _turn(self, x: Any, _: Any) -> Rates:
        return {self.slope: 1 / (x - self.centroid[0])}

    def scene(self) -> Scene:
        cloud, ends = self.cloud, self.cloud.x_axis.ends
        x, y = cloud.x[cloud.drawn], cloud.y[cloud.drawn]
        marks = [
            *residual_marks(x, y, self.at(x)),
            Curve(ends, self.at(ends), width=2.5),
            cloud.points(),
            Points(*self.centroid, 7, colour="green", fill=0.3, width=2.5, name="centroid"),
            *end_handles(cloud, self.at, self.slope, self._turn),
        ]
        residuals = cloud.live(cloud.y - self.at(cloud.x))
        return Scene(
            f"{cloud.description}, with a line that turns about their centroid.",
            [cloud.panel(*marks)],
            [
                Reading("Slope", near_step(self.slope, self.slope.step)),
                *(gauge.read(residuals) for gauge in self.gauges),
                *cloud.notes(),
            ],
        )
