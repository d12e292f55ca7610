"""The five corrections of the meridian problem, as bars from north to south."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leastsq_helpers.drawing import SIGNED, Axis, Boxes, Curve, Labels, Panel, to_step
from leastsq_helpers.studies.meridian import STATIONS


def corrections_panel(corrections: Any, reach: float, texts: Sequence[str | None] = ()) -> Panel:
    """Each bar is labelled with its size, unless `texts` has something else for it.

    No bar is drawn longer than `reach`.
    """
    rows, stations = np.arange(len(STATIONS))[::-1], Axis.of_names(STATIONS[::-1])
    labels = [to_step(size, 0.01, SIGNED) + "″" for size in corrections]
    labels = [text or label for text, label in zip(texts or labels, labels, strict=True)]
    marks = [
        Boxes(
            0,
            rows - 0.25,
            np.clip(corrections, -reach, reach),
            rows + 0.25,
            colour="blue",
            fill=0.6,
        ),
        Curve(0, stations.ends, width=1.5),
        Labels(1.45 * reach, rows, texts=labels, side="left"),
    ]
    seconds = Axis(-reach, 1.46 * reach, "Correction to the latitude (arc seconds)")
    return Panel(seconds, stations, marks, "What each station would need", share=1.2)
