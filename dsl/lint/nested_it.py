"""Warns of `it` compared with itself, which mostly comes of an inner `where` that hides the `it` of an outer one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.syntax import nodes as n

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "is", "is not", "in", "not in", "-")
_NAMING = n.For | n.Generator | n.Choose | n.ChooseSeveral


def it_against_itself(declaration: n.Node) -> Iterator[Diagnostic]:
    names: dict[n.Node, str] = {}
    # For each part, the `where`s and `by`s that it stands under, outermost first.
    under: dict[n.Node, list[n.Node]] = {}
    for node in n.walk(declaration):
        if isinstance(node, _NAMING):
            names[node.source] = node.name.text
        if isinstance(node, n.Where | n.By):
            for part in n.walk(node.condition if isinstance(node, n.Where) else node.key):
                under.setdefault(part, []).append(node)
    for part, binders in under.items():
        name, is_nested = names.get(binders[-1], "it"), len(binders) > 1
        sides: list[n.Node] = []
        if isinstance(part, n.Binary) and part.operator in _COMPARISONS:
            sides = [_without_offset(part.left), _without_offset(part.right)]
        elif isinstance(part, n.Call) and is_nested:
            sides = part.arguments[:8]
        for first, second in combinations(map(_words, sides), 2):
            if "it" in first + second and "random" not in first and _with_it(first, name) == _with_it(second, name):
                yield _warning(part, name if name in first + second else "it", is_nested)
                break


def _without_offset(side: n.Node) -> n.Node:
    """Drops a constant offset, since `it.value == it.value + 1` is the same mistake."""
    is_offset = isinstance(side, n.Binary) and side.operator in ("+", "-") and isinstance(side.right, n.Number)
    return side.left if is_offset and isinstance(side, n.Binary) else side


def _words(node: n.Node) -> list[str]:
    return re.findall(r"\.?\w+|[^\s()]", node.span.text)


def _with_it(words: list[str], name: str) -> list[str]:
    return ["it" if word == name else word for word in words]


def _warning(part: n.Node, name: str, is_nested: bool) -> Diagnostic:
    message = "This compares `it` with itself."
    hint = "Name the other value on one side, as in `it.value == card.value`."
    if name != "it":
        message = f"This compares `{name}` with itself: here `it` is another name for `{name}`."
    elif is_nested:
        message = "This compares `it` with itself: the inner `it` hides the outer one."
        hint = (
            "Name the outer item with `for`, as in `[x for x in hand where count(hand where it.rank == x.rank) > 1]`."
        )
    return Diagnostic(part.span, message, hint, "warning")
