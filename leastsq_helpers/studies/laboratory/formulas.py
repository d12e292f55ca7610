"""A formula as it is written on paper, such as 4π²/b: as Python to print, or a function to call.

Only numbers, arithmetic and the names below get through, so a formula can do nothing else.
"""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

FUNCTIONS = {"sqrt": "np.sqrt", "exp": "np.exp", "ln": "np.log", "log10": "np.log10", "abs": "abs"}
CONSTANTS = {"π": "np.pi", "pi": "np.pi"}
SIGNS = {"·": "*", "×": "*", "−": "-", "÷": "/", "^": "**", "²": "**2 ", "³": "**3 "}
TOKEN = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|log10|[A-Za-z_]+|\*\*|\S"
LONGEST = 200


def as_python(formula: str, names: Sequence[str], number: Callable[[str], str] = str) -> str:
    """`names` are the letters that it may use, and `number` writes each of its numbers."""
    words = {**FUNCTIONS, **CONSTANTS, **{name: name for name in names}}
    pieces: list[str] = []
    dividing, after_value = [False], False  # `dividing` has an item for each open bracket.
    for token in re.findall(TOKEN, formula.translate(str.maketrans(SIGNS))):
        is_number = bool(re.match(r"\.?[0-9]", token))
        if not is_number and token not in (*words, *"+-*/()", "**"):
            raise ValueError(
                f"A formula cannot hold {token!r}. It can hold {', '.join(names)}, numbers such as "
                f"1.5 or 2e-3, pi, + - * / ^, brackets, and {', '.join(FUNCTIONS)}."
            )
        if after_value and (token in words or token == "("):  # 4π means 4 times π.
            if dividing[-1]:
                raise ValueError("Put brackets round all that you divide by, as in 1/(2*pi).")
            pieces.append("*")
        if token == "(":
            dividing.append(False)
        elif token == ")":
            dividing = dividing[:-1] or [False]
        elif after_value and token in "+-*/":
            dividing[-1] = token == "/"
        pieces.append(number(token) if is_number else words.get(token, token))
        after_value = is_number or token in (*names, *CONSTANTS, ")")
    try:
        if len(formula) <= LONGEST:
            return ast.unparse(ast.parse(" ".join(pieces), mode="eval"))
    except SyntaxError:
        pass
    raise ValueError("The formula could not be read. Look for a missing bracket or sign.")


def tidied(formula: str) -> str:
    """For a caption: 4*pi^2/b becomes 4·π²/b."""
    formula = formula.replace("**", "^").replace("*", "·").replace("pi", "π")
    raised = {"2": "²", "3": "³", "n": "ⁿ"}
    return re.sub(r"\^([23n])(?![\w.^])", lambda power: raised[power[1]], formula)


def as_function(formula: str, names: Sequence[str]) -> Callable[..., Any]:
    """A function of `names`. Its numbers are floats, as 9^9^9 in whole numbers would take hours."""
    body = as_python(formula, names, lambda text: f"np.float64({text!r})")
    return eval(f"lambda {', '.join(names)}: {body}", {"np": np})
