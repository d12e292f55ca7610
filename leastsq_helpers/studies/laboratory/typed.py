"""Numbers that a student has typed into a box."""

import re


def numbers_in(typed: str) -> list[float]:
    """A comma between digits is a decimal mark, unless it might stand for thousands."""
    items = re.split(r"[;\s]+|,(?!\d)", typed.replace("−", "-"))
    numbers = []
    for item in filter(None, items):
        if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", item):
            raise ValueError(
                f"Write {item} as {item.replace(',', '')} or {item.replace(',', '.')}."
            )
        if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d{1,2})?", item):
            break
        numbers.append(float(item.replace(",", ".")))
    else:
        if numbers:
            return numbers
    raise ValueError("Type numbers with no unit, and a space between them, such as 0.41 0.43.")


def sigma_in(typed: str) -> tuple[float, bool]:
    """One σ, and whether it is a share of each value: 2% gives (0.02, True)."""
    text = typed.strip().removeprefix("±")
    is_share = text.endswith("%")
    try:
        (sigma,) = numbers_in(text.removesuffix("%"))
    except ValueError:
        sigma = 0
    if sigma <= 0:
        raise ValueError("Type the σ as one number above 0, such as 0.02, or as a share: 2%.")
    return sigma / 100 if is_share else sigma, is_share
