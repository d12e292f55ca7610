"""The base of every explorable: Variables and controls in, a Scene out.

It is plain Python over numpy. A host sends its `parts` to the page whenever its watchers are
called, and hands the page's messages to `answer`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

import numpy as np

from leastsq_helpers.drawing import Button, Control, Curve, Mark, Note, Scene, Variable
from leastsq_helpers.drawing.controls import Setting
from leastsq_helpers.drawing.wire import Parts
from leastsq_helpers.widgets.parts.shown import Shown


class Explorable(Shown):
    """A subclass makes its Variables and controls, calls this __init__, and defines `scene`."""

    made_from: tuple[tuple[Any, ...], dict[str, Any]]  # so that another Python can make its like

    def __new__(cls, *args: Any, **options: Any) -> Self:
        self = super().__new__(cls)
        self.made_from = args, options
        return self

    def __init__(self, *variables: Variable, controls: Sequence[Control] = ()) -> None:
        super().__init__()
        self.variables, self.interactive = variables, bool(variables or controls)
        self.controls = [*controls, Button("Reset", self.reset)] if self.interactive else []
        self.settings = [control for control in controls if isinstance(control, Setting)]
        self._starts = [setting.value for setting in self.settings]
        for setting in self.settings:
            setting.watchers.append(self.refresh)
        self._busy, self._answered = False, None
        self._widget: Any = None
        self.showing = self.scene()

    def scene(self) -> Scene:
        """The picture for the Variables and controls as they stand. It may raise ValueError."""
        raise NotImplementedError

    def click(self, x: float, y: float) -> None:
        """Take a click on a clickable panel, or on its margins."""

    def remove(self, index: int) -> None:
        """Take away the item that a removable handle moves."""

    def forget(self) -> None:
        """Clear whatever else a subclass remembers, on a reset."""

    def move(self, values: Mapping[Variable, Any]) -> None:
        """Set Variables from Python."""
        with self.changing():
            for variable, value in values.items():
                variable.set(value)

    def reset(self) -> None:
        """Go back to how it began."""
        with self.changing():
            for setting, value in zip(self.settings, self._starts, strict=True):
                setting.value = value
            self.move({variable: variable.start for variable in self.variables})
            self.forget()

    def numbers(self) -> dict[str, float]:
        """What other widgets can be linked to, by name."""
        return {v.name: v.value for v in self.variables if not np.ndim(v.value)}

    def set_number(self, name: str, value: float) -> None:
        """Take a linked widget's value as if it were typed: within the limits."""
        (variable,) = (each for each in self.variables if each.name == name)
        value = np.clip(round(value) if variable.whole else value, variable.low, variable.high)
        self.move({variable: value})

    @contextmanager
    def changing(self, *, moved: bool = False) -> Iterator[None]:
        """Make several changes, and redraw once."""
        was_busy, self._busy = self._busy, True
        try:
            yield
        finally:
            self._busy = was_busy
            self.refresh(moved=moved)

    def refresh(self, *, moved: bool = False) -> None:
        if self._busy:
            return
        try:
            self.showing = self.scene()
        except ValueError as error:  # Such as every point dragged to one x.
            self.showing = _with_problem(self.showing, str(error))
        self.tell_watchers(moved)

    def parts(self) -> dict[str, Any]:
        """All that the page needs, as JSON."""
        return Parts(self.showing, self.variables, self.controls) | {"answers": self._answered}

    def answer(self, message: Mapping[str, Any]) -> None:
        """Take a message from drawing/browser/state.js: some moves, then perhaps an action."""
        self._answered = message["id"]
        try:
            with self.changing(moved=not message["action"]):
                self._obey(message["moves"], message["action"])
        except Exception as error:  # No cell is running, so there is nowhere else to show it.
            self.showing = _with_problem(self.showing, f"{type(error).__name__}: {error}")
            self.tell_watchers()
            raise

    def _obey(self, moves: Sequence[Any], action: Sequence[Any] | None) -> None:
        variables = {Parts.name(variable): variable for variable in self.variables}
        for key, index, value in moves:
            variables[key].follow(index, value)
        match action:
            case ["press", control, button]:
                self.controls[control].press(button)
            case ["click", x, y]:
                self.click(x, y)
            case ["remove", index]:
                self.remove(index)

    @property
    def widget(self) -> Any:
        """The picture as an ipywidgets widget, with a trait for each of its `numbers`."""
        from leastsq_helpers.widgets.host.widget import Picture

        if self._widget is None or self._widget.comm is None:
            self._widget = Picture(self)
        return self._widget

    def close(self) -> None:
        if self._widget is not None:
            self._widget.close()
        self._widget = None


def _with_problem(scene: Scene, problem: str) -> Scene:
    panels = [replace(panel, marks=_without_curves(panel.marks)) for panel in scene.panels]
    return replace(scene, panels=panels, readouts=[Note(problem, problem=True)])


def _without_curves(marks: Sequence[Mark]) -> list[Mark]:
    """Blank what Python last fitted, which no longer holds. Every mark keeps its place."""
    fitted = (isinstance(mark, Curve) and isinstance(mark.y, np.ndarray) for mark in marks)
    return [Curve([], []) if stale else mark for mark, stale in zip(marks, fitted, strict=True)]
