"""What stands beneath a picture, after its sliders. To the page, each is a row of buttons."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Face(NamedTuple):
    """How one button looks. `pressed` is None if it never stays down."""

    text: str
    pressed: bool | None = None
    enabled: bool = True


class Button:
    """`enabled` and `pressed` are asked whenever the picture changes."""

    label = ""

    def __init__(
        self,
        text: str,
        action: Callable[[], object],
        *,
        enabled: Callable[[], bool] = lambda: True,
        pressed: Callable[[], bool | None] = lambda: None,
    ) -> None:
        self.text, self._action, self._enabled, self._pressed = text, action, enabled, pressed

    def faces(self) -> list[Face]:
        return [Face(self.text, self._pressed(), self._enabled())]

    def press(self, _: int = 0) -> None:
        self._action()


class Setting:
    """Holds one of its `options`, which is its `value`, and tells its `watchers` of each change."""

    def __init__(self, options: Iterable[Any], index: int = 0, label: str = "") -> None:
        self.options, self._index, self.label = tuple(options), index, label
        self.watchers: list[Callable[[], None]] = []

    @property
    def value(self) -> Any:
        return self.options[self._index]

    @value.setter
    def value(self, value: Any) -> None:
        if value not in self.options:
            raise ValueError(
                f"The options are {', '.join(map(repr, self.options))}, not {value!r}."
            )
        self._index = self.options.index(value)
        for watcher in self.watchers:
            watcher()


class Choice(Setting):
    """One of several. An option is a value, or a pair of a name and a value."""

    def __init__(self, options: Iterable[Any], label: str = "") -> None:
        pairs = [each if isinstance(each, tuple) else (str(each), each) for each in options]
        self._names = [name for name, _ in pairs]
        super().__init__((value for _, value in pairs), label=label)

    def faces(self) -> list[Face]:
        return [Face(name, index == self._index) for index, name in enumerate(self._names)]

    def press(self, index: int) -> None:
        self.value = self.options[index]


class Toggle(Setting):
    """On or off."""

    def __init__(self, text: str, on: bool = False) -> None:
        super().__init__((False, True), int(on))
        self.text = text

    def faces(self) -> list[Face]:
        return [Face(self.text, self.value)]

    def press(self, _: int = 0) -> None:
        self.value = not self.value


Control = Button | Choice | Toggle
