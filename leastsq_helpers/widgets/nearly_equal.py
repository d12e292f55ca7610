"""Lesson 11: the fits of many simulated samples, as two columns become alike."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Handles,
    Mark,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
    brief,
    to_step,
)
from leastsq_helpers.studies.ridge import SAMPLES, Samples
from leastsq_helpers.widgets.parts.explorable import Explorable

FIRST, SECOND = Axis(-3, 7, "b₁"), Axis(-3, 5, "b₂")


class NearlyEqual(Explorable):
    """With `ridge`, the columns start alike, and there is a penalty to raise."""

    def __init__(self, *, ridge: bool = False) -> None:
        self.ridge, self.samples = ridge, Samples()
        self.penalty = Variable("penalty", 0, 0, 20, 0.1, "Penalty λ")
        self.r = Variable("r", 0.98 if ridge else 0, 0, 0.99, 0.01, "Correlation")
        self.truth = Variable("b1", 2, -1, 5, 0.25), Variable("b2", 1, -2.5, 4.5, 0.25)
        sliders = [self.penalty, self.r] if ridge else [self.r]
        super().__init__(*sliders, *self.truth)

    def scene(self) -> Scene:
        true_1, true_2 = self.truth
        b1, b2 = self.samples.fits(self.r, self.truth, self.penalty if self.ridge else 0)
        columns = Panel(
            Axis(-3, 3, "Simulated x₁"),
            Axis(-3, 3, "Simulated x₂"),
            [Points(*self.samples.columns(self.r))],
            "The two columns",
            0.85,
        )
        marks: list[Mark] = [
            Segments([-20, 0], [0, -20], [20, 0], [0, 20], colour="grey", width=1),
            Points(b1, b2, 2.2, colour="blue", fill=0.45, name="one sample's fit"),
            Points(true_1, true_2, 3, name="the truth"),
            Handles(true_1, true_2, across={true_1: 1}, up={true_2: 1}, label="The truth"),
        ]
        if self.ridge:
            looks: dict[str, Any] = {"colour": "orange", "fill": 0, "width": 2.5}
            marks.insert(2, Points(np.mean(b1), np.mean(b2), 5, name="the average fit", **looks))
        fits = Panel(FIRST, SECOND, marks, f"Fits to {SAMPLES} simulated samples", equal=True)
        return Scene(
            "Two simulated columns plotted against each other, beside a map of their coefficients "
            "with a dot for the fit to each simulated sample.",
            [columns, fits],
            self._readings(b1, b2),
        )

    def _readings(self, b1: Any, b2: Any) -> list[Reading]:
        true_1, true_2 = self.truth
        sizes = {"Spread of b₁": np.std(b1)}
        if self.ridge:
            off_1, off_2 = b1 - true_1, b2 - true_2
            sizes["Average fit's distance"] = np.hypot(np.mean(off_1), np.mean(off_2))
            sizes["Typical distance"] = np.sqrt(np.mean(off_1**2 + off_2**2))
        else:
            sizes["Spread of b₁ + b₂"] = np.std(b1 + b2)
        return [
            Reading("The truth", "(" + brief(true_1) + ", " + brief(true_2) + ")"),
            *(Reading(label, to_step(size, 0.01)) for label, size in sizes.items()),
        ]
