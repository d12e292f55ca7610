"""Turn whatever a student's variable holds into plain data that can be judged anywhere.

This is the only step that touches the student's objects. When grading, it runs in the student's
kernel and the judging runs outside.
"""

import io
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence, ValuesView
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

MOST_NUMBERS = 1000
MOST_CHARACTERS = 300
MISSING = object()  # What a variable that does not exist is said to hold.

Inputs = Sequence[Sequence[Any]]  # The arguments of each call, as lists, numbers and strings.


class Answer(NamedTuple):
    """One of the following, fit to be sent as JSON.

    blank      still the `...` of the student copy
    missing    the variable does not exist
    none       None, or a collection that holds it
    iterator   a generator or the like, left unread because reading would use it up
    numbers    `value` is a float, or lists of them
    text       `value` is the string
    error      `value` describes the exception that a call raised
    calls      `value` has one Answer for each call of a function
    other      `value` names the type
    """

    kind: str
    value: Any = None
    used: str = ""  # A forbidden function that it called, such as "numpy.median".
    with_arrays: str = ""  # The error that a call raised with arrays, before it was given lists.


def observe(
    thing: Any,
    inputs: Inputs = (),
    forbidden: Sequence[str] = (),
    after_call: Callable[[], None] = lambda: None,
) -> Answer:
    """Describe `thing`; or, given `inputs` and a function, what it returns for each."""
    if thing is MISSING:
        return Answer("missing")
    if not (inputs and callable(thing)):
        return Answer("iterator") if isinstance(thing, Iterator) else _describe(thing)
    results = []
    with _watch_for(forbidden) as used:
        for arguments in inputs:
            results.append(_call(thing, arguments))
            after_call()
    return Answer("calls", results, min(used, default=""))


@contextmanager
def _watch_for(names: Sequence[str]) -> Iterator[set[str]]:
    """Collect those of these functions that get called, under any alias or by any helper."""
    used: set[str] = set()

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if (name := f"{package}.{frame.f_code.co_name}") in names:
                used.add(name)

    earlier = sys.getprofile()
    if names:
        sys.setprofile(note)
    try:
        yield used
    finally:
        if names:
            sys.setprofile(earlier)


def _describe(thing: Any) -> Answer:
    if isinstance(thing, Iterator | range | ValuesView):
        thing = list(islice(thing, MOST_NUMBERS + 1))
    if _has_blank(thing):
        return Answer("blank")
    if isinstance(thing, str):
        return Answer("text", thing[:MOST_CHARACTERS])
    return _numbers(thing)


def variable(name: str) -> str:
    """The variable that holds a student's answer to the exercise called `name`."""
    return name.replace("-", "_")


def _has_blank(thing: Any) -> bool:
    return thing is ... or (isinstance(thing, list | tuple) and any(part is ... for part in thing))


def _numbers(thing: Any) -> Answer:
    other = Answer("other", "function" if callable(thing) else type(thing).__name__)
    try:
        if isinstance(thing, list | tuple):
            thing = [np.asarray(part).squeeze()[()] for part in thing]
        array = np.asarray(thing)
        if array.size > MOST_NUMBERS:
            return Answer("other", f"collection of more than {MOST_NUMBERS} values")
        if any(part is None for part in array.flat):
            return Answer("none")
        if array.dtype.kind == "U":
            return Answer("text", str(array.tolist())[:MOST_CHARACTERS])
        if array.dtype.kind not in "biufO" or any(map(np.iscomplexobj, array.flat)):
            return other
        return Answer("numbers", array.astype(float).squeeze().tolist())
    except (TypeError, ValueError, OverflowError):
        return other


def _call(function: Any, arguments: Sequence[Any]) -> Answer:
    """Call with arrays; if that raises, with lists, for which the function may be written."""
    errors: list[str] = []
    for container in (_array, list):
        fresh = [container(value) if isinstance(value, list) else value for value in arguments]
        try:
            with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
                return _describe(function(*fresh))._replace(with_arrays="".join(errors))
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            errors.append(f"{type(error).__name__}: {error}"[:MOST_CHARACTERS])
    return Answer("error", errors[0])


def _array(values: list[Any]) -> np.ndarray:
    array = np.array(values)
    return array.astype(float) if array.dtype.kind in "iu" else array


def show(value: Any) -> str:
    """Plain data as a student would type it, with long lists cut short."""
    if isinstance(value, list):
        parts = [show(part) for part in value[:16]] + ["..."] * (len(value) > 16)
        return f"[{', '.join(parts)}]"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)
