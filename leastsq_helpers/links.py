"""Take out the links to neighbouring files, which are dead in a notebook that travels alone."""

import json
import re
from hashlib import sha256
from urllib.parse import unquote

ALONE = "leastsq_alone"  # Metadata that tells `leastsq update` not to put the links back.
_STAMP = "leastsq_issued"

_TEXT = r"(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*"  # It may hold brackets of its own, as an image does.
_ADDRESS = r"<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+"
_TITLE = r"""(?:\s+(?:"[^"]*"|'[^']*'))?"""
# Whichever of these starts first wins, so what looks like a link inside code or maths is not one.
_PIECE = re.compile(
    "|".join(
        [
            r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)",
            r"(?:\A|(?<=\n\n))(?:(?: {4}|\t)[^\n]*\n?)+",  # Indented code
            r"(?P<ticks>`+)(?!`)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`)",
            r"<(?P<tag>code|pre)\b.*?</(?P=tag)>|<!--.*?-->",
            r"(?P<dollars>\$\$?)(?:\\.|(?!\n\n)[^\\$])+(?P=dollars)",
            r"\\begin\{(?P<block>[\w*]+)\}.*?\\end\{(?P=block)\}",
            r"\\\\\(.*?\\\\\)|\\\\\[.*?\\\\\]|\\.",  # More maths, and an escaped character
            rf"^ *\[(?!\^)(?P<defined>[^\[\]\n]+)\]: *(?P<means>{_ADDRESS}){_TITLE} *$\n?",
            rf"!?\[(?P<text>{_TEXT})\]\(\s*(?P<to>{_ADDRESS}){_TITLE}\s*\)",
            r"!?\[(?P<words>[^\[\]$`]+)\](?:\[(?P<label>[^\[\]]*)\])?",  # [words][label]
            r"""<a\s[^>]*?\bhref=["'](?P<href>[^"']*)["'][^>]*>(?P<inside>.*?)</a>""",
            r"""<img\s[^>]*?\bsrc=["'](?P<src>[^"']*)["'][^>]*>""",
        ]
    ),
    re.MULTILINE | re.DOTALL,
)
_ALT = re.compile(r"""\balt=(["'])(.*?)\1""")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|#|$", re.IGNORECASE)  # https:, attachment:, #top

_GONE = "\0"  # Marks for a moment the two ends of what was a link to a notebook.
_STOP = rf"(?:(?:Previous|Next|Back|Up): *)?{_GONE}[^{_GONE}\n]*{_GONE}"
_NAVIGATION = re.compile(rf"(\A|\n\n|^#[^\n]*\n){_STOP}(?: *[·•|] *{_STOP})* *(?=\n\n|\n?\Z)", re.M)


def alone(content: bytes, *, only_notebooks: bool = False) -> bytes:
    """The notebook with no link to a neighbouring file, or just with none to another notebook.

    A cell that held nothing but navigation goes. The stamp follows the text.
    """
    notebook = json.loads(content)
    cells, renewed = [], {}
    for cell in notebook["cells"]:
        old = "".join(cell["source"])
        is_text = cell["cell_type"] == "markdown"
        new = unlinked(old, only_notebooks=only_notebooks) if is_text else old
        if new == old:
            cells.append(cell)
            continue
        cell_id = cell.get("id", "")
        renewed[_digest(cell_id, old)] = _digest(cell_id, new) if new else ""
        if new:
            cells.append(cell | {"source": new.splitlines(keepends=True)})
    if not renewed:
        return content
    metadata = notebook.get("metadata", {}) | {ALONE: True}
    if _STAMP in metadata:
        digests = (renewed.get(digest, digest) for digest in metadata[_STAMP].split())
        metadata[_STAMP] = " ".join(filter(None, digests))
    notebook |= {"cells": cells, "metadata": metadata}
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


def unlinked(markdown: str, *, only_notebooks: bool = False) -> str:
    """A line that only leads to other notebooks goes, and any other such link becomes its text."""
    definitions = (piece for piece in _PIECE.finditer(markdown) if piece["defined"])
    addresses = {piece["defined"].lower(): piece["means"] for piece in definitions}

    def without_link(piece: re.Match[str]) -> str:
        address, text = _link(piece, addresses)
        address = address.strip("<>")
        plain = _PIECE.sub(without_link, text)  # A link's text may be an image.
        is_notebook = unquote(re.split("[#?]", address)[0]).lower().endswith(".ipynb")
        if _ELSEWHERE.match(address) or (only_notebooks and not is_notebook):
            return piece[0].replace(text, plain, 1)
        return f"{_GONE}{plain}{_GONE}" if is_notebook and plain else plain

    marked = _PIECE.sub(without_link, markdown)
    if marked == markdown:
        return markdown
    return _NAVIGATION.sub(lambda line: line[1].rstrip(), marked).replace(_GONE, "").strip("\n")


def _link(piece: re.Match[str], addresses: dict[str, str]) -> tuple[str, str]:
    """Where a piece of Markdown leads, if anywhere, and the text that would stand for it."""
    if piece["to"]:
        return piece["to"], piece["text"]
    if piece["words"]:
        return addresses.get((piece["label"] or piece["words"]).lower(), ""), piece["words"]
    if piece["href"]:
        return piece["href"], piece["inside"]
    if piece["src"]:
        alt = _ALT.search(piece[0])
        return piece["src"], alt[2] if alt else ""
    return piece["means"] or "", ""


def _digest(cell_id: str, source: str) -> str:
    """As in homework/stamps.py. Students' files carry these, so the recipe never changes."""
    return sha256(f"{cell_id} {source.strip()}".encode(errors="replace")).hexdigest()[:10]
