"""Inside the kernel that runs a lesson for the site: show each picture as what its page needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from leastsq_helpers.site import recipes, worker
from leastsq_helpers.site.blocks import PICTURE
from leastsq_helpers.widgets.parts.explorable import Explorable
from leastsq_helpers.widgets.parts.shown import Shown


def start() -> None:
    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Shown, _show)


def _show(shown: Any) -> None:
    explorable = getattr(shown, "inner", shown)  # A Follower's form needs a notebook.
    if explorable is None:
        raise ValueError(shown.problem)
    display({PICTURE: record(explorable)}, raw=True)


def record(shown: Explorable) -> dict[str, Any]:
    """The first scene, with a recipe for its like, or else the reason why there is none."""
    parts = shown.parts()
    found = {"description": parts["description"], "parts": worker.as_json(parts)}
    if not shown.interactive:
        return found
    try:
        recipe = recipes.recipe(shown)
        twin = worker.make(recipe)
        if worker.as_json(twin.parts()) != found["parts"]:
            raise ValueError("it is not as it was when first made")
    except Exception as error:  # A teacher's own code may fail in any way without pandas.
        return found | {"obstacle": str(error)}
    return found | {"recipe": recipe, "steady": _steady(twin)}


def _steady(shown: Explorable) -> list[str]:
    """The marks and readouts that Python leaves as they are, wherever the Variables are moved."""
    first = _pieces(shown)
    steady = set(first)
    for moved in _trials(shown):
        steady = {key for key in steady if moved.get(key) == first[key]}
    return sorted(steady)


def _trials(shown: Explorable) -> Iterator[dict[str, Any]]:
    for variable in (each for each in shown.variables if np.size(each.start)):
        for share in (0, 0.4, 1):
            target = variable.low + share * (variable.high - variable.low)
            values = np.array(variable.start, dtype=float)
            values.flat[-1] = round(target) if variable.whole else target
            shown.move({variable: values})
            yield _pieces(shown)
        shown.move({variable: variable.start})


def _pieces(shown: Explorable) -> dict[str, Any]:
    parts = shown.parts()
    marks = {key: part for key, part in parts.items() if key[0].isdigit()}
    return marks | {f"readouts.{i}": part for i, part in enumerate(parts["readouts"])}
