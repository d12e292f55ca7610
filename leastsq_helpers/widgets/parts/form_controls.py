"""The ipywidgets that lesson 8's form is made of."""

from collections.abc import Callable, Iterable, Iterator

from ipywidgets import Button, HBox, Widget


def button(label: str, action: Callable[[], object]) -> Button:
    made = Button(description=label)
    made.on_click(lambda _: action())
    return made


def row(controls: Iterable[Widget]) -> HBox:
    return HBox(list(controls)).add_class("lsq-fields")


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
