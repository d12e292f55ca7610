"""Runs in the sandbox, and passes messages between the grader and nbval's kernel.

A message is one line of JSON. The grader keeps the time, and ends this process when a cell
overruns.
"""

import json
import os
import sys
from typing import TextIO

import zmq
from nbval.kernel import RunningKernel

from leastsq_helpers.homework.grading.inside import QUESTION
from leastsq_helpers.homework.grading.launching import start_kernel

_MEGABYTE = 2**20
_END_OF_INPUT = "\x04"


def main(memory_mb: int) -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)  # The kernel inherits these two, and must not be handed the pipes.
    os.dup2(nowhere, 1)
    if sys.platform == "linux":
        os.register_at_fork(after_in_child=requests.close)
        os.register_at_fork(after_in_child=replies.close)
    _limit(memory_mb)
    kernel = start_kernel()
    try:
        kernel.kc.iopub_channel.stop()  # With no listener, output is dropped at its source.
        kernel.kc.input("")  # A greeting, by which the kernel knows that we can be asked things.
        for request in requests:
            _run(kernel, request, requests, replies)
    finally:
        kernel.stop()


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


def _run(kernel: RunningKernel, request: str, requests: TextIO, replies: TextIO) -> None:
    sent = kernel.execute_cell_input(request, allow_stdin=True)
    shell, stdin = kernel.kc.shell_channel.socket, kernel.kc.stdin_channel.socket
    while True:
        ready, _, _ = zmq.select([shell, stdin], [], [], 0.1)
        if stdin in ready:
            prompt = kernel.kc.get_stdin_msg()["content"]["prompt"]
            if prompt.startswith(QUESTION):
                print(prompt.removeprefix(QUESTION), file=replies)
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
