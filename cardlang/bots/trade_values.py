"""What cards are worth to a trader, found by handing them over in samples and playing on."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from cardlang.bots.search_budgets import SearchBudget
from cardlang.interpreter.engine import State
from cardlang.interpreter.engine.playouts import Method, Playout, Samples
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.trading import Cards, Faces, TraderView

SAMPLES_WITH_NO_HINT = 2
HORIZON = 24  # A random playout makes at most this many decisions.
LONG_WEIGHT = 0.5  # Long playouts have this weight, and shallow ones have the rest.
# A card whose loss no playout shows will still matter later, by this share of what getting one now is worth.
FUTURE_SHARE = 0.5


class TradeValuer:
    """Values cards for one seat, from one deal of a trade until the next."""

    def __init__(self, state: State, seat: int, budget: SearchBudget, seed: int, known: dict[Hashable, float]) -> None:
        """`known` caches the values that earlier shallow playouts found."""
        self._view = TraderView(state, seat)
        self._samples = Samples(state, seat)
        self._has_hint = GameInfo(state).has_hint
        self.seat = seat
        self.budget = budget
        self.seed = seed
        self.face_of = self._view.face_of
        self._known = known
        self._known_now: dict[Hashable, float] = {}
        self._shallow_samples = 1 if self._has_hint else SAMPLES_WITH_NO_HINT
        self._long = Method(Playout.GUIDED) if self._has_hint else Method(Playout.RANDOM, HORIZON)
        self._baselines: dict[tuple[int, bool], list[float | None]] = {}
        self._holdings_keys: dict[int, Hashable] = {}
        self._open_goods: dict[int, Cards] = {}

    def open_goods(self, trader: int) -> Cards:
        """Those of a trader's goods that this seat can see."""
        if trader not in self._open_goods:
            self._open_goods[trader] = self._view.visible_goods(trader, self._samples)
        return self._open_goods[trader]

    def gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """How much better the trader would stand for this deal."""
        unmissed = [self.face_of[card] for card in gives if not self._difference(trader, (card,), (), is_long=False)]
        later = sum(self._difference(trader, (), (face,), is_long=False) for face in (*gives_unseen, *unmissed))
        later *= 1 - LONG_WEIGHT if self._long_samples(trader) and self._has_hint else 1
        return self._change(trader, gives, gets) - FUTURE_SHARE * later

    def rough_gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """Estimates `gain` from the two sides of the deal apart, which lets many deals share the work."""
        return self.gain(trader, gives, gives_unseen, ()) + self.gain(trader, (), (), gets)

    def gift(self, trader: int, gets: Faces) -> float:
        """The gain from cards for nothing. Goods on the table may yet be traded away, so they need not spoil it."""
        lying = tuple(card for card in self.open_goods(trader) if self._view.holder_of(card) != trader)
        gain = self._change(trader, (), gets)
        return max(gain, self._change(trader, lying, gets) - self._change(trader, lying, ())) if lying else gain

    def _change(self, trader: int, gives: Cards, gets: Faces) -> float:
        near = self._difference(trader, gives, gets, is_long=False)
        if not self._long_samples(trader):
            return near
        return (1 - LONG_WEIGHT) * near + LONG_WEIGHT * self._difference(trader, gives, gets, is_long=True)

    def _difference(self, trader: int, gives: Cards, gets: Faces, *, is_long: bool) -> float:
        if gives and not is_long and trader == self.seat:
            gives = tuple([card for card in gives if card not in self._irrelevant_cards])
        if not gives and not gets:
            return 0
        # A card's place in its pile matters only to playouts that go far enough to reach it.
        places = tuple(card if is_long else (self._view.pile_of(card), self.face_of[card]) for card in gives)
        key = self.seat, trader, self._holdings_key(trader), places, gets, is_long
        known = self._known_now if is_long else self._known
        if key not in known:
            if (trader, is_long) not in self._baselines:
                self._baselines[trader, is_long] = self._standings(trader, (), (), is_long=is_long)
            pairs = zip(
                self._standings(trader, gives, gets, is_long=is_long), self._baselines[trader, is_long], strict=True
            )
            changes = [after - before for after, before in pairs if after is not None and before is not None]
            known[key] = sum(changes) / len(changes) if changes else 0
        return known[key]

    @cached_property
    def _irrelevant_cards(self) -> frozenset[int]:
        """This seat's secret cards, if losing them changes no shallow playout. Cached values then outlast its hand."""
        seat = self.seat
        secret = tuple(card for card in self.open_goods(seat) if self._view.is_secret(card))
        if not secret or not self._has_hint:
            return frozenset()
        self._baselines[seat, False] = self._standings(seat, (), (), is_long=False)
        return frozenset(
            secret if self._standings(seat, secret, (), is_long=False) == self._baselines[seat, False] else ()
        )

    def _long_samples(self, trader: int) -> int:
        """The number of long playouts. Another trader gets none, since too little is known of their cards."""
        if trader != self.seat:
            return 0
        return self.budget.guided_trade_playouts if self._has_hint else self.budget.trade_playouts

    def _holdings_key(self, trader: int) -> Hashable:
        """What this seat sees of a trader's cards. While that stays the same, so do their values."""
        if trader not in self._holdings_keys:
            idle = self._irrelevant_cards if trader == self.seat else ()
            self._holdings_keys[trader] = self._view.holdings_key(trader, self.open_goods(trader), idle)
        return self._holdings_keys[trader]

    def _standings(self, trader: int, gives: Cards, gets: Faces, *, is_long: bool) -> list[float | None]:
        seeds = range(self.seed, self.seed + (self._long_samples(trader) if is_long else self._shallow_samples))
        return self._samples.try_half_a_deal(
            trader, gives, gets, self._long if is_long else Method(Playout.SHALLOW), seeds
        )
