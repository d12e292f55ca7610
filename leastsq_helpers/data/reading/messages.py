"""What the reader says: errors, notes on what it left out or assumed, and remedies for both."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Remedy(NamedTuple):
    """Pass `argument=value` if `when` is so. A list or a dict adds to what was passed before."""

    argument: str
    value: Any
    when: str = ""

    def added_to(self, given: Mapping[str, Any]) -> Any:
        if isinstance(self.value, list):
            return [*given.get(self.argument, []), *self.value]
        if isinstance(self.value, dict):
            return {**given.get(self.argument, {}), **self.value}
        return self.value


class Note(NamedTuple):
    """`text` is in plain words. Python's users get the remedies as advice, others as buttons."""

    text: str
    remedies: tuple[Remedy, ...] = ()

    def with_advice(self, given: Mapping[str, Any]) -> str:
        worded = [r for r in self.remedies[:5] if r.when and len(repr(r.value)) < 2000]
        advice = [f"If {r.when}, pass {r.argument}={r.added_to(given)!r}." for r in worded]
        return " ".join([self.text, *advice])


class TableError(ValueError):
    """A table cannot be read, or can be read in more than one way.

    `argument` is the keyword of `read_table` that settles it, or None if the file must change.
    `choices` are values to offer for it. `row` and `column` say where, if that is known.
    """

    def __init__(
        self, text: str, *remedies: Remedy, row: int | None = None, column: str | None = None
    ) -> None:
        super().__init__(text)
        self.note, self.row, self.column = Note(text, remedies), row, column
        self.argument = remedies[0].argument if remedies else None
        values = [remedy.value for remedy in remedies if remedy.argument == self.argument]
        self.choices = tuple(item for v in values for item in (v if isinstance(v, list) else [v]))


class TableWarning(UserWarning):
    """The table was read, but something in it was left out or interpreted."""


def quote(text: object) -> str:
    """A cell or a name in quotation marks, cut short if it is long."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def listing(items: Sequence[object], noun: str = "") -> str:
    """The first few items, as in "rows 1, 2, 3, 4, 5 and 6 more"."""
    plural = "s" if noun and len(items) > 1 else ""
    more = f" and {len(items) - 5:,} more" if len(items) > 5 else ""
    return f"{noun}{plural} {', '.join(map(str, items[:5]))}{more}".strip()
