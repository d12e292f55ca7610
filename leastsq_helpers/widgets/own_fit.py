"""Lesson 8: fit the shape that your subject predicts to your own table."""

import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from leastsq_helpers.drawing import Note, Reading, Readout, Scene
from leastsq_helpers.studies.laboratory.analysis import Analysis
from leastsq_helpers.studies.laboratory.plain_words import cautions, summarise, with_error
from leastsq_helpers.studies.laboratory.report import coefficients
from leastsq_helpers.widgets.host.outputs import IN_VOILA, Current, Output
from leastsq_helpers.widgets.own_data import DataFollower, OwnData
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fit_form import FitForm
from leastsq_helpers.widgets.parts.form_controls import show_if
from leastsq_helpers.widgets.parts.graph_panels import graph_panels
from leastsq_helpers.widgets.parts.keeping import keep


class OwnFit(DataFollower):
    """A fit to whatever an OwnData holds: on the screen, as a figure, and in Python."""

    def __init__(self, data: OwnData) -> None:
        self.form = FitForm(data.choices, self._chosen, self._save_pressed)
        super().__init__(data, [self.form])

    def build(self) -> Explorable:
        self.form.offer(self.data.columns())
        return Workbench(self.data, self.form)

    def rebuild(self) -> None:
        super().rebuild()
        show_if(self.form, self.inner)

    @property
    def analysis(self) -> Analysis:
        """Raises ValueError, with the words on the screen, while there is no fit."""
        if not isinstance(self.inner, Workbench):
            raise ValueError(self.problem)
        return self.inner.analysis

    def figure(self) -> Any:
        """The figure for a report, as a matplotlib Figure."""
        return self.analysis.report.figure()

    def save(self, path: str | Path | BinaryIO) -> None:
        """Save the figure for a report. The name's ending chooses PNG, PDF or SVG."""
        self.analysis.report.save(path)

    @property
    def code(self) -> str:
        """The Python that repeats the fit now showing, and draws its figure."""
        return self.analysis.code()

    def show_code(self) -> None:
        """Show `code` as a cell's output, which then follows every change."""
        Current(self._code, self)

    def _code(self) -> Output:
        if IN_VOILA:
            return {"text/plain": "# Press Show the Python, above your fit, for its code."}, {}
        if self.is_closed:
            return {"text/plain": "# The fit's cell has been run again, so run this one too."}, {}
        try:
            return {"text/plain": self.code}, {}
        except ValueError as error:
            return {"text/plain": f"# {error}"}, {}

    def _chosen(self, news: str = "") -> None:
        if isinstance(self.inner, Workbench):
            self.inner.news = news
            self.inner.refresh()

    def _save_pressed(self) -> None:
        image = BytesIO()
        try:
            with warnings.catch_warnings(action="ignore"):  # It is said on the screen instead.
                self.save(image)
            path, trouble = keep(image.getvalue(), "my_fit.png"), self.analysis.report.trouble
            self._chosen(f"Saved as {path}, beside this notebook. {trouble}".strip())
        except (OSError, ValueError) as error:
            self._chosen(f"Could not save the figure: {error}")


class Workbench(Explorable):
    """The picture of whatever the form says, for one choice of columns."""

    def __init__(self, data: OwnData, form: FitForm) -> None:
        self.columns, self.cloud = data.columns(), Cloud(*data.points(), None, None)
        self.news, self._form, self._analyse = "", form, lru_cache(1)(Analysis)
        self._whose = "" if data.source.file else "These are Hubble's galaxies, not your own table."
        super().__init__()

    @property
    def analysis(self) -> Analysis:
        return self._analyse(self._form.recipe, self._form.wishes)

    def scene(self) -> Scene:
        cloud = self.cloud
        notes = [*cloud.notes(), *(Note(text) for text in (self._whose, self.columns.note) if text)]
        news = [Note(self.news, hint=True)] * bool(self.news)
        try:
            analysis = self.analysis
        except ValueError as error:
            said = [Note(str(error), problem=True), *notes]
            return Scene(f"{cloud.description}.", [cloud.panel(cloud.points())], said)
        words = (
            Note(analysis.code(), code=True)
            if self._form.python.value
            else Note(summarise(analysis.recipe))
        )
        problems = [Note(text, problem=True) for text in analysis.problems]
        doubts = [*(result.caution for result in analysis.results), *cautions(analysis.recipe)]
        doubt = [Note(" ".join(filter(None, doubts)))] * any(doubts)
        return Scene(
            f"{cloud.description} with the fit {analysis.equation}, beside its residual plot.",
            graph_panels(analysis.report.graph, cloud, analysis.equation),
            [*_numbers(analysis), *problems, *news, words, *doubt, *notes],
        )


def _numbers(analysis: Analysis) -> list[Readout]:
    meanings = {term.name: term.meaning for term in analysis.recipe.shape.terms}
    numbers: list[Readout] = [
        Reading(f"{name}, {meanings[name]}".strip(", "), text, unit, wide=True)
        for name, text, unit in coefficients(analysis.fit, analysis.units)
    ]
    for result in analysis.results:
        text = with_error(result.estimate.value, result.estimate.stderr)
        numbers.append(Reading(result.name, text, result.unit, wide=True))
    return numbers
