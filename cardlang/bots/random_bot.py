"""The bot that plays any legal move."""

from __future__ import annotations

from contextlib import suppress

from cardlang.api import Move, State
from cardlang.bots.dice import Dice
from cardlang.bots.haggling import make_offer
from cardlang.interpreter import moves, trade
from cardlang.interpreter.faults import IllegalMove
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.plain import Lens
from cardlang.interpreter.position import Position

ASIDE_CHANCE = 1 / 20
# How many cards a random offer gives, and how many it wants.
_OFFER_SHAPES = [(1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]
_TRIES_AT_AN_OFFER = 5


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)

    def choose(self, state: State, seat: int) -> Move:
        s = state._position
        is_asked = s.pending is not None and seat in s.pending.seats
        if is_asked and (aside := self.interject(state, seat)):
            return aside
        intents = moves.legal(s, seat, asides=not is_asked)
        if not intents:
            raise moves.not_on_offer(s, seat, "pass")
        may_offer = is_asked and s.pending and s.pending.market and s.pending.market.offers_left[seat] > 0
        if may_offer and self.dice.below(len(intents) + 1) == 0 and (offer := self._offer(s, seat)):
            return Move(s, offer)
        return Move(s, self.dice.pick(intents))

    def interject(self, state: State, seat: int) -> Move | None:
        """Now and then an `anytime` move, whoever is to move."""
        s = state._position
        if s.program.anytime and self.dice.fraction() < ASIDE_CHANCE:
            asides = [intent for intent in moves.legal(s, seat) if intent.anytime]
            return Move(s, self.dice.pick(asides)) if asides else None
        return None

    def _offer(self, s: Position, seat: int) -> Intent | None:
        assert s.pending and s.pending.market
        dice, partners = self.dice, [None, *s.pending.market.partners(seat)]
        faces = trade.faces_in_trade(s)
        with moves.scratch(s) as scratch:
            goods = sorted(trade.goods(scratch, s.pending, seat), key=Lens(s, 1 << seat).place_of)
            for _ in range(_TRIES_AT_AN_OFFER if faces else 0):
                gives, wants = dice.pick(_OFFER_SHAPES)
                want = tuple(dice.pick(faces) for _ in range(wants))
                with suppress(IllegalMove):
                    return make_offer(scratch, seat, dice.pick(partners), tuple(dice.some(goods, gives)), want)
        return None
