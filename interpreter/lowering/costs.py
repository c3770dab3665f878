"""How many steps a piece of the rules costs each time it runs, apart from the lists and piles that it goes through."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.dsl.ir.rules import Expr, Stmt
from cardlang.dsl.types import Type

_PARTS_IN_A_STEP = 8
# Against a sum or a comparison, which is one part. Any other op calls a function or two.
_PLAIN_OPS = frozenset({"const", "var", "binary", "not", "order", "cards", "pile", "track", "count", "column", "if"})
_PARTS = {"scale_at": 16, "random": 24, "subsets": 32, "new_pile": 80}
_STATEMENT_STEPS = {"let": 0, "if": 0, "stop": 0, "do": 1, "decision": 10, "trade": 20, "take_turns": 4}
_OWN_LOOPS = ("for", "repeat", "until", "take_turns")


def is_bulky(of: Type) -> bool:
    """Whether a value can hold far more than its length says."""
    return bool(of.inner and of.inner.inner) or of.innermost.sort in ("text", "scale")


def of_values(values: Iterable[Expr]) -> int:
    """At least one."""
    return 1 + _parts(values) // _PARTS_IN_A_STEP


def of_block(statements: list[Stmt]) -> int:
    """By the dearest way through it. A loop inside pays for its own rounds."""
    return 1 + _block_parts(statements) // _PARTS_IN_A_STEP


def _parts(values: Iterable[Expr]) -> int:
    return sum(1 if part.op in _PLAIN_OPS else _PARTS.get(part.op, 4) for value in values for part in value.walk())


def _block_parts(statements: list[Stmt]) -> int:
    total = 0
    for statement in statements:
        total += _STATEMENT_STEPS.get(statement.op, 3) * _PARTS_IN_A_STEP + _parts(statement.args)
        if statement.op == "decision":
            total += sum(2 * _PARTS_IN_A_STEP + _parts(arguments) for _, arguments in statement.data.offers)
        if statement.op not in _OWN_LOOPS:
            total += max(map(_block_parts, statement.blocks), default=0)
    return total
