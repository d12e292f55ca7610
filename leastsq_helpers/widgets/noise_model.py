"""Lessons 5 and 6: the model behind the line."""

from dataclasses import replace

import numpy as np

from leastsq_helpers.drawing import (
    AS_A_TERM,
    Button,
    Panel,
    Points,
    Reading,
    Scene,
    Variable,
    to_step,
)
from leastsq_helpers.drawing.formulas import Formula
from leastsq_helpers.fitting import fit
from leastsq_helpers.studies import sampling
from leastsq_helpers.widgets.parts import spring
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve, reveal_toggle

LOADS = np.linspace(0, 10, 41)
BELLS = (0.0, 3.0, 6.0, 9.0)


class NoiseModel(Explorable):
    """A bell of possible lengths at each load. With `unequal`, their spreads can differ."""

    def __init__(self, *, unequal: bool = False) -> None:
        self.unequal = unequal
        if unequal:
            self.dial = Variable("ratio", 1, 1, 10, 0.1, "Spread, right ÷ left")
        else:
            self.dial = Variable("sigma", 3, 0.5, 5, 0.1, "Spread σ (cm)")
        self.forget()
        self.show_fit = reveal_toggle()
        super().__init__(self.dial, controls=[Button("New sample", self.draw), self.show_fit])

    def forget(self) -> None:
        self.sample = 0

    def draw(self) -> None:
        self.sample = (self.sample + 1) % sampling.MOST_SAMPLES
        self.refresh()

    def spread(self, load: float | np.ndarray) -> Formula:
        if not self.unequal:
            return self.dial
        return 6 * (1 + (self.dial - 1) * (load / 10)) / (1 + self.dial)  # Always 3 cm at 5 kg.

    def scene(self) -> Scene:
        noise = sampling.noise()[self.sample, : len(LOADS)]
        y = sampling.true_length(LOADS) + self.spread(LOADS) * noise
        best = fit(LOADS, y.value)
        marks = [
            *(
                spring.sideways_bell(
                    x, sampling.true_length(x), self.spread(x), 3, "likely lengths"
                )
                for x in BELLS
            ),
            spring.true_line(),
            Points(LOADS, y, 3.2, name="one sample"),
        ]
        readings = [
            Reading(f"Spread at {x} kg", to_step(self.spread(x), 0.01) + " cm") for x in (0, 10)
        ]
        if self.show_fit.value:
            marks.append(fitted_curve(best, spring.LOAD))
            line = f"ŷ = {best.intercept:.1f}{to_step(best.slope, 0.01, AS_A_TERM)}x"
            readings.append(Reading("The least-squares line", line, "truth: 20 + 2x", wide=True))
        return Scene(
            "A simulated spring: a true line, sideways bell curves centred on it, and one sample.",
            [Panel(spring.LOAD, replace(spring.LENGTH, low=3, high=57), marks)],
            readings,
        )
