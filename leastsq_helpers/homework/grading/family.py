"""A kernel's processes, taken together: what they use, and how to end them."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

_STARVED = 50  # Waiting for a processor counts for this little, so that every wait has an end.


class Family:
    """`seconds` is the time that they would have taken with the computer to themselves.

    That is their processor time, plus any time in which all were asleep. Time spent queueing behind
    other programs is hardly counted, so a busy computer gives the same marks as an idle one.
    """

    def __init__(self, pid: int) -> None:
        self.seconds = 0.0
        self.memory = 0
        self.members: set[psutil.Process] = set()
        self._root = psutil.Process(pid)
        self._worked = 0.0

    def measure(self, waited: float) -> None:
        """Take stock. `waited` is how long the grader has just waited for them in vain."""
        self._count()
        self.memory, worked, asleep = 0, 0.0, True
        for process in self.members:
            with suppress(psutil.Error), process.oneshot():
                self.memory += process.memory_info().rss
                worked += sum(process.cpu_times()[:4])  # Its own, and its finished children's.
                asleep &= process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        self.seconds += max(worked - self._worked, waited if asleep else waited / _STARVED)
        self._worked = worked

    def kill(self) -> bool:
        """End them all, and say whether they have gone."""
        self._count()
        for process in self.members:
            with suppress(psutil.Error):
                process.kill()
            if sys.platform != "win32":
                with suppress(OSError):  # A group that it leads may hold processes never seen.
                    os.killpg(process.pid, signal.SIGKILL)
        deadline = time.monotonic() + 5
        while any(map(_alive, self.members)) and time.monotonic() < deadline:
            time.sleep(0.005)
        return not any(map(_alive, self.members))

    def _count(self) -> None:
        """The root and its descendants, with any seen earlier that have since lost their parent."""
        with suppress(psutil.Error):
            self.members.update([self._root, *self._root.children(recursive=True)])
        self.members = {process for process in self.members if process.is_running()}


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
