"""Runs in the sandbox: start a kernel with nbval, and pass messages between it and the grader.

A message is one line of JSON. The grader keeps the time, and ends this process when a cell
overruns. This file is run as a script and imports nothing of the package.
"""

import gc
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, TextIO

import zmq

_MEGABYTE = 2**20
_QUESTION = "leastsq:"  # As in inside.py.
_END_OF_INPUT = "\x04"
_NO_HURRY = 10**6  # Seconds. The grader's own limit allows for a busy computer.
# No debugger to load, and no output to make. Collecting garbage would only slow the imports.
_LAUNCH = """
import gc, sys
gc.disable()
sys.modules["debugpy"] = None
from ipykernel.kernelapp import IPKernelApp
from leastsq_helpers.homework.grading.inside import GradingKernel
app = IPKernelApp.instance(kernel_class=GradingKernel, outstream_class=None)
app.config.DisplayFormatter.active_types = []
app.config.HistoryManager.enabled = False
app.config.InteractiveShell.xmode = "Minimal"
app.initialize()
gc.freeze()
gc.set_threshold(20_000)
gc.enable()
app.start()
"""


def main(memory_mb: int) -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)  # The kernel inherits these two, and must not be handed the pipes.
    os.dup2(nowhere, 1)
    _limit(memory_mb)
    kernel = _start_kernel()
    try:
        kernel.kc.iopub_channel.stop()  # With no listener, output is dropped at its source.
        kernel.kc.input("")  # A greeting, by which the kernel knows that we can be asked things.
        for request in requests:
            _run(kernel, request, requests, replies)
    finally:
        kernel.stop()


def _start_kernel() -> Any:
    """Describe our kernel where Jupyter will find it, and have nbval start it."""
    os.environ["JUPYTER_PATH"] = tempfile.mkdtemp(prefix=".jupyter")
    folder = Path(os.environ["JUPYTER_PATH"], "kernels", "grading")
    folder.mkdir(parents=True)
    argv = [sys.executable, "-P", "-c", _LAUNCH, "-f", "{connection_file}"]
    (folder / "kernel.json").write_text(json.dumps({"argv": argv, "language": "python"}))
    gc.disable()
    sys.modules["IPython"] = None  # type: ignore[assignment]  # Jupyter would load it for a path.
    from nbval.kernel import RunningKernel

    gc.freeze()
    gc.enable()
    return RunningKernel(folder.name, startup_timeout=_NO_HURRY)


def _limit(memory_mb: int) -> None:
    if sys.platform == "linux":
        import resource

        for limit, megabytes in {
            resource.RLIMIT_DATA: memory_mb,
            resource.RLIMIT_FSIZE: 256,
            resource.RLIMIT_CORE: 0,
        }.items():
            hard = resource.getrlimit(limit)[1]
            size = megabytes * _MEGABYTE if hard < 0 else min(hard, megabytes * _MEGABYTE)
            resource.setrlimit(limit, (size, size))


def _run(kernel: Any, request: str, requests: TextIO, replies: TextIO) -> None:
    sent = kernel.execute_cell_input(request, allow_stdin=True)
    shell, stdin = kernel.kc.shell_channel.socket, kernel.kc.stdin_channel.socket
    while True:
        ready, _, _ = zmq.select([shell, stdin], [], [], 0.1)
        if stdin in ready:
            prompt = kernel.kc.get_stdin_msg()["content"]["prompt"]
            if prompt.startswith(_QUESTION):
                print(prompt.removeprefix(_QUESTION), file=replies)
                kernel.kc.input(requests.readline())
            else:
                kernel.kc.input(_END_OF_INPUT)
        elif shell in ready:
            reply = kernel.get_message("shell")
            if reply["parent_header"].get("msg_id") == sent:
                print(json.dumps(reply["content"]["outcome"]), file=replies)
                return
        elif not kernel.is_alive():
            sys.exit("The kernel died.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
