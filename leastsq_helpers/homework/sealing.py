"""Pack a private homework's checks into text that its student copy can carry.

A number travels as digests and a function as its results on the practice inputs, so neither a
numerical answer nor a solution's code is in the text. A construction's conditions travel as code.
"""

import base64
import builtins
import inspect
import json
import symtable
import textwrap
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

import leastsq_helpers
from leastsq_helpers.homework.answers import Inputs, observe
from leastsq_helpers.homework.kinds import Choice, Construction, Exercise, Function, Mistake, Number
from leastsq_helpers.homework.kinds.number import Target

_SCOPE = {"np": np, "lsq": leastsq_helpers, "Mistake": Mistake}
_PREAMBLE = "from __future__ import annotations\n"


def seal(exercises: Mapping[str, Exercise]) -> str:
    packed = {name: {"hint": each.hint, **_pack(name, each)} for name, each in exercises.items()}
    return base64.encodebytes(zlib.compress(json.dumps(packed).encode())).decode()


def unseal(text: str) -> dict[str, Exercise]:
    try:
        packed = json.loads(zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error):
        raise ValueError("This cell has been changed. Copy it from a fresh homework.") from None
    return {name: _unpack(**fields) for name, fields in packed.items()}


def _pack(name: str, exercise: Exercise) -> dict[str, Any]:
    match exercise:
        case Number():
            mistakes = [asdict(mistake) for mistake in exercise.diagnoses]
            return {"kind": "number", "answer": asdict(exercise.target), "mistakes": mistakes}
        case Choice():
            mistakes = [asdict(mistake) for mistake in exercise.mistakes]
            return {"kind": "choice", "answer": exercise.answer, "mistakes": mistakes}
        case Function():
            inputs = exercise.inputs()
            mistakes = [
                {"name": each.name, "advice": each.advice, "answer": _results(each.answer, inputs)}
                for each in exercise.mistakes
            ]
            return {
                "kind": "function",
                "answer": _results(exercise.solution, inputs),
                "mistakes": mistakes,
                "inputs": inputs,
                "tolerance": exercise.tolerance,
                "forbidden": exercise.forbidden,
            }
        case Construction():
            source = _source(name, exercise.fault)
            return {"kind": "construction", "answer": source, "shape": exercise.shape}
    raise ValueError(f"{name} is not a Number, Function, Choice or Construction.")


def _unpack(
    kind: str,
    hint: str,
    answer: Any,
    mistakes: Any = (),
    inputs: Any = (),
    shape: Any = (),
    tolerance: float | None = None,
    forbidden: Any = (),
) -> Exercise:
    def unpacked(revive: Callable[[Any], Any]) -> list[Mistake]:
        return [Mistake(each["name"], each["advice"], revive(each["answer"])) for each in mistakes]

    if kind == "number":
        return Number(Target(**answer), mistakes=unpacked(lambda each: Target(**each)), hint=hint)
    if kind == "choice":
        return Choice(answer, unpacked(str), hint=hint)
    if kind == "function":
        tables = unpacked(lambda results: _look_up(inputs, results))
        solution = _look_up(inputs, answer)
        return Function(solution, inputs, None, tables, tolerance, hint=hint, forbidden=forbidden)
    defined: dict[str, Any] = {}
    exec(_PREAMBLE + answer, dict(_SCOPE), defined)
    _, fault = defined.popitem()  # The last thing defined.
    return Construction(fault, shape, hint=hint)


def _results(function: Callable[..., Any], inputs: Inputs) -> list[Any]:
    return [result.value for result in observe(function, inputs).value]


def _look_up(inputs: Inputs, results: list[Any]) -> Callable[..., Any]:
    """A function that knows only these results."""
    return lambda *call: results[inputs.index([np.asarray(value).tolist() for value in call])]


def _source(name: str, fault: Callable[..., Any]) -> str:
    rule = f"The fault function of {name} goes into the student copy, so it must"
    if fault.__name__ == "<lambda>":
        raise ValueError(f"{rule} be written with def.")
    source = textwrap.dedent(inspect.getsource(fault))
    used = _outside_names(symtable.symtable(_PREAMBLE + source, name, "exec"))
    if strangers := sorted(used - {*_SCOPE, *dir(builtins)}):
        raise ValueError(f"{rule} not use {', '.join(strangers)}: only np, lsq and Mistake go too.")
    return source


def _outside_names(scope: symtable.SymbolTable) -> set[str]:
    """What the code looks up outside itself, in its body, default arguments or decorators."""
    names = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return names.union(*map(_outside_names, scope.get_children()))
