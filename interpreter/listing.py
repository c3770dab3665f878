"""A seat's legal moves, in an order that depends only on what it sees, with interchangeable ones listed once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import comb
from typing import Any, TypeAlias

from cardlang.dsl import limits, types
from cardlang.dsl.rules import Var
from cardlang.interpreter import decisions, trade
from cardlang.interpreter.builtins import subsets
from cardlang.interpreter.compiled import Pending, Values, Verb
from cardlang.interpreter.position import Cards, Position
from cardlang.interpreter.sight import in_seat_order, is_sorted_for

# The moves of one verb (None for a pass): its parameters, the choices of each move, and whether it is `anytime`.
Group: TypeAlias = tuple[Verb | None, Values, Sequence[Any], bool]
PASS: Group = (None, (), ((),), False)


def groups(s: Position, seat: int, with_asides: bool) -> list[Group]:
    """All but `offer`. It runs rules on `s`."""
    pending = s.pending
    found: list[Group] = []
    if pending and pending.market:
        if pending.market.offers:
            found = _answers_to_offers(s, pending, pending.market, seat)
    else:
        for verb, params, moves in decisions.asked_of(s, seat):
            found.append((verb, params, moves if verb.is_tidy else distinct(s, seat, verb.slots, moves), False))
    if decisions.can_pass(s, seat):
        found.append(PASS)
    return found + asides(s, seat) if with_asides else found


def asides(s: Position, seat: int) -> list[Group]:
    return [
        (verb, (), moves if verb.is_tidy else distinct(s, seat, verb.slots, moves), True)
        for verb, _, moves in decisions.anytime_offers(s, seat)
    ]


def _answers_to_offers(s: Position, pending: Pending, market: trade.Market, seat: int) -> list[Group]:
    found: list[Group] = []
    if seat in pending.seats and (offers := market.open_to(seat)):
        verb, held, moves = s.program.verbs["accept"], trade.goods(s, pending, seat), list[Values]()
        for offer in offers:
            moves += trade.answers(s, offer, held)
        if moves:
            found.append((verb, (), distinct(s, seat, verb.slots, _allowed(s, seat, verb, moves)), False))
    if offers := market.made_by(seat):
        verb = s.program.verbs["withdraw"]
        found.append((verb, (), _allowed(s, seat, verb, list(zip(offers))), False))
    return found


def _allowed(s: Position, seat: int, verb: Verb, moves: list[Values]) -> list[Values]:
    return [move for move in moves if verb.moves.run(s, seat, *move, None)] if verb.action.steps else moves


def distinct(s: Position, seat: int, slots: list[Var], moves: Sequence[Values]) -> Sequence[Values]:
    if len(moves) < 2:
        return moves
    singles, lots, cards = [], [], set[int]()
    for index, slot in enumerate(slots):
        if slot.type.sort == "card":
            singles.append(index)
            cards.update([move[index] for move in moves])
        elif slot.type.inner and slot.type.inner.sort == "card":
            lots.append(index)
            cards.update(*[move[index] for move in moves])
    if not singles and not lots:
        return moves
    if len(cards) < 2 and slots[0].type != types.OFFER:
        return sorted(moves)
    ordered = in_seat_order(s, seat, cards)
    place = dict(zip(ordered, range(len(ordered)), strict=True))
    likeness = _likeness(s, seat, ordered)
    moves = sorted(moves, key=lambda move: _with_cards_as(place, move, singles, lots))
    if len(set(likeness.values())) == len(cards) and len(singles) + len(lots) == 1:
        return moves
    found: dict[Any, Values] = {}
    for move in moves:
        used = {move[index] for index in singles}.union(*[move[index] for index in lots])
        found.setdefault((*_with_cards_as(likeness, move, singles, lots), len(used)), move)
    return list(found.values())


def _likeness(s: Position, seat: int, cards: list[int]) -> dict[int, int]:
    """For each card, the first that would do as well."""
    face_of, firsts, likeness = s.program.layout.face_of, dict[tuple[int, int], int](), {}
    for card in cards:
        is_plain = is_sorted_for(s, card, 1 << seat)
        likeness[card] = firsts.setdefault((s.where[card], face_of[card]), card) if is_plain else card
    return likeness


def _with_cards_as(key: dict[int, int], move: Values, singles: list[int], lots: list[int]) -> list[Any]:
    parts = list(move)
    for index in singles:
        parts[index] = key[parts[index]]
    for index in lots:
        parts[index] = tuple(sorted(map(key.__getitem__, parts[index])))
    return parts


def distinct_picks(s: Position, seat: int, slots: list[Var], picks: Sequence[Any]) -> list[Any]:
    """For the moves of a verb that `is_bare`."""
    return [pick for (pick,) in distinct(s, seat, slots, list(zip(picks)))]


def one_of_each_face(rank_of: list[int], cards: Cards) -> list[int]:
    """`distinct_picks`, for unmarked cards of one pile that the seat sees sorted."""
    found, previous = [], -1
    for card in sorted(cards, key=rank_of.__getitem__):
        if rank_of[card] != previous:
            previous = rank_of[card]
            found.append(card)
    return found


class _Subsets(Sequence[Cards]):
    def __init__(self, items: list[int], size: int, ways: int) -> None:
        self.items = items
        self.size = size
        self.ways = ways

    def __len__(self) -> int:
        return self.ways

    def __iter__(self) -> Iterator[Cards]:
        return combinations(self.items, self.size)

    def __getitem__(self, index: Any) -> Any:
        return next(islice(combinations(self.items, self.size), index, None))


def unlisted_subsets(s: Position, items: list[int], size: int) -> Sequence[Cards]:
    """`subsets` at the same price, without making each one: a playout needs only the one that it picks."""
    if not 0 <= size <= len(items) or (ways := comb(len(items), size)) > limits.COMBINATIONS:
        return subsets(s, items, size, size)
    s.steps -= ways * (2 + size // 16)
    return _Subsets(items, size, ways)
