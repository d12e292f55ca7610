"""Each explorable in each lesson, driven through its whole range."""

import json
import re
import subprocess
import sys

import pytest

import leastsq_helpers as lsq
from leastsq_helpers.drawing import Note
from tools.lessons import LESSONS, explorables, moves


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_control_gives_a_sound_picture_and_reset_undoes_it(lesson):
    found = explorables(lesson).values()
    assert found
    for shown in found:
        first, seen = shown.showing.spoken(), set()
        for move in moves(shown):
            move()
            state = json.dumps(shown.parts() | {"answers": None}, allow_nan=False)
            said = shown.showing.spoken()
            assert not re.search(r"\bnan\b|\binf\b|undefined", said), said
            assert not any(isinstance(r, Note) and r.problem for r in shown.showing.readouts), said
            seen.add(state)
        assert len(seen) > 1 or not shown.interactive
        figure = shown.figure()
        assert len(figure.axes) == len(shown.showing.panels)
        boxes = [text.get_window_extent() for text in figure.texts if text.get_text()]
        assert all(box.count_overlaps(boxes) == 1 for box in boxes), shown.showing.spoken()
        shown.reset()
        assert shown.showing.spoken() == first


def test_every_explorable_is_in_a_lesson():
    text = "".join(lesson.read_text(encoding="utf-8") for lesson in LESSONS)
    assert {*lsq.explore.__all__} - {*re.findall(r"lsq\.explore\.(\w+)", text)} == {
        "DragCurve",
        "DragLine",
        "drag_curve",
        "drag_line",
    }


def test_explorables_are_plain_python_over_numpy():
    """All but lesson 8's form, and the function that finds DragCurve its best curve."""
    code = """
import json, sys
for name in "ipywidgets IPython traitlets anywidget pandas matplotlib scipy".split():
    sys.modules[name] = None
from inspect import signature
from leastsq_helpers import explore
data = {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 2, 5, 9, 7], "ill": [0, 1, 0, 0, 1, 1]}
data |= dict.fromkeys(["values", "sigma", "scores"], data["x"])
data |= {"model": lambda x, a, b: a * x**b, "start": [1, 1]}
for name in explore.__all__:
    if not name.startswith(("Own", "drag_curve")):
        make = getattr(explore, name)
        shown = make(**{each: data[each] for each in signature(make).parameters if each in data})
        shown.answer({"id": name, "moves": [], "action": ["press", 0, 0] * shown.interactive})
        print(json.loads(json.dumps(shown.parts()))["answers"])
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    plain = [name for name in lsq.explore.__all__ if not name.startswith(("Own", "drag_curve"))]
    assert done.stdout.split() == plain, done.stderr
