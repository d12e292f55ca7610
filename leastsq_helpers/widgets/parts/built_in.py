"""The course's own tables, read without pandas."""

import numpy as np

from leastsq_helpers.data.tables import rows
from leastsq_helpers.fitting import Array


def columns(table: str, *names: str) -> list[Array]:
    """The named columns of a built-in table, as numbers."""
    records = rows(table)
    return [np.array([float(record[name]) for record in records]) for name in names]
