"""Adjusting for a third column, by taking its part out of both x and y."""

from typing import Any

import numpy as np

from leastsq_helpers.fitting import Array
from leastsq_helpers.studies.line_by_sums import LineBySums


def part_of_group(groups: np.ndarray, values: Array) -> Array:
    """For each value, how far its group's mean is from the mean of all."""
    means = {name: values[groups == name].mean() for name in set(groups)}
    return np.array([means[name] for name in groups]) - values.mean()


def part_of_column(column: Any, values: Array) -> Any:
    """For each value, how far the line on this column puts it from the mean of all."""
    return LineBySums(column, values).slope * (column - np.mean(column))


def hot_days() -> tuple[Array, Array, Array]:
    """The heat, ice creams and sunburns of lesson 5's 60 simulated days."""
    rng = np.random.default_rng(4)
    heat = rng.normal(22, 5, size=60)
    return heat, 10 * heat + rng.normal(0, 30, size=60), 2 * heat + rng.normal(0, 6, size=60)
