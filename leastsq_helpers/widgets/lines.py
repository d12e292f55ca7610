"""A figure of points with any fits drawn through them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Note, Scene
from leastsq_helpers.fitting import Fit
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import LOOKS, fitted_curve


class Lines(Explorable):
    """`fits` maps a name for the legend to a Fit. `sizes` sets the points' areas."""

    def __init__(
        self,
        x: Any,
        y: Any,
        fits: Mapping[str, Fit] | None = None,
        *,
        sizes: Any = None,
        note: str = "",
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        self.cloud, self.fits, self.sizes = Cloud(x, y, x_label, y_label), fits or {}, sizes
        self.notes = [*self.cloud.notes(), *[Note(note)] * bool(note)]
        super().__init__()

    def scene(self) -> Scene:
        cloud, points = self.cloud, self.cloud.points()
        if self.sizes is not None:
            sizes = np.asarray(self.sizes, dtype=float)[cloud.rows][cloud.drawn]
            points = cloud.points(radius=1 + 9 * np.sqrt(sizes / sizes.max()), fill=0.15, width=0.8)
        curves = [
            fitted_curve(fit, cloud.x_axis, cloud.holds, name=name)
            for name, fit in self.fits.items()
        ]
        spare = [looks for looks in LOOKS.values() if looks["dash"] not in {c.dash for c in curves}]
        for i, curve in enumerate(curves):  # Two fits of one kind must not look alike.
            if spare and any(curve.dash == other.dash for other in curves[:i]):
                looks = spare.pop()  # Green dashes come last: they mean the ordinary line.
                curve.colour, curve.dash = looks["colour"], looks["dash"]
        lines = f", with lines for: {'; '.join(self.fits)}" if self.fits else ""
        return Scene(f"{cloud.description}{lines}.", [cloud.panel(points, *curves)], self.notes)
