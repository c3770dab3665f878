"""Warns of an `after` block that looks at a pile which its phase or action has just emptied.

The pile must be empty for sure, or else emptied under the very test that the block makes again.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Builtin, Reads
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.shared import OutOfSteps, StepBudget, is_everyone, operands_of, operation_of
from cardlang.dsl.source import Source, Span

# An expression as `(*operation_of(node), *operands)`, with defines inlined. Equal shapes mean the same thing.
Shape = tuple[Any, ...]
Bindings = dict[ex.Var, Shape]

_STEPS = 200_000
_ANYONE: Shape = (ex.Var, "any player")
_ITEM: Shape = (ex.Read, None)


class _Emptying(NamedTuple):
    span: Span
    phase: str  # the innermost public phase around the move, other than the one that has the hook
    test: Shape | None = None  # the condition under which the pile is emptied


Emptied = dict[Shape, _Emptying]


def emptied_piles(own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    walk = _Analysis()
    with suppress(OutOfSteps, RecursionError):
        for rules in loaded:
            walk.refilled = {trigger.zone for trigger in rules.triggers if trigger.zone}
            for routine in [*rules.phases.values(), *(action.effect for action in rules.actions.values())]:
                if any(_is_after(step) and step.span.source in own for step in routine.body):
                    walk.check_hooks(routine, own)
    yield from walk.found.values()


def _is_after(step: st.Stmt) -> bool:
    return isinstance(step, st.Do) and step.routine.name.startswith("after ")


class _Analysis:
    def __init__(self) -> None:
        self.found: dict[Span, Diagnostic] = {}
        self.refilled: set[Zone] = set()
        self._spend = StepBudget(_STEPS).spend
        self._call_stack: list[st.Routine] = []
        self._stops: list[Emptied] = []
        self._hook: st.Routine | None = None  # the `after` hook whose own lines are being checked
        self._name = ""

    def check_hooks(self, routine: st.Routine, own: set[Source]) -> None:
        self._name = routine.name
        names = {param: _unknown() for param in routine.params}
        state: Emptied | None = {}
        for step in routine.body:
            if state is not None and isinstance(step, st.Do):
                is_after, before = _is_after(step), state
                state = self._run(step.routine, names, state, is_after and step.span.source in own)
                if state and is_after:
                    state = _intersection([before, state])

    def _run(self, routine: st.Routine, names: Bindings, state: Emptied, is_checked: bool = False) -> Emptied | None:
        """Returns the piles that are empty after the routine, or None if it never returns."""
        if routine in self._call_stack:
            return {}
        outer = self._stops, self._hook
        self._stops, self._hook = [], routine if is_checked else None
        self._call_stack.append(routine)
        end = self._block(routine.body, names, state)
        ends = self._stops + ([] if end is None else [end])
        self._call_stack.pop()
        self._stops, self._hook = outer
        return _intersection(ends) if ends else None

    def _block(self, body: list[st.Stmt], names: Bindings, state: Emptied) -> Emptied | None:
        names = dict(names)
        for statement in body:
            self._spend(1 + len(state) + len(names) // 8)
            if self._hook and state:
                self._check_reads(self._hook, statement, names, state)
            after = self._statement(statement, names, state)
            if after is None:
                return None
            state = after
        return state

    def _statement(self, statement: st.Stmt, names: Bindings, state: Emptied) -> Emptied | None:
        effect = effect_of(statement)
        if isinstance(statement, st.Stop):
            self._stops.append(state)
        if Effect.LEAVES in effect:
            return None
        if Effect.WAITS in effect or isinstance(statement, st.SetActive):
            return {}
        match statement:
            case st.WithBody():
                return self._loop(statement, names, state)
            case st.Let(var, value):
                names[var] = self._bound(value, names)
            case st.Do(routine, args):
                passed = {param: self._bound(value, names) for param, value in zip(routine.params, args, strict=True)}
                return self._run(routine, passed, state)
            case st.If():
                return self._branches(statement, names, state)
            case st.Deal(zone=zone):
                return _filled(state, (ex.PileOf, zone, _ANYONE))
            case st.MoveTop(target=target):
                return _filled(state, self._shape(target, names))
            case st.Move():
                return self._move(statement, names, state)
            case st.Shuffle() | st.AddPile() | st.Turn() | st.CloseDeal():
                return state
        return {} if Effect.CHANGES_CARDS in effect else state

    def _move(self, statement: st.Move, names: Bindings, state: Emptied) -> Emptied:
        cards, target = self._shape(statement.cards, names), self._shape(statement.target, names)
        state = _filled(state, target)
        if statement.cards.type.sort != "pile" or not _is_stable(cards) or cards[1] in self.refilled:
            return state
        if cards[0] is ex.PileOf and cards[:2] == target[:2] and (cards == target or _ANYONE in cards):
            return state
        phases = [r.name for r in self._call_stack if r.is_phase and r.name != self._name and r.name[0] != "_"]
        return state | {cards: _Emptying(statement.span, phases[-1] if phases else "")}

    def _branches(self, statement: st.If, names: Bindings, state: Emptied) -> Emptied | None:
        ends = [self._block(block, names, state) for block in statement.blocks]
        if not (live := [end for end in ends if end is not None]):
            return None
        tested: Emptied = {}
        if ends[0] and not self._hook:
            test = self._shape(statement.branches[0].condition, names)
            tested = {
                pile: how._replace(test=test)
                for pile, how in ends[0].items()
                if pile not in state and not how.test and _needs_cards(test, pile)
            }
        return tested | _intersection(live)

    def _loop(self, statement: st.WithBody, names: Bindings, state: Emptied) -> Emptied:
        body, item, player = statement.body, _unknown(), None
        if isinstance(statement, st.For):
            names = names | {statement.item: item}
            is_for_all = is_everyone(statement.items) or operation_of(statement.items)[1] is builtins.AROUND
            player = item if is_for_all and not any(isinstance(part, st.Stop) for part in st.walk(body)) else None
        # An iteration may refill a pile for the next, so the body is checked only against piles that stay empty.
        hook, self._hook = self._hook, None
        end = self._block(body, names, state) or {}
        self._hook, state = hook, _intersection([state, end])
        if hook and state:
            self._block(body, names, state)
        if player:
            state |= {(*pile[:2], _ANYONE): how for pile, how in end.items() if pile[2:] == (player,) and not how.test}
        return state

    def _check_reads(self, hook: st.Routine, statement: st.Stmt, names: Bindings, state: Emptied) -> None:
        source = statement.origin if isinstance(statement, st.MoveTop | st.Deal) else None
        source = statement.cards if isinstance(statement, st.Move) else source
        for value in operands_of(statement):
            shape = self._shape(value, names)
            if value is source and value.type.sort == "pile":
                shape = (ex.CardsIn, None, shape)
            parts = list(_parts(shape))
            self._spend(len(parts))
            for pile in (part[2] for part in parts if part[0] is ex.CardsIn):
                how = state.get(pile) or state.get((*pile[:2], _ANYONE))
                if how and (not how.test or how.test in parts):
                    self.found.setdefault(hook.span, _warning(value.span, self._name, how))

    def _bound(self, value: ex.Expr, names: Bindings) -> Shape:
        """The shape to bind to a name. If moving cards could change it, the name gets an opaque value instead."""
        shape = self._shape(value, names)
        return shape if _is_stable(shape) else _unknown()

    def _shape(self, value: ex.Expr, names: Bindings) -> Shape:
        self._spend(1)
        args = [self._shape(operand, names) for operand in value.operands]
        match value:
            case ex.Read(var):
                return names.get(var, _ITEM)
            case ex.Call(define) if define.body and not define.recursive:
                # A define is evaluated at once, so no card can move between its arguments and its body.
                self._spend(sum(1 for shape in args for _ in _parts(shape)))
                return self._shape(define.body, dict(zip(define.params, args, strict=True)))
            case ex.Narrow() | ex.Retype():
                return args[0]
            case ex.Apply(operators.ADD) if args[1] == (ex.Const, 0):
                return args[0]
            case ex.Conditional() if args[0][0] is ex.Const:
                return args[1] if args[0][1] else args[2]
            case ex.Pattern():
                return (ex.Pattern, value.span.text, *args)
        return (*operation_of(value), *args)


def _unknown() -> Shape:
    return (ex.Var, object())


def _parts(shape: Shape) -> Iterator[Shape]:
    yield shape
    for part in shape[2:]:
        yield from _parts(part)


def _is_stable(shape: Shape) -> bool:
    """Whether the shape stands for the same thing however the cards move."""
    node, key, *operands = shape
    is_fixed = node is ex.Apply and (key is operators.ACTIVE or key.reads is Reads.LAYOUT)
    return (is_fixed or node in (ex.Var, ex.Const, ex.PileOf)) and all(map(_is_stable, operands))


def _intersection(states: list[Emptied]) -> Emptied:
    first, *others = states
    return {pile: how for pile, how in first.items() if all(pile in s and s[pile].test == how.test for s in others)}


def _filled(state: Emptied, target: Shape) -> Emptied:
    """The piles that are still known to be empty after cards have moved to `target`."""
    if target[0] is ex.PileOf:
        # A pile that was chosen or passed in is seldom one that the same lines also call by its zone's name.
        return {pile: how for pile, how in state.items() if pile[:2] != target[:2]}
    return dict(state) if target[0] is ex.NewPile else {}


def _needs_cards(test: Shape, pile: Shape) -> bool:
    """Whether the test is of a sort that fails once the pile is empty."""

    def reads(shape: Shape) -> bool:
        return (ex.CardsIn, None, pile) in _parts(shape)

    match test:
        case (_, Builtin(name=">" | ">="), more, less) | (_, Builtin(name="<" | "<="), less, more):
            return reads(more) and not reads(less)
        case (_, operators.EQUAL, measure, other):
            return reads(measure) and not reads(other) and (other[0] is not ex.Const or bool(other[1]))
        case (ex.Logic, "and", first, second):
            return _needs_cards(first, pile) or _needs_cards(second, pile)
        case (_, operators.NOT, (_, operators.NOT | operators.IS_EMPTY, cards)) | (_, builtins.ANY, cards):
            return reads(cards)
        case (_, operators.IN, _, cards) | (ex.AnyIn, _, _, cards):
            return reads(cards)
    return False


def _warning(span: Span, name: str, how: _Emptying) -> Diagnostic:
    message = f"This looks at a pile that `{name}` has already emptied by then."
    hint = f"To look while the cards are still there, write `before {name}:`"
    hint += f", or `before {how.phase}:` for every time that `{how.phase}` runs." if how.phase else "."
    if how.test:
        message = f"This test comes too late: whenever it holds, `{name}` empties the pile that it looks at."
        hint = f"Put your lines in a `replace` of `{name}`, above the line that moves the cards."
        if how.phase:
            hint = f"Write `before {how.phase}:`, which runs each time just before the cards leave."
    return Diagnostic(span, message, hint, "warning", ((how.span, "The cards leave here."),))
