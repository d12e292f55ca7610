"""Feedback as a card, in HTML and in plain text.

A card says everything in words and signs. Its text takes the page's colour and its tint is
translucent, so it suits a light page and a dark one.
"""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from leastsq_helpers.homework.verdicts import Verdict

_TINTS = {
    "right": "0, 158, 115",
    "wrong": "213, 94, 0",
    "blank": "128, 128, 128",
    "hint": "0, 114, 178",
}


@dataclass(frozen=True)
class Card:
    tint: str
    title: str
    message: str
    rows: tuple[tuple[str, str], ...] = ()

    def __repr__(self) -> str:
        lines = [self.title, self.message, *(f"  {left}: {right}" for left, right in self.rows)]
        return "\n".join(line for line in lines if line)

    def _repr_html_(self) -> str:
        tint = _TINTS[self.tint]
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.message))
        rows = "".join(
            '<div style="margin-top: 4px">'
            f'<span style="display: inline-block; width: 9em">{escape(left)}</span> '
            f"<code>{escape(right)}</code></div>"
            for left, right in self.rows
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid rgb({tint});'
            f" background-color: rgba({tint}, 0.1); padding: 8px 14px; margin: 4px 0;"
            ' max-width: 46em; line-height: 1.5">'
            f"<strong>{escape(self.title)}</strong><div>{message}</div>{rows}</div>"
        )

    def show(self) -> None:
        ipython = sys.modules.get("IPython")
        if ipython and ipython.get_ipython():
            from IPython.display import display

            display(self)
        else:
            encoding = sys.stdout.encoding or "utf-8"
            print(repr(self).encode(encoding, "replace").decode(encoding))


def verdict_card(name: str, verdict: Verdict) -> Card:
    return Card(verdict.status, f"{verdict.label}: {name}", verdict.message, verdict.evidence)


def progress_card(verdicts: Mapping[str, Verdict]) -> Card:
    right = sum(map(bool, verdicts.values()))
    done = right == len(verdicts)
    return Card(
        "right" if done else "blank",
        f"{right} of {len(verdicts)} exercises right",
        "Well done. Finish any written answer, save the notebook and hand it in."
        if done
        else "The check under each exercise says more.",
        tuple(
            (verdict.label, f"{number}. {name}")
            for number, (name, verdict) in enumerate(verdicts.items(), 1)
        ),
    )
