"""What cards are worth to a trader, found by handing them over in samples and playing on."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from cardlang.bots import playouts
from cardlang.bots.playouts import RandomPlayouts
from cardlang.bots.search_budgets import SearchBudget
from cardlang.interpreter.engine import State
from cardlang.interpreter.engine.playouts import FAULTS, PlayoutSampler, PlayoutState
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.simulation import BotRng
from cardlang.interpreter.engine.trading import Cards, Faces, TraderView

SAMPLES_WITH_NO_HINT = 2
HORIZON = 24  # A random playout makes at most this many decisions.
FAR = 0.5  # Long playouts have this weight, and shallow ones have the rest.
# A card whose loss no playout shows will still matter later, by this share of what getting one now is worth.
LATER = 0.5


class TradeValuer:
    """Values cards for one seat, from one deal of a trade until the next."""

    def __init__(self, state: State, seat: int, effort: SearchBudget, seed: int, known: dict[Hashable, float]) -> None:
        """`known` caches the values that earlier shallow playouts found."""
        self._view = TraderView(state, seat)
        self._sampler = PlayoutSampler(state, seat)
        self._has_hint = GameInfo(state).has_hint
        self.seat = seat
        self.effort = effort
        self.seed = seed
        self.face_of = self._view.face_of
        self._known = known
        self._known_now: dict[Hashable, float] = {}
        self._near_samples = 1 if self._has_hint else SAMPLES_WITH_NO_HINT
        self._random = RandomPlayouts(HORIZON, frozenset())
        self._worlds: list[PlayoutState] = []
        self._baselines: dict[tuple[int, bool], list[float | None]] = {}
        self._sights: dict[int, Hashable] = {}
        self._open_goods: dict[int, Cards] = {}

    def _world(self, number: int) -> PlayoutState:
        while len(self._worlds) <= number:
            self._worlds.append(self._sampler.draw(self.seed + len(self._worlds))[0])
        return self._worlds[number]

    def open_goods(self, trader: int) -> Cards:
        """Those of a trader's goods that this seat can see."""
        if trader not in self._open_goods:
            sample = None if trader == self.seat else self._world(0)
            self._open_goods[trader] = self._view.visible_goods(trader, sample)
        return self._open_goods[trader]

    def gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """How much better the trader would stand for this deal."""
        unfelt = [self.face_of[card] for card in gives if not self._difference(trader, (card,), (), is_far=False)]
        later = sum(self._difference(trader, (), (face,), is_far=False) for face in (*gives_unseen, *unfelt))
        later *= 1 - FAR if self._far_samples(trader) and self._has_hint else 1
        return self._change(trader, gives, gets) - LATER * later

    def rough_gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """Estimates `gain` from the two sides of the deal apart, which lets many deals share the work."""
        return self.gain(trader, gives, gives_unseen, ()) + self.gain(trader, (), (), gets)

    def gift(self, trader: int, gets: Faces) -> float:
        """The gain from cards for nothing. Goods on the table may yet be traded away, so they need not spoil it."""
        lying = tuple(card for card in self.open_goods(trader) if self._view.holder_of(card) != trader)
        gain = self._change(trader, (), gets)
        return max(gain, self._change(trader, lying, gets) - self._change(trader, lying, ())) if lying else gain

    def _change(self, trader: int, gives: Cards, gets: Faces) -> float:
        near = self._difference(trader, gives, gets, is_far=False)
        if not self._far_samples(trader):
            return near
        return (1 - FAR) * near + FAR * self._difference(trader, gives, gets, is_far=True)

    def _difference(self, trader: int, gives: Cards, gets: Faces, *, is_far: bool) -> float:
        if gives and not is_far and trader == self.seat:
            gives = tuple([card for card in gives if card not in self._idle])
        if not gives and not gets:
            return 0
        # A card's place in its pile matters only to playouts that go far enough to reach it.
        places = tuple(card if is_far else (self._view.pile_of(card), self.face_of[card]) for card in gives)
        key = self.seat, trader, self._sight(trader), places, gets, is_far
        known = self._known_now if is_far else self._known
        if key not in known:
            if (trader, is_far) not in self._baselines:
                self._baselines[trader, is_far] = self._standings(trader, (), (), is_far=is_far)
            pairs = zip(
                self._standings(trader, gives, gets, is_far=is_far), self._baselines[trader, is_far], strict=True
            )
            changes = [after - before for after, before in pairs if after is not None and before is not None]
            known[key] = sum(changes) / len(changes) if changes else 0
        return known[key]

    @cached_property
    def _idle(self) -> frozenset[int]:
        """This seat's secret cards, if losing them changes no shallow playout. Cached values then outlast its hand."""
        seat = self.seat
        secret = tuple(card for card in self.open_goods(seat) if self._view.is_secret(card))
        if not secret or not self._has_hint:
            return frozenset()
        self._baselines[seat, False] = self._standings(seat, (), (), is_far=False)
        return frozenset(
            secret if self._standings(seat, secret, (), is_far=False) == self._baselines[seat, False] else ()
        )

    def _far_samples(self, trader: int) -> int:
        """The number of long playouts. Another trader gets none, since too little is known of their cards."""
        if trader != self.seat:
            return 0
        return self.effort.guided_appraisals if self._has_hint else self.effort.appraisals

    def _sight(self, trader: int) -> Hashable:
        """What this seat sees of a trader's cards. While that stays the same, so do their values."""
        if trader not in self._sights:
            idle = self._idle if trader == self.seat else ()
            self._sights[trader] = self._view.holdings_key(trader, self.open_goods(trader), idle)
        return self._sights[trader]

    def _standings(self, trader: int, gives: Cards, gets: Faces, *, is_far: bool) -> list[float | None]:
        standings: list[float | None] = []
        for number in range(self._far_samples(trader) if is_far else self._near_samples):
            world, rng = self._world(number), BotRng(self.seed + number)
            try:
                s = playouts.after(world, None)
                s.try_trade(trader, gives, gets)
                # The copy is made now, or a card that had to come from the deck would look like a draw.
                dealt = s.copy()
                s.close_trading(counts_as_a_move=False)
                if not is_far:
                    standings.append(playouts.own_glance(s, trader, dealt, rng))
                elif self._has_hint:
                    standings.append(playouts.guided(s, trader, rng).standings[trader])
                else:
                    standings.append(self._random(world, s, rng).standings[trader])
            except FAULTS:
                standings.append(None)
        return standings
