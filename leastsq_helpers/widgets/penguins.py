"""Lesson 9: adjust for species by sliding three clouds of penguins together."""

from typing import Any

import numpy as np

from leastsq_helpers.data.tables import columns, rows
from leastsq_helpers.drawing import (
    SIGNED,
    Axis,
    Handles,
    Labels,
    Mark,
    Panel,
    Points,
    Reading,
    Scene,
    Toggle,
    Variable,
    only_where_positive,
    to_step,
)
from leastsq_helpers.fitting import Array
from leastsq_helpers.studies.adjusting import part_of_group
from leastsq_helpers.studies.line_by_sums import LineBySums
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.live_line import live_line

ACROSS, UP = Axis(30, 61, "Bill length (mm)"), Axis(12, 22.8, "Bill depth (mm)")
# For each species: how its points look, and where its name stands from its centroid, in mm.
SPECIES: dict[str, tuple[dict[str, Any], tuple[float, float]]] = {
    "Adelie": ({"colour": "blue", "fill": 0.7}, (-4.5, 3.2)),
    "Chinstrap": ({"colour": "purple", "fill": 0, "width": 1.3}, (6, 3.4)),
    "Gentoo": ({"colour": "orange", "fill": 0.35, "width": 1}, (7, -1.9)),
}


class Penguins(Explorable):
    """When each species' centroid has reached the common one, the slope is the adjusted slope."""

    def __init__(self) -> None:
        self.length, self.depth = columns("penguins", "bill_length_mm", "bill_depth_mm")
        self.species = np.array([row["species"] for row in rows("penguins")])
        self.removed = Variable("removed", 0, 0, 100, 1, "Gaps removed (%)")
        self.show_species = Toggle("Show the species")
        super().__init__(self.removed, controls=[self.show_species])

    def _slid(self, values: Array) -> Any:
        return values - self.removed / 100 * part_of_group(self.species, values)

    def _centroid(self, name: str, x: Any, y: Any) -> tuple[Any, Any]:
        share = (self.species == name) / np.sum(self.species == name)
        return share @ x, share @ y

    def _by_species(self, x: Any, y: Any) -> list[Mark]:
        marks: list[Mark] = []
        for name, (looks, (right, up)) in SPECIES.items():
            middle_x, middle_y = self._centroid(name, x, y)
            marks += [
                Points(only_where_positive(self.species == name, x), y, 3, **looks),
                Labels(middle_x + right, middle_y + up, texts=[name], colour=looks["colour"]),
            ]
        return marks

    def scene(self) -> Scene:
        x, y = self._slid(self.length), self._slid(self.depth)
        line = LineBySums(x, y)
        gentoo_gap = part_of_group(self.species, self.depth)[self.species == "Gentoo"][0]
        marks = [
            live_line(line, ACROSS),
            Handles(
                *self._centroid("Gentoo", x, y),
                up={self.removed: -100 / gentoo_gap},
                label="Centroid of the Gentoos",
            ),
        ]
        birds = self._by_species(x, y) if self.show_species.value else [Points(x, y, 3, fill=0.5)]
        return Scene(
            f"Bill depth against bill length for {len(self.species)} penguins, with one line.",
            [Panel(ACROSS, UP, [*birds, *marks])],
            [Reading("Slope", to_step(line.slope, 0.001, SIGNED), "mm per mm")],
        )
