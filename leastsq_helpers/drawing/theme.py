"""The course's colours and dashes. The hues are Okabe and Ito's, chosen for colour-blind eyes."""

# name: (on a light page, on a dark page)
COLOURS = {
    "ink": ("#1f2429", "#e9ecef"),
    "grey": ("#66707a", "#a3adb8"),
    "grid": ("#e6e9ec", "#30353b"),
    "paper": ("#ffffff", "#111111"),
    "blue": ("#0072b2", "#56b4e9"),
    "orange": ("#c85200", "#ff9152"),
    "green": ("#00855f", "#2fcf9f"),
    "purple": ("#b0508a", "#e59ac5"),
    "gold": ("#dd9f00", "#f5c731"),  # Only for what can be dragged.
}

# Lengths of ink and gap, in line widths.
DASHES: dict[str, tuple[float, ...]] = {"solid": (), "dashed": (3.5, 2), "dotted": (1, 1.4)}


def css(selector: str, *, dark: bool) -> str:
    """A rule that sets the colours inside whatever matches `selector`."""
    colours = "".join(f"--lsq-{name}:{both[dark]};" for name, both in COLOURS.items())
    return f"{selector}{{{colours}--lsq-scheme:{'dark' if dark else 'light'}}}\n"
