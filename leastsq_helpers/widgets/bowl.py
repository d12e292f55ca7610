"""Lesson 4: a line beside the map of its loss."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Choice, Handles, Mark, Panel, Points, Scene, Toggle
from leastsq_helpers.fitting import fit, total_loss
from leastsq_helpers.widgets.parts.cloud import MOST_DRAWN, Cloud
from leastsq_helpers.widgets.parts.contours import contours
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS
from leastsq_helpers.widgets.parts.hand_line import HandLine
from leastsq_helpers.widgets.parts.residuals import Gauge, residual_marks


class Bowl(Explorable):
    """Every line is one place on the map. Drag either, and the other follows."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = Cloud(x, y, x_label, y_label)
        if len(self.cloud.x) > MOST_DRAWN:
            raise ValueError(f"The map is drawn for at most {MOST_DRAWN:,} points.")
        self.cloud.hold(pad=0.3)
        self.line = HandLine(self.cloud, roam=2)
        self.slopes, self.heights = (Axis(v.low, v.high, v.label) for v in self.line.variables)
        x, y = self.cloud.x, self.cloud.y
        self.best = {loss: fit(x, y, loss=loss) for loss in ("squared", "absolute")}
        self.maps = {loss: self._map(loss) for loss in self.best}
        self.loss = Choice([("Squared loss", "squared"), ("Absolute loss", "absolute")])
        self.bottom = Toggle("Show the bottom")
        poor = self.cloud.y - self.line.at(self.cloud.x).value
        self.gauges = {loss: Gauge(loss, poor) for loss in self.maps}
        super().__init__(*self.line.variables, controls=[self.loss, self.bottom])

    def _map(self, loss: str) -> tuple[list[Mark], Points]:
        """Labelled contours, and the lowest place."""
        x, y = self.cloud.x - self.line.anchor, self.cloud.y
        best = self.best[loss]
        bottom = best.slope, best.predict(self.line.anchor)
        slopes, heights = self.slopes.grid(241), self.heights.grid(241)
        grid = [total_loss(y - b * x - heights[:, None], loss) for b in slopes]
        levels, colour = _levels(best.total_loss, np.max(grid)), LOOKS[loss]["colour"]
        looks = {"colour": colour, "name": "lines with equal loss"}
        marks = contours(self.slopes, self.heights, np.transpose(grid), levels, bottom, **looks)
        return marks, Points(*bottom, 5, colour=colour, name="the bottom")

    def scene(self) -> Scene:
        cloud, line, loss = self.cloud, self.line, self.loss.value
        land, bottom = self.maps[loss]
        slope, height = line.variables
        style = "squares" if loss == "squared" else "sticks"
        residuals = residual_marks(cloud.x, cloud.y, line.at(cloud.x), style)
        for mark in residuals:
            mark.name = ""
        on_map = [
            *land,
            Points(slope, height, 4),
            Handles(slope, height, across={slope: 1}, up={height: 1}, label="Your line on the map"),
            *([bottom] if self.bottom.value else []),
        ]
        return Scene(
            f"{cloud.description} and a line, beside contours of its loss over slope and height.",
            [
                cloud.panel(
                    *residuals, line.curve(), cloud.points(), *line.handles(), title="One line"
                ),
                Panel(self.slopes, self.heights, on_map, "A map of all lines"),
            ],
            [
                line.reading(),
                self.gauges[loss].read(cloud.y - line.at(cloud.x)),
                *([line.revealed(self.best[loss])] if self.bottom.value else []),
            ],
        )


def _levels(least: float, most: float) -> list[float]:
    """Up to seven round levels, closer together near the bottom."""
    floor = max(1.1 * least, most / 1000)
    powers = 10.0 ** np.arange(np.floor(np.log10(floor)), np.log10(most))
    ladder = np.outer(powers, [1, 1.2, 1.5, 2, 3, 5, 7]).ravel()
    ladder = ladder[(ladder > floor) & (ladder < 0.8 * most)]
    return [float(ladder[i]) for i in (0, 1, 2, 4, 6, 8, 11) if i < len(ladder)]
