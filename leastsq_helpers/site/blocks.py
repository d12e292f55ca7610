"""A notebook that has been run, cut into the pieces that a page or a deck is made of."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from nbformat import NotebookNode

from leastsq_helpers.widgets.host.outputs import WIDGET_VIEW

PICTURE = "application/vnd.leastsq.picture+json"
# A folded answer, a fenced block, or lines up to the next blank one.
_PIECE = re.compile(r"(?ms)^<details>.*?</details>|^(`{3,}|\$\$$).*?^\1|^ *\S.*?(?=\n\s*\n|\Z)")

Kind = Literal["heading", "prose", "question", "task", "answer", "code", "output", "picture"]
_STARTS: dict[str, Kind] = {
    "#": "heading",
    "**Predict": "question",
    "**Check yourself": "question",
    "**Try it": "task",
    "<details>": "answer",
}


@dataclass
class Block:
    kind: Kind
    text: str  # Markdown
    cell: NotebookNode
    is_first: bool = False  # in its cell
    is_secret: bool = False  # It would give away the answer to a question.


def cut(notebook: NotebookNode) -> list[Block]:
    blocks, is_asking = [], False
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "notebook-only" in tags or cell.cell_type == "raw":
            continue
        pieces = _of_code(cell) if cell.cell_type == "code" else _of_markdown(cell)
        for i, (kind, text) in enumerate(pieces):
            is_asking = kind == "question" or (is_asking and kind not in ("answer", "heading"))
            tells = kind == "output" or (kind == "picture" and "tells-answer" in tags)
            blocks.append(Block(kind, text, cell, i == 0, is_asking and tells))
    return blocks


def wrapped(kind: str, text: str) -> str:
    return f'<div class="{kind}">\n\n{text}\n\n</div>'


def folded(summary: str, text: str, kind: str) -> str:
    return f'<details class="{kind}">\n<summary>{summary}</summary>\n\n{text}\n\n</details>'


def raw(html: str) -> str:
    """Markdown for HTML that is to be left as it is."""
    return _fenced("{raw} html", html)


def _fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _of_markdown(cell: NotebookNode) -> Iterator[tuple[Kind, str]]:
    source = cell.source
    for in_notebook, on_site in cell.metadata.get("site", {}).items():
        source = source.replace(in_notebook, on_site)
    for name, formats in cell.get("attachments", {}).items():
        for mime, content in formats.items():
            source = source.replace(f"attachment:{name}", f"data:{mime};base64,{content}")
    for piece in _PIECE.finditer(source):
        yield _kind_of(piece[0]), piece[0]


def _kind_of(text: str) -> Kind:
    for start, kind in _STARTS.items():
        if text.startswith(start):
            return kind
    return "prose"


def _of_code(cell: NotebookNode) -> Iterator[tuple[Kind, str]]:
    if cell.source.strip():
        yield "code", _fenced("python", cell.source)
    for output in cell.outputs:
        data = output.get("data", {})
        if PICTURE in data:
            yield "picture", raw(_picture(data[PICTURE]))
        elif WIDGET_VIEW in data:
            yield "prose", "*This cell's controls work only when it is opened as a notebook.*"
        elif output.get("name") != "stderr":  # A warning names files on the builder's machine.
            yield "output", raw(f'<div class="output" tabindex="0">{_output(output)}</div>')


def _picture(record: dict[str, Any]) -> str:
    """browser/pictures.js puts the live picture in place of the paragraph."""
    data = json.dumps(record, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<div class="picture"><p><em>A picture:</em> {escape(record["description"])} '
        "To be drawn, it needs JavaScript, and this page must come from a web server.</p>"
        f'<script type="application/json">{data}</script></div>'
    )


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        source = f"data:image/png;base64,{data['image/png'].strip()}"
        return f'<img alt="The figure that this code draws" src="{source}">'
    if "text/html" in data:
        return str(data["text/html"]).replace("<th></th>", "<td></td>")
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"
