"""`report_figure`: a fit, as a figure that can go straight into a report."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from leastsq_helpers.drawing.graph import Graph, Side
from leastsq_helpers.fitting import Array, Estimate, Fit
from leastsq_helpers.studies.laboratory.plain_words import quality, with_error
from leastsq_helpers.studies.residuals import beyond_rounding


@dataclass(repr=False)
class Report:
    """A notebook shows it as a picture."""

    graph: Graph

    @property
    def trouble(self) -> str:
        """Why some of its letters cannot be drawn properly, if they cannot."""
        from leastsq_helpers.drawing import fonts

        return fonts.trouble(self.graph.text)

    def figure(self) -> Any:
        """As a matplotlib Figure."""
        from leastsq_helpers.drawing import printed

        if self.trouble:
            warnings.warn(self.trouble, stacklevel=2)
        return printed.figure(self.graph)

    def save(self, path: str | Path | BinaryIO, dpi: int = 300) -> None:
        """The name's ending chooses PNG, PDF or SVG."""
        figure = self.figure()
        with warnings.catch_warnings():  # `figure` has said it once, for all the letters.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure.savefig(path, dpi=dpi)

    def __repr__(self) -> str:
        return "\n".join(self.graph.caption)

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.save(image, dpi=100)
        return image.getvalue()


def report_figure(
    fit: Fit,
    x: Any,
    y: Any,
    *,
    sigma: Any = None,
    x_sigma: Any = None,
    x_label: str | None = None,
    y_label: str | None = None,
    equation: str = "",
    units: Mapping[str, str] | None = None,
    results: Sequence[tuple[str, Estimate, str]] = (),
    method: str = "",
    spread: tuple[str, Any] | None = None,
    log_x: bool = False,
    log_y: bool = False,
) -> Report:
    """Draw a fit, the x and y that it was fitted to, its residuals and its coefficients.

    sigma, x_sigma    the error bars
    equation, method  words for the caption
    units             a name and a unit for each coefficient, in order: {"a": "cm", "b": "cm/kg"}
    results           more for the caption: each a name, what `derive` or `invert` gave, and a unit
    spread            a name and values, such as ("σ", sigma), to divide the residuals by
    """
    across = _side(fit, "x", x, x_sigma, x_label, log_x)
    up = _side(fit, "y", y, sigma, y_label, log_y)
    misses = up.values - fit.predict(across.values)
    if np.abs(misses - fit.residuals).max() > 1e-6 * np.abs(up.values).max():
        raise ValueError("x and y must be the ones that were fitted.")
    misses = beyond_rounding(fit.residuals, across.values, up.values)
    if spread:
        left = Side(misses / _column(fit, "spread", spread[1]), f"Residual ÷ {spread[0]}")
    else:
        left = Side(misses, f"Residual{_unit_of(up.label)}", up.bars)
    caption = [
        equation,
        *(f"{name} = {text} {unit}".strip() for name, text, unit in coefficients(fit, units)),
        *(f"{n} = {with_error(r.value, r.stderr)} {unit}".strip() for n, r, unit in results),
        f"{method} {quality(fit)}".strip(),
    ]
    return Report(Graph(across, up, _curve(fit, across, log_y), left, [*filter(None, caption)]))


def coefficients(fit: Fit, units: Mapping[str, str] | None) -> list[tuple[str, str, str]]:
    """Each one's name, its value ± its standard error, and its unit."""
    pairs = [(name, "") for name in fit.names] if units is None else list(units.items())
    if len(pairs) != len(fit.coef):
        raise ValueError(f"units must name all {len(fit.coef)} coefficients, not {len(pairs)}.")
    errors = fit.stderr if fit.loss == "squared" else np.full(len(pairs), np.nan)
    values = fit.coef
    if fit.weighting != "sigma" and np.abs(fit.residuals).max() < 1e-13 * np.abs(fit.fitted).max():
        values, errors = np.where(np.abs(values) < 100 * errors, 0, values), 0 * errors  # rounding
    rows = zip(pairs, values, errors, strict=True)
    return [(name, with_error(value, error), unit) for (name, unit), value, error in rows]


def _side(fit: Fit, name: str, given: Any, sigma: Any, label: str | None, log: bool) -> Side:
    values = _column(fit, name, given)
    if log and values.min() <= 0:
        raise ValueError(
            f"A logarithmic axis cannot show 0 or less, and {np.sum(values <= 0):,} of the values "
            f"of {name} {'is' if np.sum(values <= 0) == 1 else 'are'}. Use an ordinary {name} axis."
        )
    bars = None if sigma is None else _column(fit, f"The σ of {name}", sigma)
    if bars is not None and not np.all(bars >= 0):
        raise ValueError(f"The σ of {name} cannot be negative or missing.")
    return Side(
        values, str(getattr(given, "name", None) or name) if label is None else label, bars, log
    )


def _column(fit: Fit, name: str, given: Any) -> Array:
    """Without the rows that the fit left out."""
    with suppress(TypeError, ValueError):
        if np.asarray(given).dtype.kind not in "mM":
            return np.broadcast_to(np.asarray(given, float), fit.rows.shape)[fit.rows]
    raise ValueError(f"{name} must be one column of {len(fit.rows):,} numbers, as in the fit.")


def _unit_of(label: str) -> str:
    """The end of "Stretch (cm)" or "Slope (J/(kg·K))", but not of "ln(V)"."""
    _, opening, unit = label.rpartition(" (")
    return (
        opening + unit
        if opening and unit.count(")") == unit.count("(") + 1 and unit[-1] == ")"
        else ""
    )


def _curve(fit: Fit, x: Side, log_y: bool) -> tuple[Array, Array]:
    """No further than the points, but for going on to a nearby origin that it passes through."""
    low, high = x.values.min(), x.values.max()
    if not x.log and not log_y and 0 < low <= high - low:
        with suppress(ValueError), np.errstate(all="ignore"):  # It may have no height there.
            low = 0.0 if abs(fit.predict(0.0)) <= 1e-12 * np.abs(fit.fitted).max() else low
    grid = (np.geomspace if x.log else np.linspace)(low, high, 400)
    return grid, fit.predict(grid)
