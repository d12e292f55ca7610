"""Run a lesson afresh, so that its page agrees with its code whatever was last saved in it."""

import re
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

START = "__import__('leastsq_helpers.site.recording', fromlist=['start']).start()"
SECONDS = 300  # for a cell
COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")


def run(path: Path) -> NotebookNode:
    """The notebook with new outputs. It may leave files beside itself."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{path.name} cannot be read as a notebook: {error}") from None
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return notebook
    notebook.cells.insert(0, nbformat.v4.new_code_cell(START))
    # With no folders to look in, the only kernel is this very Python.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, manager, timeout=SECONDS, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    try:
        client.execute(cwd=path.parent, cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{path.name} does not run. {COLOUR_CODES.sub('', str(error))}") from None
    del notebook.cells[0]
    return notebook
