"""Lesson 10: read an unknown x off a calibration line."""

from typing import Any

from leastsq_helpers.drawing import Area, Axis, Curve, Handles, Reading, Scene, Variable, brief
from leastsq_helpers.widgets.parts.cloud import Cloud, free
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve


class ReadOff(Explorable):
    """A new reading of y, the x that it points to, and a 95% interval for that x."""

    def __init__(
        self,
        x: Any,
        y: Any,
        reading: float | None = None,
        *,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        if cloud.holds != "numbers":
            raise ValueError(f"To be read off, x must be plain numbers, and not {cloud.holds}.")
        start = cloud.y_axis.round(0.3) if reading is None else reading
        heights = cloud.best.predict([cloud.x.min(), cloud.x.max()])
        self.reading = free("reading", start, Axis.around(heights, pad=0), "New reading")
        widest = [cloud.best.invert(end).interval for end in (self.reading.low, self.reading.high)]
        cloud.x_axis = Axis.around(cloud.x_axis.ends, widest, label=cloud.x_axis.label, pad=0.02)
        cloud.hold()
        self.repeats = Variable("repeats", 1, 1, 50, 1, "Readings averaged", whole=True)
        super().__init__(self.reading, self.repeats)

    def scene(self) -> Scene:
        cloud, reading, line = self.cloud, self.reading, self.cloud.best
        found = line.invert(reading.value, round(self.repeats.value))
        (low, high), left, floor = found.interval, cloud.x_axis.low, cloud.y_axis.low
        at, top = found.value, reading.value
        panel = cloud.panel(
            Area(
                [low, low, high, high], [floor, top, top, floor], colour="blue", name="95% interval"
            ),
            fitted_curve(line, cloud.x_axis),
            Curve([left, at, at], [top, top, floor], colour="blue", name="reading off"),
            cloud.points(),
            Handles(cloud.x_axis.at(0.03), reading, up={reading: 1}, label="New reading"),
        )
        return Scene(
            f"{cloud.description} with the least-squares line, and a new reading traced across to "
            "the line and down.",
            [panel],
            [
                Reading("The unknown", brief(at, 3)),
                Reading("95% interval", f"{brief(low, 3)} to {brief(high, 3)}"),
                Reading("Its width", brief(high - low, 3)),
                *cloud.notes(),
            ],
        )
