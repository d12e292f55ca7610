"""The base of every explorable: Variables and controls in, a Scene out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from ipywidgets import Widget, jslink

from leastsq_helpers.drawing import Curve, Mark, Note, Scene, Variable
from leastsq_helpers.drawing.live import Picture
from leastsq_helpers.widgets.parts import controls as make
from leastsq_helpers.widgets.parts.shown import Shown


class Explorable(Shown):
    """A subclass makes its Variables and controls, calls this __init__, and defines `scene`."""

    def __init__(self, *variables: Variable, controls: Sequence[Widget] = ()) -> None:
        self.variables, self._busy = variables, False
        self.on_paint: Callable[[bool], None] = lambda by_hand: None
        self._scene = self.scene()
        self.sliders = {variable: make.slider(variable) for variable in variables if variable.label}
        answer = partial(self._paint, afresh=False)
        self.picture = Picture(variables, self.sliders, self._scene, answer)
        self.links = [
            jslink((self.picture, f"slider_{variable.name}"), (slider, "value"))
            for variable, slider in self.sliders.items()
        ]
        for variable, slider in self.sliders.items():
            slider.observe(partial(self._slider_set, variable), "value")
        self._starts = {control: control.value for control in controls if hasattr(control, "value")}
        for control in self._starts:
            control.observe(lambda _: self.refresh(), "value")

        self.interactive = bool(variables or controls)
        self.controls = [*controls, make.button("Reset", self.reset)] if self.interactive else []
        rows = [make.row([*self.sliders.values(), make.row(self.controls)])] * self.interactive
        super().__init__([self.picture, *rows])

    def scene(self) -> Scene:
        """The picture for the Variables and controls as they stand. It may raise ValueError."""
        raise NotImplementedError

    def move(self, values: Mapping[Variable, Any]) -> None:
        """Set Variables from Python."""
        with self.changing():
            for variable, value in values.items():
                variable.set(value)

    def reset(self) -> None:
        """Go back to how it began."""
        with self.changing():
            for control, value in self._starts.items():
                control.value = value
            for variable in self.variables:
                variable.set(variable.start)
            self.forget()

    def forget(self) -> None:
        """Clear whatever else a subclass remembers, on a reset."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make several changes, and redraw once."""
        was_busy, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = was_busy
            self.refresh()

    def refresh(self) -> None:
        if self._busy:
            return
        for variable, slider in self.sliders.items():  # Make room first, or it would clamp.
            slider.min, slider.max = min(slider.min, variable.low), max(slider.max, variable.high)
        self._paint(afresh=True)

    def _slider_set(self, variable: Variable, change: Any) -> None:
        """Follow a slider set from Python."""
        if "value" not in change.owner._property_lock and change.new != variable.value:
            self.move({variable: change.new})

    def _paint(self, afresh: bool) -> None:
        try:
            self._scene = self.scene()
        except ValueError as error:  # Such as every point dragged to one x.
            panels = [replace(p, marks=_without_curves(p.marks)) for p in self._scene.panels]
            self._scene = replace(self._scene, panels=panels, readouts=[Note(str(error), True)])
        self.picture.show(self._scene, afresh=afresh)
        for variable, slider in self.sliders.items():
            slider.follow(variable)
        self.on_paint(not afresh)

    @property
    def showing(self) -> Scene:
        return self._scene


def _without_curves(marks: Sequence[Mark]) -> list[Mark]:
    """Blank what Python last fitted, which no longer holds. Every mark keeps its place."""
    fitted = (isinstance(mark, Curve) and isinstance(mark.y, np.ndarray) for mark in marks)
    return [Curve([], []) if stale else mark for mark, stale in zip(marks, fitted, strict=True)]
