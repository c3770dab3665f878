"""Python for the statements that never wait for a player."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardlang.dsl.ir.rules import Expr, Routine, Stmt, Var
from cardlang.dsl.ir.secrecy import is_public
from cardlang.interpreter.backends.python.code import Body, Code
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.runtime import card_movement
from cardlang.interpreter.state.errors import IF_NONE
from cardlang.interpreter.state.position import FINISH
from cardlang.interpreter.state.program import Function

_TESTS = frozenset({"not", "order", "in", "any_in", "matches"})


class Where(NamedTuple):
    """The routine being emitted, how many `take turns` lie around this line, and which loops that can wait."""

    routine: Routine | None
    turns: int = 0
    loops: tuple[Stmt, ...] = ()


class StatementEmitter:
    def __init__(self, code: Code, values: ExpressionEmitter, function_of: Callable[[Routine], Function]) -> None:
        self.code = code
        self.values = values
        self.function_of = function_of
        self.choices = {choice.var for action in values.rules.actions.values() for choice in action.choices}
        self._effects = {action.effect: action for action in values.rules.actions.values()}
        bodies = [routine.body for routine in values.rules.routines]
        self._shows_cards = any(part.op in ("reveal", "clue") for body in bodies for one in body for part in one.walk())
        self._moves_of_revealed = {move for body in bodies for move in _moves_of_revealed(body, frozenset())}

    def note_choice(self, body: Body, routine: Routine) -> None:
        """The first thing that an action's effects do."""
        action = self._effects.get(routine)
        chosen = [one for one in action.choices if one.item.type.sort == "card"] if action else []
        if action and chosen and self._shows_cards:
            cards = "".join(f"{'*' * bool(choice.size)}{self.code.name(choice.var)}, " for choice in chosen)
            body.line(f"if s.shown or s.clues: note_choice(s, {self.code.name(action.me)}, ({cards}))")

    def how_picked(self, move: Stmt) -> int:
        return card_movement.AS_REVEALED if move in self._moves_of_revealed else _how_picked(move.args[0], self.choices)

    def block(self, body: Body, statements: list[Stmt], where: Where) -> None:
        for statement in statements:
            self.statement(body, statement, where)

    def statement(self, body: Body, statement: Stmt, where: Where) -> None:
        span, emit = statement.span, self.values.emit
        self.code.program.lines.operands[span] = statement.args
        match statement.op:
            case "if":
                for number, (condition, block) in enumerate(zip(statement.args, statement.blocks, strict=False)):
                    with body.under(f"{'elif' if number else 'if'} {emit(condition)}", condition.span):
                        self.block(body, block, where)
                if statement.blocks[-1]:
                    with body.under("else"):
                        self.block(body, statement.blocks[-1], where)
            case "for":
                source = statement.args[0]
                with body.under(f"for {self.code.name(statement.data)} in {emit(source)}", source.span):
                    self.step(body, statement)
                    self.block(body, statement.blocks[0], where)
            case "repeat" | "until":
                head = "for _ in range({})" if statement.op == "repeat" else "while not {}"
                with body.under(head.format(emit(statement.args[0])), span):
                    self.step(body, statement)
                    self.block(body, statement.blocks[0], where)
            case "arrange":
                with body.under("with scene.arranging()", span):
                    self.block(body, statement.blocks[0], where)
            case "stop":
                self._stop(body, where)
            case "end game" | "wins" if where.routine:
                if statement.op == "end game" and where.routine.name == "finish":
                    # The name alone does not settle it: a trigger may have it too.
                    with body.under(f"if s.stage == {FINISH}"):
                        self._stop(body, where)
                body.line(f"s.why = {self.code.constant(where.routine.title)}")
                body.line(self._call(statement, where), span)
            case _:
                body.line(self._call(statement, where), span)

    def step(self, body: Body, loop: Stmt) -> None:
        again = loop.args if loop.op in ("until", "take_turns") else ()
        body.charge(costs.of_block(loop.blocks[0]) + costs.of_values(again) - 1, loop.span)

    def _stop(self, body: Body, where: Where) -> None:
        for _ in range(where.turns):
            body.line("drop_turn(s)")
        body.line("return")

    def _call(self, statement: Stmt, where: Where) -> str:
        code, values, data, args = self.code, self.values, statement.data, statement.args
        match statement.op:
            case "let":
                return f"{code.name(data)} = {values.emit(args[0])}"
            case "evaluate":
                return values.emit(args[0])
            case "do":
                return f"{self.function_of(data).name}(s, {values.several(args)})"
            case "move" if args[0].type.sort == "pile":
                return f"move_pile(s, {values.several(args)}{data})"
            case "move":
                return f"move_cards(s, {values.several(args)}{data}, {self.how_picked(statement)})"
            case "move_top":
                return f"move_top(s, {values.several(args)}{data[0]}, {data[1]})"
            case "deal":
                return f"deal(s, {values.several(args)}{values.layout.slots[data][0]})"
            case "shuffle":
                return f"shuffle(s, {values.several(args)})"
            case "reveal":
                return f"reveal(s, {values.several(args)}{'' if len(args) > 1 else None})"
            case "clue":
                audience = values.emit(args[2]) if args[2:] else None
                question = f"lambda {code.name(data)}: {values.emit(args[0])}"
                return f"give_clue(s, {values.emit(args[1])}, {audience}, {question})"
            case "turn":
                return f"turn(s, {values.several(args)}{data})"
            case "say":
                kind = code.constant("say")
                return f"announce(s, {kind}, None, {code.constant(data)}, ({values.several(args)}))"
            case "set" | "add":
                function = "set_track" if statement.op == "set" else "add_to_track"
                slot = values.slot(data, args[1:])
                return f"{function}(s, {slot}, {values.emit(args[0])}, {code.constant(where.routine)})"
            case "reset":
                return f"reset_track(s, {code.constant(data)}, {code.constant(where.routine)})"
            case "set_active":
                return f"set_active(s, {self.someone(args[0])})"
            case "give_turn":
                return f"s.next_turn = {self.someone(args[0])}"
            case "wins":
                return f"declare_winners(s, {values.emit(args[0])})"
            case "end turn":
                return "end_turn()"
            case "end game":
                return "end_game(s)"
            case "reverse turns":
                return "reverse_turns(s)"
            case "close_deal":
                return f"close_deal(s, {values.several(args)})"
        return self._scenario_line(statement)

    def someone(self, player: Expr) -> str:
        message = f"A player is needed here, but `{player.span.text}` is none.\n{IF_NONE}"
        return self.code.mark(f"present({self.values.emit(player)})", player.span, message)

    def _scenario_line(self, statement: Stmt) -> str:
        line, values = self.code.constant(statement), self.values
        if statement.op == "start":
            return f"scene.start({line}, {self.function_of(statement.data).name}, ({values.several(statement.args)}))"
        if statement.op == "expect":
            condition = statement.args[0]
            found = "".join(
                f"({self.code.constant(side)}, lambda: {values.emit(side)}), " for side in _sides(condition)
            )
            return f"scene.expect({line}, {values.emit(condition)}, ({found}))"
        return f"scene.{statement.op}({line}, {values.several(statement.args)})"


def _sides(value: Expr) -> list[Expr]:
    """The values that a condition compares or combines, which are what to show when it does not hold."""
    if value.op in _TESTS or (value.op == "binary" and value.type.sort == "flag"):
        return [side for part in value.args for side in _sides(part)]
    return [] if value.op in ("const", "pattern", "first_in_play") else [value]


def _unwrapped(cards: Expr) -> Expr:
    while cards.op in ("one", "narrow"):
        cards = cards.args[0]
    return cards


def _moves_of_revealed(block: list[Stmt], revealed: frozenset[Var]) -> Iterator[Stmt]:
    """The lines that move cards by a name under which an earlier line has surely revealed them."""
    for statement in block:
        subject = _unwrapped(statement.args[0]) if statement.op in ("reveal", "move", "for") else None
        name = subject.data if subject and subject.op == "var" else None
        if statement.op == "reveal" and name:
            revealed |= {name}
        elif statement.op == "move" and name in revealed:
            yield statement
        inner = revealed | {statement.data} if statement.op == "for" and name in revealed else revealed
        for nested in statement.blocks:
            yield from _moves_of_revealed(nested, inner)


def _how_picked(cards: Expr, choices: set[Var]) -> int:
    inner = _unwrapped(cards)
    if inner.op in ("top", "first", "last") and inner.args[0].op == "cards":
        return card_movement.BY_PLACE
    if inner.op == "var" and inner.data in choices:
        return card_movement.AS_CHOSEN
    return card_movement.BY_PUBLIC_RULE if is_public(cards) else card_movement.BY_CHOICE
