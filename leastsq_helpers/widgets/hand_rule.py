"""Lesson 7: set a rule's coefficients by hand, then let least squares choose."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Button,
    Curve,
    Panel,
    Points,
    Reading,
    Scene,
    Variable,
    brief,
    round_step,
    to_step,
)
from leastsq_helpers.fitting import fit
from leastsq_helpers.fitting.checking.observations import observe
from leastsq_helpers.studies.scoring_rule import ScoringRule
from leastsq_helpers.widgets.parts.cloud import name_of, sample
from leastsq_helpers.widgets.parts.explorable import Explorable

MOST_DRAWN, MOST_SLIDERS = 500, 12


class HandRule(Explorable):
    """A slider for each column of x. The intercept follows, so that the residuals sum to zero."""

    def __init__(self, x: Any, y: Any, *, label: str | None = None) -> None:
        data, self.best = observe(x, y), fit(x, y)
        if data.x.shape[1] > MOST_SLIDERS:
            raise ValueError(f"There is room for {MOST_SLIDERS} sliders, not {data.x.shape[1]}.")
        if not np.ptp(data.y):
            raise ValueError("All the values of y are equal, so a rule has nothing to explain.")
        self.rule, self.y = ScoringRule(data.x, data.y), data.y
        self.drawn = sample(len(data.y), MOST_DRAWN)
        self.label = name_of(y, "y") if label is None else label
        self.coefficients = []
        columns = zip(self.best.names[1:], data.x.T, self.best.coef[1:], strict=True)
        for i, (name, column, best) in enumerate(columns):
            typical = 1 if np.isin(column, (0, 1)).all() else column.std()
            reach = max(self.y.std() / typical, 1.5 * abs(best))
            self.coefficients.append(
                Variable(f"b{i}", 0, -reach, reach, round_step(reach / 100), name)
            )
        choose = Button("Let least squares choose", self.choose)
        super().__init__(*self.coefficients, controls=[choose])

    def choose(self) -> None:
        self.move(dict(zip(self.coefficients, self.best.coef[1:], strict=True)))

    def scene(self) -> Scene:
        y, mean = self.y, self.rule.y_mean
        verdict = self.rule.judge(np.array([b.value for b in self.coefficients]))
        terms = zip(self.coefficients, self.rule.dx[self.drawn].T, strict=True)
        scores = sum((b * column for b, column in terms), mean)
        intercept = brief(verdict.intercept, 3, noise=1e-12 * y.std())
        predicted = Axis.around(
            mean - y.std(), mean + y.std(), self.best.fitted, label="The rule's score"
        )
        marks = [
            Points(
                scores,
                y[self.drawn],
                2.2,
                fill=0.5,
                name=f"{len(self.drawn):,} of the {len(y):,} people",
            ),
            Curve(
                predicted.ends,
                predicted.ends,
                colour="green",
                dash="dashed",
                name="a perfect score",
            ),
        ]
        return Scene(
            f"{self.label} against the score that the rule gives each person.",
            [Panel(predicted, Axis.around(y[self.drawn], label=self.label), marks)],
            [
                Reading("Intercept", intercept, "set for you"),
                Reading(
                    "Typical miss", to_step(verdict.typical_miss, y.std() / 1000), "for everyone"
                ),
                Reading("R²", to_step(verdict.r_squared, 0.001)),
            ],
        )
