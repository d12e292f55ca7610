"""One student's kernel, seen from outside: start it, exchange messages within limits, end it."""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from leastsq_helpers.homework.grading import python, sandbox
from leastsq_helpers.homework.grading.family import Family

Message = dict[str, Any]

PATIENCE = 120  # Seconds allowed for what is not the student's doing, such as starting up.
# There is no debugger to load, and collecting garbage would only slow the imports.
_RUNNER = f"""
import gc, sys
gc.disable()
sys.modules["debugpy"] = None
from {__package__} import runner
gc.freeze()
gc.enable()
runner.main(int(sys.argv[1]))
"""
_MOST_PROCESSES = 64
_LONGEST_REPLY = 2**21
_TICK = 0.2  # Seconds to wait for a reply before taking stock.
_BLINK = 0.03  # A reply quicker than this has had no time to do harm.


@dataclass(frozen=True)
class Setting:
    """How a kernel is started and limited."""

    timeout: float
    memory_mb: int
    sandbox: Sequence[str]  # Empty for none.
    included: Sequence[Path] = ()
    beside: Mapping[str, bytes] = field(default_factory=dict)  # The student's own files, by name.
    cancelled: threading.Event = field(default_factory=threading.Event)


class Lost(Exception):
    """The kernel cannot go on. The message completes "The cell ..."."""


class Cancelled(Exception):
    """The whole run is stopping."""


class Kernel:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._watched = 0.0
        with ExitStack() as stack:
            self._start(stack)
            self._stack = stack.pop_all()

    @property
    def seconds(self) -> float:
        """The time that it has used so far, however busy the computer is."""
        return self._family.seconds

    def exchange(self, message: Message, start: float, timeout: float) -> Message:
        """Send a message, and return the next, unless `seconds` gets `timeout` beyond `start`."""
        lines: list[bytes] = []
        talk = threading.Thread(target=self._talk, args=(message, lines), daemon=True)
        talk.start()
        sent = time.monotonic()
        while True:
            talk.join(_TICK)
            waiting = talk.is_alive()
            # Taking stock is slow, and from a sandbox no process can slip away unseen meanwhile.
            now = time.monotonic()
            if not self._setting.sandbox or now > min(sent + _BLINK, self._watched + 2 * _TICK):
                self._watch(_TICK if waiting else 0)
            if self._setting.cancelled.is_set():
                raise Cancelled
            if self.seconds - start > timeout:
                raise Lost(f"ran for more than {timeout:g} seconds")
            if not waiting:
                break
        try:
            return dict(json.loads(lines[0]))
        except (IndexError, ValueError, TypeError, RecursionError):
            raise Lost("killed the kernel") from None

    def out_of_memory(self) -> Lost:
        return Lost(f"needed more than {self._setting.memory_mb} MB of memory")

    def close(self) -> None:
        self._stack.close()

    def _start(self, stack: ExitStack) -> None:
        setting = self._setting
        folder = None
        if not setting.sandbox:
            scratch = tempfile.TemporaryDirectory(prefix="leastsq-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch))
            for path in setting.included:
                (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
        self._process = subprocess.Popen(
            [*setting.sandbox, sys.executable, "-P", "-c", _RUNNER, str(setting.memory_mb)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=python.environment(folder or sandbox.SCRATCH),
            start_new_session=True,
        )
        self._family = Family(self._process.pid)
        stack.callback(self._end)
        files = {name: b64encode(content).decode() for name, content in setting.beside.items()}
        try:
            self.exchange({"prepare": {"lap": setting.timeout / 10, "files": files}}, 0, PATIENCE)
        except Lost as lost:
            raise OSError(f"A kernel would not start (starting it {lost}).") from None

    def _talk(self, message: Message, lines: list[bytes]) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(OSError, ValueError):
            requests.write(json.dumps(message).encode() + b"\n")
            requests.flush()
            lines.append(replies.readline(_LONGEST_REPLY))

    def _watch(self, waited: float) -> None:
        """The system limits each process, and only on Linux. This limits them all together."""
        self._family.measure(waited)
        self._watched = time.monotonic()
        if len(self._family.members) > _MOST_PROCESSES:
            raise Lost(f"started more than {_MOST_PROCESSES} processes")
        if self._family.memory > self._setting.memory_mb * 2**20:
            raise self.out_of_memory()

    def _end(self) -> None:
        gone = self._family.kill()
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            if pipe and gone:  # Otherwise a thread may still be waiting on it.
                with suppress(OSError):
                    pipe.close()
