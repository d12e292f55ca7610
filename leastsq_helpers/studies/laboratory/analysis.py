"""All that a student asked of a table: the results, the figure, and the Python for both."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from leastsq_helpers.data.units import unit_product
from leastsq_helpers.studies.laboratory import results
from leastsq_helpers.studies.laboratory.changes import whole
from leastsq_helpers.studies.laboratory.formulas import tidied
from leastsq_helpers.studies.laboratory.plain_words import method
from leastsq_helpers.studies.laboratory.recipe import Recipe
from leastsq_helpers.studies.laboratory.report import report_figure
from leastsq_helpers.studies.laboratory.shapes import Term

LONGEST_NAME = 18  # in an equation


@dataclass(frozen=True)
class Wishes:
    """What is wanted of a fit. The last three are as they were typed."""

    log_x: bool = False
    log_y: bool = False
    reading: str = ""
    reading_sigma: str = ""
    formula: str = ""


class Analysis:
    """Raises ValueError if there is no fit or figure. What spoils one result is in `problems`."""

    def __init__(self, recipe: Recipe, wishes: Wishes) -> None:
        self.recipe, self.wishes, self.fit = recipe, wishes, recipe.fit
        self.results = results.of_the_shape(recipe)
        self.problems: list[str] = []
        read_off = partial(results.read_off, typed_sigma=wishes.reading_sigma)
        self._add(read_off, wishes.reading)
        for formula in wishes.formula.split(";"):
            self._add(results.work_out, formula)
        options = {name: value for name, (value, _) in self._options().items()}
        self.report = report_figure(
            self.fit, recipe.columns.x.values, recipe.columns.y.values, **options
        )

    def _add(self, find: Callable[[Recipe, str], results.Result], typed: str) -> None:
        if typed.strip():
            try:
                self.results.append(find(self.recipe, typed))
            except ValueError as error:
                self.problems.append(str(error))

    @property
    def equation(self) -> str:
        """In the columns' own names, unless those would confuse it."""
        shape, columns = self.recipe.shape, self.recipe.columns
        x, y = columns.x.name, columns.y.name
        if x == y or any(name in shape.names or not _suits_an_equation(name) for name in (x, y)):
            x, y = "x", "y"
        return f"{y} = {replace(shape, formula=tidied(shape.formula)).written(whole(x))}"

    @property
    def units(self) -> dict[str, str]:
        return {term.name: self._unit(term) for term in self.recipe.shape.terms}

    def _unit(self, term: Term) -> str:
        x, y = self.recipe.columns.x.unit, self.recipe.columns.y.unit
        if isinstance(term.x_power, str):
            return f"{whole(y) if y else 1}/{whole(x)}{term.x_power}" if x else y
        return unit_product((y, term.y_power), (x, term.x_power))

    def _options(self) -> dict[str, tuple[Any, str]]:
        """The keywords of `report_figure`: the value of each, and how it is written."""
        x, y = self.recipe.columns.x, self.recipe.columns.y
        bars = {"sigma": self.recipe.sigma, "x_sigma": x.sigma}
        options: dict[str, tuple[Any, str]] = {}
        options |= {name: (bar, name) for name, bar in bars.items() if bar is not None}
        plain: dict[str, Any] = {"x_label": x.label, "y_label": y.label, "equation": self.equation}
        plain |= {"units": self.units, "method": method(self.recipe)}
        plain |= {"log_x": self.wishes.log_x, "log_y": self.wishes.log_y}
        options |= {name: (value, repr(value)) for name, value in plain.items() if value}
        if spread := self.recipe.spread_written:
            options["spread"] = (spread[0], self.recipe.spread), f"({spread[0]!r}, {spread[1]})"
        if self.results:
            lines = "".join(f"        ({r.name!r}, {r.code}, {r.unit!r}),\n" for r in self.results)
            options["results"] = (
                [(r.name, r.estimate, r.unit) for r in self.results],
                f"[\n{lines}    ]",
            )
        return options

    def code(self) -> str:
        steps = [
            *self.recipe.columns.code(),
            "",
            *self.recipe.code(),
            "figure = lsq.report_figure(",
            "    fit, x, y,",
            *(f"    {name}={text}," for name, (_, text) in self._options().items()),
            ")",
            'figure  # To keep it: figure.save("my_fit.pdf")',
        ]
        imports = ["import numpy as np"] * any("np." in step for step in steps)
        return "\n".join([*imports, "import leastsq_helpers as lsq", "", *steps])


def _suits_an_equation(name: str) -> bool:
    """A name that is written from right to left would turn the equation round."""
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return len(name) <= LONGEST_NAME and not backwards
