"""Numbers as a reader wants them. A plain number gives a str, and a Formula gives a Text."""

from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from leastsq_helpers.drawing.digits import Signs, decimals, write
from leastsq_helpers.drawing.formulas import Formula, now

PLAIN, SIGNED, AS_A_TERM = ("−", "", ""), ("−", "", "+"), (" − ", " + ", " + ")
ANY = 400  # decimal places: more than a float has


@dataclass
class Number:
    """The arguments of `write`. The first two may be Formulas."""

    value: Any
    fewest: Any
    most: int
    digits: int
    signs: Signs

    def __str__(self) -> str:
        value, fewest = float(now(self.value)), int(now(self.fewest))
        return write(value, self.digits, fewest, self.most, self.signs)

    def text(self) -> Any:
        return Text(self) if isinstance(self.value, Formula) else str(self)


class Text:
    """Words with Formulas among them, which the browser keeps up to date. Join them with +."""

    def __init__(self, *pieces: str | Number) -> None:
        self.pieces = pieces

    def __add__(self, other: "str | Text") -> "Text":
        return Text(*self.pieces, *(other.pieces if isinstance(other, Text) else [other]))

    def __radd__(self, other: str) -> "Text":
        return Text(other, *self.pieces)

    def __str__(self) -> str:
        return "".join(map(str, self.pieces))

    def __format__(self, _: str) -> str:
        raise TypeError("In an f-string this would stop following the hand. Join it with +.")


@overload
def to_step(value: float, step: float, signs: Signs = ...) -> str: ...
@overload
def to_step(value: Formula, step: float, signs: Signs = ...) -> Text: ...
def to_step(value: Any, step: float, signs: Signs = PLAIN) -> Any:
    """The value, down to the digit that a change of `step` would alter."""
    return Number(value, decimals(step), decimals(step), 1, signs).text()


@overload
def brief(value: float, digits: int = ..., *, noise: float = ..., signs: Signs = ...) -> str: ...
@overload
def brief(value: Formula, digits: int = ..., *, noise: float = ..., signs: Signs = ...) -> Text: ...
def brief(value: Any, digits: int = 4, *, noise: float = 0.0, signs: Signs = PLAIN) -> Any:
    """So many significant digits, or all before the point. Within `noise` of zero is 0."""
    size = abs(value)
    value, fewest = np.where(size <= noise, 0, value), np.where(size < 1e10, 0, -ANY)
    return Number(value, fewest, ANY, digits, signs).text()


def near_step(value: Any, step: float, signs: Signs = PLAIN) -> Any:
    """As `to_step`, but with up to two more places for a value that lies between steps."""
    return Number(value, decimals(step), decimals(step) + 2, 5, signs).text()
