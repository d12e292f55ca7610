"""A code cell's statements: what each defines, and the cell without some of them."""

import ast
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress


def parse(source: str) -> list[ast.stmt]:
    """The statements, with `pass` for IPython's % and ! lines; none if they do not parse."""
    for python in (source, re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.MULTILINE)):
        with (
            suppress(SyntaxError, ValueError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return ast.parse(python).body
    return []


def names_made(statements: Iterable[ast.AST]) -> set[str]:
    """The notebook's variables that these statements assign, define or import."""
    names, waiting = set(), list(statements)
    while waiting:
        match node := waiting.pop():
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case ast.FunctionDef() | ast.ClassDef():
                names.add(node.name)
            case _:
                waiting += ast.iter_child_nodes(node)
    return names


def names_made_afresh(statements: Iterable[ast.stmt]) -> set[str]:
    """Those names, apart from any that is assigned from its own old value, as in `x = 2 * x`."""
    names = set()
    for statement in statements:
        used = ast.walk(statement.value) if isinstance(statement, ast.Assign) else ()
        names |= names_made([statement]) - {each.id for each in used if isinstance(each, ast.Name)}
    return names


def without(source: str, unwanted: Iterable[ast.stmt]) -> str:
    """`source` with the lines of some of its own statements left empty."""
    lines = source.split("\n")
    for statement in unwanted:
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
        for number in range(first, (statement.end_lineno or first) + 1):
            lines[number - 1] = ""
    return "\n".join(lines)
