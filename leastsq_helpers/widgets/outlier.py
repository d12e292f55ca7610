"""Lesson 3: drag any point while both best lines refit."""

from dataclasses import replace
from typing import Any

from leastsq_helpers.drawing import Handles, Reading, Scene
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS, fitted_curve


class Outlier(Explorable):
    """The least-squares and least-absolute lines of points that can be dragged far.

    `x_reach` carries the x axis on to that value, to leave room on the right.
    """

    def __init__(
        self,
        x: Any,
        y: Any,
        *,
        x_reach: float | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        self.cloud = Cloud(x, y, x_label, y_label)
        self.cloud.hold(pad=0.9)
        if x_reach is not None:
            self.cloud.x_axis = replace(
                self.cloud.x_axis, high=max(x_reach, self.cloud.x_axis.high)
            )
        self.x, self.y = self.cloud.movable()
        super().__init__(self.x, self.y)

    def scene(self) -> Scene:
        cloud, x, y = self.cloud, self.x, self.y
        fits = [fit(x.value, y.value, loss=loss) for loss in ("squared", "absolute")]
        panel = cloud.panel(
            *(fitted_curve(line, cloud.x_axis) for line in fits),
            cloud.points(x, y),
            Handles(x, y, across={x: 1}, up={y: 1}, label="Point"),
        )
        return Scene(
            f"{cloud.description}, with the best line under each of two losses.",
            [panel],
            [
                Reading(f"Slope of the {LOOKS[line.loss]['name']}", cloud.slope_text(line.slope))
                for line in fits
            ],
        )
