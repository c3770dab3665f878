"""Encodes a position of the Python back end as a snapshot, which `restore` takes."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.runtime import control_flow, decisions, trading
from cardlang.interpreter.backends.wasm.state import position
from cardlang.interpreter.backends.wasm.translation.tables import Tables
from cardlang.interpreter.backends.wasm.words import Words
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.runtime import control_flow as their_control_flow
from cardlang.interpreter.runtime import decisions as their_decisions
from cardlang.interpreter.runtime import trading as their_trading
from cardlang.interpreter.runtime.decisions import seat_set
from cardlang.interpreter.state.pending import Offer, Pending
from cardlang.interpreter.state.position import Clue, Frame, Position
from cardlang.interpreter.state.program import Block

# These are the runtime's blocks that can be on the stack while a game waits.
_COUNTERPARTS: dict[Block, int] = {
    their_control_flow._after_setup: control_flow.after_setup,
    their_control_flow.after_main: control_flow.after_main,
    their_control_flow.after_finish: control_flow.after_finish,
    their_control_flow.after_scenario_phase: control_flow.after_scenario_phase,
    their_control_flow.check_triggers: control_flow.check_triggers,
    their_control_flow._leave_trigger: control_flow.leave_trigger,
    their_control_flow._after_turn: control_flow.after_turn,
    their_control_flow._pass_turn: control_flow.pass_turn,
    their_control_flow._unnest: control_flow.unnest,
    their_decisions.ask_again: decisions.ask_again,
    their_trading.resume_market: trading.resume_market,
}


class PositionEncoder(Words):
    def __init__(self, start: int, tables: Tables) -> None:
        super().__init__(start)
        self._tables, self._program = tables, tables.module.program

    def encoded(self, value: Any) -> int:
        if type(value) is Offer:
            fields = value._asdict() | {"to": seat_set(value.to), "declined": seat_set(value.declined)}
            return self.record(position.Offer, **fields)
        return super().encoded(value)

    def snapshot(self, s: Position) -> int:
        """Raises `Trap` for a position that this back end cannot hold."""
        if not 0 <= s.seed < 1 << 64:
            raise Trap
        cards = range(len(s.where) if self._tables.module.marks_cards else 0)
        parts: dict[int, Any] = {
            position.POSITION: self._record_of(s),
            position.PILES: s.piles,
            position.PLACES: [*map(self._tables.place, s.places)],
            position.ROWS: s.rows,
            position.TRACKS: s.tracks,
            position.IS_TRIGGER_TRUE: [s.true_triggers >> place & 1 for place in range(len(self._program.when_true))],
            position.WHERE: self.list(s.where),
            position.OWNER: s.owner,
            position.IS_FACE_UP: self.list(card in s.face_up for card in cards),
            position.SHOWN: self.list(s.shown[card] | position.WAS_SHOWN if card in s.shown else 0 for card in cards),
            position.FOLLOWED: self.list(s.followed.get(card, 0) for card in cards),
            position.CLUES: [[*map(self._clue, s.clues[card])] if card in s.clues else 0 for card in cards],
        }
        return self.encoded([parts[part] for part in position.PARTS])

    def move(self, move: LegalMove) -> int:
        action = move.action and self._tables.action(move.action)
        values = (move.seat, *move.params, *move.choices)
        return self.record(position.Move, action=action, values=values, is_anytime=move.anytime)

    def _record_of(self, s: Position) -> int:
        pending, result = s.pending, s.result
        waiting = pending and self._waiting(pending)
        triggers = [*self._program.when_true, *(one for some in self._program.when_empty.values() for one in some)]
        ending = result.ending if result else s.ending
        return self.record(
            position.Position,
            stack=self._stack(s.stack),
            to_move=seat_set(pending.seats if pending else ()),
            pending=waiting if pending and not pending.market else None,
            market=waiting if pending and pending.market else None,
            active=s.active,
            direction=s.direction,
            next_turn=s.next_turn,
            out=s.out,
            opener=None,
            seed_high=s.seed >> 32,
            seed_low=s.seed % (1 << 32),
            counter=s.counter,
            shuffles=s.shuffles,
            stage=s.stage,
            revision=s.revision,
            offers_made=s.offers_made,
            trigger=next((self._tables.trigger(one) for one in triggers if one.trigger is s.trigger), None),
            is_settled=s.settled,
            ending=next((self._tables.trigger(one) for one in triggers if one.trigger.name == ending), None),
            scores=result and result.scores,
            winners=seat_set(result.winners if result else ()),
            marks=len(s.shown) + len(s.clues),
            is_following=bool(s.followed),
            followed_at=s.followed_at,
            chooser=s.chooser,
            follows_every_card=s.follows_every_card,
        )

    def _stack(self, frame: Frame) -> int | None:
        frames: list[tuple[int, Any]] = []
        while frame:
            block, values, frame = frame
            if (function := self._program.blocks.get(block)) is None:
                waiting = [self._waiting(values[0]), seat_set(values[0].seats)] if values else ()
                frames.append((_COUNTERPARTS[block], waiting))
            elif not function.is_marker:
                if function not in self._tables.module.numbers:
                    raise Trap  # A scenario has started a phase that play never reaches.
                frames.append((self._tables.module.numbers[function], values))
        top = None
        for number, values in reversed(frames):
            top = self.record(position.Frame, block=number, values=values, below=top)
        return top

    def _waiting(self, pending: Pending) -> int:
        source, market, unlisted = (
            self._tables.source(pending.source),
            pending.market,
            [None] * self._program.rules.players,
        )
        if market:
            fields = market._asdict() | {"traders": seat_set(market.traders)}
            return self.record(position.Market, trade=source, values=pending.values, stock=unlisted, **fields)
        sealed = [self.move(LegalMove(seat, *play or ())) for seat, play in pending.sealed]
        return self.record(
            position.Pending,
            decision=source,
            values=pending.values,
            parameters=pending.params,
            offered=unlisted,
            sealed=sealed,
            idle=pending.idle,
        )

    def _clue(self, clue: Clue) -> int:
        answers = [position.NO_ANSWER if answer is None else answer for answer in clue.answers]
        return self.record(position.Clue, audience=clue.audience, answers=answers)
