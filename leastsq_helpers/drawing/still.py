"""The painter for readers with no kernel: a Scene as a matplotlib figure, with no handles."""

import warnings
from io import BytesIO
from textwrap import fill
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from PIL import Image

from leastsq_helpers.drawing import fonts, marks
from leastsq_helpers.drawing.scene import Note, Panel, Reading, Scene, Table
from leastsq_helpers.drawing.theme import COLOURS, DASHES

WIDTH, PLOT_HEIGHT, LINE, LETTER = 9.0, 3.1, 0.21, 0.085  # inches
POINTS_A_PIXEL = 0.72
MOST_COLUMNS = 6  # of numbers
INK, GREY, GRID = (COLOURS[name][0] for name in ("ink", "grey", "grid"))
STYLE = {"text.parse_math": False, "text.color": INK, "axes.edgecolor": GREY, "font.size": 10}
SIDES = {
    "above": (0, 5, "center", "bottom"),
    "below": (0, -5, "center", "top"),
    "on": (0, 0, "center", "center"),
    "left": (-7, 0, "right", "center"),
    "right": (7, 0, "left", "center"),
}


def figure(scene: Scene) -> Figure:
    """The scene on white, laid out in inches so that squares come out square."""
    legend = scene.legend()
    columns = max(1, int(WIDTH // (0.7 + LETTER * max((len(m.name) for m in legend), default=0))))
    titled = any(panel.title for panel in scene.panels)
    top = 0.15 + 0.26 * -(-len(legend) // columns) + 0.3 * titled
    said = "\n".join(r.text for r in scene.findings() if isinstance(r, Note))
    notes = "\n".join(fill(line, 115) for line in said.splitlines())
    rows = _in_rows([r for r in scene.readouts if not isinstance(r, Note)])
    heights = [max(map(_lines, row)) for row in rows]
    card_lines = sum(heights)
    floor = LINE * (card_lines + len(notes.splitlines())) + 0.05
    with matplotlib.style.context(
        ["default", STYLE, {"font.family": fonts.families(_text(scene))}]
    ):
        paper = Figure((WIDTH, top + PLOT_HEIGHT + 0.65 + floor), dpi=100)
        _panels(paper, scene, floor + 0.65)
        for i, row in enumerate(rows):
            _cards(paper, row, floor - LINE * sum(heights[:i]))
        _write(paper, 0.3, floor - LINE * card_lines, notes, linespacing=1.4)
        if legend:
            keys, names = [_key(mark) for mark in legend], [mark.name for mark in legend]
            paper.legend(keys, names, loc="upper center", ncols=columns, frameon=False)
    return paper


def png(scene: Scene) -> bytes:
    """A small PNG, to be saved inside a notebook."""
    canvas, file = FigureCanvasAgg(figure(scene)), BytesIO()
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of unknown letters
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


def _text(scene: Scene) -> str:
    """All that may hold a reader's own words."""
    labels = (f"{panel.title} {panel.x.label} {panel.y.label}" for panel in scene.panels)
    return " ".join([scene.spoken(), *labels, *(mark.name for mark in scene.legend())])


def _bold() -> str:
    """A font borrowed for other letters may have no bold, and matplotlib would complain."""
    return "bold" if len(matplotlib.rcParams["font.family"]) == 1 else "normal"


def _panels(paper: Figure, scene: Scene, bottom: float) -> None:
    margins = [
        0.3 + 0.25 * bool(p.y.label) + LETTER * max((len(t) for _, t in p.y.marked()), default=0)
        for p in scene.panels
    ]
    room = (WIDTH - sum(margins) - 0.25) / sum(panel.share for panel in scene.panels)
    left, height = 0.0, paper.get_figheight()
    for panel, margin in zip(scene.panels, margins, strict=True):
        left, width = left + margin, room * panel.share
        axes = paper.add_axes((left / WIDTH, bottom / height, width / WIDTH, PLOT_HEIGHT / height))
        _frame(axes, panel, width)
        stretch = np.ptp(axes.get_xlim()) / width / (np.ptp(axes.get_ylim()) / PLOT_HEIGHT)
        for order, mark in enumerate(panel.marks):
            _draw(axes, mark, stretch, 2 + order / 1000)
        left += width


def _frame(axes: Axes, panel: Panel, width: float) -> None:
    axes.set_title(panel.title, fontsize=10, fontweight=_bold())
    x_ticks, y_ticks = panel.x.marked(), panel.y.marked()
    needed = sum(LETTER * len(text) + 0.08 for _, text in x_ticks)
    x_ticks = x_ticks[:: 1 + int(needed / width)]
    for side, axis, ticks in ((axes.xaxis, panel.x, x_ticks), (axes.yaxis, panel.y, y_ticks)):
        side.set_ticks([at for at, _ in ticks], [text for _, text in ticks], parse_math=False)
        side.set_label_text(axis.label)
    x, y = panel.x.ends, panel.y.ends
    if panel.equal:
        inch = max(panel.x.span / width, panel.y.span / PLOT_HEIGHT) * np.array([-0.5, 0.5])
        x, y = x.mean() + inch * width, y.mean() + inch * PLOT_HEIGHT
    axes.set(xlim=x, ylim=y, axisbelow=True)
    axes.grid(color=GRID, linewidth=0.7)
    axes.tick_params(length=0, pad=5, labelcolor=GREY)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_visible(bool(x_ticks or y_ticks))


def _paint(mark: marks.Mark) -> tuple[Any, Any, dict[str, Any]]:
    colour, dashes = COLOURS[mark.colour][0], DASHES[mark.dash]
    pen = {"linewidth": mark.width * POINTS_A_PIXEL, "linestyle": (0, dashes) if dashes else "-"}
    if not mark.width:
        pen["linestyle"] = "-"
    return to_rgba(colour, mark.opacity), to_rgba(colour, mark.fill), pen


def _draw(axes: Axes, mark: marks.Mark, stretch: float, order: float) -> None:
    edge, face, pen = _paint(mark)
    pen["zorder"] = order
    at = mark.arrays()
    if not at or not len(at[0]):
        return
    match mark:
        case marks.Points():
            _points(axes, *at, facecolors=[face], edgecolors=[edge], **pen)
        case marks.Curve():
            axes.plot(*at, color=edge, **pen)
        case marks.Segments():
            x, y = marks.apart(np.c_[at[0], at[2]], np.c_[at[1], at[3]])
            axes.plot(x, y, color=edge, solid_capstyle="butt", **pen)
        case marks.Area():
            axes.fill(*at, facecolor=face, edgecolor=edge, **pen)
        case marks.Boxes():
            axes.fill(*_corners(*at), facecolor=face, edgecolor=edge, **pen)
        case marks.Squares():
            x, y0, y1 = at
            side = np.abs(y1 - y0) * stretch * np.where(x <= np.mean(axes.get_xlim()), 1, -1)
            axes.fill(*_corners(x, y0, x + side, y1), facecolor=face, edgecolor=edge, **pen)
        case marks.Labels():
            right, up, ha, va = SIDES[mark.side]
            for x, y, text in zip(*at, mark.texts, strict=True):
                place: Any = {"textcoords": "offset points", "ha": ha, "va": va}
                place["path_effects"] = [withStroke(linewidth=3, foreground="white")]
                axes.annotate(str(text), (x, y), (right, up), color=edge, zorder=order, **place)


def _points(axes: Axes, x: np.ndarray, y: np.ndarray, radius: np.ndarray, **looks: Any) -> None:
    across, up = x.clip(*axes.get_xlim()), y.clip(*axes.get_ylim())
    shapes = np.select([y > up, y < up, x > across, x < across], list("^v><"), "o")
    area = (2 * radius * POINTS_A_PIXEL) ** 2 * np.where(shapes == "o", 1, 2)
    for shape in np.unique(shapes):
        these = shapes == shape
        axes.scatter(across[these], up[these], area[these], marker=shape, clip_on=False, **looks)


def _corners(*box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    x0, y0, x1, y1 = np.array(box)[:, np.isfinite(box).all(axis=0)]
    (x0, x1), (y0, y1) = np.sort([x0, x1], axis=0), np.sort([y0, y1], axis=0)
    return marks.apart(np.c_[x0, x1, x1, x0, x0], np.c_[y0, y0, y1, y1, y0])


def _key(mark: marks.Mark) -> Any:
    edge, face, pen = _paint(mark)
    if isinstance(mark, marks.Points):
        return Line2D([], [], linestyle="", marker="o", mfc=face, mec=edge, mew=pen["linewidth"])
    if mark.fill:
        return Patch(facecolor=face, edgecolor=edge, **pen)
    return Line2D([], [], color=edge, **pen)


def _lines(card: Reading | Table) -> float:
    return len(card.rows) + 0.5 if isinstance(card, Table) else 2.5 + bool(card.remark)


def _columns(card: Reading | Table) -> int:
    return len(card.rows[0]) if isinstance(card, Table) else 1 + card.wide


def _in_rows(cards: list[Reading | Table]) -> list[list[Reading | Table]]:
    rows: list[list[Reading | Table]] = []
    for card in cards:
        if not rows or sum(map(_columns, [*rows[-1], card])) > MOST_COLUMNS:
            rows.append([])
        rows[-1].append(card)
    return rows


def _cards(paper: Figure, cards: list[Reading | Table], top: float) -> None:
    left, width = 0.3, (WIDTH - 0.4) / max(sum(map(_columns, cards)), 3)
    for card in cards:
        if isinstance(card, Reading):
            _write(paper, left, top, card.label, color=GREY, size=9)
            _write(paper, left, top - LINE, str(card.text), size=12, weight=_bold())
            _write(paper, left, top - 2.3 * LINE, card.remark, color=GREY, size=9)
            left += width * _columns(card)
            continue
        for j, column in enumerate(zip(*card.rows, strict=True)):
            for i, cell in enumerate(column):
                _write(paper, left, top - i * LINE, cell, color=INK if i and j else GREY, size=9)
            left += width


def _write(paper: Figure, x: float, y: float, text: str, **font: Any) -> None:
    paper.text(x / WIDTH, y / paper.get_figheight(), text, va="top", **font)
