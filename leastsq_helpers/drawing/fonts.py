"""Fonts for whatever letters a reader has typed. Matplotlib's own has no Chinese, for one."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font

OWN = "DejaVu Sans"
# Hebrew, Arabic, and the scripts of South and South-East Asia: letters that join or change places.
SHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


def families(text: str) -> list[str]:
    """Matplotlib's own font, then as many of this computer's as the text needs."""
    return [OWN, *_search(_beyond_own(text))[0]]


def trouble(text: str) -> str:
    """What will be wrong with this text in a figure, and how to mend it; or nothing."""
    if lacking := _search(_beyond_own(text))[1]:
        return (
            f"No font here has the letters {' '.join(sorted(lacking)[:12])}, so they are drawn as "
            "boxes. Install a font that has them, such as Noto Sans for that script, and restart "
            "the kernel. Or write the names and units in other letters."
        )
    if SHAPED.search(text) and matplotlib.__version_info__ < (3, 11):
        return (
            f"Matplotlib {matplotlib.__version__} cannot join or order the letters of this script. "
            "Install 3.11 or later, or write the names and units in other letters."
        )
    return ""


def _beyond_own(text: str) -> frozenset[str]:
    letters = frozenset(letter for letter in text if letter.isprintable() and not letter.isascii())
    return letters - _held(findfont(OWN), letters) if letters else letters


@cache
def _search(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """The fonts to use, and the letters that none has.

    This looks at the files, since matplotlib's list misses any font installed after it was made.
    """
    paths = sorted(findSystemFonts(), key=_plainest_first) if letters else []
    held = {path: _held(path, letters) for path in paths if "LastResort" not in path}  # all boxes
    found = []
    while held := {path: some & letters for path, some in held.items() if some & letters}:
        path = max(held, key=lambda path: len(held[path]))
        fontManager.addfont(path)
        found.append(FT2Font(path).family_name)
        letters -= held[path]
    return found, letters


def _held(path: str, letters: frozenset[str]) -> frozenset[str]:
    with suppress(OSError, RuntimeError):  # Not every font file can be read.
        font = FT2Font(path)
        if font.scalable:
            return frozenset(letter for letter in letters if font.get_char_index(ord(letter)))
    return frozenset()


def _plainest_first(path: str) -> tuple[bool, bool, str]:
    name = Path(path).name.lower()
    return bool(re.search("bold|italic|light|thin|black|mono", name)), "sans" not in name, name
