"""Lesson 9: a polynomial fitted to the early censuses, and carried on to the year 2000."""

import numpy as np

from leastsq_helpers.data.tables import columns
from leastsq_helpers.drawing import (
    Axis,
    Boxes,
    Grip,
    Handles,
    Mark,
    Panel,
    Points,
    Reading,
    Scene,
    Toggle,
    Variable,
    only_where_positive,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve

ACROSS = Axis(1783, 2010, "Year", [(year, str(year)) for year in range(1800, 2001, 50)])
UP = Axis(-30, 430, "Population (millions)")


class Forecast(Explorable):
    """The later censuses lie under a cover. If it is `movable`, its edge can be dragged."""

    def __init__(self, *, movable: bool = False) -> None:
        self.years, self.people = columns("us_population", "year", "population_millions")
        highest = 6 if movable else 11  # It must be less than the number of censuses fitted.
        self.degree = Variable("degree", 1, 1, highest, 1, "Degree", whole=True)
        self.last = Variable("last", 1900, 1860, 1990, 10, "Fit up to", whole=True)
        self.movable, self.uncover = movable, Toggle("Uncover the later censuses")
        variables = [self.degree, self.last] if movable else [self.degree]
        super().__init__(*variables, controls=[self.uncover])

    def scene(self) -> Scene:
        years, people = self.years, self.people
        last = self.last if self.movable else self.last.value
        known = years <= self.last.value
        curve = fit(years[known], people[known], degree=round(self.degree.value))
        forecast, edge = curve.predict(years[-1]), last + 5
        cover = 0.05 if self.uncover.value else 0.25
        marks: list[Mark] = [
            Boxes(edge, UP.low, ACROSS.high, UP.high, colour="grey", fill=cover),
            fitted_curve(curve, ACROSS, name="least-squares polynomial"),
            Points(only_where_positive(years <= last, years), people, name="fitted censuses"),
            Points(years[-1], forecast, 6, colour="orange", name="forecast"),
        ]
        typical_miss = np.sqrt(np.mean(curve.residuals**2))
        readings = [
            Reading("Typical miss, where fitted", to_step(typical_miss, 0.01), "million"),
            Reading("Forecast for 2000", to_step(forecast, 1), "million"),
        ]
        if self.movable:
            marks += [
                Grip(edge, UP.low, edge, UP.high, across={self.last: 1}),
                Handles(edge, UP.at(0.85), across={self.last: 1}, label="Edge of the cover"),
            ]
        if self.uncover.value:
            later = only_where_positive(years > last, years)
            marks.append(
                Points(later, people, colour="blue", fill=0, width=2, name="later censuses")
            )
            readings.append(Reading("Census of 2000", to_step(people[-1], 1), "million"))
        return Scene(
            "The population of the United States at each census from 1790, with a polynomial "
            "that runs on past the fitted years to 2000.",
            [Panel(ACROSS, UP, marks)],
            readings,
        )
