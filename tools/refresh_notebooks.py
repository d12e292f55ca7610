"""Run lessons and save them as they are shipped: with stills, and with no trace of a live widget.

uv run python tools/refresh_notebooks.py [NOTEBOOK ...]

A cell's metadata may hold "worked": Python that moves its picture, `shown`, as the lesson asks.
A still of the result is folded under the first, for readers with no kernel.
Refreshing one of the course's solutions also writes its student copy, in notebooks/homework.
"""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from leastsq_helpers import course, stamps
from leastsq_helpers.homework import handout, master
from leastsq_helpers.widgets.host.outputs import WIDGET_VIEW

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    client = NotebookClient(notebook, record_timing=False)
    client.coalesce_streams = True
    with client.setup_kernel():
        code = [(i, cell) for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
        for count, (index, cell) in enumerate(code, 1):
            client.execute_cell(cell, index, execution_count=count)
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
            for data in (out.data for out in cell.outputs if "text/html" in out.get("data", {})):
                data["text/html"] = re.sub(r" lsq-of-\w+", "", data["text/html"])
            if "worked" in cell.metadata:
                unwatched = f"shown = Out[{count}]; shown.watchers.clear()"  # Keep the first still.
                trial = nbformat.v4.new_code_cell(f"{unwatched}\n{cell.metadata.worked}\nshown")
                client.execute_cell(trial, index, store_history=False)
                notebook.cells[index] = cell
                _fold(trial.outputs[-1].data, into=cell.outputs[-1].data)
    stamp = stamps.stamp(notebook.cells)
    notebook.metadata = nbformat.from_dict({**METADATA, **stamp})
    nbformat.write(notebook, path)
    write_student_copy(path)


def write_student_copy(path: Path) -> None:
    """If this is one of the course's solutions. Unlike a handout, the copy keeps its links."""
    if path.resolve().parent == (course.notebooks() / "solutions").resolve():
        copy = handout.student_copy(master.load(str(path)))
        (course.notebooks() / "homework" / path.name).write_bytes(copy.encode())


def _fold(still: dict[str, str], into: dict[str, str]) -> None:
    image = re.findall(r"<img [^>]*>", still["text/html"])[0]
    folded = f"<details><summary>Or unfold a still of it in use</summary>{image}</details>"
    into["text/html"] = into["text/html"].removesuffix("</div>") + folded + "</div>"


if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or sorted(course.notebooks().glob("*.ipynb")):
        refresh(path)
        print(path.name)
