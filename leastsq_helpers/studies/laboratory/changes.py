"""What can be done to a column before it is fitted, and what that does to its σ, name and unit."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from leastsq_helpers.data.units import unit_product


@dataclass(frozen=True)
class Change:
    """In the formulas {v} is the column and {s} its σ, which is stretched by the change's slope."""

    words: str
    formula: str
    sigma: str
    label: str
    power: float = 0  # of the unit. A logarithm has none.
    needs: str = ""
    allows: Callable = lambda values: values == values
    unit: str = ""  # that the column is first put into

    def rename(self, name: str, unit: str) -> tuple[str, str]:
        if not self.power:
            under = whole(unit_product((unit, 1)))
            return self.label.format(f"{name} / {under}" if unit else name), ""
        return self.label.format(whole(name)), unit_product((self.unit or unit, self.power))


def whole(name: str) -> str:
    """In brackets, unless it is one word, or one function of something."""
    return name if re.fullmatch(r"√?[\w°%⁻]+(\([^()]*\))?", name) else f"({name})"


CHANGES = {
    "square": Change("squared", "{v}²", "2·abs({v})·{s}", "{}²", 2),
    "root": Change(
        "square root", "sqrt({v})", "{s}/(2·sqrt({v}))", "√{}", 0.5, "0 or more", lambda v: v >= 0
    ),
    "inverse": Change(
        "inverted", "1/{v}", "{s}/{v}²", "1/{}", -1, "other than 0", lambda v: v != 0
    ),
    "kelvin": Change(
        "°C to K, inverted",
        "1/({v} + 273.15)",
        "{s}/({v} + 273.15)²",
        "1/{}",
        -1,
        "above −273.15",
        lambda v: v > -273.15,
        "K",
    ),
    "ln": Change("logged (ln)", "ln({v})", "{s}/{v}", "ln({})", 0, "above 0", lambda v: v > 0),
    "log10": Change(
        "logged (log₁₀)",
        "log10({v})",
        "{s}/({v}·ln(10))",
        "log₁₀({})",
        0,
        "above 0",
        lambda v: v > 0,
    ),
}
