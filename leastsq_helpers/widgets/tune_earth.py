"""Lesson 1: tune the earth's size and shape against the five corrections."""

from functools import partial
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Area,
    Axis,
    Button,
    Curve,
    Labels,
    Panel,
    Points,
    Reading,
    Scene,
    Variable,
)
from leastsq_helpers.studies import meridian
from leastsq_helpers.widgets.parts.corrections import corrections_panel
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.residuals import Gauge

ROUND_KM = 40_000
SHAPE_MAGNIFIED, SIZE_MAGNIFIED = 20, 100


class TuneEarth(Explorable):
    """Two sliders for the earth; the third unknown is chosen so that the corrections average 0."""

    def __init__(self) -> None:
        self.size = Variable("size", ROUND_KM, 39_975, 40_020, 0.1, "Circumference (km)")
        self.shape = Variable("shape", 0, 0, 11, 0.02, "Ellipticity (thousandths)")
        degree = self.size * (1000 / 360 / meridian.MODULE_METRES)
        self.corrections = meridian.corrections(degree, self.shape / 1000)
        self.gauge = Gauge("squared", self.corrections.value)
        earths = {"Best sphere": 0.0, "Best with 1/320": 1 / 320, "Least squares": None}
        buttons = [Button(name, partial(self.solve, held)) for name, held in earths.items()]
        super().__init__(self.size, self.shape, controls=buttons)

    def solve(self, ellipticity: float | None) -> None:
        earth = meridian.solve(ellipticity)
        self.move({self.size: earth.circumference_km, self.shape: 1000 * earth.ellipticity})

    def scene(self) -> Scene:
        return Scene(
            "A quarter of the earth with the surveyed arc, beside the five stations' corrections.",
            [self._globe(), corrections_panel(self.corrections, 16)],
            [
                Reading("Ellipticity", meridian.as_fraction(self.shape.value / 1000)),
                self.gauge.read(self.corrections),
            ],
        )

    def _globe(self) -> Panel:
        radius = 1 + (self.size / ROUND_KM - 1) * SIZE_MAGNIFIED
        bulge = self.shape * (SHAPE_MAGNIFIED / 2000)

        def surface(latitudes: np.ndarray, scale: Any = 1.0) -> tuple[Any, Any]:
            angles = np.radians(latitudes)
            across, up = np.cos(angles) * scale, np.sin(angles) * scale
            return radius * (1 + bulge) * across, radius * (1 - bulge) * up

        quarter, ends = np.linspace(0, 90, 46), meridian.LATITUDES[[0, -1]]
        sphere = np.cos(np.radians(quarter)), np.sin(np.radians(quarter))
        marks = [
            Area(
                *surface(np.r_[0, quarter, 0], np.r_[0, np.ones(46), 0]), colour="blue", width=1.5
            ),
            Curve(*sphere, colour="grey", dash="dashed", width=1.2, name="a sphere of 40,000 km"),
            Curve(*surface(meridian.LATITUDES), colour="orange", width=5, name="the surveyed arc"),
            Points(*surface(meridian.LATITUDES), 2.5),
            Labels(*surface(ends, 1.02), texts=meridian.STATIONS[::4], side="right"),
            Labels(*surface(np.array([90.0])), texts=["pole"]),
            Labels(0.55, 0, texts=["equator"]),
        ]
        axes = Axis(-0.08, 1.3, ticks=[]), Axis(-0.02, 1.16, ticks=[])
        return Panel(*axes, marks, "Your earth (differences magnified)", equal=True)
