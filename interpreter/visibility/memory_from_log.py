"""Rebuilds a viewer's memory from the log."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.memory import Memory, Token
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.visibility.sight import listed_card, seen_alike


def visible_faces(s: Position, pile: int, viewer: int) -> list[int | None]:
    if (seen := seen_alike(s, pile)) is not None:
        return [*_faces(s, s.piles[pile])] if seen & viewer else [None] * len(s.piles[pile])
    cards = (listed_card(s, card) for card in s.piles[pile])
    return [card.face if card.seen & viewer else None for card in cards]


def memory_of(s: Position, viewer: int) -> Memory:
    """Returns a copy of a viewer's memory. The position caches it, so the next call reads only newer entries."""
    length, memory = s.past.memories.get(viewer) or _beginning(s, viewer)
    entries = s.entries(length)
    if entries:
        memory = memory.copy()
        for _, _, _, kind, data in entries:
            memory.read(viewer, kind, data)
        s.past = s.past._replace(memories=s.past.memories | {viewer: (entries[-1][1], memory)})
    return memory.copy()


def _beginning(s: Position, viewer: int) -> tuple[int, Memory]:
    origin = s.past.origin
    if origin is None or origin.log is None:
        return 0, Memory({BOX: list(s.program.rules.cards)}, {})
    # A sample has no past for the other seats, so they know only what they can see in it.
    piles: dict[int, list[Token]] = {BOX: list(_faces(origin, origin.piles[BOX]))}
    pool = []
    for pile in range(1, len(origin.piles)):
        visible = visible_faces(origin, pile, viewer)
        piles[pile] = [-1 if face is None else face for face in visible]
        pool += _faces(origin, (card for card, face in zip(origin.piles[pile], visible, strict=True) if face is None))
    return origin.log[1], Memory(piles, {-1: pool}, has_unseen_hosts=True)


def _faces(s: Position, cards: Iterable[int]) -> list[int]:
    return [s.program.layout.face_of[card] for card in cards]
