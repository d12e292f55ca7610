"""Fitted lines, drawn the same way in every lesson."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Curve, Reading, Toggle, brief
from leastsq_helpers.fitting import Fit
from leastsq_helpers.widgets.parts.cloud import Cloud

LOOKS: dict[str, dict[str, Any]] = {
    "squared": {"colour": "green", "dash": "dashed", "name": "least-squares line"},
    "absolute": {"colour": "purple", "dash": "dotted", "name": "least-absolute line"},
    "max": {"colour": "blue", "dash": "solid", "name": "least-max line"},
    "weighted": {"colour": "blue", "dash": "solid", "name": "weighted line"},
}


def fitted_curve(fit: Fit, axis: Axis, holds: str = "numbers", **looks: Any) -> Curve:
    """`holds` is what the fit's own x held: "numbers", "dates" or "durations"."""
    x = axis.grid(2 if fit.is_straight else 161)
    kind = "weighted" if fit.weighting and fit.loss == "squared" else fit.loss
    heights = fit.predict(x if holds == "numbers" else _from_days(x, holds))
    return Curve(x, heights, **{**LOOKS[kind], "width": 2.5, **looks})


def _from_days(days: np.ndarray, holds: str) -> np.ndarray:
    return (days * 86_400e6).astype("datetime64[us]" if holds == "dates" else "timedelta64[us]")


def reveal_toggle(loss: str = "squared", on: bool = False) -> Toggle:
    return Toggle(f"Show the {LOOKS[loss]['name']}", on)


def weighted_slope(fit: Fit, cloud: Cloud) -> Reading:
    return Reading("Weighted slope", cloud.slope_text(fit.slope), f"± {brief(fit.stderr[1], 2)}")
