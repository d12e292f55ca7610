"""Judge a screening rule: refer everyone whose score reaches a threshold, and count."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.fitting import Array
from leastsq_helpers.fitting.checking.observations import observe


@dataclass(frozen=True)
class Tally:
    """The two-by-two table. A share of nobody is NaN."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def sensitivity(self) -> float:
        return _share(self.true_positives, self.false_negatives)

    @property
    def specificity(self) -> float:
        return _share(self.true_negatives, self.false_positives)

    @property
    def predictive_value(self) -> float:
        return _share(self.true_positives, self.false_positives)


def _share(these: int, others: int) -> float:
    return these / (these + others) if these + others else np.nan


def split(scores: Any, ill: Any) -> tuple[Array, Array]:
    """The scores of the ill and of the well, each in rising order."""
    data = observe(scores, ill)
    if data.x.shape[1] != 1 or not ((data.y == 0) | (data.y == 1)).all():
        raise ValueError("Give one score for each person, then True or False for who is ill.")
    return np.sort(data.x[data.y == 1, 0]), np.sort(data.x[data.y == 0, 0])


def _referred(ordered: Array, threshold: Any) -> Any:
    return len(ordered) - ordered.searchsorted(threshold)


def tally(scores: Any, ill: Any, threshold: float) -> Tally:
    """Refer everyone whose score is at or above the threshold."""
    return tally_split(*split(scores, ill), threshold)


def tally_split(sick: Array, well: Array, threshold: float) -> Tally:
    """`tally` for the two groups that `split` gives, to try many thresholds quickly."""
    found, alarms = int(_referred(sick, threshold)), int(_referred(well, threshold))
    return Tally(found, alarms, len(sick) - found, len(well) - alarms)


def roc(scores: Any, ill: Any) -> tuple[Array, Array]:
    """1 - specificity and sensitivity, as the threshold falls past every score."""
    sick, well = split(scores, ill)
    if not len(sick) or not len(well):
        raise ValueError("To compare scores there must be both ill people and well people.")
    thresholds = np.append(np.union1d(sick, well), np.inf)[::-1]
    return _referred(well, thresholds) / len(well), _referred(sick, thresholds) / len(sick)


def auc(scores: Any, ill: Any) -> float:
    """How often an ill person outscores a well one, a tie counting half: the area under `roc`."""
    alarms, found = roc(scores, ill)
    return float(np.trapezoid(found, alarms))
