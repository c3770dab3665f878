"""The open offers of a trade. Faces are numbers, which callers only compare."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.interpreter.engine.state import State
from cardlang.interpreter.state.pending import Offer
from cardlang.interpreter.state.position import Position

Faces = tuple[int, ...]


class OpenOffer(NamedTuple):
    """What everyone knows of an offer."""

    id: int
    maker: int
    give: Faces
    want: Faces
    to: tuple[int, ...]
    declined: tuple[int, ...]


def open_offers(state: State) -> list[OpenOffer]:
    """Lists the open offers, oldest first."""
    s = state._position
    return [_public(s, offer) for offer in s.open_offers]


def _public(s: Position, offer: Offer) -> OpenOffer:
    return OpenOffer(offer.id, offer.maker, _faces(s, offer.give), _faces(s, offer.want), offer.to, offer.declined)


def _faces(s: Position, cards: tuple[int, ...]) -> Faces:
    return tuple(map(s.program.layout.face_of.__getitem__, cards))
