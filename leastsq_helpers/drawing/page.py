"""The files of the painter in the browser, for a host to serve. `picture.js` is the way in."""

from importlib.resources import files

from leastsq_helpers.drawing import theme

FOLDER = files(__package__) / "browser"


def modules() -> dict[str, str]:
    """The text of each JavaScript module, by its name."""
    return {f.name: f.read_text("utf-8") for f in FOLDER.iterdir() if f.name.endswith(".js")}


def style() -> str:
    """The style sheet, for a light page. A host adds `theme.css` for wherever it is dark."""
    sheets = ((FOLDER / name).read_text("utf-8") for name in ("picture.css", "controls.css"))
    return theme.css(":root", dark=False) + "".join(sheets)
