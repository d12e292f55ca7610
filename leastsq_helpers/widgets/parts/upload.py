"""A file picker that refuses, in the page, a file too large to send."""

from collections.abc import Callable
from importlib.resources import files

from anywidget import AnyWidget
from traitlets import Int

from leastsq_helpers.widgets.host.widget import STYLE


class Upload(AnyWidget):
    """Calls `on_file(name, content)`, with None for the content of a file that is too large.

    Calls `on_reopened` when a second page shows it, as after a reload.
    """

    _esm = (files(__package__) / "upload.js").read_text(encoding="utf-8")
    # The whole form's style, which it needs even while there is no picture.
    _css = STYLE + (files(__package__) / "form.css").read_text(encoding="utf-8")

    # A Jupyter server drops its connection to the kernel on a message of over 10 MiB.
    most_bytes = Int(10_000_000).tag(sync=True)

    def __init__(self, on_file: Callable[[str, bytes | None], None]) -> None:
        super().__init__()
        self._on_file, self._greeted = on_file, ""
        self.on_reopened: Callable[[], None] = lambda: None
        self.on_msg(self._receive)

    def _receive(self, _: object, name: str | None, parts: list[memoryview]) -> None:
        if name:
            self._on_file(name, bytes(parts[0]) if parts else None)
        elif self._greeted == self.model_id:
            self.on_reopened()
        else:
            self._greeted = self.model_id
