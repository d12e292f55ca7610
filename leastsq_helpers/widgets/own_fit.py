"""Lesson 8: compare losses, degrees and weights on your own table."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Button, Choice, Mark, Note, Points, Scene, Segments, Toggle
from leastsq_helpers.fitting import Fit
from leastsq_helpers.fitting.losses import LOSSES
from leastsq_helpers.studies.own_data import Recipe
from leastsq_helpers.studies.plain_words import summarise
from leastsq_helpers.studies.residuals import beyond_rounding
from leastsq_helpers.widgets.host.outputs import IN_VOILA, Current, Output
from leastsq_helpers.widgets.own_data import DataFollower, OwnData
from leastsq_helpers.widgets.parts.cloud import Cloud
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.fits import fitted_curve
from leastsq_helpers.widgets.parts.keeping import keep
from leastsq_helpers.widgets.parts.residuals import residual_panel

SPREADS = {"1/σ²": "σ", "1/x": "√x", "1/x²": "x"}


class OwnFit(DataFollower):
    """A fit to whatever an OwnData holds, with its residual plot, in words and in Python."""

    def build(self) -> Explorable:
        return Workbench(self.data)

    @property
    def code(self) -> str:
        """The Python that repeats the fit now showing."""
        if not isinstance(self.inner, Workbench):
            raise ValueError(self.problem)
        return self.inner.recipe.code()

    def show_code(self) -> None:
        """Show `code` as a cell's output, which then follows every change."""
        Current(self._code, self)

    def _code(self) -> Output:
        if IN_VOILA:
            return {"text/plain": "# Press Show the Python, under your fit, for its code."}, {}
        if self.is_closed:
            return {"text/plain": "# The fit's cell has been run again, so run this one too."}, {}
        return {"text/plain": self.code if self.inner else f"# {self.problem}"}, {}


class Workbench(Explorable):
    """The controls and the picture for one choice of columns."""

    def __init__(self, data: OwnData) -> None:
        self.columns, self.cloud = data.columns(), Cloud(*data.points(), None, None)
        self.loss = Choice([(loss.title(), loss) for loss in LOSSES], "Loss")
        self.degree = Choice(self.columns.degrees, "Degree")
        self.weighting = Choice(self.columns.weightings, "Weights")
        if self.columns.sigma:
            self.weighting.value = "1/σ²"
        self.python = Toggle("Show the Python")
        self._done: dict[Recipe, tuple[Fit, str]] = {}
        self._saved: dict[Recipe, str] = {}
        self._whose = "" if data.source.file else "These are Hubble's galaxies, not your own table."
        save = Button("Save the figure", self._save)
        weighting = [self.weighting] * (len(self.weighting.options) > 1)
        super().__init__(controls=[self.loss, self.degree, *weighting, self.python, save])
        self._data = data
        self._carry_over(data.choices)
        self._remember()
        for control in (self.loss, self.degree, self.weighting, self.python):
            control.watchers.append(self._remember)

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.columns, self.loss.value, self.degree.value, self.weighting.value)

    def _carry_over(self, old: Mapping[str, Any]) -> None:
        """Make the same choices as before, where they are still offered."""
        has_new_sigma = self.columns.sigma != old.get("weighted by")
        with self.changing():
            self.python.value = bool(old.get("python"))
            if old.get("loss") in LOSSES:
                self.loss.value = old["loss"]
            if old.get("degree") in self.degree.options:
                self.degree.value = old["degree"]
            weighting = old.get("weighting")
            if weighting in self.weighting.options and not (has_new_sigma and weighting == "Equal"):
                self.weighting.value = weighting

    def _remember(self) -> None:
        names = ("loss", "degree", "weighting", "python")
        chosen = {name: getattr(self, name).value for name in names}
        self._data.choices.keep(chosen | {"weighted by": self.columns.sigma})

    def scene(self) -> Scene:
        cloud, recipe = self.cloud, self.recipe
        if recipe not in self._done:
            try:
                fit = recipe.fit(cloud.x)
                self._done = {recipe: (fit, summarise(fit, self.columns))}
            except ValueError as error:  # Such as a σ of zero.
                refusal = Note(str(error), problem=True)
                return self._laid_out([cloud.points()], Points([], []), 0, refusal)
        fit, words = self._done[recipe]
        spread = recipe.spread()
        residuals = beyond_rounding(fit.residuals, cloud.x, cloud.y) / spread
        marks: list[Mark] = [
            cloud.points(),
            fitted_curve(fit, cloud.x_axis, name="your fit", colour="blue", dash="solid"),
        ]
        if recipe != Recipe(self.columns):
            marks.insert(
                1, fitted_curve(cloud.best, cloud.x_axis, name="ordinary least-squares line")
            )
        if recipe.weighting == "1/σ²":
            x, y, bar = (column[cloud.drawn] for column in (cloud.x, cloud.y, spread))
            marks.insert(0, Segments(x, y - bar, x, y + bar, colour="grey", width=1))
        said = Note(recipe.code(), code=True) if self.python.value else Note(words)
        left = cloud.points(y=residuals[cloud.drawn])
        return self._laid_out(marks, left, np.abs(residuals).max(), said)

    def _laid_out(self, marks: list[Mark], residuals: Points, reach: float, said: Note) -> Scene:
        cloud, columns = self.cloud, self.columns
        label = f"Residual ({columns.y_unit})" if columns.y_unit else "Residual"
        if self.weighting.value in SPREADS:
            label = f"Residual ÷ {SPREADS[self.weighting.value]}"
        notes = [Note(text) for text in (self._whose, columns.note) if text]
        if self.recipe in self._saved:
            notes.append(Note(self._saved[self.recipe], hint=True))
        return Scene(
            f"{cloud.description} with your fit, beside its residual plot.",
            [cloud.panel(*marks, share=1.3), residual_panel(cloud.x_axis, residuals, reach, label)],
            [said, *cloud.notes(), *notes],
        )

    def _save(self) -> None:
        image = BytesIO()
        try:
            self.save(image)
            said = f"Saved as {keep(image.getvalue(), 'my_fit.png')}, beside this notebook."
        except (OSError, ValueError) as error:
            said = f"Could not save the figure: {error}"
        self._saved = {self.recipe: said}
        self.refresh()
