"""Simplifies the rules for reading: fills in the settings, inlines short defines and drops what cannot happen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.expressions import Const, Define, Expr, Var
from cardlang.dsl.ir.folding import simplified
from cardlang.dsl.ir.statements import Stmt
from cardlang.dsl.record import Tree
from cardlang.dsl.rule_sheet.language.english import phrase_of
from cardlang.dsl.types import NUMBER

Bindings = Mapping[Var, Expr]
# These sizes count the nodes of an expression. A short define reads better inlined than as a term to look up.
SHORT_DEFINE = 7
LONGEST_INLINED = 120
_DEEPEST = 50
# Other built-ins read better as they are written: `the numbers from 1 to 50` is shorter than its value.
_SHOWN_AS_RESULT = {
    *operators.ARITHMETIC.values(),
    *operators.COMPARISONS.values(),
    *(operators.NEGATIVE, operators.NOT, operators.IS_EMPTY, operators.IN, operators.SCALE_AT),
    *(builtins.COUNT, builtins.ITEM_AT),
}


def size(value: Expr) -> int:
    """The number of nodes, counted no further than the largest limit that it is compared with."""
    return sum(1 for _ in islice(value.walk(), LONGEST_INLINED + 1))


def builtin_of(value: Expr) -> Builtin | None:
    return value.builtin if isinstance(value, ex.Apply) else None


def is_always(condition: Expr, answer: bool) -> bool:
    return isinstance(condition, Const) and bool(condition.value) == answer


class Folder:
    def __init__(self) -> None:
        self._bodies: dict[Define, Expr] = {}
        self._in_progress: list[Define] = []
        self._depth = 0

    def body(self, define: Define) -> Expr:
        if define not in self._bodies:
            assert define.body
            self._in_progress.append(define)
            self._bodies[define] = self.value(define.body, {})
            self._in_progress.pop()
        return self._bodies[define]

    def value(self, value: Expr, known: Bindings, *, inline: bool = True) -> Expr:
        if isinstance(value, ex.Read):
            return known.get(value.var, value)
        self._depth += 1
        value = value.with_children(lambda operand: self.value(operand, known, inline=inline))
        if isinstance(value, ex.Call) and inline:
            value = self._inlined(value)
        elif _reads_better_simplified(value):
            value = simplified(value)
        self._depth -= 1
        return value

    def _inlined(self, call: ex.Call) -> Expr:
        define = call.define
        if define.recursive or define in self._in_progress or self._depth > _DEEPEST:
            return call
        body = self.body(define)
        is_original = bool(self._in_progress) and self._in_progress[-1].name == define.name
        is_short = size(body) <= SHORT_DEFINE and not any(isinstance(part, ex.Conditional) for part in body.walk())
        is_wanted = is_original or (is_short and not phrase_of(define)) or isinstance(body, Const)
        if not is_wanted or size(body) > LONGEST_INLINED:
            return call
        result = self.value(body, dict(zip(define.params, call.args, strict=True)), inline=False)
        return result if size(result) <= (LONGEST_INLINED if is_original else 4 * SHORT_DEFINE) else call

    def block(self, body: Sequence[Stmt], known: Bindings) -> list[Stmt]:
        kept: list[Stmt] = []
        known = dict(known)

        def fold_operands(part: Tree) -> Tree:
            if isinstance(part, st.Clause):
                return part.with_children(fold_operands)
            return self.value(part, known) if isinstance(part, Expr) else part

        for statement in body:
            match step := statement.with_children(fold_operands):
                case st.Let(variable, Const() as value):
                    known[variable] = value
                case st.If():
                    kept += self._branches(step, known)
                case _ if _does_nothing(step):
                    pass
                case st.Repeat(Const(1)):
                    kept += self.block(step.body, known)
                case st.WithBody():
                    step.body = self.block(step.body, known)
                    if step.body or not isinstance(step, st.For | st.Repeat):
                        kept.append(step)
                case _:
                    if isinstance(step, st.Decision) and step.otherwise:
                        step.otherwise = self.block(step.otherwise, known)
                    kept.append(step)
            if kept and Effect.LEAVES in effect_of(kept[-1]):
                break
        return kept

    def _branches(self, step: st.If, known: Bindings) -> list[Stmt]:
        branches, otherwise = [], step.otherwise
        for branch in step.branches:
            if not isinstance(branch.condition, Const):
                branches.append(st.Branch(branch.condition, self.block(branch.body, known)))
            elif branch.condition.value:
                otherwise = branch.body
                break
        otherwise = self.block(otherwise, known)
        while branches and not otherwise and not branches[-1].body:
            branches.pop()
        return [st.If(branches, otherwise, span=step.span)] if branches else otherwise


def _does_nothing(step: Stmt) -> bool:
    match step:
        case st.RepeatUntil(condition) | st.TakeTurns(condition):
            return is_always(condition, True)
        case (
            st.Repeat(amount)
            | st.For(items=amount)
            | st.AddToTrack(value=amount)
            | st.Deal(amount)
            | st.MoveTop(amount)
        ):
            return isinstance(amount, Const) and amount.value in (0, ())
    return False


def _reads_better_simplified(value: Expr) -> bool:
    match value:
        case ex.Apply(builtins.SUM | builtins.MIN | builtins.MAX, [Const(items)]):
            return value.type == NUMBER and bool(items)
        case ex.Apply(builtin):
            return builtin in _SHOWN_AS_RESULT
        case ex.ListOf():
            return not value.type.item.inner
    return True
