"""What a game is waiting for: a decision, or a trade with its open offers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from cardlang.interpreter.state.program import Cards, CompiledAction, CompiledDecision, CompiledTrade, Values


class Offer(NamedTuple):
    id: int
    maker: int
    partner: int | None
    give: Cards
    want: Cards  # stand-ins for faces
    to: tuple[int, ...]  # the seats that it is addressed to
    declined: tuple[int, ...] = ()


class Market(NamedTuple):
    centre: int | None
    traders: tuple[int, ...]
    offers_left: tuple[int, ...]  # by seat
    offers: tuple[Offer, ...] = ()

    def partners(self, seat: int) -> tuple[int, ...]:
        return _partners(self.centre, self.traders, seat)

    def open_to(self, seat: int) -> list[Offer]:
        return [offer for offer in self.offers if seat in offer.to]

    def made_by(self, seat: int) -> list[Offer]:
        return [offer for offer in self.offers if offer.maker == seat]

    def with_offers(self, offers: Iterable[Offer]) -> Market:
        return Market(self.centre, self.traders, self.offers_left, tuple(offers))

    def without(self, offer: Offer) -> Market:
        return self.with_offers([other for other in self.offers if other.id != offer.id])


@lru_cache(maxsize=1024)
def _partners(centre: int | None, traders: tuple[int, ...], seat: int) -> tuple[int, ...]:
    if seat not in traders:
        return ()
    if centre is None or centre == seat:
        return tuple(trader for trader in traders if trader != seat)
    return (centre,)


# A group holds an action (None for a pass), its parameters, each move's choices, and whether it is `anytime`.
Group: TypeAlias = tuple[CompiledAction | None, Values, Sequence[Any], bool]
Offered: TypeAlias = tuple[CompiledAction, Values, Sequence[Any]]  # an action, its parameters and its moves


# A play is an action with its parameters and choices, or None for a pass.
Play: TypeAlias = tuple[CompiledAction, Values, Values] | None
Sealed: TypeAlias = tuple[tuple[int, Play], ...]


class Pending(NamedTuple):
    source: CompiledDecision | CompiledTrade
    values: Values
    seats: tuple[int, ...]
    params: tuple[Values, ...]
    offered: dict[int, list[Offered]]  # by seat, filled when first needed
    sealed: Sealed = ()
    market: Market | None = None
    idle: int = 0  # a bit for each seat that a decision made `secretly` waits for, but does not ask
    stock: dict[int, Cards] | None = None  # each trader's goods, filled when first needed
