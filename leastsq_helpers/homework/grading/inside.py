"""The kernel that runs a student's code. It learns only what a check tells any student.

It is ipykernel, so `_`, `Out[3]` and magics work as they did for the student. Its keys are hidden,
so a check goes to the grader by way of Jupyter's input channel.
"""

import ast
import itertools
import json
import random
import sys
import time
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from ipykernel.ipkernel import IPythonKernel

from leastsq_helpers.homework import student
from leastsq_helpers.homework.answers import MISSING, MOST_CHARACTERS, Answer, Inputs, observe
from leastsq_helpers.homework.statements import names_made
from leastsq_helpers.homework.verdicts import Verdict

QUESTION = "leastsq:"  # Sets our prompts apart from those of a student's input().
_MOST_FAILURES = 20
_HARMLESS = (student.Unfinished.__name__, "NoneType")  # The second is a display that failed.
_THIS = f"__import__('sys').modules[{__name__!r}]"

last_checked: dict[str, Any] = {}  # By exercise, for an answer that was given some other name.


class GradingKernel(IPythonKernel):
    """Takes requests in JSON, and adds an "outcome" to each reply."""

    request: dict[str, Any]
    outcome: dict[str, Any]
    lap = 0.0  # Seconds of a function's calls after which the grader restarts its clock.

    async def do_execute(self, code: str, silent: bool, **_: Any) -> dict[str, Any]:  # type: ignore[override]
        self.request = request = json.loads(code)
        self.outcome = {"failures": []}
        if "prepare" in request:
            self._prepare(**request["prepare"])
        is_cell = "cell" in request  # Only a cell is counted, and only a cell sets `_`.
        source = request["cell"] if is_cell else f"{_THIS}.look()"
        reply = await super().do_execute(source, not is_cell, is_cell, allow_stdin=True)
        if reply["status"] == "error":
            unread = reply["ename"] in ("SyntaxError", "IndentationError", "TabError")
            self.fail(reply["ename"], reply["evalue"], None if unread else [])
        return {"status": "ok", "outcome": self.outcome}

    def fail(self, error: str, detail: str, names: list[str] | None) -> None:
        """Record an error, with the names that it left unmade: None if the whole cell is lost."""
        if error not in _HARMLESS:
            self.outcome["failures"].append([error[:100], detail[:MOST_CHARACTERS], names])
            del self.outcome["failures"][_MOST_FAILURES:-1]

    def ask(self, **question: Any) -> dict[str, Any]:
        reply = json.loads(self.raw_input(QUESTION + json.dumps(question)))
        if "refusal" in reply:
            raise ValueError(reply["refusal"])
        return reply

    def _prepare(self, lap: float, files: dict[str, str]) -> None:
        self.lap = lap
        self.stdin_socket.poll()  # Until the runner's greeting arrives, a question would be lost.
        shell: Any = self.shell
        shell.ast_transformers.append(_Forgiving())
        shell.register_magic_function(lambda line: None, "line", "matplotlib")  # No screen here.
        shell.push({"exit": sys.exit, "quit": sys.exit})  # Ends a statement, and not the kernel.
        for name, content in files.items():
            with suppress(OSError), Path(name).open("xb") as file:  # The teacher's files stand.
                file.write(b64decode(content))
        sys.path.append("")  # A module beside the notebook can be imported.
        student.referee = _Grader()
        _seed_chance()


class _Grader(student.Referee):
    def judge(self, name: str, thing: Any) -> Verdict:
        kernel = GradingKernel.instance()
        trial = kernel.ask(trial=name) if callable(thing) else {}
        verdict = Verdict(**kernel.ask(judge=name, answer=_observe(thing, **trial)))
        if verdict.status != "blank":
            last_checked[name] = thing
        return verdict

    def hint(self, name: str) -> str:
        return ""


class _Forgiving(ast.NodeTransformer):
    """Let a cell go on after an error, so that a line for another editor costs only that line."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for place, statement in enumerate(cell.body):
            is_result = statement is cell.body[-1] and isinstance(statement, ast.Expr)
            if not is_result and getattr(statement, "module", "") != "__future__":
                names = sorted(names_made([statement]))
                guard: Any = ast.parse(f"with {_THIS}.forgiven({names!r}): pass").body[0]
                guard.body = [statement]
                cell.body[place] = guard
        return cell


@contextmanager
def forgiven(names: list[str]) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        GradingKernel.instance().fail(type(error).__name__, str(error), names)


def look() -> None:
    """Report on the variable that the request names, if it names one."""
    kernel: Any = GradingKernel.instance()
    variable, *trial = kernel.request.get("look", [""])
    kernel.outcome["answer"] = _observe(kernel.shell.user_global_ns.get(variable, MISSING), *trial)


def _observe(thing: Any, inputs: Inputs = (), forbidden: Sequence[str] = ()) -> Answer:
    kernel, start = GradingKernel.instance(), time.monotonic()

    def after_call() -> None:
        nonlocal start
        if time.monotonic() - start > kernel.lap:
            kernel.ask(lap=True)
            start = time.monotonic()

    return observe(thing, inputs, forbidden, after_call)


def _seed_chance() -> None:
    """Make unseeded random numbers the same in every run, so that the mark is too."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    make, seeds = np.random.default_rng, itertools.count()
    np.random.default_rng = lambda seed=None: make(next(seeds) if seed is None else seed)
