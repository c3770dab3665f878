"""What a viewer knows of a hand: a pile whose cards they cannot see, and whose order is never shown.

They know faces, not cards. `Position.shown` and `Position.clues` still mark single cards, but a marked card only stands
for "a card like this is there". Whenever a card is singled out that might be a marked one, one such mark goes, whether
or not it really was that card. So the marks that are left depend only on what the viewer has seen.

For a short while a viewer can *follow* a card, and so knows which one it is: just after it was revealed, or after they
chose it. `Position.followed` holds those cards.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TypeAlias

from cardlang.interpreter.state.position import Clue, Position
from cardlang.interpreter.state.step_budget import spend_steps
from cardlang.interpreter.visibility.sight import possible_faces, seen_unaided

# This maps each card to the faces that the viewer now knows it could have, or to None if it could have any.
_Possible: TypeAlias = Mapping[int, Set[int] | None]


def note_choice(s: Position, seat: int, *lots: Iterable[int]) -> None:
    """Notes that a player chose these cards. Others stop following cards, or they could tell which were chosen."""
    if s.shown or s.clues:
        s.followed = {card: 1 << seat for cards in lots for card in cards}
        s.followed_at, s.chooser = s.revision, 1 << seat


def before_reveal(s: Position, pile: int, cards: Sequence[int], audience: int) -> None:
    _begin_showing(s)
    for viewer in _viewers_with_marks(s, pile, s.piles[pile], audience):
        _drop_marks(s, s.piles[pile], viewer, _faces(s, cards))
    _follow(s, pile, cards, audience)


def before_turning_up(s: Position, pile: int, cards: Sequence[int]) -> None:
    _begin_showing(s)
    for viewer in _viewers_with_marks(s, pile, s.piles[pile], s.program.layout.everyone):
        _drop_marks(s, s.piles[pile], viewer, _faces(s, cards))


def before_clue(s: Position, pile: int, cards: Sequence[int], clue: Clue) -> None:
    _begin_showing(s)
    face_of, is_whole_pile = s.program.layout.face_of, len(cards) == len(s.piles[pile])
    others = clue.audience
    for viewer in _viewers_with_marks(s, pile, s.piles[pile], clue.audience):
        # A clue about every card says nothing new of the faces that are known, so those are kept.
        unknown = [card for card in s.piles[pile] if not (is_whole_pile and s.shown.get(card, 0) & viewer)]
        told = {*cards}.intersection(unknown)
        _drop_marks(s, unknown, viewer, {card: clue.alike(face_of[card]) for card in told})
        _follow(s, pile, told, viewer)
        others &= ~viewer
    _follow(s, pile, cards, others)


def before_leaving(s: Position, pile: int, cards: Sequence[int], witnesses: int) -> None:
    """Stops viewers following a pile's cards, except `witnesses` who can tell that the ones they follow are leaving."""
    if not s.followed or not _is_a_hand(s, pile):
        return
    if len(cards) == len(s.piles[pile]):
        witnesses = s.program.layout.everyone
    for card in cards:
        witnesses &= s.followed.get(card, 0)
    spend_steps(s, len(s.followed) // 8)
    s.followed = {card: mask & witnesses if s.where[card] == pile else mask for card, mask in s.followed.items()}


def after_leaving(s: Position, pile: int, cards: Sequence[int], witnesses: int) -> None:
    """Drops the marks that the moved cards might have had. `witnesses` saw their faces on the way."""
    if not s.piles[pile]:
        return
    before, faces = [*dict.fromkeys([*cards, *s.piles[pile]])], _faces(s, cards)
    for viewer in _viewers_with_marks(s, pile, before, s.program.layout.everyone):
        seen = {card: faces[card] if (witnesses | seen_unaided(s, card)) & viewer else None for card in cards}
        _drop_marks(s, before, viewer, seen)


def _is_a_hand(s: Position, pile: int) -> bool:
    return s.places[pile].is_shown_sorted and not s.follows_every_card


def _faces(s: Position, cards: Sequence[int]) -> _Possible:
    return {card: {s.program.layout.face_of[card]} for card in cards}


def _begin_showing(s: Position) -> None:
    """Stops following cards shown before the latest move, since nobody can tell whether one is shown again."""
    if s.followed_at != s.revision:
        s.followed, s.followed_at = {}, s.revision


def _follow(s: Position, pile: int, cards: Iterable[int], viewers: int) -> None:
    if _is_a_hand(s, pile):
        s.followed = s.followed | {card: s.followed.get(card, 0) | viewers for card in cards}


def _viewers_with_marks(s: Position, pile: int, cards: Sequence[int], among: int) -> Iterator[int]:
    if not (s.shown or s.clues) or not _is_a_hand(s, pile):
        return
    spend_steps(s, len(cards) // 4)
    viewers = 0
    for card in cards:
        viewers |= s.shown.get(card, 0)
        for clue in s.clues.get(card, ()):
            viewers |= clue.audience
    viewers &= among & ~s.places[pile].sight
    yield from (1 << bit for bit in range(viewers.bit_length()) if viewers >> bit & 1)


def _drop_marks(s: Position, hand: Sequence[int], viewer: int, singled_out: _Possible) -> None:
    """For each card that is singled out, drops one of every sort of mark that it could have had."""
    mingled = [card for card in hand if card not in s.face_up and not s.followed.get(card, 0) & viewer]
    outcomes = [singled_out[card] for card in mingled if card in singled_out]
    spend_steps(s, len(hand) + sum(len(s.clues.get(card, ())) for card in hand) * len(s.program.rules.faces) // 8)
    marked: dict[tuple[bool, frozenset[int]], list[int]] = {}
    # The cards that are singled out come first, since their own marks must be among those that go.
    for card in sorted(mingled, key=lambda card: card not in singled_out):
        if s.shown.get(card, 0) & viewer:
            marked.setdefault((True, frozenset([s.program.layout.face_of[card]])), []).append(card)
        elif faces := possible_faces(s, card, viewer):
            marked.setdefault((False, faces), []).append(card)
    spend_steps(s, len(marked) * len(outcomes) // 4)
    dropped = []
    for (_, faces), cards in marked.items():
        dropped += cards[: sum(possible is None or not faces.isdisjoint(possible) for possible in outcomes)]
    keep_marks_of(s, dropped, ~viewer)


def keep_marks_of(s: Position, cards: Sequence[int], viewers: int) -> None:
    """Removes from these cards the marks of all but `viewers`."""
    spend_steps(s, (len(s.shown) + len(s.clues)) // 16)
    s.shown = s.shown | {card: s.shown[card] & viewers for card in cards if card in s.shown}
    s.clues = s.clues | {
        card: tuple(clue._replace(audience=clue.audience & viewers) for clue in s.clues[card])
        for card in cards
        if card in s.clues
    }
