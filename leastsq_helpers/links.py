"""The links from one notebook to another, which are dead in a notebook that travels alone."""

import json
import re
from collections.abc import Callable
from types import SimpleNamespace

from leastsq_helpers import ipynb, stamps

ALONE = "leastsq_alone"  # Metadata that tells `leastsq update` not to put the links back.

_LINK = r"\[(?P<words>[^\[\]]*)\]\(<?(?!\w+:|//)(?P<name>[^<>()\n]+\.ipynb)(?:#[^)]*|>)?\)"
_CODE_OR_LINK = re.compile(rf"(?s:(?P<ticks>`+).*?(?P=ticks))|{_LINK}")
_NAVIGATION = re.compile(rf"(?:(?:Previous: |Next: )?{_LINK}(?: · )?)+")


def replace(markdown: str, by: Callable[[str, str], str]) -> str:
    """Put `by(words, name)` in place of each link to a notebook, leaving code as it is."""
    return _CODE_OR_LINK.sub(lambda m: by(m["words"], m["name"]) if m["name"] else m[0], markdown)


def is_navigation(paragraph: str) -> bool:
    return bool(_NAVIGATION.fullmatch(paragraph.strip()))


def unlinked(markdown: str) -> str:
    """A paragraph that only leads to other notebooks goes, and any other link becomes its words.

    Cell ids are permanent, so a cell that is left with nothing keeps a ruled line.
    """
    kept = [paragraph for paragraph in markdown.split("\n\n") if not is_navigation(paragraph)]
    return replace("\n\n".join(kept or ["---"]), lambda words, _: words)


def alone(content: bytes) -> bytes:
    """The notebook with no link to another, stamped as it then stands."""
    notebook = json.loads(content)
    texts = [
        SimpleNamespace(id=c.get("id"), source="".join(c["source"])) for c in notebook["cells"]
    ]
    for cell, text in zip(notebook["cells"], texts, strict=True):
        if cell["cell_type"] == "markdown":
            text.source = unlinked(text.source)
            cell["source"] = text.source.splitlines(keepends=True)
    notebook["metadata"] |= {ALONE: True, **stamps.stamp(texts)}
    return ipynb.to_bytes(notebook)
