"""A slider for each parameter of a reader's own function."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Variable, round_step
from leastsq_helpers.fitting.checking.models import Model
from leastsq_helpers.studies import own_curve
from leastsq_helpers.widgets.parts.cloud import Cloud, free

PREFIX = "parameter_"  # so that none has a name, such as `layout`, that ipywidgets uses


def sliders_for(
    model: Model,
    cloud: Cloud,
    names: Sequence[str],
    start: np.ndarray,
    best: Sequence[float] | None,
    ranges: Any,
) -> list[Variable]:
    """Each runs over its range if it has one, or else far enough to move the curve a good way."""
    axes, near = _read_ranges(ranges, names), start if best is None else np.array(best, dtype=float)
    sliders = []
    for i, name in enumerate(names):
        if name in axes:
            sliders.append(free(PREFIX + name, start[i], axes[name], name))
        else:
            reach = own_curve.reach(model, cloud.x[cloud.drawn], near, i, cloud.y_axis.span / 3)
            sliders.append(_slider_around(name, start[i], None if best is None else near[i], reach))
    return sliders


def _read_ranges(ranges: Any, names: Sequence[str]) -> dict[str, Axis]:
    """Check the `ranges` option."""
    if ranges is None:
        return {}
    example = f"as in ranges={{{names[0]!r}: (0, 10)}}"
    if not isinstance(ranges, Mapping):
        raise ValueError(f"ranges must be a dict, {example}.")
    axes = {}
    for name, ends in ranges.items():
        if name not in names:
            raise ValueError(f"ranges names {name!r}, but the parameters are {', '.join(names)}.")
        try:
            low, high = map(float, ends)
        except (TypeError, ValueError):
            low = high = np.nan
        if not 0 < high - low < np.inf:
            raise ValueError(f"The range of {name} must be two numbers, low then high, {example}.")
        axes[name] = Axis(low, high)
    return axes


def _slider_around(name: str, start: float, best: float | None, reach: float) -> Variable:
    """It goes `reach` beyond both the start and the best value, in steps fine enough for either.

    If they have one sign, it stops short of zero, where many a model divides by nothing.
    With no best value it goes farther, since the start may be far out.
    """
    ends = [start - 3 * reach, start + 3 * reach] if best is None else [start, best]
    least, most = sorted(ends)
    step = round_step(max(reach / 150, 1e-12 * max(-least, most)))
    low, high = least - max(reach, step), most + max(reach, step)
    if best is not None and least > 0:
        low = max(low, min(step, least))
    if best is not None and most < 0:
        high = min(high, max(-step, most))
    return Variable(PREFIX + name, start, low, high, step, name)
