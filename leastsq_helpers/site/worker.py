"""The Python in the page's worker, which has numpy and nothing else. See browser/worker.js."""

import json
import traceback
from typing import Any

import numpy as np

from leastsq_helpers.widgets.parts.explorable import Explorable


class Column(np.ndarray):
    """Stands in for a pandas Series, whose name labels an axis."""

    name: Any = None


def column(values: np.ndarray, name: Any) -> Column:
    named = values.view(Column)
    named.name = name
    return named


def make(recipe: str) -> Explorable:
    """Follow one of `recipes.py`'s recipes."""
    names: dict[str, Any] = {"np": np, "nan": np.nan, "inf": np.inf, "_column": column}
    exec(recipe, names)
    return names["_shown"]


def as_json(parts: dict[str, Any]) -> str:
    return json.dumps(parts, default=lambda numbers: numbers.tolist(), separators=(",", ":"))


_made: dict[int, Explorable] = {}


def reply(picture: int, recipe: str | None, message: str | None) -> str:
    """A picture's parts, after a message if there is one. Its first request brings its recipe."""
    if recipe:
        _made[picture] = make(recipe)
    if message:
        try:
            _made[picture].answer(json.loads(message))
        except Exception:  # The picture itself now says what went wrong.
            traceback.print_exc()
    return as_json(_made[picture].parts())
