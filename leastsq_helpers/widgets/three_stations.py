"""Lesson 1: trust three stations, and see what the other two say."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from leastsq_helpers.drawing import Axis, Button, Panel, Points, Reading, Scene, Toggle
from leastsq_helpers.studies import meridian
from leastsq_helpers.widgets.parts.corrections import corrections_panel
from leastsq_helpers.widgets.parts.explorable import Explorable

SHAPES = [(0.0, "sphere"), *((1 / n, f"1/{n}") for n in (500, 300, 200, 150, 120, 100))]


class ThreeStations(Explorable):
    """Pick any three of Legendre's stations. A fourth replaces the one picked longest ago."""

    def __init__(self) -> None:
        self.answers = meridian.exact_answers()
        self.forget()
        buttons = [
            Button(name, partial(self.pick, name), pressed=partial(self.is_picked, name))
            for name in meridian.STATIONS
        ]
        self.show_all = Toggle("Show all ten")
        super().__init__(controls=[*buttons, self.show_all])

    def forget(self) -> None:
        self.picked = list(meridian.STATIONS[::2])
        self.tried = {self.three}

    @property
    def three(self) -> tuple[str, ...]:
        return tuple(name for name in meridian.STATIONS if name in self.picked)

    def pick(self, name: str) -> None:
        self.picked = [*(other for other in self.picked if other != name), name][-3:]
        self.tried.add(self.three)
        self.refresh()

    def is_picked(self, name: str) -> bool:
        return name in self.picked

    def click(self, x: float, y: float) -> None:
        """The stations' rows are at 0, 1, 2, ... from the south."""
        if 0 <= round(y) < len(meridian.STATIONS):
            self.pick(meridian.STATIONS[-1 - round(y)])

    def scene(self) -> Scene:
        earth, every = self.answers[self.three], list(self.answers.values())
        seen = (
            every if self.show_all.value else [self.answers[three] for three in sorted(self.tried)]
        )
        reach = 1.15 * max(np.abs(answer.corrections).max() for answer in every)
        texts = ["trusted" if name in self.picked else None for name in meridian.STATIONS]
        answers = Panel(
            Axis.around(_places(every)[0], label="Circumference (km)", pad=0.15),
            Axis(0, 0.0115, "Ellipticity", SHAPES),
            [
                Points(*_places(seen), 4.5, fill=0, width=1.5, name="other answers"),
                Points(*_places([earth]), 6, colour="blue", name="this answer"),
            ],
            "The earth that fits those three",
        )
        return Scene(
            "The corrections that five stations need, beside the earths that fit three exactly.",
            [replace(corrections_panel(earth.corrections, reach, texts), clickable=True), answers],
            [
                Reading("Ellipticity", meridian.as_fraction(earth.ellipticity)),
                Reading("Circumference", f"{earth.circumference_km:,.0f} km"),
                Reading("Choices tried", f"{len(self.tried)} of {len(every)}"),
            ],
        )


def _places(earths: list[meridian.Earth]) -> tuple[Any, Any]:
    return [earth.circumference_km for earth in earths], [earth.ellipticity for earth in earths]
