"""A box whose explorable is made anew whenever the student's data change."""

from collections.abc import Sequence
from html import escape

from ipywidgets import HTML, VBox, Widget

from leastsq_helpers.drawing import Axis, Note, Panel, Scene
from leastsq_helpers.widgets.host.outputs import hiding_still
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.form_controls import close_family, family
from leastsq_helpers.widgets.parts.shown import Shown


def as_page(*lines: str, problem: bool = False) -> str:
    """Lines of anyone's text, for an HTML widget."""
    kind = 'class="lsq-problem" role="alert"' if problem else ""
    return "".join(f"<div {kind}>{escape(line)}</div>" for line in lines)


class Follower(Shown):
    """A subclass defines `build`. If that raises ValueError, the message takes its place."""

    def __init__(self, above: Sequence[Widget] = ()) -> None:
        super().__init__()
        self._above, self._message = above, HTML().add_class("lsq-message")
        self._box = VBox().add_class("lsq-box")
        self.inner: Explorable | None = None
        self.rebuild()

    def build(self) -> Explorable:
        raise NotImplementedError

    def rebuild(self) -> None:
        old, self.inner, self.problem = self.inner, None, ""
        try:
            self.inner = self.build()
        except ValueError as error:
            self.problem = str(error)
        style = hiding_still(self._box.model_id)  # The box is live even while it has no picture.
        said = as_page(self.problem, problem=True) if self.problem else ""
        self._message.value = f"<style>{style}</style>{said}"
        self._box.children = (
            *self._above,
            self._message,
            *([self.inner.widget] if self.inner else []),
        )
        if old:
            old.close()
        if self.inner:
            self.inner.watchers.append(self._follow)
        self._follow()

    def _follow(self, moved: bool = False) -> None:
        if self.inner:
            self.showing = self.inner.showing
        else:
            nothing = Panel(Axis(0, 1, ticks=[]), Axis(0, 1, ticks=[]), [])
            self.showing = Scene("An empty plot.", [nothing], [Note(self.problem, problem=True)])
        self.tell_watchers(moved)

    @property
    def is_closed(self) -> bool:
        return self._box.comm is None

    @property
    def widget(self) -> VBox:
        if self.is_closed:
            for member in family(self._box):
                member.open()
            self.rebuild()  # It has not kept up.
        return self._box

    def close(self) -> None:
        self._box.children = (*self._above, self._message)
        close_family(self._box)
        if self.inner:
            self.inner.close()
        self.tell_watchers()
