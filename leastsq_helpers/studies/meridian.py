"""Legendre's problem of 1805: the earth's size and shape from five latitudes and four arcs.

Let the earth's axes be as 1 to 1 + α, and one degree at latitude 45° be 28500 / (1 + β) modules
long. If an arc of S modules runs north from latitude L to L′, the corrections E to those two
latitudes must satisfy, in degrees,

    E′ - E = S/28500 - (L′ - L) + β S/28500 + α (270/π) sin(L′ - L) cos(L′ + L).

Adding these up outward from Evaux gives each station's correction in terms of three unknowns:
Evaux's own correction, β and α.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from leastsq_helpers.data.tables import rows
from leastsq_helpers.fitting import Array, fit, total_loss

TRIAL_DEGREE = 28500  # modules
MODULE_METRES = 3.898073
WGS84_CIRCUMFERENCE_KM = 4 * 10_001.966

_SURVEY = rows("legendre")
STATIONS = tuple(row["station"] for row in _SURVEY)
LATITUDES = np.array(
    [
        int(row["degrees"]) + int(row["minutes"]) / 60 + float(row["seconds"]) / 3600
        for row in _SURVEY
    ]
)
ARCS = np.array([float(row["arc_to_next_modules"]) for row in _SURVEY[:-1]])


@cache
def _equations() -> Array:
    north, south = np.radians(LATITUDES[:-1]), np.radians(LATITUDES[1:])
    trial = ARCS / TRIAL_DEGREE
    flattening = 270 / np.pi * np.sin(north - south) * np.cos(north + south)
    steps = np.column_stack([trial + np.diff(LATITUDES), trial, flattening])
    from_dunkerque = np.vstack([np.zeros(3), -steps.cumsum(axis=0)])
    return 3600 * (from_dunkerque - from_dunkerque[STATIONS.index("Evaux")])


def equations() -> tuple[Array, Array, Array]:
    """Columns (constant, size, shape) in arc seconds, a row for each station, north to south.

    correction = Evaux's correction + constant + size × β + shape × α
    """
    constant, size, shape = _equations().T.copy()
    return constant, size, shape


def corrections(degree_length: Any, ellipticity: Any) -> Any:
    """The corrections that this earth calls for, slid together so that they average zero."""
    constant, size, shape = (column - column.mean() for column in equations())
    return (TRIAL_DEGREE / degree_length - 1) * size + ellipticity * shape + constant


@dataclass(frozen=True, eq=False)
class Earth:
    """One answer to the problem."""

    ellipticity: float
    degree_length: float  # modules, at latitude 45°
    corrections: Array  # arc seconds, north to south: fitted minus observed

    @property
    def sum_of_squares(self) -> float:
        return total_loss(self.corrections)

    @property
    def circumference_km(self) -> float:
        """Round the poles: the degree at 45° is very nearly the average degree."""
        return 360 * self.degree_length * MODULE_METRES / 1000

    def __repr__(self) -> str:
        each = zip(STATIONS, self.corrections, strict=True)
        return (
            f"ellipticity     {as_fraction(self.ellipticity)}\n"
            f"one degree      {self.degree_length:,.2f} modules\n"
            f"circumference   {self.circumference_km:,.0f} km\n"
            f"corrections     {', '.join(f'{name} {value:+z.2f}″' for name, value in each)}\n"
            f"sum of squares  {self.sum_of_squares:.2f}"
        )


def as_fraction(ellipticity: float) -> str:
    return f"{'−' * bool(ellipticity < 0)}1/{1 / abs(ellipticity):.0f}" if ellipticity else "0"


def solve(
    ellipticity: float | None = None,
    *,
    stations: Sequence[str] = STATIONS,
    loss: str = "squared",
) -> Earth:
    """The earth that needs the least corrections at these stations.

    Give `ellipticity`, such as 1 / 320, to hold the shape fixed. Three stations fit exactly.
    """
    if ellipticity is not None and not abs(ellipticity) < 0.1:
        raise ValueError(f"ellipticity is a small fraction, such as 1 / 320, not {ellipticity!r}.")
    if unknown := [name for name in stations if name not in STATIONS]:
        raise ValueError(f"There is no station {unknown[0]!r}. They are {', '.join(STATIONS)}.")
    trusted = np.isin(STATIONS, list(stations))
    constant, size, shape = equations()
    if ellipticity is None:
        best = fit(np.column_stack([size, shape]), -constant, weights=trusted, loss=loss)
        ellipticity = best.coef[2]
    else:
        best = fit(size, -constant - ellipticity * shape, weights=trusted, loss=loss)
    return Earth(float(ellipticity), float(TRIAL_DEGREE / (1 + best.coef[1])), -best.residuals)


def exact_answers() -> dict[tuple[str, ...], Earth]:
    """The ten earths that each satisfy three stations exactly."""
    return {three: solve(stations=three) for three in combinations(STATIONS, 3)}
