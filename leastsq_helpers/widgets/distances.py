"""Lesson 4: vertical, horizontal and perpendicular distances give three lines."""

from dataclasses import replace
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Choice, Curve, Reading, Scene, Segments, Toggle, brief
from leastsq_helpers.studies.association import nearest_line
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable

LOOKS: dict[str, dict[str, Any]] = {
    "vertical": {"colour": "green", "dash": "dashed"},
    "perpendicular": {"colour": "blue", "dash": "solid"},
    "horizontal": {"colour": "purple", "dash": "dotted"},
}


class Distances(Explorable):
    """One kind of distance, with the line that makes their squares least; or all three lines."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        across = max(cloud.x_axis.span, 2.6 * cloud.y_axis.span) / 2  # about the panel's shape
        middle = cloud.x_axis.at(0.5)
        cloud.x_axis = replace(cloud.x_axis, low=middle - across, high=middle + across)
        self.lines = {way: nearest_line(cloud.x, cloud.y, way) for way in LOOKS}
        self.way = Choice([(way.title(), way) for way in LOOKS], "Distances")
        self.show_all = Toggle("Show all three lines")
        super().__init__(controls=[self.way, self.show_all])

    def scene(self) -> Scene:
        cloud, way = self.cloud, self.way.value
        ends = (column[cloud.drawn] for column in (cloud.x, cloud.y, *self.lines[way][1:]))
        shown = self.lines if self.show_all.value else {way: self.lines[way]}
        run = cloud.x_axis.span * np.array([-20, 20])
        lines = [
            Curve(
                cloud.x.mean() + run,
                cloud.y.mean() + slope * run,
                name=name,
                width=2.5,
                **LOOKS[name],
            )
            for name, (slope, _, _) in shown.items()
        ]
        distances = Segments(*ends, colour=LOOKS[way]["colour"], width=1.2)
        slopes = [
            Reading(f"Slope, by {name} distances", brief(line[0], 3))
            for name, line in shown.items()
        ]
        what = "three lines that cross at" if self.show_all.value else "a line through"
        return Scene(
            f"{cloud.description}, with {what} the centroid.",
            [cloud.panel(distances, *lines, cloud.points(), equal=True)],
            [*slopes, *cloud.notes()],
        )
