"""The range, label and ticks of one side of a panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, log10
from typing import Any

import numpy as np

from leastsq_helpers.drawing.digits import round_step
from leastsq_helpers.drawing.text import brief, to_step

Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    """With no `ticks` it chooses round ones; with `dates`, its numbers are days since 1970."""

    low: float
    high: float
    label: str = ""
    ticks: Ticks | None = None
    dates: bool = False

    @classmethod
    def around(
        cls, *values: Any, label: str = "", pad: float = 0.08, dates: bool = False
    ) -> "Axis":
        """An axis that holds all of the values, with a margin."""
        low = min(float(np.min(some)) for some in values)
        high = max(float(np.max(some)) for some in values)
        margin = pad * (high - low) if high - low > 1e-15 * abs(low) else abs(low) / 10 or 1.0
        return cls(low - margin, high + margin, label, dates=dates)

    @classmethod
    def logarithmic(cls, *values: Any, label: str = "") -> "Axis":
        """An axis labelled with positive values, on which a mark is placed at their `log10`."""
        plain = cls.around(*map(np.log10, values), pad=0.06)
        return cls(plain.low, plain.high, label, _by_factors(plain.low, plain.high))

    @classmethod
    def of_names(cls, names: Sequence[str], label: str = "") -> "Axis":
        """The names at 0, 1, 2, ..."""
        return cls(-0.6, len(names) - 0.4, label, list(enumerate(names)))

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def ends(self) -> np.ndarray:
        return np.array([self.low, self.high])

    def at(self, share: Any) -> Any:
        """The value this share of the way along."""
        return self.low + share * self.span

    @property
    def grain(self) -> float:
        """A round step, a twentieth or so of the axis."""
        return round_step(self.span / 20)

    def round(self, share: float) -> float:
        """A round value about this share of the way along."""
        return float(f"{round(self.at(share) / self.grain) * self.grain:.15g}")

    def grid(self, count: int = 81) -> np.ndarray:
        return np.linspace(self.low, self.high, count)

    def text(self, value: float, step: float) -> str:
        if self.dates:
            moment = np.datetime64(round(value * 86400), "s")
            return str(moment.astype("datetime64[D]") if step >= 1 else moment).replace("T", " ")
        return to_step(value, step)

    def marked(self) -> Ticks:
        if self.ticks is not None:
            return self.ticks
        if self.dates:
            return self._calendar
        step = round_step(self.span / 5.5)
        multiples = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return [(k * step, to_step(k * step, step)) for k in multiples]

    @cached_property
    def _calendar(self) -> Ticks:
        from matplotlib.dates import AutoDateLocator, num2date

        days = AutoDateLocator(minticks=3, maxticks=8).tick_values(*num2date(self.ends))
        days = [float(day) for day in days if self.low <= day <= self.high]
        gap = self.span / max(len(days), 1)
        form = (
            "%Y" if gap > 300 else "%b %Y" if gap > 25 else "%d %b %Y" if gap > 0.8 else "%d %b %X"
        )
        return [(day, num2date(day).strftime(form)) for day in days]


def _by_factors(low: float, high: float) -> Ticks:
    """Round values from 10**low to 10**high, each at its logarithm."""
    if high - low < 1:
        ticks = Axis(10**low, 10**high).marked()
        return [(log10(value), text) for value, text in ticks]
    digits = (1, 2, 5) if high - low < 2.5 else (1,)
    powers = range(floor(low), ceil(high) + 1, ceil((high - low) / 7))
    values = [float(f"{digit}e{power}") for power in powers for digit in digits]
    return [(log10(value), brief(value)) for value in values if low <= log10(value) <= high]
