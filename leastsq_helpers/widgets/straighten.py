"""Lesson 10: a line through the reciprocals, beside the curve that it stands for."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Curve,
    Handles,
    Mark,
    Panel,
    Points,
    Reading,
    Scene,
    Segments,
    Toggle,
    Variable,
    only_where_positive,
    to_step,
)
from leastsq_helpers.studies import enzyme
from leastsq_helpers.widgets.parts.enzyme_panel import CONCENTRATION, GRID, RATE
from leastsq_helpers.widgets.parts.explorable import Explorable

BAR = 10
LOOKS: dict[str, Any] = {"colour": "purple", "dash": "dotted", "width": 2.5}
ACROSS, UP = Axis(-2, 53, "1 / concentration"), Axis(0, 0.03, "1 / rate")


class Straighten(Explorable):
    """The enzyme's rates, which can be dragged, and the curve that their reciprocals give."""

    def __init__(self) -> None:
        self.x, y = enzyme.measurements()
        self.rates = Variable("rates", y, 35, 240, 1)
        self.bars = Toggle(f"Give every rate a bar of ± {BAR}")
        super().__init__(self.rates, controls=[self.bars])

    def scene(self) -> Scene:
        x, y = self.x, self.rates
        V, K = enzyme.straightened(x, y)
        curve = only_where_positive(K + GRID, enzyme.rate(GRID, V, K))
        plain: list[Mark] = [
            Curve(GRID, curve, **LOOKS, name="the fit to the reciprocals"),
            Points(x, y, 3),
            Handles(x, y, up={y: 1}, label="Rate"),
        ]
        flipped: list[Mark] = [
            Curve(ACROSS.ends, (1 + K * ACROSS.ends) / V, **LOOKS),
            Points(1 / x, 1 / y, 3),
        ]
        if self.bars.value:
            aside = np.resize([-0.004, 0.004], len(x))  # Each concentration has two rates.
            at, flipped_at = x + aside * CONCENTRATION.span, 1 / x + aside * ACROSS.span
            plain.append(Segments(at, y - BAR, at, y + BAR, colour="blue"))
            ends = 1 / (y - BAR), 1 / (y + BAR)
            flipped.append(Segments(flipped_at, ends[0], flipped_at, ends[1], colour="blue"))
        return Scene(
            "Twelve rates that level off as concentration rises, beside their reciprocals, "
            "which lie near a line.",
            [
                Panel(CONCENTRATION, RATE, plain, "As measured"),
                Panel(ACROSS, UP, flipped, "Straightened"),
            ],
            [
                Reading("Slowest rate", to_step(np.min(y), 1)),
                Reading("Fastest rate", to_step(np.max(y), 1)),
                Reading("Ceiling V", to_step(V, 0.1)),
                Reading("Half-way point K", to_step(K, 0.0001)),
                Reading("Sum of squares", to_step(enzyme.loss(x, y, V, K), 1), "in the rates"),
            ],
        )
