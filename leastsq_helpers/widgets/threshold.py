"""Lesson 7: drag the referral threshold."""

from typing import Any

import numpy as np

from leastsq_helpers.drawing import (
    Axis,
    Boxes,
    Curve,
    Grip,
    Handles,
    Labels,
    Note,
    Panel,
    Points,
    Reading,
    Scene,
    Table,
    brief,
)
from leastsq_helpers.studies import screening
from leastsq_helpers.widgets.parts.cloud import free
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.histogram import histogram
from leastsq_helpers.widgets.parts.shares import percent


class Threshold(Explorable):
    """The scores of the ill above those of the well. `roc` adds the ROC curve.

    It opens at the given `threshold`, or else among the higher scores.
    """

    def __init__(
        self,
        scores: Any,
        ill: Any,
        *,
        roc: bool = False,
        label: str = "Score",
        threshold: float | None = None,
    ) -> None:
        self.groups = sick, well = screening.split(scores, ill)
        everyone = np.r_[sick, well]
        self.curve = None
        if roc:
            shares = screening.roc(everyone, np.arange(len(everyone)) < len(sick))
            self.curve = Curve(*(100 * share for share in shares), colour="green")
        self.notes: list[Note] = []
        far = max(np.quantile(sick, 0.85), np.quantile(everyone, 0.99))
        # A long tail would crush the rest.
        if everyone.max() - far > (far - everyone.min()) / 2:
            sick, well = sick.clip(max=far), well.clip(max=far)
            self.notes = [Note(f"The last bar also holds every score above {brief(far, 3)}.")]
        self.axis = Axis.around(sick, well, label=label, pad=0.04)
        edges = self.axis.grid(36)
        self.piles = [
            histogram(sick, edges, 100 / len(sick), colour="orange", fill=0.4),
            histogram(well, edges, -100 / len(well), colour="blue", fill=0.4),
        ]
        start = self.axis.round(0.65) if threshold is None else threshold
        self.threshold = free("threshold", start, self.axis, "Threshold")
        super().__init__(self.threshold)

    def scene(self) -> Scene:
        table = screening.tally_split(*self.groups, self.threshold.value)
        counts = [
            ["", "referred", "sent home"],
            ["ill", f"{table.true_positives:,}", f"{table.false_negatives:,}"],
            ["well", f"{table.false_positives:,}", f"{table.true_negatives:,}"],
        ]
        shares = {
            "Sensitivity": (table.sensitivity, "of the ill found", "orange"),
            "Specificity": (table.specificity, "of the well spared", "blue"),
            "Predictive value": (table.predictive_value, "of referrals ill", "grey"),
        }
        readings = [
            Reading(name, "–", "nobody referred", 0.0)
            if np.isnan(share)
            else Reading(name, percent(share), remark, share, colour=colour)
            for name, (share, remark, colour) in shares.items()
        ]
        return Scene(
            "The scores of ill and of well people, as two piles, with a threshold across both.",
            [self._piles(), *self._roc(table)],
            [Table(counts), *readings, *self.notes],
        )

    def _piles(self) -> Panel:
        at, axis = self.threshold, self.axis
        top = 1.3 * max(np.abs(pile.y).max() for pile in self.piles)
        ticks = [(value, text.lstrip("−")) for value, text in Axis(-top, top).marked()]
        marks = [
            Boxes(at, -top, axis.high, top, colour="grey", fill=0.15, width=0, name="referred"),
            *self.piles,
            Labels(axis.low, 0.88 * top, texts=["ill people"], side="right", colour="orange"),
            Labels(axis.low, -0.88 * top, texts=["well people"], side="right", colour="blue"),
            Curve(at, [-top, top], width=2.5),
            Grip(at, -top, at, top, across={at: 1}),
            Handles(at, 0, across={at: 1}, label="Threshold"),
        ]
        return Panel(axis, Axis(-top, top, "Share of the group (%)", ticks), marks, share=1.6)

    def _roc(self, table: screening.Tally) -> list[Panel]:
        if self.curve is None:
            return []
        marks = [
            Curve([0, 100], [0, 100], colour="grey", dash="dotted", width=1.5, name="guessing"),
            self.curve,
            Points(
                100 * (1 - table.specificity), 100 * table.sensitivity, 5, name="your threshold"
            ),
        ]
        return [
            Panel(
                Axis(-3, 103, "Well people referred (%)"),
                Axis(-3, 103, "Ill people referred (%)"),
                marks,
            )
        ]
