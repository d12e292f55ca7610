"""Write down how an explorable was made, as Python that needs only numpy.

A lesson's cells use pandas, which the page's worker lacks. So they are run when the site is built,
and the worker repeats only the last call, with the arguments that it was given.
"""

import inspect
import sys
from symtable import SymbolTable, symtable
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from leastsq_helpers.widgets.parts.explorable import Explorable

AT_HAND = {"numpy", "leastsq_helpers", *sys.stdlib_module_names}


def recipe(shown: Explorable) -> str:
    """Code that sets `_shown` to a new one like it. Raises ValueError if there can be none."""
    writer, (args, options) = _Writer(), shown.made_from
    call = f"{writer.text(type(shown))}(*{writer.text(args)}, **{writer.text(options)})"
    return "\n".join([*writer.definitions, f"_shown = {call}"])


class _Writer:
    """`text` gives an expression for a value, and adds to `definitions` whatever that relies on."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._functions: dict[FunctionType, str] = {}

    def text(self, value: Any) -> str:
        match value:
            case np.generic():
                return self.text(value.item())
            case None | bool() | int() | float() | str():
                return repr(value)
            case list():
                return f"[{','.join(map(self.text, value))}]"
            case tuple():
                return f"tuple({self.text(list(value))})"
            case dict():
                return f"dict({self.text(list(value.items()))})"
            case np.ndarray():
                return f"np.array({self.text(value.tolist())})"
            case pd.Series():
                return f"_column({self.text(value.to_numpy())}, {self.text(value.name)})"
            case pd.DataFrame():
                columns = [value[name].to_numpy() for name in value]
                return f"np.rec.fromarrays({self.text(columns)}, names={self.text(list(value))})"
            case ModuleType() if value.__name__.partition(".")[0] in AT_HAND:
                return f"__import__('importlib').import_module({value.__name__!r})"
            case FunctionType() if value.__module__ == "__main__":
                return self._functions.get(value) or self._define(value)
            case type() | FunctionType() | np.ufunc() if value.__module__ != "__main__":
                return f"{self.text(sys.modules[value.__module__])}.{value.__name__}"
        name = getattr(value, "__name__", type(value).__name__)
        raise ValueError(f"it uses {name}, which cannot be sent to the page")

    def _define(self, function: FunctionType) -> str:
        """A function from the lesson itself goes as its source, with the names that it uses."""
        if function.__name__ == "<lambda>":
            raise ValueError("it uses a lambda, which cannot be sent to the page as a def can")
        self._functions[function] = function.__name__
        source = dedent(inspect.getsource(function))
        around = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        for name in sorted(around.keys() & _borrowed(symtable(source, "cell", "exec"))):
            self.definitions.append(f"{name} = {self.text(around[name])}")
        self.definitions.append(source)
        return function.__name__


def _borrowed(scope: SymbolTable) -> set[str]:
    """The names that some code takes from outside itself."""
    own = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(_borrowed, scope.get_children()))
