"""The explorables, one a file. Notebooks reach them as `lsq.explore`.

Each loads on first use, from the file of its name: `OwnFit` from `own_fit.py`.
"""

import re
from importlib import import_module
from typing import Any

__all__ = [
    "AllLines",
    "Anscombe",
    "Bands",
    "Bowl",
    "Centring",
    "Correlation",
    "Descent",
    "Distances",
    "DragCurve",
    "DragLine",
    "ErrorBars",
    "Forecast",
    "GaussNewton",
    "Giants",
    "HandRule",
    "HeightBand",
    "HotDays",
    "Influence",
    "Intervals",
    "Likelihood",
    "Lines",
    "LogAxes",
    "Nearest",
    "NearlyEqual",
    "NoiseModel",
    "OneNumber",
    "Outlier",
    "OwnData",
    "OwnFit",
    "OwnGuess",
    "Penguins",
    "Pythagoras",
    "Race",
    "ReadOff",
    "RepeatedSamples",
    "ResidualPlot",
    "Reweight",
    "Shuffle",
    "Sketch",
    "Spin",
    "Stacks",
    "Straighten",
    "ThreeStations",
    "Threshold",
    "TuneEarth",
    "TwoBars",
    "TwoValues",
    "WeightedRace",
    "drag_curve",
    "drag_line",
]
_ELSEWHERE = {
    **dict.fromkeys(["DragLine", "drag_line"], ("line_explorer", "DragLine")),
    **{name: ("curve_explorer", name) for name in ("DragCurve", "drag_curve")},
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    file, name = _ELSEWHERE.get(name) or (re.sub(r"\B([A-Z])", r"_\1", name).lower(), name)
    return getattr(import_module(f"{__name__}.{file}"), name)


def __dir__() -> list[str]:
    return __all__
