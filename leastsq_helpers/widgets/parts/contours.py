"""The labelled contours of a map of the loss."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from contourpy import contour_generator

from leastsq_helpers.drawing import Axis, Curve, Labels, Mark, brief


def contours(
    across: Axis, up: Axis, losses: Any, levels: Iterable[float], bottom: Any, **looks: Any
) -> list[Mark]:
    """`losses` is an even grid over the axes, a row for each height. Labels keep off `bottom`."""
    rows, columns = np.shape(losses)
    x, y = across.grid(columns), up.grid(rows)
    tracer = contour_generator(x, y, losses, line_type="ChunkCombinedNan")
    path, labels, texts = [], [bottom], []
    for level in levels:
        if (contour := tracer.lines(level)[0][0]) is None:
            continue
        path += [contour, [[np.nan, np.nan]]]
        if (place := _roomiest(across, up, np.asarray(contour), labels)) is not None:
            labels.append(place)
            texts.append(brief(level))
    return [
        Curve(*np.vstack(path).T, width=1.3, **looks),
        Labels(*np.reshape(labels[1:], (-1, 2)).T, texts=texts, side="on"),
    ]


def _roomiest(across: Axis, up: Axis, contour: np.ndarray, taken: list[Any]) -> Any:
    """The place on a contour that is farthest from the other labels and well inside the map."""
    corner, size = (across.low, up.low), (across.span, up.span)
    margins = 0.13, 0.06  # A label is wider than it is tall.
    inside = contour[(np.abs((contour - corner) / size - 0.5) + margins < 0.5).all(axis=1)]
    room = np.linalg.norm((inside[:, None] - taken) / size, axis=2).min(axis=1)
    return inside[room.argmax()] if len(inside) else None
