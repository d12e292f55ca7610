"""A picture as the page receives it: a flat dictionary of parts, so that few need resending.

A Formula is sent as the key of a part. `$slope` is a Variable. A key that starts with `=` is made
from its part, which is packed floats or [function, *keys], so whatever is used twice is sent once.
"""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import numpy as np

from leastsq_helpers.drawing.axes import Axis
from leastsq_helpers.drawing.controls import Control
from leastsq_helpers.drawing.formulas import Formula, Step, Variable
from leastsq_helpers.drawing.marks import Mark
from leastsq_helpers.drawing.scene import Panel, Reading, Readout, Scene
from leastsq_helpers.drawing.text import Number, Text, near_step
from leastsq_helpers.drawing.theme import DASHES


class Parts(dict[str, Any]):
    """Plain JSON, filled in from a scene, its variables and its controls."""

    def __init__(
        self, scene: Scene, variables: Sequence[Variable] = (), controls: Sequence[Control] = ()
    ) -> None:
        super().__init__()
        self._keys: dict[Formula, str] = {each: self.name(each) for each in variables}
        for variable in variables:
            if self.name(variable) in self:
                raise ValueError(f"Two Variables are both called {variable.name!r}.")
            limits = [variable.low, variable.high, variable.step]
            self[self.key(variable)] = {
                "items": np.ravel(variable.value).tolist(),
                "limits": limits,
            }
        self["description"] = scene.description
        self["legend"] = [self._looks(mark) for mark in scene.legend()]
        self["readouts"] = [self._readout(readout) for readout in scene.readouts]
        self["spoken"] = scene.spoken()
        self["sliders"] = [self._slider(variable) for variable in variables if variable.label]
        self["controls"] = [{"label": each.label, "faces": each.faces()} for each in controls]
        self["panels"] = [_frame(panel) for panel in scene.panels]
        for i, panel in enumerate(scene.panels):
            for j, mark in enumerate(panel.marks):
                places = [[name[0], self.key(place)] for name, place in mark.places().items()]
                self[f"{i}.{j}"] = {**self._looks(mark), "places": places}

    @staticmethod
    def name(variable: Variable) -> str:
        return f"${variable.name}"

    def key(self, numbers: Any) -> str:
        """Add a Formula or plain numbers, and say where."""
        if not isinstance(numbers, Formula):
            return self._add(b64encode(np.asarray(numbers, dtype="<f8").tobytes()).decode())
        if isinstance(numbers, Variable) and numbers not in self._keys:
            raise ValueError(f"The Variable {numbers.name!r} must be passed to super().__init__.")
        if isinstance(numbers, Step) and numbers not in self._keys:
            self._keys[numbers] = self._add([numbers.name, *map(self.key, numbers.operands)])
        return self._keys[numbers]

    def _add(self, part: Any) -> str:
        key = "=" + blake2b(str(part).encode(), digest_size=8).hexdigest()
        self[key] = part
        return key

    def text(self, text: str | Text) -> list[Any]:
        pieces = text.pieces if isinstance(text, Text) else [text]
        return [self._number(piece) if isinstance(piece, Number) else piece for piece in pieces]

    def _number(self, number: Number) -> dict[str, Any]:
        return {**vars(number), "value": self.key(number.value), "fewest": self.key(number.fewest)}

    def _readout(self, readout: Readout) -> dict[str, Any]:
        part = {**vars(readout), "kind": type(readout).__name__}
        if isinstance(readout, Reading):
            part["text"] = self.text(readout.text)
            part["level"] = None if readout.level is None else self.key(readout.level)
        return part

    def _slider(self, variable: Variable) -> dict[str, Any]:
        text = self.text(near_step(variable, variable.step)) if variable.box else None
        key = self.key(variable)
        return {"key": key, "label": variable.label, "whole": variable.whole, "text": text}

    def _looks(self, mark: Mark) -> dict[str, Any]:
        looks = {**mark.looks(), "kind": type(mark).__name__, "dash": DASHES[mark.dash]}
        for way in {"across", "up"} & set(looks):
            looks[way] = [[self.key(each), self.key(rate)] for each, rate in looks[way].items()]
        if "texts" in looks:
            looks["texts"] = [self.text(text) for text in looks["texts"]]
        return looks


def _frame(panel: Panel) -> dict[str, Any]:
    return {**vars(panel), "x": _axis(panel.x), "y": _axis(panel.y), "marks": len(panel.marks)}


def _axis(axis: Axis) -> dict[str, Any]:
    return {"low": axis.low, "high": axis.high, "label": axis.label, "ticks": axis.marked()}
