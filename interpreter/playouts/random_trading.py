"""Random traders in a playout. Offers, withdrawals and passes move no card, so they are made here in one loop.

It must draw random numbers just as `random_play.any_move` does, and keep the market just as `runtime.trading` does.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import floor

from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.random_play import ANYTIME_CHANCE, Chosen
from cardlang.interpreter.runtime import trading
from cardlang.interpreter.state.pending import Market, Offer, Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards, Program, Values
from cardlang.interpreter.state.step_budget import QUICK_STEPS
from cardlang.interpreter.visibility.sight import in_seat_order

_new = tuple.__new__


def is_plain(program: Program) -> bool:
    """Whether the game trades, and has no rules on trading and no effects but a deal's."""
    offer, withdraw, accept = (program.actions[name].definition for name in ("offer", "withdraw", "accept"))
    has_more = offer.steps or withdraw.steps or accept.steps or offer.effect.body or withdraw.effect.body
    return program.has_trade and not has_more


class RandomTrading:
    """Plays a trade for as long as no card moves, since it caches what each trader holds."""

    def __init__(self, s: Position, pending: Pending, market: Market) -> None:
        self._s = s
        self._pending = pending
        self._market = market
        self._seats = pending.seats
        self._offers = [*market.offers]
        self._left = [*market.offers_left]
        self._is_synced = True
        self._held: dict[int, Cards] = {}
        # This holds each seat's partners and goods.
        self._terms: dict[int, tuple[tuple[int | None, ...], list[int]]] = {}
        # For an offer and a seat, this lists the cards that the seat could give to accept.
        self._ways: dict[tuple[int, int], list[Cards]] = {}

    def run(self, rng: list[BotRng], limit: int) -> Chosen | None:
        """Plays until revision `limit` or the end of trading, or returns a move that the caller must make."""
        s, left, known = self._s, self._left, self._ways
        draws, made, actions, has_anytime = s.rng, s.made, s.program.actions, s.program.anytime
        while (seats := self._seats) and s.revision < limit:
            s.steps = QUICK_STEPS
            seat = s.revision % len(draws)
            may_interrupt = has_anytime and seat not in seats and draws[seat]() < ANYTIME_CHANCE
            if may_interrupt and (anytime_move := self._anytime_move(seat, rng[seat])):
                return anytime_move
            s.last_asked = seat = random_play.next_after(s.last_asked, seats)
            draw = draws[seat]
            if has_anytime and draw() < ANYTIME_CHANCE and (anytime_move := self._anytime_move(seat, rng[seat])):
                return anytime_move
            answers, own = [], []
            for offer in self._offers:
                if offer.maker == seat:
                    own.append(offer)
                elif seat in offer.to:
                    ways = known.get((offer.id, seat))
                    for give in self._ways_to_accept(offer, seat) if ways is None else ways:
                        answers.append((offer, give))
            count = len(answers) + len(own) + 1
            if left[seat] > 0 and draw() * (count + 1) < 1 and self._offer(seat, rng[seat]):
                made[actions["offer"].number] += 1
            elif (index := floor(draw() * count)) == count - 1:
                self._pass(seat)
                made[-1] += 1
            elif index < len(answers):
                self._sync_position()
                return seat, actions["accept"], (), answers[index], False
            else:
                self._offers.remove(own[index - len(answers)])
                made[actions["withdraw"].number] += 1
            s.revision += 1
            self._is_synced = False
        self._sync_position()
        return None

    def _sync_position(self) -> None:
        """Brings the position up to date, as it must be before any rule is worked out."""
        if not self._is_synced:
            self._is_synced, self._s.pending = True, None
            market = _new(Market, (self._market.centre, self._market.traders, (*self._left,), (*self._offers,)))
            trading.wait_for(self._s, self._pending, self._seats, market)

    def _anytime_move(self, seat: int, rng: BotRng) -> Chosen | None:
        self._sync_position()
        return random_play.any_anytime_move(self._s, seat, rng)

    def _stock(self, seat: int) -> Cards:
        if seat not in self._held:
            self._sync_position()
            self._held[seat] = trading.stock(self._s, self._pending, seat)
        return self._held[seat]

    def _ways_to_accept(self, offer: Offer, seat: int) -> list[Cards]:
        s = self._s
        answers: Sequence[Values] = trading.answers(s, offer, self._held.get(seat) or self._stock(seat))
        if len(answers) > 1:
            answers = legal_moves.distinct(s, seat, s.program.actions["accept"].slots, answers)
        ways = self._ways[offer.id, seat] = []
        for _, give in answers:
            ways.append(give)
        return ways

    def _offer(self, seat: int, rng: BotRng) -> bool:
        s = self._s
        if seat not in self._terms:
            self._terms[seat] = (None, *self._market.partners(seat)), in_seat_order(s, seat, self._stock(seat))
        partners, goods = self._terms[seat]
        terms = random_play.any_terms(s, seat, partners, goods, rng)
        if terms is None:
            return False
        partner, give, want = terms
        to = self._market.partners(seat) if partner is None else (partner,)
        s.offers_made += 1
        self._left[seat] -= 1
        self._offers.append(_new(Offer, (s.offers_made, seat, partner, give, want, to, ())))
        if partner not in self._seats:
            self._seats = tuple(sorted({*self._seats, *to}))
        return True

    def _pass(self, seat: int) -> None:
        kept = []
        for offer in self._offers:
            if seat not in offer.to or seat in offer.declined:
                kept.append(offer)
            elif len(offer.declined) + 1 < len(offer.to):
                kept.append(_new(Offer, (*offer[:-1], (*offer.declined, seat))))
        seats = [*self._seats]
        seats.remove(seat)
        self._offers, self._seats = kept, tuple(seats)
