"""The shapes that a subject may predict, each with its equation."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from leastsq_helpers.fitting import Array


@dataclass(frozen=True)
class Term:
    """A coefficient. Its unit is that of y to one power, times that of x to another."""

    name: str
    meaning: str = ""
    y_power: int = 1
    x_power: int | str = 0  # or a letter: divide by x's unit to that power


@dataclass(frozen=True)
class Shape:
    """A curve has `trials`: given x, they are values to try for its last coefficient.

    Its other coefficients only multiply and add, so for any trial they are a linear fit.
    """

    words: str
    formula: str
    terms: tuple[Term, ...]
    trials: Callable[[Array], Array] | None = None
    from_zero: bool = False  # It has no meaning for negative x.
    origin: float = 0.0

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def is_exponential(self) -> bool:
        return "exp(" in self.formula

    @property
    def grows(self) -> bool:
        return "exp(k" in self.formula

    def written(self, x: str = "x") -> str:
        """The right-hand side of the equation."""
        if self.origin:
            x = f"({x} {'−' if self.origin > 0 else '+'} {abs(self.origin):.15g})"
        return self.formula.format(x=x)

    def near(self, x: Array) -> "Shape":
        """An exponential in years would have an A, its height in the year 0, of next to nothing."""
        is_far = max(x.min(), -x.max()) > np.ptp(x) / 2
        moves = self.is_exponential and not self.from_zero and is_far
        return replace(self, origin=float(x.min())) if moves else self

    def growing(self) -> "Shape":
        """The same exponential, written so that k is positive when it grows."""
        return replace(self, formula=self.formula.replace("−k", "k"))


def _rates(x: Array) -> Array:
    """From a curve that hardly bends to one that is over between two neighbouring points."""
    return np.geomspace(1e-3 / np.ptp(x), 20 / np.diff(np.unique(x)).min(), 80)


def _either_way(sizes: Array) -> Array:
    return np.concatenate([-sizes[::-1], sizes])


def polynomial(degree: int) -> Shape:
    pieces = ["a", "b·{x}", "c·{x}²", "d·{x}³"][: degree + 1]
    terms = tuple(Term(piece[0], "", 1, -power) for power, piece in enumerate(pieces))
    return Shape("nothing: only describe a bend", " + ".join(pieces), terms)


SLOPE, RATE = Term("b", "slope", 1, -1), Term("k", "rate", 0, -1)
SHAPES = {
    "line": Shape("a straight line", "a + b·{x}", (Term("a", "intercept"), SLOPE)),
    "origin": Shape("a line through the origin", "b·{x}", (SLOPE,)),
    "exponential": Shape(
        "exponential growth, or decay to zero",
        "A·exp(−k·{x})",
        (Term("A", "amplitude"), RATE),
        lambda x: _either_way(_rates(x)),
    ),
    "level": Shape(
        "an exponential, to or from a level",
        "C + A·exp(−k·{x})",
        (Term("C", "level"), Term("A", "amplitude"), RATE),
        lambda x: _either_way(_rates(x)),
    ),
    "charging": Shape(
        "saturation, as in a charging capacitor",
        "A·(1 − exp(−k·{x}))",
        (Term("A", "final level"), RATE),
        lambda x: _rates(np.append(x, 0)),
        from_zero=True,
    ),
    "saturating": Shape(
        "saturation, as in Michaelis–Menten",
        "Vmax·{x}/(K + {x})",
        (Term("Vmax", "final level"), Term("K", "where it is half way", 0, 1)),
        lambda x: np.geomspace(x[x > 0].min() / 1e3, x.max() * 1e3, 80),
        from_zero=True,
    ),
    "power": Shape(
        "a power law",
        "A·{x}^n",
        (Term("A", "factor", 1, "ⁿ"), Term("n", "power", 0)),
        lambda _: _either_way(np.geomspace(0.01, 50, 80)),
        from_zero=True,
    ),
    "polynomial": polynomial(2),
}
