"""Lesson 10: Gauss-Newton, a step at a time, on the map of the enzyme's loss."""

from functools import partial

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Boxes,
    Button,
    Curve,
    Handles,
    Mark,
    Note,
    Panel,
    Points,
    Reading,
    Readout,
    Scene,
    Toggle,
    Variable,
    apart,
    brief,
)
from leastsq_helpers.studies import enzyme
from leastsq_helpers.widgets.parts.contours import contours
from leastsq_helpers.widgets.parts.enzyme_panel import CONCENTRATION, GRID, RATE
from leastsq_helpers.widgets.parts.explorable import Explorable

ACROSS, UP = Axis(-0.06, 0.22, "K"), Axis(40, 300, "V")
STARTS = {"Start A": (150, 0.1), "Start B": (150, 0.15)}
LEVELS = [2000, 5000, 20_000, 50_000, 100_000]
MOST_STEPS = 10


class GaussNewton(Explorable):
    """Drag the start on the map, and step from it."""

    def __init__(self) -> None:
        self.x, self.y = x, y = enzyme.measurements()
        V, K = STARTS["Start A"]
        self.V, self.K = Variable("V", V, 50, 290, 1), Variable("K", K, 0.005, 0.21, 0.001)
        self.steps = Variable("steps", 0, 0, MOST_STEPS, 1, "Steps", whole=True)
        self.halving = Toggle("Halve steps that go uphill")

        positive = Axis(0, ACROSS.high)
        losses = enzyme.loss(x, y, UP.grid(161)[:, None, None], positive.grid(161)[:, None])
        bottom = enzyme.walk(x, y, (V, K), MOST_STEPS, halving=False)[-1, ::-1]
        lines, self.labels = contours(
            positive, UP, losses, LEVELS, bottom, colour="green", name="equal loss"
        )
        self.land: list[Mark] = [
            Boxes(ACROSS.low, UP.low, 0, UP.high, colour="grey", fill=0.15, width=0, name="K < 0"),
            lines,
        ]
        step = Button("Take a step", self.step, enabled=lambda: self.steps.value < MOST_STEPS)
        starts = [Button(name, partial(self.begin, *place)) for name, place in STARTS.items()]
        super().__init__(self.V, self.K, self.steps, controls=[step, *starts, self.halving])

    def step(self) -> None:
        self.move({self.steps: min(self.steps.value + 1, MOST_STEPS)})

    def begin(self, V: float, K: float) -> None:
        """Start afresh from here."""
        self.move({self.V: V, self.K: K, self.steps: 0})

    def scene(self) -> Scene:
        start, steps = (self.V.value, self.K.value), round(self.steps.value)
        path = enzyme.walk(self.x, self.y, start, steps, self.halving.value)
        V, K = path[-1]
        on_map = [
            *self.land,
            *self._bowl(path[-1]),
            self.labels,  # After the ovals, which then pass behind them.
            Curve(path[:, 1], path[:, 0], colour="orange", name="steps"),
            Points(path[:, 1], path[:, 0], 3, colour="orange"),
            Points(K, V, 5),
            Handles(self.K, self.V, across={self.K: 1}, up={self.V: 1}, label="The start"),
        ]
        taken = len(path) - 1
        when = f"After {taken} step{'s' * (taken > 1)}" if taken else "At the start"
        readouts: list[Readout] = [
            Reading(when, f"V = {brief(V)}, K = {brief(K, 3)}", wide=True),
            Reading("Sum of squares", brief(enzyme.loss(self.x, self.y, V, K), 5)),
        ]
        if taken < steps:
            readouts.append(Note("It has run away, so the steps stop here."))
        curve = Curve(*_curve(V, K), width=2.5)
        return Scene(
            "The enzyme's rates and a curve, beside contours of its loss over K and V, "
            "with the path of the steps.",
            [
                Panel(CONCENTRATION, RATE, [curve, Points(self.x, self.y)], "One curve", 0.6),
                Panel(ACROSS, UP, on_map, "A map of all curves"),
            ],
            readouts,
        )

    def _bowl(self, place: np.ndarray) -> list[Mark]:
        """The linear fit that a step from this place solves: two contours, and its bottom.

        One contour passes through the place, and may be too large for the map to show its shape.
        """
        bottom = enzyme.step(self.x, self.y, place)
        columns = enzyme.columns(self.x, *place)
        _, stretches, directions = np.linalg.svd(columns, full_matrices=False)
        shape = directions.T / np.maximum(stretches, 1e-9) @ directions
        turn = np.linspace(0, 2 * np.pi, 121)
        ring = np.c_[np.cos(turn), np.sin(turn)] * np.linalg.norm(columns @ (bottom - place))
        rings = bottom + np.multiply.outer([1, 0.3], ring @ shape)
        V, K = apart(rings[..., 0], rings[..., 1])
        K, V = K.clip(ACROSS.at(-5), ACROSS.at(6)), V.clip(UP.at(-5), UP.at(6))
        return [
            Curve(K, V, colour="blue", dash="dashed", name="the stand-in bowl"),
            Points(bottom[1], bottom[0], 5, colour="blue", fill=0, width=2, name="its bottom"),
        ]


def _curve(V: float, K: float) -> tuple[np.ndarray, np.ndarray]:
    """The pen lifts at x = -K, where the curve leaps from one infinity to the other."""
    x = np.union1d(GRID, np.clip(-K, 0, GRID[-1]))
    with np.errstate(all="ignore"):
        y = enzyme.rate(x, V, K).clip(RATE.at(-20), RATE.at(21))
    return x, np.where(x == -K, np.nan, y)
