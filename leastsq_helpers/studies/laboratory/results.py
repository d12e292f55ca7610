"""What follows from a fit: a half-life, the x of an unknown, or a student's own formula."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from leastsq_helpers.data.units import is_time, unit_product, without_prefixes
from leastsq_helpers.drawing import brief
from leastsq_helpers.fitting import Estimate
from leastsq_helpers.studies.laboratory.formulas import as_function, as_python, tidied
from leastsq_helpers.studies.laboratory.recipe import BY_X_SIGMA, SPREAD_POWERS, Recipe
from leastsq_helpers.studies.laboratory.typed import numbers_in, sigma_in


@dataclass
class Result:
    """`code` is the Python that gives `estimate`."""

    name: str
    estimate: Estimate
    unit: str
    code: str
    caution: str = ""


def of_the_shape(recipe: Recipe) -> list[Result]:
    """An exponential's rate, in the two other forms in which it is quoted."""
    if not recipe.shape.is_exponential or not recipe.fit.df or recipe.fit.conf_int()[-1, 0] <= 0:
        return []
    unit, grows = recipe.columns.x.unit, recipe.shape.grows
    names = "Time constant", "Doubling time" if grows else "Half-life"
    if unit and not is_time(unit):
        names = "Scale", "Doubling step" if grows else "Halving step"
    formulas = ["1/k"] if recipe.predicted == "charging" else ["1/k", "ln(2)/k"]
    pairs = zip(names, formulas, strict=False)
    return [_derive(recipe, f"{name}, {formula}", formula, unit) for name, formula in pairs]


def work_out(recipe: Recipe, typed: str) -> Result:
    """`typed` is a formula in the coefficients, perhaps after a name and unit: g (m/s²) = 4π²/b."""
    _need_errors(recipe, "To work out a formula")
    left, _, formula = (part.strip() for part in typed.rpartition("="))
    if "=" in left:
        raise ValueError("Give each formula one = at most, and put ; between two formulas.")
    found = re.fullmatch(r"(.+?) +\((.+)\)", left)
    name, unit = found.groups() if found else (left, "")
    result = _derive(recipe, f"{name} = " * bool(name) + tidied(formula), formula, unit)
    own, said = _unit_of(recipe, formula), unit_product((unit, 1))
    only_counts = not re.search(r"\d[\d.eE]", formula)  # A number such as 8.314 may have a unit.
    if only_counts and not unit:
        result.unit = own
    elif own and unit and own != said:
        if only_counts and without_prefixes(own) == without_prefixes(said):
            raise ValueError(
                f"From your table's units, {name} comes out in {own}, not {unit}. Write that unit, "
                "or convert in the formula, as with /100 for cm to m."
            )
        result.caution = (
            f"From your table's units, {name} comes out in {own}. It is in {unit} only if the "
            "numbers in your formula make it so."
        )
    return result


def _unit_of(recipe: Recipe, formula: str) -> str:
    """The formula's unit, if it has one: see what becomes of it when x or y is doubled."""
    terms, function = recipe.shape.terms, as_function(formula, recipe.shape.names)
    units = recipe.columns.y.unit, recipe.columns.x.unit
    if any(isinstance(term.x_power, str) for term in terms):
        return ""
    of_terms = np.array([(term.y_power, term.x_power) for term in terms], float).T
    with np.errstate(all="ignore"):
        ratios = [
            function(*recipe.fit.coef * 2**row) / function(*recipe.fit.coef) for row in of_terms
        ]
        powers = np.log2(ratios).round(9)
    return "" if np.any(powers % 0.5 != 0) else unit_product(*zip(units, powers, strict=True))


def _derive(recipe: Recipe, name: str, formula: str, unit: str) -> Result:
    names = recipe.shape.names
    function = as_function(formula, names)
    try:
        with np.errstate(all="raise"):
            float(function(*recipe.fit.coef))
    except (ArithmeticError, TypeError):
        raise ValueError(f"For this fit, {formula} is not a number.") from None
    code = f"fit.derive(lambda {', '.join(names)}: {as_python(formula, names)})"
    return Result(name, recipe.fit.derive(function), unit, code)


def read_off(recipe: Recipe, typed: str, typed_sigma: str) -> Result:
    """The x of an unknown, from one or more readings of y, each with that σ."""
    _need_errors(recipe, "To read off an unknown")
    fit, x, y = recipe.fit, recipe.columns.x, recipe.columns.y
    readings = numbers_in(typed)
    mean = float(f"{np.mean(readings):.12g}")
    options: dict[str, Any] = {"repeats": len(readings)} if len(readings) > 1 else {}
    if fit.weighting == "sigma":
        if typed_sigma.strip():
            sigma, is_share = sigma_in(typed_sigma)
            options["sigma"] = float(f"{sigma * abs(mean) if is_share else sigma:.12g}")
        elif recipe.weighting != BY_X_SIGMA and y.sigma is not None and np.ptp(y.sigma):
            raise ValueError("The error bars differ, so type the σ of one reading.")
    elif recipe.weighting in SPREAD_POWERS:
        if (at := fit.invert(mean, weights=1).value) <= 0:
            raise ValueError(
                f"That reading gives x = {brief(at)}, which has no weight of {recipe.weighting}."
            )
        options["weights"] = float(f"{at**recipe.weight_power:.6g}")
    estimate = fit.invert(mean, **options)
    code = f"fit.invert({mean!r}{''.join(f', {k}={v!r}' for k, v in options.items())})"
    name = f"{x.name} for a reading of {brief(mean, 6)} {y.unit}".strip()
    if len(readings) > 1:
        name += f" (mean of {len(readings)})"
    beyond = not x.values.min() <= estimate.value <= x.values.max()
    caution = "The unknown lies beyond your points, where nothing has tested the fit." * beyond
    return Result(name, estimate, x.unit, code, caution)


def _need_errors(recipe: Recipe, purpose: str) -> None:
    if recipe.loss != "squared":
        raise ValueError(f"{purpose} with its uncertainty, set Loss to Squared.")
    if not recipe.fit.df and recipe.fit.weighting != "sigma":
        raise ValueError(f"{purpose} with its uncertainty takes more points than coefficients.")
