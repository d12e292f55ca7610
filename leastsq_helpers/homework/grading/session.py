"""A kernel that survives: when a cell ruins it, a new one replays every other cell so far."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from leastsq_helpers.homework.answers import MOST_CHARACTERS, Answer, Inputs
from leastsq_helpers.homework.grading.kernel import Kernel, Lost, Message, Setting

_MOST_TIMEOUTS = 100  # Once a kernel has run this long, a function's calls share one timeout.
_NOTHING = "pass"  # Stands in for a lost cell, so that later ones keep their numbers.


@dataclass(frozen=True)
class Trouble:
    story: str  # Completes "The cell ...".
    error: str = ""  # The exception's name. Empty if the kernel was lost.
    names: tuple[str, ...] | None = None  # Those that it left unmade. None for the whole cell.


class Session:
    def __init__(self, setting: Setting, respond: Callable[[Message], Message]) -> None:
        self.seconds = 0.0  # Used so far, not counting starts and replays.
        self._setting, self._respond = setting, respond
        self._kernel: Kernel | None = None
        self._history: list[tuple[str, float]] = []

    def run(self, code: str, timeout: float) -> list[Trouble]:
        try:
            troubles, _ = self._ask({"cell": code}, timeout)
        except Lost as lost:
            troubles, code = [Trouble(str(lost))], _NOTHING
        self._history.append((code, timeout))
        return troubles

    def observe(self, variable: str, inputs: Inputs, forbidden: Sequence[str]) -> Answer | Trouble:
        """What `variable` holds, or returns for these inputs."""
        try:
            _, outcome = self._ask({"look": [variable, inputs, forbidden]}, self._setting.timeout)
            return Answer(*outcome["answer"])
        except Lost as lost:
            return Trouble(str(lost))
        except (KeyError, TypeError):
            return Trouble("could not be read")

    def close(self) -> None:
        if self._kernel:
            self._kernel.close()
        self._kernel = None

    def _ask(self, request: Message, timeout: float) -> tuple[list[Trouble], Message]:
        kernel = self._kernel or self._revive()
        start = kernel.seconds
        try:
            return self._converse(kernel, request, timeout)
        except Lost:
            self.close()
            raise
        finally:
            self.seconds += kernel.seconds - start

    def _converse(
        self, kernel: Kernel, message: Message, timeout: float
    ) -> tuple[list[Trouble], Message]:
        """Send a request, and answer the kernel's questions until it gives the outcome."""
        start = kernel.seconds
        while "failures" not in (reply := kernel.exchange(message, start, timeout)):
            message = {} if "lap" in reply else self._respond(reply)
            if "lap" in reply and max(self.seconds, kernel.seconds) < _MOST_TIMEOUTS * timeout:
                start = kernel.seconds  # One call of a function is over, and the next begins.
        try:
            troubles = [_trouble(*failure) for failure in reply["failures"]]
        except TypeError:
            raise Lost("killed the kernel") from None
        if any(trouble.error.endswith("MemoryError") for trouble in troubles):
            raise kernel.out_of_memory()  # What it took is still held, and would starve others.
        return troubles, reply

    def _revive(self) -> Kernel:
        while True:
            try:
                self._kernel = Kernel(self._setting)
            except OSError:  # Outside a sandbox, two kernels can race for the same port.
                self._kernel = Kernel(self._setting)
            for place, (code, timeout) in enumerate(self._history):
                try:
                    self._converse(self._kernel, {"cell": code}, timeout)
                except Lost:
                    del self._history[place]
                    self.close()
                    break
            else:
                return self._kernel


def story(troubles: list[Trouble]) -> str:
    """What went wrong in one cell, without the errors that only follow from an earlier one."""
    stories, unmade = [], set[str]()
    for trouble in troubles:
        if trouble.error != "NameError" or unmade.isdisjoint(re.findall(r"'(\w+)'", trouble.story)):
            stories.append(trouble.story)
        unmade.update(trouble.names or ())
    return ", and then ".join(list(dict.fromkeys(stories))[:3])


def _trouble(error: object, detail: object, names: Sequence[object] | None) -> Trouble:
    story = f"raised {error}: {detail}"[:MOST_CHARACTERS].removesuffix(": ")
    story = re.sub(r"\((\d+\.py|<\w+>), line", "(line", story)  # The kernel's name for the cell.
    if (error, detail) == ("EOFError", ""):
        story = "called input(), which nobody is there to answer"
    return Trouble(story, str(error), None if names is None else tuple(map(str, names)))
