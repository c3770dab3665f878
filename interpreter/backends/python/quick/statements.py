"""Statements without their words."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.dsl.ir.rules import Expr, Stmt, Track, Wording
from cardlang.interpreter.backends.python.code import Body
from cardlang.interpreter.backends.python.quick.code import QuickBody, QuickCode
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.statements import StatementEmitter, Where
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.runtime import card_movement
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP

_FEW = 8


class QuickStatements(StatementEmitter):
    code: QuickCode
    values: QuickExpressions

    def statement(self, body: Body, statement: Stmt, where: Where) -> None:
        args = statement.args
        assigns = statement.op in ("let", "set", "set_active") and len(args) == 1
        if assigns and (search := self.values.leading_search(args[0])):
            self.values.search(body, search)
            with self.values.knowing({search: "best"}):
                super().statement(body, statement, where)
        elif statement.op == "move" and args[0].op == "one" and not statement.data and self._takes_any(args[1]):
            self._move_card(body, args[0].args[0], args[1], self.how_picked(statement))
        else:
            super().statement(body, statement, where)

    def _takes_any(self, target: Expr) -> bool:
        """Whether a card can go here with nothing to check, and no trigger to set off."""
        has_alarms = any(not trigger.condition for trigger in self.values.rules.triggers)
        return target.op == "pile" and not target.data.holds and not has_alarms

    def _move_card(self, body: Body, card: Expr, target: Expr, how: int) -> None:
        """`zones.move_card`, in place."""
        self.code.owed += card_movement.most_steps_to_move(self.values.layout)
        body.line(f"moving = {self.values.emit(card)}; target = {self.values.emit(target)}")
        body.line(f"if s.shown or s.clues: move_card(s, moving, target, {how})")
        with body.under("else"):
            body.line("piles = s.piles; origin = s.where[moving]")
            body.line("rest = [*piles[origin]]; rest.remove(moving); piles[origin] = tuple(rest)")
            body.line("piles[target] += (moving,); s.where[moving] = target; s.settled = False")
            if target.data.per == "player":
                body.line("s.owner[moving] = s.places[target].owner")

    def step(self, body: Body, loop: Stmt) -> None:
        assert isinstance(body, QuickBody)
        body.begin_round()
        if loop.op == "until":
            self.values.emit(loop.args[0])  # for what it owes, since it is looked at in every round
        super().step(body, loop)

    def _call(self, statement: Stmt, where: Where) -> str:
        args, emit = statement.args, self.values.emit
        if statement.op == "move" and args[0].op == "one" and not statement.data:
            self.code.owed += card_movement.most_steps_to_move(self.values.layout)
            return f"move_card(s, {emit(args[0].args[0])}, {emit(args[1])}, {self.how_picked(statement)})"
        if statement.op == "move" and args[0].type.sort == "pile" and not statement.data:
            layout = self.values.layout
            if self.code.paid_ahead(len(layout.rules.cards), layout.steps_to_move + 1):
                self.code.owed += card_movement.most_steps_to_move(layout)
                return f"move_all(s, {self.values.several(args)})"
        if statement.op == "move" and args[0].type.sort != "pile" and not statement.data:
            if self._is_every_card(args[0]):
                return f"gather(s, {self.values.several(args)})"
            if args[0].op == "var" and (longest := self.values.longest(args[0])) and longest <= _FEW:
                self.code.owed += longest * card_movement.most_steps_to_move(self.values.layout)
                return f"move_few(s, {self.values.several(args)}{self.how_picked(statement)})"
        if statement.op == "set_active":
            return f"s.active = {emit(args[0])} + 0; s.settled = False"  # which fails for none
        if statement.op == "set" and statement.data.type.sort in ("flag", "player", "card", "kind", "name"):
            return f"s.tracks[{self.values.slot(statement.data, args[1:])}] = {emit(args[0])}; s.settled = False"
        if statement.op == "reset" and not statement.data.type.inner and not costs.is_bulky(statement.data.type):
            return self._reset(statement.data)
        if statement.op == "say":
            return self.unsaid(statement.data)
        return super()._call(statement, where)

    def _is_every_card(self, cards: Expr) -> bool:
        owed = self.code.owed
        known = self.code.namespace.get(self.values.emit(cards)) if cards.op in ("const", "pattern") else None
        self.code.owed = owed
        return bool(known) and sorted(known or ()) == [*range(len(self.values.rules.cards))]

    def _reset(self, track: Track) -> str:
        layout = self.values.layout
        slots = list(layout.slots[track].values()) or [0, -1]
        self.code.owed += 5 * len(slots) + 1 + (len(layout.rules.cards) + limits.PILES) // 4 * bool(track.host_type)
        fresh = self.code.constant([track.initial] * len(layout.slots[track]))
        stretch = f"s.tracks[{slots[0]}:{slots[-1] + 1}]"
        return f"if {stretch} != {fresh}: {stretch} = {fresh}; s.settled = False"

    def unsaid(self, wording: Wording) -> str:
        """Nobody reads it, but it fails and costs as if they did."""
        widths, values = self.values.layout.widths, f"({self.values.several(wording.values)})"
        most = 16 + sum(len(part) if isinstance(part, str) else widths.get(part.type.sort, 8) for part in wording.parts)
        if most > limits.TEXT or any(part.type.inner or costs.is_bulky(part.type) for part in wording.values):
            return f"captured(s, {self.code.constant(wording)}, {values})"
        self.code.owed += most // CHARACTERS_IN_A_STEP
        return values
