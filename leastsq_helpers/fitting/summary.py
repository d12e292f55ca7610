"""A fit as a small table."""

from html import escape
from math import floor, inf, isfinite, log10
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leastsq_helpers.fitting.result import Fit

TITLES = {"squared": "Least squares", "absolute": "Least absolute loss", "max": "Least max loss"}


def as_text(fit: "Fit") -> str:
    rows = _rows(fit)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    return "\n".join([_title(fit), *lines, _footing(fit)])


def as_html(fit: "Fit") -> str:
    head, *body = [[escape(cell) for cell in row] for row in _rows(fit)]
    heads = "".join(f'<th scope="col">{cell}</th>' for cell in head)
    rows = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in body
    )
    # The classes stop Jupyter from typesetting dollar signs in a column's name.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><div><b>{_title(fit)}</b></div>'
        f'<table style="margin-left: 0; margin-bottom: 0.3em"><thead><tr>{heads}</tr></thead>'
        f"<tbody>{rows}</tbody></table><div>{_footing(fit)}</div></div>"
    )


def _title(fit: "Fit") -> str:
    weighting = {None: "", "sigma": ", known σ", "weights": ", weighted"}[fit.weighting]
    return f"{TITLES[fit.loss]}, {fit.n:,} points{weighting}"


def _rows(fit: "Fit") -> list[list[str]]:
    if fit.loss != "squared":
        named = zip(fit.names, fit.coef, strict=True)
        return [["term", "coefficient"], *([name, f"{value:.6g}"] for name, value in named)]
    rows = [["term", "coefficient", "standard error", "95% interval", "p-value"]]
    columns = fit.names, fit.coef, fit.stderr, fit.conf_int(), fit.p_values
    for name, value, stderr, (low, high), p in zip(*columns, strict=True):
        shown = [to_match(number, stderr) for number in (value, stderr, low, high)]
        interval = f"{shown[2]} to {shown[3]}" if isfinite(stderr) else "undefined"
        rows.append([name, shown[0], shown[1], interval, _chance(p)])
    return rows


def _chance(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else f"{p:#.2g}" if isfinite(p) else "undefined"


def to_match(value: float, stderr: float, digits: int = 3) -> str:
    """The value, to the same place as so many digits of its standard error."""
    if not isfinite(value):
        return "undefined"
    if not 0 < stderr < inf or stderr < 1e-14 * abs(value):  # Such as that of a perfect fit.
        return f"{value:z.6g}"
    places = digits - 1 - _power(stderr, digits)
    if 1e-5 < stderr < 1e9:
        return f"{value:z.{max(0, places)}f}"
    value = round(value, places)
    return f"{value:.{max(0, _power(value) + places)}e}" if value else "0"


def plus_minus(value: float, stderr: float) -> str:
    """As a report would give it: the standard error to two digits, and the value to match.

    >>> plus_minus(212.684, 6.947), plus_minus(6.6312e-34, 2.1e-36)
    ('212.7 ± 6.9', '(6.631 ± 0.021)e-34')
    """
    if not 0 < stderr < inf or stderr < 1e-14 * abs(value):
        return f"{value:z.6g}"
    places = 1 - _power(stderr, 2)
    power = _power(max(abs(value), stderr))
    shift = 0 if -3 <= power <= 5 else power
    both = (round(each, places) / 10.0**shift for each in (value, stderr))
    text = " ± ".join(f"{each:z.{max(0, places + shift)}f}" for each in both)
    return f"({text})e{shift}" if shift else text


def _power(value: float, digits: int = 15) -> int:
    """The power of ten of its first digit, once it is rounded to so many."""
    return int(f"{value:.{digits - 1}e}".partition("e")[2])


def _footing(fit: "Fit") -> str:
    total = f"{fit.total_loss:,.0f}" if 1e5 < fit.total_loss < 1e12 else f"{fit.total_loss:.6g}"
    if fit.loss != "squared":
        tie = "" if fit.unique else "; other coefficients tie with these"
        return f"{fit.loss} loss {total}{tie}"
    loss = "χ²" if fit.weighting == "sigma" else "squared loss"
    freedom = f"{fit.df:,} degree{'s' * (fit.df != 1)} of freedom"
    if fit.weighting == "sigma" and fit.df:
        reduced, p = fit.reduced_chi_squared, _chance(fit.chi_squared_p_value)
        freedom += f"; reduced χ² {reduced:,.{2 if reduced < 100 else 0}f} (p-value {p})"
    return f"{loss} {total}; {freedom}; R² {_r_squared(fit)}"


def _r_squared(fit: "Fit") -> str:
    """With enough places that only a perfect fit reads 1.000."""
    if not isfinite(fit.r_squared):
        return "undefined"
    left = 1 - fit.r_squared
    places = 1 - floor(log10(left)) if 1e-14 < left < 0.001 else 3
    about = "" if fit.has_constant else " (measured about zero, not about the mean)"
    return f"{fit.r_squared:.{places}f}{about}"
