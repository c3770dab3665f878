"""Plays a scenario and says where it went wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, counted
from cardlang.dsl.rules import Rules, Stmt
from cardlang.interpreter import flow, moves, zones
from cardlang.interpreter.compiled import Values
from cardlang.interpreter.faults import CAUGHT, IllegalMove, RuleError
from cardlang.interpreter.layout import BOX
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.plain import Lens
from cardlang.interpreter.position import MAIN, Block, Cards, Position
from cardlang.interpreter.program import compile_rules


def run_scenario(rules: Rules) -> Diagnostic | None:
    """The first failure of the rules' one scenario, if it has any."""
    program = compile_rules(rules)
    s = Position(program, seed=0)
    s.stage = MAIN
    s.names = tuple(f"seat({seat + 1})" for seat in range(rules.players))
    try:
        try:
            program.scenarios[0].run(s, Scene(s))
        except CAUGHT as error:
            raise program.lines.explain(error) from None
    except RuleError as failure:
        return failure.diagnostic
    return None


class Scene:
    """What a scenario's generated code calls."""

    def __init__(self, s: Position) -> None:
        self.s = s

    @contextmanager
    def arranging(self) -> Iterator[None]:
        """An ordinary statement comes between, as an `anytime` action would."""
        s = self.s
        moves.interrupt(s)
        try:
            yield
        except flow.Leave as leave:
            s.stack = (leave.then, leave.values, s.stack)
        flow.run(s)

    def put(self, line: Stmt, cards: Cards, count: int, pile: int) -> None:
        spare = tuple(card for card in cards if self.s.where[card] == BOX)
        if len(spare) < count:
            wanted = line.args[0].span.text
            raise _failure(
                line, f"The box has {counted(len(spare), 'card')} left like `{wanted}`, and this takes {count}."
            )
        with self.arranging():
            zones.move_cards(self.s, spare[:count], pile, False, zones.BY_PUBLIC_RULE)

    def start(self, line: Stmt, phase: Block, values: Values) -> None:
        if self.s.result:
            raise _failure(line, "The game is over, so nothing more can start.")
        flow.start_scene(self.s, phase, values, line.data.name)
        flow.run(self.s)

    def chooses(self, line: Stmt, seat: int, *choices: Sequence[Sequence[Any]]) -> None:
        try:
            intent = self._find(line, seat, choices)
        except IllegalMove as refusal:
            by = f" by `{refusal.rule}`" if refusal.rule else ""
            raise _failure(line, f"This move is refused{by}: {refusal.reason}") from None
        self.s.steps = limits.STEPS
        moves.perform(self.s, intent)

    def cannot(self, line: Stmt, seat: int, *choices: Sequence[Sequence[Any]]) -> None:
        expected = line.data[2]
        try:
            self._find(line, seat, choices)
        except IllegalMove as refusal:
            if expected and refusal.rule != expected:
                by = f"by `{refusal.rule}`" if refusal.rule else "for another reason"
                raise _failure(line, f"This move is refused {by}, not by `{expected}`: {refusal.reason}") from None
        else:
            raise _failure(line, "This move should be refused, but it is allowed.")

    def expect(self, line: Stmt, holds: bool, sides: Callable[[], Values]) -> None:
        if holds:
            return
        lens, condition = Lens(self.s, self.s.program.layout.referee), line.args[0]
        try:
            found = zip(condition.args, sides(), strict=False)
            facts = [
                f"`{side.span.text}` is {lens.words(value, side.type)}" for side, value in found if side.op != "const"
            ]
        except CAUGHT:
            facts = []
        hint = f"Here {', and '.join(facts)}." if facts else ""
        raise RuleError(Diagnostic(condition.span, "This was expected, but it is not so.", hint))

    def _find(self, line: Stmt, seat: int | None, choices: tuple[Sequence[Sequence[Any]], ...]) -> Intent:
        if seat is None:
            raise _failure(line, f"`{line.args[0].span.text}` is none.")
        name, slots, _ = line.data
        layout = self.s.program.layout
        picks = {}
        for slot, choice in zip(slots, choices, strict=True):
            if (name, slot) == ("offer", "want"):
                choice = [[layout.stand_in(layout.face_of[card]) for card in cards] for cards in choice]
            picks[slot] = [would_do.__contains__ for would_do in choice]
        return moves.find(self.s.copy(), seat, name, picks)


def _failure(line: Stmt, message: str) -> RuleError:
    return RuleError(Diagnostic(line.span, message))
