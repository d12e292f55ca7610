"""Round steps, and a number's digits. browser/digits.js repeats `write`."""

from math import floor, isfinite, log10

Signs = tuple[str, str, str]  # What goes before a number that is below zero, zero, or above.


def round_step(size: float) -> float:
    """The nearest of 1, 2 or 5 times a power of ten."""
    power = floor(log10(size))
    digit = min((1, 2, 5, 10), key=lambda digit: abs(log10(digit) + power - log10(size)))
    return float(f"{digit}e{power}")


def decimals(step: float) -> int:
    return -floor(log10(step) + 1e-9)


def write(value: float, digits: int, fewest: int, most: int, signs: Signs) -> str:
    """So many significant digits, with from `fewest` to `most` decimal places. Halves round up."""
    if not isfinite(value):
        return "undefined"
    mantissa, exponent = f"{abs(value):.14e}".split("e")
    power = int(exponent)
    places = min(max(digits - 1 - power, fewest), most, 14 - power)
    is_extreme = places > 7 and power < -4 or places < -3 and power >= 10
    count = floor(float(f"{mantissa}e{power + places}") + 0.5)  # in units of the last place
    if not count:
        return signs[1] + (f"0.{'0' * fewest}" if 0 < fewest <= 7 else "0")
    while places > fewest and count % 10 == 0:
        count, places = count // 10, places - 1

    sign, figures = signs[0 if value < 0 else 2], str(count)
    if is_extreme:
        rest = f".{figures[1:]}" if figures[1:] else ""
        return f"{sign}{figures[0]}{rest}e{len(figures) - 1 - places:+}".replace("e-", "e−")
    whole, part = divmod(count * 10 ** max(0, -places), 10 ** max(0, places))
    commas = "," if whole >= 10_000 else ""  # Years have none.
    return f"{sign}{whole:{commas}}" + (f".{part:0{places}}" if places > 0 else "")
