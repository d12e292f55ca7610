"""Lesson 10: mammals' brains and bodies, on ordinary and on logarithmic axes."""

import numpy as np

from leastsq_helpers.data.tables import rows
from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Choice,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Variable,
    brief,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve

KINDS = [("Ordinary", False), ("Logarithmic", True)]


class LogAxes(Explorable):
    """The line is fitted to the points as they are drawn. A slider picks out one mammal."""

    def __init__(self) -> None:
        table = sorted(rows("mammals"), key=lambda row: float(row["body_kg"]))
        self.species = [row["species"] for row in table]
        self.body, self.brain = (
            np.array([float(row[name]) for row in table]) for name in ("body_kg", "brain_g")
        )
        n = len(table)
        self.rank = Variable("rank", n // 2, 1, n, 1, "Mammal, from light to heavy", whole=True)
        self.log_body, self.log_brain = Choice(KINDS, "Body"), Choice(KINDS, "Brain")
        super().__init__(self.rank, controls=[self.log_body, self.log_brain])

    def scene(self) -> Scene:
        x = np.log10(self.body) if self.log_body.value else self.body
        y = np.log10(self.brain) if self.log_brain.value else self.brain
        line, i = fit(x, y), round(self.rank.value) - 1
        across = _axis(x, "Body (kg)", self.log_body.value)
        up = _axis(np.append(y, line.predict(x)), "Brain (g)", self.log_brain.value)
        marks = [
            fitted_curve(line, across),
            Points(x, y, 3.5, fill=0.6),
            Segments(x[i], line.predict(x[i]), x[i], y[i], colour="orange"),
            Points(x[i], y[i], 6, colour="orange", name=self.species[i]),
        ]
        miss = line.residuals[i]
        if self.log_brain.value:
            against = f"× {brief(10**miss, 2)}"
        else:
            against = f"{brief(miss, 2, signs=SIGNED)} g"
        masses = f"{brief(self.body[i])} kg, brain {brief(self.brain[i])} g"
        return Scene(
            f"Brain mass against body mass for {len(x)} mammals, with the least-squares line.",
            [Panel(across, up, marks)],
            [
                Reading(self.species[i], masses, wide=True),
                Reading("Against the line", against),
                Reading("Slope, as drawn", brief(line.slope, 2)),
            ],
        )


def _axis(places: np.ndarray, label: str, is_logarithmic: bool) -> Axis:
    if is_logarithmic:
        return Axis.logarithmic(10**places, label=label)
    return Axis.around(places, label=label, pad=0.16)
