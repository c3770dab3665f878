"""Watches a game move by move for what a playout cannot tell: which rules refuse moves, and which cards matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cardlang.dsl.ir.statements import Action, Requirement
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.moves.action_menus import OfferMenu
from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, Values


class Usage(NamedTuple):
    refusals: Counter[str]  # For each rule, this counts the decisions at which it ruled out a move.
    triggers: Counter[str]
    in_play: set[int]  # These faces were visible to a player, or moved after the deal.
    chosen: set[int]  # These faces were picked in a move.


class UsageRecorder:
    def __init__(self) -> None:
        self._usage = Usage(Counter(), Counter(), set(), set())
        self._state: State | None = None
        self._where: list[int] = []

    def watch(self, state: State, move: Move) -> None:
        self._state, s = state, state._position
        self._note_cards(s)
        self._usage.chosen.update(s.program.layout.face_of[card] for card in _cards_of(move))
        # This tries moves that nobody made, and a fault in one of those is no fault of this game.
        if s.program.rules.reasons:
            with suppress(*CAUGHT):
                self._usage.refusals.update({rule for rule in _refusing_rules(s.copy(), move.seat) if rule})

    def findings(self) -> Usage | None:
        """What was recorded, or None if nobody had a decision to make."""
        if self._state is None:
            return None
        s = self._state._position
        self._note_cards(s)
        self._usage.triggers.update(trigger.name for *_, kind, trigger in s.entries() if kind == "trigger")
        self._usage.in_play.update(self._usage.chosen)
        return self._usage

    def _note_cards(self, s: Position) -> None:
        face_of, in_play = s.program.layout.face_of, self._usage.in_play
        if not self._where:
            players = (1 << s.program.rules.players) - 1
            in_play.update(face_of[card] for card, pile in enumerate(s.where) if s.places[pile].sight & players)
            in_play.update(
                face_of[pile[-1]] for pile, place in zip(s.piles, s.places, strict=True) if pile and place.top_visible
            )
        elif s.where != self._where:
            in_play.update(face_of[card] for card, pile in enumerate(s.where) if pile != self._where[card])
        in_play.update(face_of[card] for card in (*s.face_up, *s.shown))
        self._where = s.where


def rules_on(action: Action) -> list[str]:
    return [step.rule for step in action.steps if isinstance(step, Requirement) and step.rule]


def _cards_of(move: Move) -> Iterator[int]:
    _, action, params, choices, _ = move._legal_move
    if action:
        for slot, value in (
            *zip(action.definition.params, params, strict=False),
            *zip(action.slots, choices, strict=False),
        ):
            if (slot.type.inner or slot.type).sort == "card" and value is not None:
                yield from (card for card in (value if slot.type.inner else [value]) if card is not None)


def _refusing_rules(s: Position, seat: int) -> Iterator[str | None]:
    tries = [(action, params) for action, params, _ in decisions.asked_of(s, seat)]
    tries += [(action, ()) for action in s.program.anytime]
    for action, params in [*tries, *_trading_tries(s, seat)]:
        if rules_on(action.definition):
            trace: list[list[Values]] = [[()]]
            action.moves.run(s, seat, *params, trace)
            for step, before, after in zip(action.definition.steps, trace, trace[1:], strict=False):
                if isinstance(step, Requirement) and len(after) < len(before):
                    yield step.rule
    if s.program.on_pass and _is_kept_from_passing(s, seat):
        yield from (rule.requirement.rule for rule in s.program.on_pass if not rule.is_met.run(s, seat))


def _is_kept_from_passing(s: Position, seat: int) -> bool:
    asked = s.pending.source if s.pending and seat in s.pending.seats else None
    return isinstance(asked, CompiledDecision) and asked.decision.duty == "may" and not decisions.can_pass(s, seat)


def _trading_tries(s: Position, seat: int) -> Iterator[tuple[CompiledAction, Values]]:
    """Offers are too many to try, so a gift, a request and a swap with each partner stand for them."""
    if not (s.pending and (market := s.pending.market) and seat in s.pending.seats):
        return
    actions = s.program.actions
    for name in ("accept", "withdraw"):
        if rules_on(actions[name].definition):
            yield from ((actions[name], move) for move in OfferMenu(s, seat, name).stages()[1].moves)
    if rules_on(actions["offer"].definition) and market.offers_left[seat]:
        give = trading.goods(s, s.pending, seat)[:1]
        want = tuple(map(s.program.layout.stand_in, trading.faces_in_trade(s)[:1]))
        for partner in market.partners(seat):
            yield from (
                (actions["offer"], (partner, *deal)) for deal in ((give, ()), ((), want), (give, want)) if any(deal)
            )
