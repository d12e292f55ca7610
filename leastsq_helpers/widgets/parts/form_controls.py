"""The ipywidgets that lesson 8's form is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ipywidgets import Button, Dropdown, HBox, ToggleButton, Widget


def button(label: str, action: Callable[[], object]) -> Button:
    made = Button(description=label)
    made.on_click(lambda _: action())
    return made


def row(controls: Iterable[Widget]) -> HBox:
    return HBox(list(controls)).add_class("lsq-fields")


def show_if(widget: Widget, shows: object) -> None:
    widget.layout.display = None if shows else "none"


def offer(menu: Dropdown, words: Mapping[Any, str], value: Any) -> None:
    """Fill a menu with values and their words, and choose this value, or failing that the first."""
    menu.options = [(label, each) for each, label in words.items()]
    menu.index = list(words).index(value) if value in list(words) else 0


class Drawer:
    """A row of controls, hidden until its handle is pressed."""

    def __init__(self, label: str, controls: Iterable[Widget]) -> None:
        self.handle, self.contents = ToggleButton(description=label), row(controls)
        self.handle.observe(lambda change: show_if(self.contents, change.new), "value")
        show_if(self.contents, False)

    def open_if(self, in_use: object) -> None:
        if in_use:
            self.handle.value = True


def family(widget: Widget) -> Iterator[Widget]:
    """A widget and all that it needs, each after whatever it refers to."""
    trimmings = [getattr(widget, name, None) for name in ("layout", "style")]
    for member in [*trimmings, *getattr(widget, "children", ())]:
        if isinstance(member, Widget):
            yield from family(member)
    yield widget


def close_family(widget: Widget) -> None:
    for member in reversed(list(family(widget))):
        member.close()
