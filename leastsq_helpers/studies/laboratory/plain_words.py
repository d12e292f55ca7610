"""A fit to a student's own table, said in plain words. They never call a shape right."""

import numpy as np

from leastsq_helpers.data.units import RAISED
from leastsq_helpers.drawing import brief
from leastsq_helpers.fitting import Fit
from leastsq_helpers.fitting.diagnostics import likeness_of_neighbours
from leastsq_helpers.fitting.summary import plus_minus
from leastsq_helpers.studies.laboratory.columns import Columns
from leastsq_helpers.studies.laboratory.recipe import BY_BOTH, BY_X_SIGMA, EQUAL, Recipe
from leastsq_helpers.studies.residuals import beyond_rounding

RARE, FEW_POINTS = 0.05, 8
ASK = "What does your subject predict?"
NEXT = {"line": ASK, "origin": "Choose a straight line, to see whether there is an offset."}


def with_error(value: float, stderr: float) -> str:
    """With no ± if there is no standard error, or it is only the computer's rounding."""
    if stderr > 1e-11 * abs(value):
        text = plus_minus(value, stderr)
    else:
        text = f"{value:z.{4 if np.isnan(stderr) else 6}g}"
    digits, _, power = text.partition("e")
    tens = f" × 10{str(int(power)).translate(RAISED)}" if power else ""
    return digits.replace("-", "−") + tens


def method(recipe: Recipe) -> str:
    loss = "Least squares" if recipe.loss == "squared" else f"Least {recipe.loss} loss"
    ways = {EQUAL: "unweighted", BY_BOTH: "with errors in x and y", BY_X_SIGMA: "with errors in x"}
    if recipe.has_few_counts:
        return f"{loss}, with each σ the root of the fitted count."
    return f"{loss}, {ways.get(recipe.weighting, f'weighted by {recipe.weighting}')}."


def quality(fit: Fit) -> str:
    """The figures that a report quotes beside the coefficients."""
    points = f"{fit.n:,} points"
    if not _has_errors(fit):
        return f"{points}."
    if fit.weighting == "sigma" and fit.df:
        points += f"; {_chi_squared(fit)}"
    elif fit.names[0] == "intercept" and (left := 1 - fit.r_squared) > 1e-12:
        points += f"; R² = {fit.r_squared:.{max(3, 1 - int(np.floor(np.log10(left))))}f}"
    return f"{points}. Each ± is one standard error."


def summarise(recipe: Recipe) -> str:
    fit, columns = recipe.fit, recipe.columns
    sentences = ["Each ± is one standard error."] * _has_errors(fit)
    sentences += [_trend(fit, columns)] if recipe.is_straight else []
    if not fit.df:
        sentences.append("There are no more points than coefficients, so the fit cannot be judged.")
    elif fit.loss != "squared":
        sentences += [_misses(fit, columns), "Only squared loss gives standard errors and χ²."]
    elif fit.weighting == "sigma":
        sentences.append(_judge_chi_squared(fit))
    else:
        sentences.append(_misses(fit, columns))
        if columns.x.sigma is not None or columns.y.sigma is not None:
            sentences.append("These weights do not use the error bars, so there is no χ².")
    if not fit.unique:
        sentences.append("Other fits have just as small a loss.")
    return " ".join(sentences)


def _has_errors(fit: Fit) -> bool:
    return fit.loss == "squared" and (fit.df > 0 or fit.weighting == "sigma")


def _chi_squared(fit: Fit) -> str:
    total, reduced = (brief(v, 3, noise=1e-12) for v in (fit.total_loss, fit.reduced_chi_squared))
    freedom = f"{fit.df:,} degree{'s' * (fit.df != 1)} of freedom"
    return f"χ² = {total} for {freedom} (reduced χ² {reduced})"


def _judge_chi_squared(fit: Fit) -> str:
    p = fit.chi_squared_p_value
    size, chance = ("small or smaller", 1 - p) if p > 1 - RARE else ("large or larger", p)
    often = "under 0.1%" if chance < 0.001 else f"{brief(100 * chance, 2)}%"
    if p < RARE:
        meaning = "suspect the shape, a stray point or bars that are too short, and distrust each ±"
    elif p > 1 - RARE:
        meaning = "unless that is luck, the bars are too long or include an error that all share"
    else:
        meaning = "χ² does not count against this shape, though others may do as well"
    return (
        f"{_chi_squared(fit)}. With the right shape and honest error bars it is this {size} "
        f"{often} of the time, so {meaning}."
    )


def cautions(recipe: Recipe) -> list[str]:
    """Reasons to doubt this fit."""
    fit, x, y = recipe.fit, recipe.columns.x.values, recipe.columns.y.values
    said = []
    misses = beyond_rounding(fit.residuals, x, y) / recipe.spread
    if likeness_of_neighbours(misses[x.argsort()]) > 2:
        said.append(
            "Neighbouring points miss on the same side, which scatter alone seldom does: this "
            "shape may be wrong, or the readings may drift. " + NEXT.get(recipe.predicted, "")
        )
    elif fit.df and fit.n < FEW_POINTS and fit.weighting != "sigma":
        said.append("So few points can hardly test the shape: look for an arch in the residuals.")
    if recipe.has_few_counts:
        said.append(
            "Some counts are small, so each σ is the root of the count that the fit expects."
        )
    if recipe.predicted == "polynomial":
        said.append("A polynomial can bend to follow any points, and may be absurd beyond them.")
        ahead = np.linspace(x.min(), x.max() + np.ptp(x) / 2, 151)
        if y.min() >= 0 and len(below := ahead[fit.predict(ahead) < -0.01 * y.max()]):
            digits = 3 + max(0, int(np.log10(np.abs(x).max() / np.ptp(x))))
            where = f"{brief(below[0], digits)} {recipe.columns.x.unit}".strip()
            said.append(f"This one is negative at {where}, though none of your readings is.")
    if recipe.shape.trials and fit.df and np.prod(fit.conf_int()[-1]) <= 0:
        name = recipe.shape.names[-1]
        said.append(f"The 95% interval of {name} includes 0: these points hardly settle it.")
    if recipe.predicted == "power" and recipe.weighting == EQUAL and y.max() > 100 * y.min() > 0:
        said.append(
            "The largest values decide this fit. If the scatter is a percentage of y, log both "
            "columns and fit a straight line instead: its slope is the power."
        )
    return [sentence.strip() for sentence in said]


def _trend(fit: Fit, columns: Columns) -> str:
    x, y = columns.x, columns.y
    unit = {"days": "day", "years": "year"}.get(x.unit, x.unit or "unit")
    step = unit if x.since else f"1 {unit} of {x.name}"
    level = np.ptp(fit.fitted) <= 1e-14 * np.abs(y.values).max()
    slope = 0.0 if level else fit.slope
    way = "falls" if slope < 0 else "rises"
    if fit.loss != "squared" or not fit.df:
        return f"Along the line, {y.name} {way} by {_amount(abs(slope), columns)} per {step}."
    low, high = fit.conf_int()[-1]
    digits = _digits(low, high)
    if low < 0 < high:
        interval = f"from a fall of {brief(-low, 3)} to a rise of {brief(high, 3)}"
        interval += ", so there may be no trend"
    else:
        interval = " to ".join(brief(end, digits) for end in sorted([abs(low), abs(high)]))
    change = _amount(abs(slope), columns, digits)
    return f"Along the line, {y.name} {way} by {change} per {step} (95% interval {interval})."


def _digits(low: float, high: float) -> int:
    """Enough to tell the two ends apart."""
    size = max(-low, high)
    return int(np.clip(2.5 + np.log10(size / (high - low)), 3, 8)) if high > low else 3


def _misses(fit: Fit, columns: Columns) -> str:
    sizes = np.abs(beyond_rounding(fit.residuals, columns.x.values, columns.y.values))
    half, worst = (
        _amount(size * (size > 1e-12 * sizes.max()), columns)
        for size in np.quantile(sizes, [0.5, 1])
    )
    return f"Half of the points lie within {half} of the fit, and the farthest is {worst} away."


def _amount(size: float, columns: Columns, digits: int = 3) -> str:
    return f"{brief(size, digits)} {columns.y.unit}".strip()
