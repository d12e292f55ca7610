"""A fit to a student's own table, said in plain words."""

import numpy as np

from leastsq_helpers.data.units import split_unit
from leastsq_helpers.drawing import brief
from leastsq_helpers.fitting import Fit
from leastsq_helpers.studies.own_data import Columns


def summarise(fit: Fit, columns: Columns) -> str:
    sentences = [_trend(fit, columns), _misses(fit, columns)]
    if not fit.df:
        sentences[1] = "There are no more points than coefficients, so the fit cannot be judged."
    elif fit.weighting == "sigma" and fit.loss == "squared":
        chi_squared = brief(fit.total_loss, 3, noise=1e-12)
        sentences.append(f"χ² is {chi_squared}; honest error bars give about {fit.df:,}.")
    if not fit.unique:
        sentences.append("Other fits have just as small a loss.")
    return " ".join(sentences)


def _trend(fit: Fit, columns: Columns) -> str:
    judged = fit.loss == "squared" and fit.df > 0
    if (degree := len(fit.coef) - 1) > 1:
        verdict = ""
        if judged:
            low, high = fit.conf_int()[-1]
            need = "show no clear need for" if low <= 0 <= high else "support"
            verdict = f" At 95% confidence, the data {need} its highest power."
        return f"This is a curve of degree {degree}, so it has no one slope.{verdict}"
    x, y = split_unit(columns.x)[0], split_unit(columns.y)[0]
    step = "day" if columns.x_is_dates else f"1 {columns.x_unit or 'unit'} of {x}"
    level = np.ptp(fit.fitted) <= 1e-14 * np.abs(fit.fitted + fit.residuals).max()
    slope = 0.0 if level else fit.slope
    way = "falls" if slope < 0 else "rises"
    trend = f"Along the line, {y} {way} by {_amount(abs(slope), columns)} per {step}"
    if not judged:
        return f"{trend}."
    low, high = np.sort(fit.conf_int()[1] * (-1 if slope < 0 else 1))
    doubt = ", so there may be no trend" if low <= 0 else ""
    interval = " to ".join(brief(end, _digits(low, high)) for end in (low, high))
    return f"{trend} (95% interval {interval}{doubt})."


def _digits(low: float, high: float) -> int:
    """Enough to tell the two ends apart."""
    return int(np.clip(2.5 + np.log10(abs(high) / (high - low)), 3, 8)) if high > max(low, 0) else 3


def _misses(fit: Fit, columns: Columns) -> str:
    noise = 1e-12 * np.abs(fit.fitted).max()
    half, worst = (
        _amount(size * (size > noise), columns)
        for size in np.quantile(np.abs(fit.residuals), [0.5, 1])
    )
    return f"Half of the points lie within {half} of the fit, and the farthest is {worst} away."


def _amount(size: float, columns: Columns) -> str:
    return f"{brief(size, 3)} {columns.y_unit}".strip()
