"""Lesson 10: points with error bars in x as well as in y."""

import numpy as np

from leastsq_helpers.data.tables import columns
from leastsq_helpers.drawing import Axis, Panel, Points, Reading, Scene, Segments, Variable, to_step
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve

ACROSS, UP = Axis(-0.5, 9.5, "x"), Axis(0.5, 7.5, "y")


class TwoBars(Explorable):
    """Pearson's points with York's bars. A slider grows those in x from nothing to full size."""

    def __init__(self) -> None:
        self.x, self.y, weight_x, weight_y = columns(
            "pearson_york", "x", "y", "weight_x", "weight_y"
        )
        self.x_sigma, self.sigma = weight_x**-0.5, weight_y**-0.5
        self.y_alone = fit(self.x, self.y, sigma=self.sigma)
        self.size = Variable("size", 0, 0, 100, 1, "Bars in x, % of their full size")
        super().__init__(self.size)

    def scene(self) -> Scene:
        x, y, sigma, x_sigma = self.x, self.y, self.sigma, self.x_sigma * self.size / 100
        both = fit(x, y, sigma=sigma, x_sigma=x_sigma.value) if self.size.value else self.y_alone
        weights = 1 / (sigma**2 + (both.slope * x_sigma.value) ** 2)
        radii = 30 * np.sqrt(weights / weights.sum())
        marks = [
            Points(x, y, radii, colour="orange", fill=0.35, name="share of the weight"),
            fitted_curve(
                self.y_alone, ACROSS, name="errors in y alone", colour="grey", dash="dashed"
            ),
            fitted_curve(both, ACROSS, name="errors in both"),
            Segments(x, y - sigma, x, y + sigma, width=1.5),
            Segments(x - x_sigma, y, x + x_sigma, y, width=1.5),
            Points(x, y, 3),
        ]
        return Scene(
            "Ten falling points with error bars in x and in y, and two lines. A disc round each "
            "point shows its share of the weight.",
            [Panel(ACROSS, UP, marks)],
            [
                Reading("Slope, errors in y alone", to_step(self.y_alone.slope, 0.001)),
                Reading("Slope, errors in both", to_step(both.slope, 0.001)),
                Reading("χ²", to_step(both.total_loss, 0.1), f"{both.df} degrees of freedom"),
            ],
        )
