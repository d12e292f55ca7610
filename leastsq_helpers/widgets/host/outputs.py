"""A cell's outputs: the live widget, then a still for readers with no kernel.

A saved notebook holds only the plain outputs, so they are kept up to date.
"""

import asyncio
import os
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any
from urllib.parse import quote

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from leastsq_helpers.widgets.parts.shown import Shown

Output = tuple[dict[str, Any], dict[str, Any]]  # a cell's output in each format, and its metadata
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
REST = 0.4  # seconds. A still takes many frames to paint, so it waits for the hand to stop.
# One cell alone may need those above it, and with no kernel a plain Run All runs only the first.
RUN_ALL = "restart and run all (in JupyterLab, Run → Restart Kernel and Run All Cells)."
IN_VOILA = "VOILA_REQUEST_URL" in os.environ  # It has no cells to run, and never updates an output.
ADVICE = "reload this page." if IN_VOILA else RUN_ALL  # to bring back a Python that has stopped
# In a notebook saved and reopened, Jupyter writes "model not found" where the live picture was.
HIDE_LOST_WIDGET = "<style>div:has(+div>div>.lsq-still)>.jupyter-widgets{display:none}</style>"

# For each cell: the message that last ran it, and what it showed.
_on_show: dict[str, tuple[str, list["Current"]]] = {}


def show(shown: Shown) -> None:
    view = shown.widget.get_view_spec()
    display({WIDGET_VIEW: view}, raw=True)
    sys.stdout.flush()  # Wait until it has been sent, or the still would hold it up.
    _take_over_cell(Current(partial(still, shown, view["model_id"]), shown))


def hiding_still(model_id: str) -> str:
    """The style that a live widget carries, to hide its own still."""
    return f".lsq-of-{model_id}{{display:none}}"


class Current:
    """Displays `make()`, and again in the same place whenever `shown` changes."""

    def __init__(self, make: Callable[[], Output], shown: Shown) -> None:
        self.shown, self._make, self._handle, self._changes = shown, make, DisplayHandle(), 0
        bundle, metadata = make()
        self._handle.display(bundle, raw=True, metadata=metadata)
        with suppress(RuntimeError):  # Outside a kernel there is no loop, and nothing to update.
            self._loop = asyncio.get_running_loop()
            shown.watchers.append(self._changed)

    def stop(self) -> None:
        self.shown.watchers = [each for each in self.shown.watchers if each != self._changed]

    def _changed(self, _: bool) -> None:
        """This may be on another thread. Matplotlib must stay on the one that runs the cells."""
        self._changes += 1
        self._loop.call_soon_threadsafe(self._loop.call_later, REST, self._update, self._changes)

    def _update(self, change: int) -> None:
        if change == self._changes:
            bundle, metadata = self._make()
            self._handle.update(bundle, raw=True, metadata=metadata)


def still(shown: Shown, model_id: str) -> Output:
    scene = shown.showing
    alt = f"{scene.description} {scene.spoken()}".strip()
    start = f'<div class="lsq-still lsq-of-{model_id}">{HIDE_LOST_WIDGET}'
    try:
        from leastsq_helpers.drawing.still import png  # Only now: the live picture does not wait.
    except ModuleNotFoundError:  # A browser downloads matplotlib apart, and may have failed to.
        words = f"<div><b>A picture belongs here.</b> To see it, {RUN_ALL}</div>{escape(alt)}"
        return {"text/html": f"{start}{words}</div>", "text/plain": alt}, {}

    content = png(scene)
    image = b64encode(content).decode()
    caption = f"<div><b>This is a still picture.</b> To bring it to life, {RUN_ALL}</div>"
    page = (
        f"{start}{caption * shown.interactive}"
        f'<img alt="{escape(alt)}" style="max-width:100%" src="{_in_either_theme(content)}"></div>'
    )
    return {"text/html": page, "image/png": image, "text/plain": alt}, {"image/png": {"alt": alt}}


def _in_either_theme(png: bytes) -> str:
    """An address for a PNG that turns dark on a dark page.

    Jupyter strips the style sheets from a notebook that it has not run, but not from an SVG image.
    """
    size = f"width='{int.from_bytes(png[16:20])}' height='{int.from_bytes(png[20:24])}'"
    dark = "@media(prefers-color-scheme:dark){svg{filter:invert(.933) hue-rotate(180deg)}}"
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' {size}><style>{dark}</style>"
        f"<image {size} href='data:image/png;base64,{b64encode(png).decode()}'/></svg>"
    )
    return f"data:image/svg+xml,{quote(svg, safe='/+=:;,')}"


def _take_over_cell(new: Current) -> None:
    """Close what this cell showed when it last ran: ipywidgets would keep it for ever."""
    kernel = getattr(get_ipython(), "kernel", None)
    message = kernel.get_parent() if kernel else {}
    if (cell := message.get("metadata", {}).get("cellId")) is None:
        return
    run = message["header"]["msg_id"]
    last_run, before = _on_show.get(cell, (run, []))
    if last_run == run:  # The cell shows several.
        _on_show[cell] = (run, [*before, new])
        return
    _on_show[cell] = (run, [new])
    wanted = [output.shown for _, outputs in _on_show.values() for output in outputs]
    for old in before:
        old.stop()
        if old.shown not in wanted:
            old.shown.close()
