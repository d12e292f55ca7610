"""A least-squares line that refits as its points move, without waiting for Python."""

from typing import Any

from leastsq_helpers.drawing import Axis, Curve
from leastsq_helpers.studies.line_by_sums import LineBySums
from leastsq_helpers.widgets.parts.fits import LOOKS


def live_line(line: LineBySums, axis: Axis, **looks: Any) -> Curve:
    heights = line.intercept + line.slope * axis.ends
    return Curve(axis.ends, heights, **{**LOOKS["squared"], "width": 2.5, **looks})
