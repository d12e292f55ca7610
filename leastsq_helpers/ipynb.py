"""A notebook as a file's bytes. This is plain JSON, so it needs no Jupyter."""

import json
from typing import Any


def to_bytes(notebook: dict[str, Any]) -> bytes:
    """The file, laid out as Jupyter saves it."""
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def unrun(content: bytes) -> bytes:
    """The notebook as it was before any cell was run."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"execution_count": None, "outputs": []}
    notebook["metadata"].pop("widgets", None)  # What saved widgets last showed.
    return to_bytes(notebook)
