"""Units, as they are written in a column's name or in a row of their own, and their products."""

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
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = {raised: plain for plain, raised in RAISED.items()}


def split_unit(name: str) -> tuple[str, str]:
    """A column called "Length (cm)" or "Length[cm]" holds Length, in cm. "ln(V)" has no unit."""
    found = re.fullmatch(r"(.+?)(\s*[(\[（])([^()\[\]（）]+)[)\]）]", name)
    if not found:
        return name, ""
    quantity, opening, unit = found.groups()
    is_argument = _FUNCTION.search(quantity) or (opening == "(" and not UNIT.fullmatch(unit))
    is_label = re.search(r"[^\W\d]{3} #?\d", unit) and not unit.startswith("per")  # "trial 1"
    return (name, "") if is_argument or is_label else (quantity, unit)


def split_error(unit: str) -> tuple[str, str]:
    """The brackets of "T (±0.02 s)" hold an error bar as well as a unit."""
    found = re.fullmatch(r"± *([\d.,]+%?) *(.*)", unit)
    return (found[1], found[2]) if found else ("", unit)


def without_prefixes(unit: str) -> str:
    """cm/s² and km/ms² both give m/s²."""
    return re.sub(r"\b[kMcmnµμu](?=(m|g|s|L|V|A|N|J|W|Pa|Hz|mol|Ω)(?![a-zA-Z]))", "", unit)


def is_time(unit: str) -> bool:
    return bool(
        re.fullmatch(r"[mnµμu]?s|h|hrs?|d|yr?|(sec|second|min|minute|hour|day|year)s?", unit)
    )


def unit_product(*factors: tuple[str, float]) -> str:
    """Units multiplied together, each to its power: ("g", 1), ("mol/L", -1) give g·L/mol."""
    powers: dict[str, float] = {}
    for unit, power in factors:
        for part, own in _parts(unit):
            powers[part] = powers.get(part, 0) + own * power
    above = "·".join(_raised(part, power) for part, power in powers.items() if power > 0)
    below = [(part, power) for part, power in powers.items() if power < 0]
    if not above or not below:
        return above or "·".join(_raised(part, power) for part, power in below)
    under = "·".join(_raised(part, -power) for part, power in below)
    return f"{above}/{under}" if len(below) == 1 else f"{above}/({under})"


def _parts(unit: str) -> list[tuple[str, float]]:
    """m/s² is m to the power 1 and s to the power −2. Anything less plain stays whole."""
    parts: list[tuple[str, float]] = []
    for sign, side in zip((1, -1), unit.split("/", 1), strict=False):
        for text in side.split("·") if side not in ("", "1") else []:
            found = re.fullmatch(r"([^\s\d/()^*+−-]+)(?:\^?(-?\d))?", text.translate(_LOWERED))
            if not found:
                return [(f"({unit})", 1)]
            parts.append((found[1], sign * int(found[2] or 1)))
    return parts


def _raised(part: str, power: float) -> str:
    if power % 1:
        return f"√{part}" if power == 0.5 else f"{part}^{power:g}"
    return part if power == 1 else part + f"{power:g}".translate(RAISED)
