"""Sphinx's settings. This runs in a Python that has Sphinx and its theme, and not this package."""

import json
from pathlib import Path
from typing import Any

project = html_title = "Least squares, by hand"
extensions = ["myst_parser"]
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_dmath_allow_digits = False  # "$5 and $10" is no formula.
myst_dmath_double_inline = True
myst_all_links_external = True  # They already lead to the pages' own addresses.
myst_update_mathjax = False

html_theme = "furo"
templates_path = ["templates"]
html_context = {"folders": json.loads(Path(__file__).with_name("addresses.json").read_bytes())}
html_copy_source = html_show_copyright = html_use_index = False
html_show_search_summary = False  # An excerpt would show raw TeX, and folded answers.
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"
_OUR_COLOURS = {
    f"color-{name}": "var(--lsq-blue)"
    for name in ("brand-primary", "brand-content", "brand-visited")
}
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": _OUR_COLOURS,
    "dark_css_variables": _OUR_COLOURS,
}


def _template(app: Any, page: str, _: str, context: dict[str, Any], __: Any) -> str | None:
    # Sphinx marks the formulas for MathJax, which it would fetch from afar. KaTeX sets them.
    context["script_files"] = [
        s for s in context["script_files"] if "mathjax" not in str(s.filename)
    ]
    return "deck.html" if "deck_of" in (context.get("meta") or {}) else None


def setup(app: Any) -> None:
    app.connect("html-page-context", _template, priority=900)
