"""A picture described as marks, with one painter for the browser and one for a still.

Nothing here knows any statistics.
"""

from leastsq_helpers.drawing.axes import Axis
from leastsq_helpers.drawing.controls import Button, Choice, Control, Toggle
from leastsq_helpers.drawing.digits import round_step
from leastsq_helpers.drawing.formulas import Variable, now, only_where_positive
from leastsq_helpers.drawing.marks import (
    Area,
    Backdrop,
    Boxes,
    Curve,
    Grip,
    Handles,
    Labels,
    Mark,
    Points,
    Segments,
    Squares,
    apart,
)
from leastsq_helpers.drawing.scene import Note, Panel, Reading, Readout, Scene, Table
from leastsq_helpers.drawing.text import AS_A_TERM, PLAIN, SIGNED, Text, brief, near_step, to_step

__all__ = [
    "AS_A_TERM",
    "PLAIN",
    "SIGNED",
    "Area",
    "Axis",
    "Backdrop",
    "Boxes",
    "Button",
    "Choice",
    "Control",
    "Curve",
    "Grip",
    "Handles",
    "Labels",
    "Mark",
    "Note",
    "Panel",
    "Points",
    "Reading",
    "Readout",
    "Scene",
    "Segments",
    "Squares",
    "Table",
    "Text",
    "Toggle",
    "Variable",
    "apart",
    "brief",
    "near_step",
    "now",
    "only_where_positive",
    "round_step",
    "to_step",
]
