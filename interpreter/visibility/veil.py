"""A position in which all that a viewer cannot see refuses to be read, so that no value from it holds a secret."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from cardlang.dsl.types import Type
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Function
from cardlang.interpreter.state.step_budget import spend_steps
from cardlang.interpreter.visibility import track_knowledge
from cardlang.interpreter.visibility.sight import listed_by, seen_card
from cardlang.interpreter.visibility.viewpoint import Viewpoint

T = TypeVar("T")
_SLOWER = 2  # Reading through the guards takes about this many times as long as ordinary rules do.
_ENTRIES_RECALLED = 1_000


class _Guarded:
    """A sequence whose items can be read only where `guard` lets them through."""

    def __init__(self, items: Sequence[Any], guard: Callable[[int], Any], countable: bool = True) -> None:
        self.items = items
        self.guard = guard
        self.countable = countable

    def __getitem__(self, index: int) -> Any:
        return self.guard(index)

    def __iter__(self) -> Iterator[Any]:
        return (self.guard(index) for index in range(len(self)))

    def __contains__(self, item: object) -> bool:
        return item in list(self)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other

    def __len__(self) -> int:
        return _if_seen(len(self.items), self.countable)


class Unseen(TypeError):
    """The viewer cannot see what was asked for."""


def is_veiled(value: object) -> bool:
    """Whether this is a pile's list of cards, of which the viewer does not see all."""
    return isinstance(value, _Guarded)


def _if_seen(value: T, seen: bool) -> T:
    if not seen:
        raise Unseen
    return value


def _recalled(s: Position, pile: int) -> tuple[int, ...] | None:
    """Stand-ins for a pile's cards, from the log alone, if everyone saw each go in and none has left since."""
    faces: list[int] = []
    entry, count, spectator = s.log, len(s.piles[pile]), s.program.layout.spectator
    for _ in range(_ENTRIES_RECALLED):
        if len(faces) >= count or entry is None:
            break
        entry, _count, _revision, kind, data = entry
        if kind == "move" and pile in (data.origin.pile, data.target.pile):
            if data.origin.pile == pile or not all(card.seen & spectator for card in data.cards):
                return None
            faces += [card.face for card in data.cards]
    return tuple(len(s.where) + face for face in sorted(faces)) if len(faces) == count else None


def veiled_for(viewpoint: Viewpoint, *, recalls: bool = False) -> Position:
    """If it `recalls`, a face-down pile that everyone saw being filled can be read too, sorted by face."""
    s = viewpoint.s

    @cache
    def sees(card: int | None) -> bool:
        return card is None or viewpoint.sees(seen_card(s, card))

    def sees_all(value: Any, of: Type) -> bool:
        if of.inner:
            return all(sees_all(item, of.inner) for item in value)
        return of.sort != "card" or sees(value)

    @cache
    def pile(index: int) -> Any:
        cards, place = _if_seen(s.piles[index], sees(s.places[index].host)), s.places[index]
        is_known = place.sight & viewpoint.viewer or (cards and not (place.zone and place.zone.uncounted))
        if is_known and all(listed_by(s, card) & viewpoint.viewer for card in cards):
            return cards
        countable = not (place.zone and place.zone.uncounted)
        if recalls and countable and place.host is None and (recalled := _recalled(s, index)):
            return recalled
        return _Guarded(cards, lambda position: _if_seen(cards[position], sees(cards[position])), countable)

    @cache
    def sees_track(slot: int) -> bool:
        declared, holder = s.program.layout.tracks[slot]
        if track_knowledge.seen_by(s, slot) & viewpoint.viewer != viewpoint.viewer:
            return False
        return (not declared.host_type or sees(holder)) and sees_all(s.tracks[slot], declared.type)

    def track(slot: int) -> Any:
        return _if_seen(s.tracks[slot], sees_track(slot))

    veiled = s.copy()
    veiled.piles = cast("list[Any]", _Guarded(s.piles, pile))
    veiled.tracks = cast("list[Any]", _Guarded(s.tracks, track))
    veiled.owner = cast("list[Any]", _Guarded(s.owner, lambda card: _if_seen(s.owner[card], sees(card))))
    return veiled


class Veil:
    """Runs blocks on one viewer's veiled position. They all draw on one step budget."""

    def __init__(self, viewpoint: Viewpoint, *, recalls: bool = False) -> None:
        self.viewpoint, self._recalls = viewpoint, recalls

    @cached_property
    def position(self) -> Position:
        veiled = veiled_for(self.viewpoint, recalls=self._recalls)
        veiled.steps //= _SLOWER
        return veiled

    def run(self, function: Function, *args: Any) -> Any:
        self.position.depth = 0
        spend_steps(self.position, 4)
        return function.run(self.position, *args[: function.arity])
