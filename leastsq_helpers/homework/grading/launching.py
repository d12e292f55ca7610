"""Have nbval start the grading kernel.

Most of a kernel's start goes on importing what nbval has imported already. So Jupyter is given a
provisioner, its hook for how kernels are launched, that forks where that is safe.
"""

import asyncio
import gc
import json
import multiprocessing
import os
import sys
import tempfile
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from jupyter_client.provisioning import KernelProvisionerFactory, LocalProvisioner
from nbval.kernel import RunningKernel

from leastsq_helpers.homework.grading.inside import GradingKernel

_NAME = "leastsq-grading"
_METHOD = "fork" if sys.platform == "linux" else "spawn"
_NO_HURRY = 10**6  # Seconds. The grader's own limit allows for a busy computer.
_SPEC = {
    "argv": ["-f", "{connection_file}"],
    "interrupt_mode": "message",
    "metadata": {"kernel_provisioner": {"provisioner_name": _NAME}},
}


def start_kernel() -> RunningKernel:
    provisioner = EntryPoint(_NAME, f"{__name__}:Provisioner", KernelProvisionerFactory.GROUP_NAME)
    KernelProvisionerFactory.provisioners[_NAME] = provisioner
    os.environ["JUPYTER_PATH"] = tempfile.mkdtemp(prefix=".jupyter")
    folder = Path(os.environ["JUPYTER_PATH"], "kernels", _NAME)
    folder.mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps(_SPEC))
    return RunningKernel(_NAME, startup_timeout=_NO_HURRY)


class Provisioner(LocalProvisioner):
    process: Any

    async def launch_kernel(self, cmd: list[str], **_: Any) -> Any:
        context: Any = multiprocessing.get_context(_METHOD)
        self.process = context.Process(target=_serve, args=[cmd])
        self.process.start()
        return self.connection_info

    async def poll(self) -> int | None:
        return self.process.exitcode

    async def wait(self) -> int | None:
        self.process.join()
        return self.process.exitcode

    async def kill(self, restart: bool = False) -> None:
        self.process.kill()


def _serve(arguments: list[str]) -> None:
    """Be the kernel, with no output to make."""
    asyncio.set_event_loop(asyncio.new_event_loop())  # A fork would inherit its parent's.
    app = IPKernelApp.instance(kernel_class=GradingKernel, outstream_class=None)
    app.config.DisplayFormatter.active_types = []
    app.config.HistoryManager.enabled = False
    app.config.InteractiveShell.xmode = "Minimal"
    app.initialize(arguments)
    gc.set_threshold(20_000)  # Collecting less often hastens the import of pandas.
    app.start()
