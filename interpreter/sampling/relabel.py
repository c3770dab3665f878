"""Carries piles, tracks, pending decisions and moves over to a sample, whose hidden cards have changed places."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardlang.dsl.types import OFFER, Type
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.state.pending import Offer, Pending, Play
from cardlang.interpreter.state.position import Frame, Position
from cardlang.interpreter.state.program import CompiledDecision, Values

# Values of these types point at cards or piles.
POINTER_TYPES = ("card", "pile", "offer")


class Relabel:
    """Rewrites a sample so that whatever pointed at a card points at the card that took its place."""

    def __init__(self, real: Position, s: Position, successor: list[int], hosts: dict[int, int]) -> None:
        self.real = real
        self.s = s
        self.successor = successor
        self.layout = s.program.layout
        self.hosts = hosts  # This maps a card to the card that gets its zones and tracks.

    def pile(self, pile: int) -> int:
        place = self.real.places[pile]
        if place.host not in self.hosts or place.zone is None or place.number is not None:
            return pile
        return self.layout.slots[place.zone][self.hosts[place.host]]

    def piles(self, piles: Iterable[int]) -> None:
        real, s, successor = self.real, self.s, self.successor
        where, owner, real_owner = s.where, s.owner, real.owner
        for pile in piles:
            target, replacements = self.pile(pile), []
            for card in real.piles[pile]:
                replacement = successor[card]
                replacements.append(replacement)
                where[replacement], owner[replacement] = target, real_owner[card]
            s.piles[target] = tuple(replacements)
        if real.shown or real.clues:
            s.shown = {successor[card]: seen for card, seen in real.shown.items()}
            s.clues = {successor[card]: clues for card, clues in real.clues.items()}
            s.followed = {successor[card]: mask for card, mask in real.followed.items()}
        if self.hosts:
            self._rows()

    def tracks(self, slots: list[int]) -> None:
        real, s = self.real, self.s
        for slot in slots:
            track, holder = self.layout.tracks[slot]
            moves = track.host_type and holder in self.hosts
            target = self.layout.slots[track][self.hosts[holder]] if moves and holder is not None else slot
            s.tracks[target] = self.value(real.tracks[slot], track.type)

    def _rows(self) -> None:
        """Hands the piles of a row under a card to the card that replaces it."""
        real, rows, places = self.real, list(self.real.rows), list(self.real.places)
        for row, (zone, holder) in enumerate(self.layout.row_holders):
            if zone.host_type and holder in self.hosts:
                replacement = self.hosts[holder]
                rows[self.layout.slots[zone][replacement]] = real.rows[row]
                for number, pile in enumerate(real.rows[row]):
                    places[pile] = self.layout.place(zone, replacement, number)
        self.s.rows, self.s.places = tuple(rows), tuple(places)

    def value(self, value: Any, of: Type) -> Any:
        sort = of.innermost.sort
        if value is None or sort not in POINTER_TYPES:
            return value
        if of.inner:
            return tuple([self.value(item, of.inner) for item in value])
        if sort == "offer":
            return value._replace(give=tuple(self.successor[card] for card in value.give))
        return self.successor[value] if sort == "card" else self.pile(value)

    def values(self, values: Values, types: list[Type]) -> Values:
        return tuple(map(self.value, values, types))

    def stack(self, frame: Frame) -> Frame:
        frames = []
        while frame:
            block, values, frame = frame
            if values:
                function = self.s.program.blocks.get(block)
                values = self.values(values, function.types) if function else (self.pending(values[0]),)
            frames.append((block, values))
        for block, values in reversed(frames):
            frame = (block, values, frame)
        return frame

    def pending(self, pending: Pending) -> Pending:
        actions = (
            [action for action, _ in pending.source.offers] if isinstance(pending.source, CompiledDecision) else []
        )
        market = pending.market
        return Pending(
            pending.source,
            self.values(pending.values, pending.source.again.types),
            pending.seats,
            tuple(map(self.values, pending.params, [action.effect.types[1:] for action in actions])),
            {},
            tuple([(seat, self._play(play)) for seat, play in pending.sealed]),
            market and market.with_offers([self.value(offer, OFFER) for offer in market.offers]),
            pending.idle,
        )

    def legal_move(self, legal_move: LegalMove) -> LegalMove:
        params = legal_move.action.effect.types[1:] if legal_move.action else []
        choices = self.values(legal_move.choices, [slot.type for slot in legal_move.slots])
        # The move must name the sample's own copy of an offer, which points at other cards.
        offers = {offer.id: offer for offer in self.s.open_offers}
        choices = tuple(offers[value.id] if isinstance(value, Offer) else value for value in choices)
        return legal_move._replace(params=self.values(legal_move.params, params), choices=choices)

    def _play(self, play: Play) -> Play:
        if play is None:
            return None
        action, params, choices = play
        values = self.values(params + choices, action.effect.types[1:])
        return action, values[: len(params)], values[len(params) :]
