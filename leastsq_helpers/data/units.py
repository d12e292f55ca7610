"""Units, as they are written in a column's name or in a row of their own."""

import re

UNIT = re.compile(
    r"(?:[kcmnµμu]?(?:m|g|s|l|L|V|A|N|J|W|Pa|Hz|mol|Ω)|°[CF]?|%|K|h|min|sec|deg|rad|ft|in|lb|ppm"
    r"|years?|days?|hours?|minutes|seconds|met(?:er|re)s|grams|volts|degrees|units?"
    r"|hrs?|mins|secs|inches|feet|miles|pounds|lbs|mph|mmHg|amps|ohms?|newtons|[Cc]elsius|deg[CF])"
    r"(?:\^?[23²³])?(?:/\S+)?"
)
_FUNCTION = re.compile(
    r"(?:\b(?:ln|lg|log(?:10|2|₁₀)?|exp|sqrt|a?(?:sin|cos|tan)h?|abs)|[√/])$", re.I
)


def split_unit(name: str) -> tuple[str, str]:
    """A column called "Length (cm)" or "Length[cm]" holds Length, in cm. "ln(V)" has no unit."""
    found = re.fullmatch(r"(.+?)(\s*[(\[])([^()\[\]]+)[)\]]", name)
    if not found:
        return name, ""
    quantity, opening, unit = found.groups()
    is_argument = _FUNCTION.search(quantity) or (opening == "(" and not UNIT.fullmatch(unit))
    is_label = re.search(r"[^\W\d]{3} #?\d", unit) and not unit.startswith("per")  # "trial 1"
    return (name, "") if is_argument or is_label else (quantity, unit)


def with_unit(name: str, unit: str) -> str:
    return f"{split_unit(name)[0]} ({unit})" if unit else name
