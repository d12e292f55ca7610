"""Lesson 4: four data sets with one line and one r."""

from dataclasses import replace

import numpy as np

from leastsq_helpers.data.tables import rows
from leastsq_helpers.drawing import Axis, Choice, Panel, Points, Reading, Scene
from leastsq_helpers.fitting import fit
from leastsq_helpers.studies.association import correlation
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve
from leastsq_helpers.widgets.parts.residuals import residual_panel

X, Y = Axis(2, 21, "x", [(x, str(x)) for x in (5, 10, 15, 20)]), Axis(2, 14, "y")
VIEWS = {
    "Lines": "Four plots with the same line, and with their points hidden.",
    "Data": "Four plots with the same line: a plain cloud, an arch, a straight row with one "
    "outlier, and a column of points with one far to the right.",
    "Residuals": "Four residual plots: a level band, an arch, a falling row with one outlier, and "
    "a column of points with one far to the right, at zero.",
}


class Anscombe(Explorable):
    """Anscombe's four sets, as their lines alone, as data or as residual plots."""

    def __init__(self) -> None:
        self.sets: dict[str, list[tuple[float, float]]] = {}
        for row in rows("anscombe"):
            self.sets.setdefault(row["set"], []).append((float(row["x"]), float(row["y"])))
        self.view = Choice(VIEWS)
        super().__init__(controls=[self.view])

    def scene(self) -> Scene:
        panels: list[Panel] = []
        readings = []
        for name, points in self.sets.items():
            x, y = np.transpose(points)
            best, title = fit(x, y), f"Set {name}"
            if self.view.value == "Lines":
                panel = Panel(X, Y, [fitted_curve(best, X)], title)
            elif self.view.value == "Data":
                panel = Panel(X, Y, [fitted_curve(best, X), Points(x, y, 3.5)], title)
            else:
                panel = residual_panel(X, Points(x, best.residuals, 3.5), 3.3, "Residual", title)
            panel.share = 0.4
            if panels:
                panel.y = replace(panel.y, label="")
            panels.append(panel)
            line = f"ŷ = {best.intercept:.1f} + {best.slope:.2f}x"
            readings.append(Reading(title, line, f"r = {correlation(x, y):.2f}"))
        return Scene(VIEWS[self.view.value], panels, readings)
