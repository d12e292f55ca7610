"""A lesson as slides: a question shares its screen with its picture, and then with its answer.

Otherwise the cells' own slide types say where a slide starts, and what is left out.
"""

import re
from dataclasses import dataclass, field

from leastsq_helpers import links
from leastsq_helpers.site.blocks import PICTURE, Block, raw, wrapped

BESIDE = 700  # characters of text that fit beside a picture
_FOLD = re.compile(r"(?s)<details>\s*<summary>(.*?)</summary>(.*)</details>")


@dataclass
class Slide:
    title: str
    words: list[Block] = field(default_factory=list)
    picture: Block | None = None
    answer: Block | None = None

    @property
    def asked_at(self) -> int:
        """Where its question or task begins; or its end, if it has none."""
        asks = (i for i, block in enumerate(self.words) if block.kind in ("question", "task"))
        return next(asks, len(self.words))

    @property
    def asks(self) -> bool:
        return self.asked_at < len(self.words)

    @property
    def is_asking(self) -> bool:
        return self.asks and not self.answer


def arrange(blocks: list[Block]) -> list[Slide]:
    slides = [Slide("")]
    asking: Slide | None = None  # The slide whose question has yet to be answered.
    for block in filter(_is_shown, blocks):
        last = slides[-1]
        if block.kind == "heading":
            slides.append(Slide(block.text.lstrip("# ")))
            asking = None
        elif block.kind == "picture":
            slides += _with_picture(slides.pop(), block)
            asking = next(slide for slide in slides if slide.picture is block)
        elif block.kind == "answer" and asking:
            asking.answer, asking = block, None
        else:
            is_break = block.is_first and _type(block) in ("slide", "subslide")
            if last.picture or last.answer or (is_break and last.words and not last.is_asking):
                slides.append(Slide(last.title))
            slides[-1].words.append(block)
            if block.kind in ("question", "task"):
                asking = slides[-1]
    ending = (block for block in blocks if block.cell.get("id") == "links")
    slides.append(Slide("Sources", [b for b in ending if not links.is_navigation(b.text)]))
    return [slide for slide in slides if slide.words or slide.picture]


def _type(block: Block) -> str:
    return block.cell.metadata.get("slideshow", {}).get("slide_type", "-")


def _is_shown(block: Block) -> bool:
    is_drawing = block.kind == "code" and any(
        PICTURE in output.get("data", {}) for output in block.cell.outputs
    )
    return _type(block) not in ("skip", "notes") and not is_drawing


def _with_picture(slide: Slide, picture: Block) -> list[Slide]:
    """The picture goes beside the question. What leaves no room comes before, and code after."""
    if slide.picture or slide.answer:
        return [slide, Slide(slide.title, picture=picture)]
    lead, rest = slide.words[: slide.asked_at], slide.words[slide.asked_at :]
    code = [block for block in rest if block.kind in ("code", "output")]
    ask = [block for block in rest if block not in code]
    is_plain = all(block.kind == "prose" and "$$" not in block.text for block in lead)
    if is_plain and sum(len(block.text) for block in lead + ask) <= BESIDE:
        lead, ask = [], lead + ask
    else:  # The room may as well guess before it sees the picture.
        lead += [block for block in ask if block.kind == "question"] if lead else []
    after = [Slide(slide.title, code)] if code else []
    return [Slide(slide.title, lead), Slide(slide.title, ask, picture), *after]


def markdown(blocks: list[Block]) -> str:
    return "\n\n".join(part for slide in arrange(blocks) for part in _parts(slide))


def _parts(slide: Slide) -> list[str]:
    """reveal.js shows each `fragment` at a key press."""
    title = wrapped("title", re.sub(r"^(\d+)\.", r"\1\\.", slide.title))  # "3." begins no list.
    words = [
        wrapped(block.kind + " fragment" * (block.is_secret and slide.asks), block.text)
        for block in slide.words
    ]
    if slide.answer:
        words.append(wrapped("answer fragment", _FOLD.sub(r"\1\n\2", slide.answer.text)))
    words_part = wrapped("words", "\n\n".join(words))
    kind = "with-picture" if slide.picture else "plain"
    picture = [slide.picture.text] if slide.picture else []
    return [raw(f'<section class="{kind}">'), title, words_part, *picture, raw("</section>")]
