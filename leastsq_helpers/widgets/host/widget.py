"""An explorable as an ipywidgets widget. It only carries state and messages, to widget.js."""

from importlib.resources import files
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from anywidget import AnyWidget
from ipywidgets import Widget, widget_serialization
from traitlets import Dict, Float, Instance, Unicode

from leastsq_helpers.drawing import page, theme
from leastsq_helpers.widgets.host.outputs import ADVICE, hiding_still

if TYPE_CHECKING:
    from leastsq_helpers.widgets.parts.explorable import Explorable

FOLDER = files(__package__)
MODULES = page.modules()
DARK = '[data-jp-theme-light="false"], html[theme="dark"]'  # Jupyter's, and Colab's
STYLE = page.style() + theme.css(DARK, dark=True) + (FOLDER / "notebook.css").read_text("utf-8")


class Channel(Widget):
    """The state and the messages go by this unseen widget.

    An anywidget that takes over two seconds to start drops all that Python sends it, for ever.
    """

    parts = Dict().tag(sync=True)
    changes = Dict().tag(sync=True)  # Every part that now differs from `parts`.


class Picture(AnyWidget):
    """Has a trait for each of the explorable's `numbers`, for `ipywidgets.link` and `observe`."""

    _esm = (FOLDER / "widget.js").read_text("utf-8")
    _css = STYLE

    channel = Instance(Channel).tag(sync=True, **widget_serialization)
    modules = Dict(MODULES).tag(sync=True)
    advice = Unicode(ADVICE).tag(sync=True)
    own_style = Unicode().tag(sync=True)

    def __init__(self, explorable: "Explorable") -> None:
        self._explorable = explorable
        numbers = explorable.numbers()
        if taken := [name for name in numbers if hasattr(self, name)]:
            raise ValueError(
                f"ipywidgets has a use for the name {taken[0]!r}. Rename that Variable."
            )
        self.add_traits(**{name: Float(value) for name, value in numbers.items()})
        channel, model_id = Channel(parts=explorable.parts()), uuid4().hex
        own_style = hiding_still(model_id)
        super().__init__(model_id=model_id, channel=channel, own_style=own_style)
        self.channel.on_msg(lambda _, message, __: explorable.answer(message))
        for name in numbers:
            self.observe(self._set_number, name)
        explorable.watchers.append(self._follow)

    def _follow(self, moved: bool) -> None:
        """After a move, send only what differs from the last whole picture."""
        parts, whole = self._explorable.parts(), self.channel.parts
        with self.channel.hold_sync():
            if moved:
                self.channel.changes = {
                    k: part for k, part in parts.items() if part != whole.get(k)
                }
            else:
                self.channel.parts, self.channel.changes = parts, {}
        for name in self._explorable.numbers():  # An observer of one may change the next.
            setattr(self, name, self._explorable.numbers()[name])

    def _set_number(self, change: Any) -> None:
        if change.new != self._explorable.numbers()[change.name]:
            self._explorable.set_number(change.name, change.new)

    def close(self) -> None:
        if self.comm is not None:
            self._explorable.watchers.remove(self._follow)
            super().close()
            self.channel.close()
            self.layout.close()
