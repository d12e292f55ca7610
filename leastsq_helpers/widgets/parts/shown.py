"""Showing a picture in a notebook: live, with a still behind it for readers with no kernel."""

import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, BinaryIO

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import VBox, Widget

from leastsq_helpers.drawing import Scene

Output = tuple[dict[str, Any], dict[str, Any]]  # a cell's output in each format, and its metadata
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# In a notebook saved and reopened, Jupyter writes "model not found" where the live picture was.
HIDE_LOST_WIDGET = (
    "<style>.jp-OutputArea-child:has(> .jupyter-widgets.jp-OutputArea-output):has(+ * .lsq-still)"
    "{display:none}</style>"
)

# For each cell: the message that last ran it, and what it showed.
_on_show: dict[str, tuple[str, list["Shown"]]] = {}


class Shown(VBox):
    """A box of widgets whose picture can also be painted as a still."""

    links: Sequence[Widget] = ()
    interactive = True

    def __init__(self, children: Sequence[Widget]) -> None:
        super().__init__(children, _dom_classes=["lsq-explorable"])

    @property
    def showing(self) -> Scene:
        """The picture as it stands."""
        raise NotImplementedError

    def figure(self) -> Any:
        """The picture as it stands, as a matplotlib Figure."""
        from leastsq_helpers.drawing import still

        return still.figure(self.showing, handles=False)

    def save(self, path: str | Path | BinaryIO) -> None:
        """Save the picture as it stands. The name's ending chooses PNG, PDF or SVG."""
        self.figure().savefig(path, dpi=200)

    def close(self) -> None:
        """Free every widget inside, in the kernel and in the page. Showing it again revives it."""
        close_family(self)

    def revive(self) -> None:
        for widget in _family(self):
            vars(widget).pop("_repr_mimebundle_", None)  # Closing had switched it off.
            widget.open()

    def __del__(self) -> None:
        Widget.close(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _ipython_display_(self) -> None:
        self.revive()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({WIDGET_VIEW: view}, raw=True)
        sys.stdout.flush()  # Wait until it has been sent, or the still would hold it up.
        self._take_over_cell()
        self._display_still()

    def _display_still(self) -> None:
        bundle, metadata = self._still()
        display(bundle, raw=True, metadata=metadata)

    def _still(self) -> Output:
        from leastsq_helpers.drawing import still  # Only now: the live picture does not wait.

        scene = self.showing
        image = b64encode(still.png(scene)).decode("ascii")
        alt = f"{scene.description} {scene.spoken()}".strip()
        caption = "<div><i>A still picture. Run the cell to bring it to life.</i></div>"
        page = (
            f'<div class="lsq-still">{HIDE_LOST_WIDGET}<img alt="{escape(alt)}" '
            f'style="max-width:100%" src="data:image/png;base64,{image}">'
            f"{caption if self.interactive else ''}</div>"
        )
        bundle = {"text/html": page, "image/png": image, "text/plain": alt}
        return bundle, {"image/png": {"alt": alt}}

    def _take_over_cell(self) -> None:
        """Close what this cell showed when it last ran: ipywidgets would keep it for ever."""
        kernel = getattr(get_ipython(), "kernel", None)
        message = kernel.get_parent() if kernel else {}
        if (cell := message.get("metadata", {}).get("cellId")) is None:
            return
        run = message["header"]["msg_id"]
        last_run, before = _on_show.get(cell, (run, []))
        _on_show[cell] = (run, [*before, self] if last_run == run else [self])
        for old in before:
            if not any(old in shown for _, shown in _on_show.values()):
                old.close()


def close_family(widget: Widget) -> None:
    for member in reversed(list(_family(widget))):
        Widget.close(member)


def _family(widget: Widget) -> Iterator[Widget]:
    """A widget and all that it needs, each after whatever it refers to."""
    trimmings = [getattr(widget, name, None) for name in ("layout", "style")]
    for member in [*trimmings, *getattr(widget, "children", ()), *getattr(widget, "links", ())]:
        if isinstance(member, Widget):
            yield from _family(member)
    yield widget
