"""A box whose explorable is made anew whenever the student's data change."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from html import escape

from IPython.display import DisplayHandle
from ipywidgets import HTML, Widget

from leastsq_helpers.drawing import Axis, Note, Panel, Scene
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.shown import Output, Shown


def as_page(*lines: str, problem: bool = False) -> str:
    """Lines of anyone's text, for an HTML widget."""
    kind = 'class="lsq-problem" role="alert"' if problem else ""
    return "".join(f"<div {kind}>{escape(line)}</div>" for line in lines)


class Follower(Shown):
    """A subclass defines `build`. If that raises ValueError, the message takes its place.

    A saved notebook holds only the plain outputs, such as the still, so they are kept up to date.
    """

    def __init__(self, above: Sequence[Widget] = ()) -> None:
        self._above, self._message = above, HTML(_dom_classes=["lsq-message"])
        self.inner: Explorable | None = None
        self._outputs: dict[Callable[[], Output], DisplayHandle] = {}
        self._waiting: asyncio.TimerHandle | None = None
        super().__init__([])
        self.add_class("lsq-follower")
        self.rebuild()

    def build(self) -> Explorable:
        raise NotImplementedError

    def rebuild(self) -> None:
        old, self.inner, self.problem = self.inner, None, ""
        try:
            self.inner = self.build()
            self.inner.on_paint = self._painted
        except ValueError as error:
            self.problem = str(error)
        self._message.value = as_page(self.problem, problem=True) if self.problem else ""
        self.children = (*self._above, self._message, *filter(None, [self.inner]))
        if old:
            old.close()

    def display_current(self, output: Callable[[], Output]) -> None:
        """Display an output, and again in the same place whenever the picture changes."""
        bundle, metadata = output()
        handle = self._outputs.setdefault(output, DisplayHandle())
        handle.display(bundle, raw=True, metadata=metadata)

    def update_outputs(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        for output, handle in self._outputs.items():
            sys.stdout.flush()  # Wait until the live picture has been sent.
            bundle, metadata = output()
            handle.update(bundle, raw=True, metadata=metadata)

    def _painted(self, by_hand: bool) -> None:
        """A still takes many frames to draw, so it waits for the hand to come to rest."""
        if not by_hand:
            self.update_outputs()
        elif self._outputs:
            if self._waiting:
                self._waiting.cancel()
            self._waiting = asyncio.get_running_loop().call_later(0.5, self.update_outputs)

    def _display_still(self) -> None:
        self.display_current(self._still)

    def close(self) -> None:
        super().close()
        self._outputs.pop(self._still, None)
        self.update_outputs()

    def _ipython_display_(self) -> None:
        if self.comm is None:  # It was closed, and has not kept up.
            self.revive()
            self.rebuild()
        super()._ipython_display_()

    @property
    def showing(self) -> Scene:
        if self.inner:
            return self.inner.showing
        nothing = Panel(Axis(0, 1, ticks=[]), Axis(0, 1, ticks=[]), [])
        return Scene("An empty plot.", [nothing], [Note(self.problem, problem=True)])
