"""Lesson 5: where the true line may be, and where a new point may fall."""

from typing import Any

from leastsq_helpers.drawing import Area, Curve, Grip, Handles, Reading, Scene, to_step
from leastsq_helpers.widgets.parts.cloud import Cloud, free
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve


class Bands(Explorable):
    """The 95% confidence and prediction bands, with a marker that reads them off."""

    def __init__(
        self, x: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None
    ) -> None:
        self.cloud = cloud = Cloud(x, y, x_label, y_label)
        if not cloud.best.df:
            raise ValueError("Bands need at least three points.")
        grid = cloud.x_axis.grid()
        wide, narrow = cloud.best.prediction_band(grid), cloud.best.confidence_band(grid)
        cloud.hold(wide, pad=0.04)
        self.bands = [
            Area.between(
                grid, *wide, colour="grey", fill=0.1, width=1, dash="dotted", name="prediction band"
            ),
            Area.between(grid, *narrow, colour="green", fill=0.25, name="confidence band"),
        ]
        self.at = free("at", cloud.x_axis.round(0.8), cloud.x_axis, "Read off at x")
        self.at.box = not cloud.x_axis.dates  # It would count days since 1970.
        super().__init__(self.at)

    def scene(self) -> Scene:
        cloud, best, at, (low, high) = self.cloud, self.cloud.best, self.at, self.cloud.y_axis.ends
        step, middle = cloud.y_axis.span / 100, best.predict(at.value)

        def interval(label: str, ends: tuple[float, float]) -> Reading:
            text = " to ".join(to_step(end, step) for end in ends)
            # The ± has finer digits, or the narrowest place on the band could not be found.
            return Reading(label, text, f"± {to_step(ends[1] - middle, step / 100)}")

        panel = cloud.panel(
            *self.bands,
            fitted_curve(best, cloud.x_axis),
            cloud.points(),
            Curve(at, [low, high], width=1.2),
            Grip(at, low, at, high, across={at: 1}),
            Handles(at, best.intercept + best.slope * at, across={at: 1}, label="Read off at x"),
        )
        axis = cloud.x_axis
        date = [Reading("Date", axis.text(at.value, axis.grain))] if axis.dates else []
        return Scene(
            f"{cloud.description}, with a narrow confidence band in a wide prediction band.",
            [panel],
            [
                *date,
                Reading("Fitted value", to_step(middle, step)),
                interval("The true line, 95%", best.confidence_band(at.value)),
                interval("One new point, 95%", best.prediction_band(at.value)),
                *cloud.notes(),
            ],
        )
