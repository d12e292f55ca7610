"""The line that a reader moves."""

from collections.abc import Callable
from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    AS_A_TERM,
    Curve,
    Grip,
    Handles,
    Mark,
    Reading,
    Variable,
    near_step,
    round_step,
)
from leastsq_helpers.drawing.marks import Rates
from leastsq_helpers.fitting import Fit
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.fits import LOOKS

HANDLE_PLACES = 0.035, 0.965  # In the margins, clear of the points.


def slope_variable(cloud: Cloud, start: float = 0.0, roam: float = 2) -> Variable:
    """It can be `roam` times as steep as the panel's diagonal."""
    diagonal = cloud.y_axis.span / cloud.x_axis.span
    label = "Slope" if cloud.holds == "numbers" else "Slope per day"
    return Variable(
        "slope", start, -roam * diagonal, roam * diagonal, round_step(diagonal / 200), label
    )


def end_handles(
    cloud: Cloud, at: Callable[[Any], Any], slope: Variable, rates: Callable[[Any, Any], Rates]
) -> list[Mark]:
    """A handle near each end of a line, or where the line leaves the panel if that is sooner.

    `at` gives its height, and `rates(x, other)` says what lifting the handle at x changes.
    """
    homes = [cloud.x_axis.at(share) for share in HANDLE_PLACES]
    exits = [homes[0] + (edge - at(homes[0])) / slope for edge in cloud.y_axis.ends]
    left, right = np.maximum(np.minimum(*exits), homes[0]), np.minimum(np.maximum(*exits), homes[1])
    is_in_view = right - left > cloud.x_axis.span / 25
    left, right = np.where(is_in_view, left, homes[0]), np.where(is_in_view, right, homes[1])
    return [
        Handles(x, at(x), up=rates(x, other), label=f"{side} end of the line")
        for side, x, other in (("Left", left, right), ("Right", right, left))
    ]


class HandLine:
    """A slope, and a height at x = `anchor`: at 0 if that is near, else amid the data.

    With years as x, the least change of slope would throw an intercept off any slider.
    """

    def __init__(
        self,
        cloud: Cloud,
        intercept: float | None = None,
        slope: float | None = None,
        roam: float = 3,
    ) -> None:
        self.cloud, self.x_axis, y_axis = cloud, cloud.x_axis, cloud.y_axis
        self.anchor = 0.0 if cloud.zero_is_near else self.x_axis.round(0.5)
        self._anchor_text = self.x_axis.text(self.anchor, self.x_axis.grain)
        label = "Intercept" if cloud.zero_is_near else f"Height at {self._anchor_text}"
        self.slope = slope_variable(cloud, 0.0 if slope is None else slope, roam)
        start = (
            y_axis.round(0.3) if intercept is None else intercept + self.slope.value * self.anchor
        )
        step = round_step(y_axis.span / 250)
        low, high = y_axis.at((1 - roam) / 2), y_axis.at((1 + roam) / 2)
        self.height = Variable("height", start, low, high, step, label)
        self.variables = (self.slope, self.height)

    def at(self, x: Any) -> Any:
        """A Formula for the line's height at x."""
        return self.height + self.slope * (x - self.anchor)

    @property
    def intercept(self) -> float:
        return float(self.at(0.0).value)

    def placing(self, intercept: float, slope: float) -> dict[Variable, float]:
        """The values that put the line there."""
        return {self.slope: slope, self.height: intercept + slope * self.anchor}

    def curve(self) -> Curve:
        return Curve(self.x_axis.ends, self.at(self.x_axis.ends), width=2.5, name="your line")

    def handles(self) -> list[Mark]:
        """A grip that lifts the line, and two handles that each swing it about the other."""
        low, high = self.x_axis.ends
        grip = Grip(low, self.at(low), high, self.at(high), up={self.height: 1})
        return [grip, *end_handles(self.cloud, self.at, self.slope, self._swing)]

    def _swing(self, x: Any, pivot: Any) -> Rates:
        return {self.slope: 1 / (x - pivot), self.height: (self.anchor - pivot) / (x - pivot)}

    def reading(self) -> Reading:
        return self._equation("Your line", self.height, self.slope)

    def revealed(self, best: Fit) -> Reading:
        """A best line's equation, in the same form."""
        name = LOOKS[best.loss]["name"]
        return self._equation(f"The {name}", best.predict(self.anchor), best.slope)

    def _equation(self, label: str, height: Any, slope: Any) -> Reading:
        terms = near_step(height, self.height.step)
        terms += near_step(slope, self.slope.step, AS_A_TERM)
        x = f"(x − {self._anchor_text})".replace("− −", "+ ") if self.anchor else "x"
        return Reading(label, "ŷ = " + terms + (" a day" if self.x_axis.dates else x), wide=True)
