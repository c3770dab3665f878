"""Lists the top-level lines of a stack of files, in the order in which they apply."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.loading.budget import LimitExceeded
from cardlang.dsl.loading.files import File
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


class Change(NamedTuple):
    """A top-level line of a file, with the conditions of the `if`s around it and the value that each must have."""

    node: n.Node
    file: File
    guards: tuple[tuple[n.Node, bool], ...]


def flatten(files: list[File]) -> Iterator[Change]:
    """Replaces each top-level `if` by the lines of its branches."""

    def visit(items: list[n.Node], file: File, guards: tuple[tuple[n.Node, bool], ...]) -> Iterator[Change]:
        for item in items:
            if isinstance(item, d.ConditionalChanges):
                if len(guards) > limits.CALL_DEPTH:
                    message = f"An `if` may have at most {limits.CALL_DEPTH} branches here."
                    raise LimitExceeded(item.span, message, "Split it into several.")
                yield from visit(item.changes, file, (*guards, (item.condition, True)))
                yield from visit(item.otherwise or [], file, (*guards, (item.condition, False)))
            else:
                yield Change(item, file, guards)

    for file in files:
        yield from visit(file.items, file, ())
