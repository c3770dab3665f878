"""Statements that keep no log, with shortcuts for the commonest ways to move cards and set tracks."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.dsl.ir import operators
from cardlang.dsl.ir.components import Track
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.quick.source import QuickBody, QuickSource
from cardlang.interpreter.backends.python.source import Body
from cardlang.interpreter.backends.python.statements import StatementEmitter
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Command, Const, Op, Perform, Primitive
from cardlang.interpreter.lowering.step_costs import is_bulky
from cardlang.interpreter.runtime.card_movement import most_steps_to_move
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP

_FEW = 8


class QuickStatements(StatementEmitter):
    source: QuickSource
    values: QuickExpressions

    def statement(self, body: Body, statement: core.Stmt) -> None:
        match statement:
            case (
                core.Assign(_, value)
                | Perform(Command.SET_ACTIVE, [value])
                | Perform(Command.SET_TRACK, [Const(), value, _])
            ) if search := self.values.leading_search(value):
                self.values.search(body, search)
                with self.values.knowing({search: "best"}):
                    self._simple(body, statement)
            case _:
                self._simple(body, statement)

    def round(self, body: Body, loop: core.ForEach | core.Repeat | core.Until) -> None:
        assert isinstance(body, QuickBody)
        body.begin_round()
        if isinstance(loop, core.Until):
            self.values.emit(loop.condition)  # The condition is worked out in every round, and owes its steps there.
        super().round(body, loop)

    def _simple(self, body: Body, statement: core.Stmt) -> None:
        source, emit, several, layout = self.source, self.values.emit, self.values.several, self.values.layout
        match statement:
            case Perform(Command.MOVE_CARDS, [Primitive(operators.ONE, [card]), target, Const(False), Const(how)]):
                self._move_card(body, card, target, how)
            case Perform(Command.MOVE_PILE, [pile, target, Const(False)]) if source.paid_ahead(
                len(layout.rules.cards), layout.steps_to_move + 1
            ):
                source.owed += most_steps_to_move(layout)
                body.line(f"move_all(s, {several([pile, target])})")
            case Perform(Command.MOVE_CARDS, [Const(cards) as every, target, Const(False), _]) if cards and sorted(
                cards
            ) == [*range(len(layout.rules.cards))]:
                body.line(f"gather(s, {several([every, target])})")
            case Perform(Command.MOVE_CARDS, [core.Local() as few, target, Const(False), how]) if (
                longest := self.values.longest(few)
            ) and longest <= _FEW:
                source.owed += longest * most_steps_to_move(layout)
                body.line(f"move_few(s, {several([few, target, how])})")
            case Perform(Command.SET_ACTIVE, [Primitive(Op.PRESENT, [player])]):
                body.line(f"s.active = {emit(player)} + 0; s.settled = False")  # The sum fails for a none.
            case Perform(Command.SET_TRACK, [slot, value, _]) if value.type.may_be_none or value.type.sort == "flag":
                body.line(f"s.tracks[{emit(slot)}] = {emit(value)}; s.settled = False")
            case Perform(Command.RESET_TRACK, [Const(track), _]) if not track.type.inner and not is_bulky(track.type):
                body.line(self._reset(track))
            case Perform(Command.NOTE_CHOICE, args):
                body.line(f"if s.shown or s.clues: note_choice(s, {several(args)})")
            case Perform(Command.NOTE_LOOP, [bit]):
                body.line(f"s.loops_begun |= {emit(bit)}")
            case Perform(command) if command in core.TELLING:
                pass
            case core.Announce():
                body.line(self._unlogged_text(statement))
            case _:
                super().statement(body, statement)

    def _move_card(self, body: Body, card: core.Expr, target: core.Expr, how: int) -> None:
        """Writes a call of `move_card`, or its work inline if there is no `holds` to check and no trigger to fire."""
        layout, emit = self.values.layout, self.values.emit
        self.source.owed += most_steps_to_move(layout)
        match target:
            case Const(pile) | Primitive(Op.SEAT_SLOT, [Const(pile), _]) if not (
                layout.places[pile].holds or self.source.program.when_empty
            ):
                body.line(f"moving = {emit(card)}; target = {emit(target)}")
                body.line(f"if s.shown or s.clues: move_card(s, moving, target, {how})")
                with body.under("else"):
                    body.line("piles = s.piles; origin = s.where[moving]")
                    body.line("rest = [*piles[origin]]; rest.remove(moving); piles[origin] = tuple(rest)")
                    body.line("piles[target] += (moving,); s.where[moving] = target; s.settled = False")
                    if layout.places[pile].owner is not None:
                        body.line("s.owner[moving] = s.places[target].owner")
            case _:
                body.line(f"move_card(s, {emit(card)}, {emit(target)}, {how})")

    def _reset(self, track: Track) -> str:
        layout = self.values.layout
        slots = list(layout.slots[track].values()) or [0, -1]
        self.source.owed += 5 * len(slots) + 1 + (len(layout.rules.cards) + limits.PILES) // 4 * bool(track.host_type)
        fresh = self.source.constant([track.initial] * len(layout.slots[track]))
        stretch = f"s.tracks[{slots[0]}:{slots[-1] + 1}]"
        return f"if {stretch} != {fresh}: {stretch} = {fresh}; s.settled = False"

    def _unlogged_text(self, text: core.Announce) -> str:
        """Returns code for a text that is not logged, which still fails and costs steps as in ordinary code."""
        widths, wording, values = self.values.layout.widths, text.wording, f"({self.values.several(text.values)})"
        most = 16 + sum(len(part) if isinstance(part, str) else widths.get(part.type.sort, 8) for part in wording.parts)
        if most > limits.TEXT or any(part.type.inner or is_bulky(part.type) for part in wording.values):
            return f"captured(s, {self.source.constant(wording)}, {values})"
        self.source.owed += most // CHARACTERS_IN_A_STEP
        return values
