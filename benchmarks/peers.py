"""One picture three ways: points, a line, residual sticks, a sum of squares, and two sliders."""

from dataclasses import dataclass

DATA = """
import numpy as np
rng = np.random.default_rng({n})
x = rng.uniform(0, 10, {n})
y = 3 + 0.7 * x + rng.normal(0, 1.5, {n})
"""

OURS = """
import leastsq_helpers as lsq
lsq.drag_line(x, y, residuals="{style}", gauges="squared")
"""

# Marks are made once and updated in place, in one message each, with no animation. The
# sticks are one path that runs along the line and out to each point, which bqplot draws quickest.
# `on_drag` sends one message a move, where `update_on_move` would send two.
BQPLOT = """
import bqplot as bq
import ipywidgets as w
scales = {"x": bq.LinearScale(min=-1, max=11), "y": bq.LinearScale(min=-3, max=16)}
ends = np.array([-0.5, 10.5])
order = x.argsort()
xs, ys = x[order], y[order]
sticks = bq.Lines(x=xs.repeat(3), y=ys.repeat(3), scales=scales, stroke_width=1)
line = bq.Lines(x=ends, y=[4, 4], scales=scales, colors=["black"])
points = bq.Scatter(x=x, y=y, scales=scales, default_size=16)
handles = bq.Scatter(x=ends, y=[4.0, 4.0], scales=scales, marker="square", default_size=200,
                     enable_move=True, restrict_y=True)
slope, intercept = w.FloatSlider(0, min=-3, max=3, step=0.01), w.FloatSlider(4, min=-9, max=20)
score = w.Label().add_class("score")

def draw(a, b):
    sticks.y = np.c_[a + b * xs, ys, a + b * xs].ravel()
    line.y = a + b * ends
    score.value = f"{np.sum((y - a - b * x) ** 2):.1f}"

heights = np.array([4.0, 4.0])

def dragged(_, event):
    heights[event["index"]] = event["point"]["y"]
    b = (heights[1] - heights[0]) / (ends[1] - ends[0])
    draw(heights[0] - b * ends[0], b)

handles.on_drag(dragged)
for slider in (slope, intercept):
    slider.observe(lambda _: draw(intercept.value, slope.value), "value")
draw(4, 0)
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
figure = bq.Figure(marks=[sticks, line, points, handles], axes=axes, animation_duration=0,
                   layout={"height": "400px", "width": "850px"})
w.VBox([figure, score, slope, intercept])
"""

INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(slope=(-3, 3, 0.01), intercept=(-9, 20, 0.1))
def draw_with_matplotlib(slope=0, intercept=4):
    _, axes = plt.subplots(figsize=(8.5, 4))
    axes.vlines(x, y, intercept + slope * x)
    axes.plot([-1, 11], [intercept - slope, intercept + 11 * slope], "k")
    axes.plot(x, y, ".")
    axes.set(xlim=(-1, 11), ylim=(-3, 16), title=f"{np.sum((y - intercept - slope * x) ** 2):.1f}")
    plt.show()
"""

# The least that any answer from Python can cost: a slider and a label, with no picture.
BARE = """
import ipywidgets as w
bare, label = w.FloatSlider(0, min=-3, max=3, step=0.01), w.Label().add_class("score")
bare.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([bare, label])
"""


@dataclass(frozen=True)
class Contestant:
    """Its code, and selectors for its handle, its residuals, its number and its slider."""

    code: str
    handle: str | None
    residuals: str
    number: str
    slider: str = ".noUi-handle"


def _ours(style: str, mark: str) -> Contestant:
    selectors = ".lsq-knob", f".lsq-{mark} path", ".lsq-number", "input[type=range]"
    return Contestant(OURS.format(style=style), *selectors)


CONTESTANTS = {
    "ours": _ours("sticks", "Segments"),
    "ours, squares": _ours("squares", "Squares"),
    "bqplot": Contestant(
        BQPLOT, ".object_grp .dot", '.curve .line[style*="stroke-width: 1"]', ".score"
    ),
    "interact": Contestant(INTERACT, None, ".jp-RenderedImage img", ".jp-RenderedImage img"),
    "no picture": Contestant(BARE, None, ".widget-readout", ".score"),
}
