"""The computation behind the least-squares course: `import leastsq_helpers as lsq`.

Every name loads on first use, so that fitting a line needs numpy alone.
"""

from importlib import import_module
from typing import Any

_MODULES = {"explore": "widgets", "meridian": "studies.meridian", "screening": "studies.screening"}
_HOMES = {
    "Fit": "fitting",
    "fit": "fitting",
    "fit_curve": "fitting",
    "load": "data.tables",
    "load_nhanes": "data.nhanes",
    "read_table": "data.reading",
    "report_figure": "studies.laboratory.report",
    "drag_line": "widgets",
    "drag_curve": "widgets",
    "check": "homework",
    "hint": "homework",
}
__all__ = [*_MODULES, *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        found = import_module(f"{__name__}.{_MODULES[name]}")
    elif name in _HOMES:
        found = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return __all__
