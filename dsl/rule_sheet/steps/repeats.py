"""Drops the test with which a replaced phase starts, where its replacement has just made the same one."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.ir import builtins
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.statements import Stmt
from cardlang.dsl.rule_sheet.phrases.folding import Folder, builtin_of


def without_repeats(body: Sequence[Stmt], folder: Folder) -> Sequence[Stmt]:
    """This reads `let`s and then an `if` whose first branch starts by running a phase of the same form."""
    lets, test, rest = _opening(body)
    match test:
        case st.If([st.Branch(condition, [st.Do(routine, ()), *after]), *others], otherwise):
            inner_lets, inner, inner_rest = _opening(routine.body)
            if (
                isinstance(inner, st.If)
                and not routine.description
                and _texts(lets, condition) == _texts(inner_lets, inner.branches[0].condition)
                and not any(isinstance(step, st.Stop) for step in st.walk(routine.body))
                and not any(_is_lucky(value) for value in [condition, *(let.value for let in lets)])
            ):
                known = {
                    again.var: ex.Read(let.var, type=let.var.type, span=let.span)
                    for again, let in zip(inner_lets, lets, strict=True)
                }
                steps = folder.block([*inner.branches[0].body, *inner_rest], known) + after
                return [*lets, st.If([st.Branch(condition, steps), *others], otherwise, span=test.span), *rest]
    return body


def _opening(body: Sequence[Stmt]) -> tuple[list[st.Let], Stmt | None, Sequence[Stmt]]:
    lets: list[st.Let] = []
    for place, step in enumerate(body):
        if not isinstance(step, st.Let):
            return lets, step, body[place + 1 :]
        lets.append(step)
    return lets, None, []


def _texts(lets: list[st.Let], condition: ex.Expr) -> list[str]:
    return [part.span.text for part in [*lets, condition]]


def _is_lucky(value: ex.Expr) -> bool:
    return any(builtin_of(part) is builtins.RANDOM for part in value.walk())
