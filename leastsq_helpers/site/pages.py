"""A lesson as a page to read, in the Markdown that Sphinx sets."""

import re
from html import escape
from urllib.parse import quote, unquote

from leastsq_helpers import course, links
from leastsq_helpers.site import downloads, lite
from leastsq_helpers.site.blocks import Block, folded, raw, wrapped


def page_name(name: str) -> str:
    return "index" if name == course.START_PAGE else name.removesuffix(".ipynb")


def slides_name(name: str) -> str:
    return name.removesuffix(".ipynb") + "_slides"


def linked(text: str) -> str:
    """Lead each link to a lesson to its page, and each link to a homework to JupyterLite."""

    def link(words: str, name: str) -> str:
        name = unquote(name).removeprefix("./")
        to = lite.address(name) if "/" in name else quote(f"{page_name(name)}.html")
        return f"[{words}]({to})"

    # Sphinx names a heading as Jupyter does, but in small letters.
    return re.sub(r"\]\(#[\w-]+\)", lambda anchor: anchor[0].lower(), links.replace(text, link))


def markdown(name: str, blocks: list[Block]) -> str:
    parts = [_set(block) for block in blocks]
    if any(block.kind == "code" for block in blocks):
        parts.insert(len(parts) if name == course.START_PAGE else 1, _toolbar(name))
    return "\n\n".join(parts)


def _set(block: Block) -> str:
    if block.is_secret:
        what = "the picture" if block.kind == "picture" else "what it prints"
        return folded(f"Show {what}", block.text, "secret")
    if block.kind == "code" and block.cell.metadata.get("jupyter", {}).get("source_hidden"):
        return folded("The Python behind the picture", block.text, "source")
    if block.kind in ("question", "task"):
        return wrapped(block.kind, block.text)
    if links.is_navigation(block.text):  # The theme has its own, but knows of no homework.
        homework = [link for link in block.text.split(" · ") if "](homework/" in link]
        return f"**Practice:** {' · '.join(homework)}" if homework else ""
    return block.text


def _toolbar(name: str) -> str:
    slides = f'<a href="{escape(slides_name(name))}.html">Slides</a>'
    unfold = '<button class="unfold">Unfold all</button>'
    return raw(f'<p class="toolbar">{slides} {" ".join(_ways_to_open(name))} {unfold}</p>')


def _ways_to_open(name: str) -> list[str]:
    return [
        f'<a href="{escape(lite.address(name))}">Open as a notebook</a>',
        f'<a href="{escape(downloads.plain(name))}" download>Download</a>',
        f'<button data-colab="{escape(downloads.for_colab(name))}">For Colab</button>',
    ]


def table_of_notebooks(titles: dict[str, str]) -> str:
    rows = (f"| {title} | {' | '.join(_ways_to_open(name))} |" for name, title in titles.items())
    return "\n".join(
        ["| Notebook | In this browser | For Jupyter | For Colab |", "|:--" * 4 + "|", *rows]
    )
