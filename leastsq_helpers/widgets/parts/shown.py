"""What every picture can do: be saved, and be shown in a notebook."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from leastsq_helpers.drawing import Scene


class Shown:
    """Its `watchers` are called at every change, with whether only Variables were moved by hand."""

    interactive = True
    showing: Scene  # the picture as it stands

    def __init__(self) -> None:
        self.watchers: list[Callable[[bool], None]] = []

    def tell_watchers(self, moved: bool = False) -> None:
        for watcher in self.watchers:
            watcher(moved)

    def figure(self) -> Any:
        """The picture as it stands, as a matplotlib Figure."""
        from leastsq_helpers.drawing import still

        return still.figure(self.showing)

    def save(self, path: str | Path | BinaryIO) -> None:
        """Save the picture as it stands. The name's ending chooses PNG, PDF or SVG."""
        self.figure().savefig(path, dpi=200)

    @property
    def widget(self) -> Any:
        """The picture as an ipywidgets widget."""
        raise NotImplementedError

    def close(self) -> None:
        """Free the widget, in the kernel and in the page. Showing it again revives it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _ipython_display_(self) -> None:
        from leastsq_helpers.widgets.host import outputs

        outputs.show(self)
