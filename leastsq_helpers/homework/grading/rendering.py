"""Show a student's Markdown as HTML that runs nothing and fetches nothing.

Formulas become MathML, which browsers typeset by themselves, and pictures travel in the page.
"""

import io
import re
from base64 import b64decode, b64encode
from html import escape
from string import ascii_lowercase
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image, ImageOps

from leastsq_helpers.homework.cells import Cell

_TEXT_TAGS = (
    "a b blockquote br center code del details div em font h1 h2 h3 h4 h5 h6 hr i img li mark ol p "
    "pre s small span strong sub summary sup table tbody td th thead tr u ul"
)
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATH_ATTRIBUTES = "accent columnalign display fence form linethickness mathvariant stretchy width"
# A "<" that opens no tag of ours, as in "a<b and c>d", is the student's text.
_ATTRIBUTE = r"""\s+[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'>]+)"""
_STRAY = re.compile(rf"<(?!/?(?:{'|'.join(_TEXT_TAGS.split())})(?:{_ATTRIBUTE})*\s*/?>)", re.I)
# Addresses of these kinds reach our own filter, which names those it drops. A letter is a drive.
_SCHEMES = {"http", "https", "mailto", "data", "attachment", "file", "blob", *ascii_lowercase}
_PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif|webp|bmp|avif|svg\+xml);base64,([\w+/=]+)")
_LONGEST_SIDE = 1600  # Pixels. A class's photographs, as taken, would be too much for one page.


def render(cell: Cell) -> str:
    """The cell's text and all its pictures, safe to put in a page."""
    if cell.kind == "markdown":
        html = _MARKDOWN.render(cell.source.encode(errors="replace").decode())
    else:
        html = f"<pre>{escape(cell.source)}</pre>" if cell.source else ""
    unused = dict(cell.pictures)

    def address(tag: str, attribute: str, value: str) -> str | None:
        if (tag, attribute) == ("a", "href"):
            return value if value.startswith(("https://", "http://", "mailto:")) else None
        if (tag, attribute) != ("img", "src"):
            return value
        name = unquote(value.removeprefix("attachment:"))
        unused.pop(name, None)
        if picture := _picture(cell.pictures.get(name, value)):
            return picture
        absent.append(name[:100])
        return None

    absent: list[str] = []
    html = _clean(html, address)
    html += _clean("".join(f'<p><img src="{escape(name)}"></p>' for name in unused), address)
    for name in absent:
        html += f"<p><em>[A picture that cannot be shown here: {escape(name)}]</em></p>"
    return html


def _clean(html: str, address: Any) -> str:
    return nh3.clean(
        html.encode(errors="replace").decode(),  # JSON can hold half of a character.
        tags={*_TEXT_TAGS.split(), *_MATH_TAGS.split()},
        attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
        | dict.fromkeys(_MATH_TAGS.split(), set(_MATH_ATTRIBUTES.split())),
        attribute_filter=address,
        url_schemes=_SCHEMES,
    )


def _picture(url: str) -> str | None:
    """A data: URL of a picture, made smaller if it is large; None for anything else."""
    if not (found := _PICTURE.fullmatch(url)):
        return None
    if len(url) < 2**19:
        return url
    try:
        image = Image.open(io.BytesIO(b64decode(found[1])), formats=["JPEG", "PNG", "WEBP"])
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        smaller = io.BytesIO()
        ImageOps.exif_transpose(image).save(smaller, "WEBP", method=0)
    except Exception:  # The browser may still know what to make of it.
        return url
    return f"data:image/webp;base64,{b64encode(smaller.getvalue()).decode()}"


def _formula(latex: str, display: bool) -> str:
    try:
        formula = convert_to_element(latex, display="block" if display else "inline")
        mathml = ElementTree.tostring(formula, encoding="unicode")
    except Exception:  # latex2mathml's errors share no base class.
        return f"<code>{escape(latex)}</code>"
    # Its symbols come already escaped, and its \text does not.
    return mathml.replace("&amp;#x", "&#x")


def _html(renderer: Any, tokens: Any, place: int, *_: Any) -> str:
    return _STRAY.sub("&lt;", tokens[place].content)


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .disable("html_block")  # Tags are taken one by one, and the text between them is Markdown.
    .disable("reference")  # It would swallow a line such as "[1]: Hubble".
    .use(
        dollarmath_plugin,
        double_inline=True,
        allow_labels=False,
        allow_digits=False,
        renderer=lambda latex, options: _formula(latex, options["display_mode"]),
    )
    .use(amsmath_plugin, renderer=lambda latex: _formula(latex, True))
)
_MARKDOWN.add_render_rule("html_inline", _html)
