"""The controls that choose a fit: the shape that the subject predicts, and on request more."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from ipywidgets import Checkbox, Dropdown, Text, ToggleButton, VBox

from leastsq_helpers.fitting.losses import LOSSES
from leastsq_helpers.studies.laboratory.analysis import Wishes
from leastsq_helpers.studies.laboratory.columns import Columns
from leastsq_helpers.studies.laboratory.plain_words import ASK
from leastsq_helpers.studies.laboratory.recipe import EQUAL, KNOWN_SIGMA, Recipe, weightings
from leastsq_helpers.studies.laboratory.shapes import SHAPES
from leastsq_helpers.widgets.parts.choices import Choices
from leastsq_helpers.widgets.parts.form_controls import Drawer, button, offer, row, show_if


class FitForm(VBox):
    def __init__(
        self, choices: Choices, on_change: Callable[[], None], save: Callable[[], None]
    ) -> None:
        self._choices, self._on_change, self._offering = choices, on_change, False
        self.shape, self.degree, self.loss, self.weighting = (
            Dropdown(description=label) for label in (ASK, "Degree", "Loss", "Weights")
        )
        self.log_x, self.log_y = (
            Checkbox(description=f"Logarithmic {name} axis", indent=False) for name in "xy"
        )
        self.reading, self.reading_sigma, self.formula = (
            Text(description=label, placeholder=example, continuous_update=False)
            for label, example in (
                ("Read off x where the plotted y is", "one or more"),
                ("with σ", "of one reading"),
                ("Work out", "such as g (m/s²) = 4*pi^2/b"),
            )
        )
        self.python, self.save = (
            ToggleButton(description="Show the Python"),
            button("Save the figure", save),
        )
        for control in (self.shape, self.formula):
            control.add_class("lsq-long")
        self.more = Drawer("More choices", [self.loss, self.weighting, self.log_x, self.log_y])
        self.ask = Drawer("Find an unknown", [self.reading, self.reading_sigma, self.formula])
        names = [
            "shape",
            "degree",
            "loss",
            "weighting",
            "python",
            *(f.name for f in fields(Wishes)),
        ]
        self._kept = {name: getattr(self, name) for name in names}
        for control in self._kept.values():
            control.observe(self._chosen, "value")
        buttons = row([self.more.handle, self.ask.handle, self.python, self.save])
        super().__init__(
            [row([self.shape, self.degree, buttons]), self.more.contents, self.ask.contents]
        )

    def offer(self, columns: Columns) -> None:
        """Make the same choices as before, where they are still offered."""
        self._columns, self._offering, old = columns, True, self._choices
        # Choices that name no shape were kept when the degree was the only one.
        shape = old.get("shape", "polynomial" if old.get("degree") in (2, 3) else "line")
        offer(self.shape, {key: each.words for key, each in SHAPES.items()}, shape)
        offer(self.degree, {2: "2", 3: "3"}, old.get("degree"))
        offer(self.loss, {loss: loss.title() for loss in LOSSES}, old.get("loss"))
        weighting = old.get("weighting")
        has_new_sigma = any(old.get(key) != value for key, value in self._sigmas().items())
        if has_new_sigma and weighting in (EQUAL, *KNOWN_SIGMA):
            weighting = None
        offer(self.weighting, {each: each for each in weightings(columns)}, weighting)
        self.python.value = bool(old.get("python"))
        same = old.get("plotted") == self._plotted()
        for wish in fields(Wishes):
            self._kept[wish.name].value = old.get(wish.name, wish.default) if same else wish.default
        unusual = self.loss.index or self.weighting.index or self.log_x.value or self.log_y.value
        self.more.open_if(unusual)
        self.ask.open_if(self.reading.value or self.formula.value)
        self._offering = False
        self._keep()

    @property
    def recipe(self) -> Recipe:
        menus = self.shape, self.degree, self.loss, self.weighting
        return Recipe(self._columns, *(menu.value for menu in menus))

    @property
    def wishes(self) -> Wishes:
        return Wishes(*(self._kept[wish.name].value for wish in fields(Wishes)))

    def _sigmas(self) -> dict[str, Any]:
        up, across = self._columns.up, self._columns.across
        return {"weighted by": up.sigma or None, "x weighted by": across.sigma or None}

    def _plotted(self) -> list[str]:
        return [self._columns.x.name, self._columns.y.name]

    def _keep(self) -> None:
        show_if(self.degree, self.shape.value == "polynomial")
        show_if(self.reading_sigma, self.weighting.value in KNOWN_SIGMA)
        chosen = {name: control.value for name, control in self._kept.items()}
        self._choices.keep(chosen | self._sigmas() | {"plotted": self._plotted()})

    def _chosen(self, _: Any) -> None:
        if not self._offering:
            self._keep()
            self._on_change()
