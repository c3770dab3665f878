"""Warns of an `after` block that looks at a pile which its phase or action has just emptied.

The pile must be empty for sure, or else emptied under the very test that the block makes again.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Expr, Routine, Rules, Stmt, Var, Zone
from cardlang.dsl.source import Source, Span

# An expression as nested tuples, with its defines and parameters filled in: equal shapes mean the same thing.
Shape = tuple[Any, ...]
Names = dict[Var, Shape]

_STEPS = 200_000
_ANYONE: Shape = ("anyone", None)
_ITEM: Shape = ("item", None)
# What names the same thing however the cards move.
_STEADY = ("value", "anyone", "const", "active", "pile", "pile_owner", "seat", "left", "right")
_LEAVES = ("end turn", "end game", "wins")
_UNFORESEEN = ("decision", "trade", "take_turns", "set_active")
_LOOPS = ("for", "repeat", "until")


class _Emptying(NamedTuple):
    span: Span
    phase: str  # the innermost one that a house rule can name, if it is not the hooked one
    test: Shape | None = None  # it happens only when this holds


Emptied = dict[Shape, _Emptying]


class _TooLongError(Exception):
    pass


def emptied(own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    walk = _Walk()
    with suppress(_TooLongError, RecursionError):
        for rules in loaded:
            walk.refilled = {trigger.zone for trigger in rules.triggers if trigger.zone}
            for routine in [*rules.phases.values(), *(action.effect for action in rules.actions.values())]:
                if any(_is_after(step) and step.span.source in own for step in routine.body):
                    walk.hooked(routine, own)
    yield from walk.found.values()


def _is_after(step: Stmt) -> bool:
    return step.op == "do" and step.data.name.startswith("after ")


class _Walk:
    def __init__(self) -> None:
        self.found: dict[Span, Diagnostic] = {}
        self.refilled: set[Zone] = set()
        self._left = _STEPS
        self._under_way: list[Routine] = []
        self._stops: list[Emptied] = []
        self._hook: Routine | None = None  # set while its own lines are walked
        self._name = ""

    def hooked(self, routine: Routine, own: set[Source]) -> None:
        self._name = routine.name
        names = {param: _unknown() for param in routine.params}
        state: Emptied | None = {}
        for step in routine.body:
            if state is not None:
                is_after, before = _is_after(step), state
                state = self._run(step.data, names, state, is_after and step.span.source in own)
                if state and is_after:
                    state = _common([before, state])

    def _run(self, routine: Routine, names: Names, state: Emptied, is_judged: bool = False) -> Emptied | None:
        """What is empty afterwards, or None if play never comes back."""
        if routine in self._under_way:
            return {}
        outer = self._stops, self._hook
        self._stops, self._hook = [], routine if is_judged else None
        self._under_way.append(routine)
        end = self._block(routine.body, names, state)
        ends = self._stops + ([] if end is None else [end])
        self._under_way.pop()
        self._stops, self._hook = outer
        return _common(ends) if ends else None

    def _block(self, body: list[Stmt], names: Names, state: Emptied) -> Emptied | None:
        names = dict(names)
        for statement in body:
            self._spend(1 + len(state) + len(names) // 8)
            if self._hook and state:
                self._judge(self._hook, statement, names, state)
            after = self._statement(statement, names, state)
            if after is None:
                return None
            state = after
        return state

    def _statement(self, statement: Stmt, names: Names, state: Emptied) -> Emptied | None:
        op, args = statement.op, statement.args
        if op == "stop":
            self._stops.append(state)
        if op == "stop" or op in _LEAVES:
            return None
        if op in _UNFORESEEN:
            return {}
        if op in _LOOPS:
            return self._loop(statement, names, state)
        match op:
            case "let":
                names[statement.data] = self._held(args[0], names)
            case "do":
                return self._run(statement.data, self._passed(statement.data.params, args, names), state)
            case "if":
                return self._branches(statement, names, state)
            case "deal":
                return _filled(state, ("pile", statement.data, _ANYONE))
            case "move_top":
                return _filled(state, self._shape(args[2], names))
            case "move":
                return self._move(statement, names, state)
        return state

    def _move(self, statement: Stmt, names: Names, state: Emptied) -> Emptied:
        cards, target = (self._shape(value, names) for value in statement.args)
        state = _filled(state, target)
        if statement.args[0].type.sort != "pile" or not _is_steady(cards) or cards[1] in self.refilled:
            return state
        if cards[0] == "pile" and cards[:2] == target[:2] and (cards == target or _ANYONE in cards):
            return state
        phases = [r.name for r in self._under_way if r.is_phase and r.name != self._name and r.name[0] != "_"]
        return state | {cards: _Emptying(statement.span, phases[-1] if phases else "")}

    def _branches(self, statement: Stmt, names: Names, state: Emptied) -> Emptied | None:
        ends = [self._block(block, names, state) for block in statement.blocks]
        if not (live := [end for end in ends if end is not None]):
            return None
        tested: Emptied = {}
        if ends[0] and not self._hook:
            test = self._shape(statement.args[0], names)
            tested = {
                pile: how._replace(test=test)
                for pile, how in ends[0].items()
                if pile not in state and not how.test and _needs_cards(test, pile)
            }
        return tested | _common(live)

    def _loop(self, statement: Stmt, names: Names, state: Emptied) -> Emptied:
        body, is_everyone = statement.blocks[0], False
        if statement.op == "for":
            source = statement.args[0]
            is_everyone = source.op == "around" or (source.op == "const" and source.span.text == "everyone")
            is_everyone &= not any(part.op == "stop" for part in statement.walk())
            names = names | {statement.data: _unknown()}
        # One round may refill a pile for the next, so only what outlasts a round is held against the body.
        hook, self._hook = self._hook, None
        end = self._block(body, names, state) or {}
        self._hook, state = hook, _common([state, end])
        if hook and state:
            self._block(body, names, state)
        if is_everyone:
            player = names[statement.data]
            state |= {(*pile[:2], _ANYONE): how for pile, how in end.items() if pile[2:] == (player,) and not how.test}
        return state

    def _judge(self, hook: Routine, statement: Stmt, names: Names, state: Emptied) -> None:
        for place, value in enumerate(statement.args):
            shape = self._shape(value, names)
            if value.type.sort == "pile" and (statement.op, place) in (("move", 0), ("move_top", 1), ("deal", 1)):
                shape = ("cards", None, shape)
            parts = list(_parts(shape))
            self._spend(len(parts))
            for pile in (part[2] for part in parts if part[0] == "cards"):
                how = state.get(pile) or state.get((*pile[:2], _ANYONE))
                if how and (not how.test or how.test in parts):
                    self.found.setdefault(hook.span, _warning(value.span, self._name, how))

    def _passed(self, params: list[Var], values: tuple[Expr, ...], names: Names) -> Names:
        return {param: self._held(value, names) for param, value in zip(params, values, strict=True)}

    def _held(self, value: Expr, names: Names) -> Shape:
        """A name keeps the value that it was given, even when working it out again would give another."""
        shape = self._shape(value, names)
        return shape if _is_steady(shape) else _unknown()

    def _shape(self, value: Expr, names: Names) -> Shape:
        self._spend(1)
        op, data = value.op, value.data
        if op == "var":
            return names.get(data, _ITEM)
        if op == "call" and not data.recursive:
            # A define is worked out at once, so what it is handed cannot go stale.
            given = [self._shape(argument, names) for argument in value.args]
            self._spend(sum(1 for shape in given for _ in _parts(shape)))
            return self._shape(data.body, dict(zip(data.params, given, strict=True)))
        args = [self._shape(argument, names) for argument in value.args]
        if op in ("narrow", "unchanged") or (op == "binary" and data == "+" and args[1] == ("const", 0)):
            return args[0]
        if op == "if" and args[0][0] == "const":
            return args[1] if args[0][1] else args[2]
        return (op, None if isinstance(data, Var) else value.span.text if op == "pattern" else data, *args)

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise _TooLongError


def _unknown() -> Shape:
    return ("value", object())


def _parts(shape: Shape) -> Iterator[Shape]:
    yield shape
    for part in shape[2:]:
        yield from _parts(part)


def _is_steady(shape: Shape) -> bool:
    return all(part[0] in _STEADY for part in _parts(shape))


def _common(states: list[Emptied]) -> Emptied:
    first, *others = states
    return {pile: how for pile, how in first.items() if all(pile in s and s[pile].test == how.test for s in others)}


def _filled(state: Emptied, target: Shape) -> Emptied:
    """Without the piles that `target` may be."""

    def is_apart(pile: Shape) -> bool:
        if target[0] == "new_pile":
            return True
        if pile[0] == target[0] == "pile":
            return pile[1] is not target[1]
        # A pile that was chosen or handed over is seldom one that the same lines also call by name.
        return bool(target[0] == "pile")

    return {pile: how for pile, how in state.items() if is_apart(pile)}


def _needs_cards(test: Shape, pile: Shape) -> bool:
    """Whether the test is of a sort that fails once the pile is empty."""

    def reads(shape: Shape) -> bool:
        return ("cards", None, pile) in _parts(shape)

    match test:
        case ("order", ">" | ">=", more, less) | ("order", "<" | "<=", less, more):
            return reads(more) and not reads(less)
        case ("binary", "==", measure, other):
            return reads(measure) and not reads(other) and (other[0] != "const" or bool(other[1]))
        case ("binary", "and", first, second):
            return _needs_cards(first, pile) or _needs_cards(second, pile)
        case ("not", _, ("not", _, cards)) | ("any", _, cards) | ("in" | "any_in", _, _, cards):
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
