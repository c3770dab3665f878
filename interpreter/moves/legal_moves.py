"""A seat's legal moves, in an order that depends only on what it sees, with interchangeable ones listed once."""

# ruff: noqa: B905
# (Passing `strict` makes `zip` several times slower.)

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.state.pending import Group, Market, Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, Values
from cardlang.interpreter.visibility.sight import in_seat_order, is_sorted_for

PASS: Group = (None, (), ((),), False)


def groups(s: Position, seat: int, with_anytime: bool) -> list[Group]:
    """The seat's legal moves, apart from offers, grouped by action. It runs rules on `s`."""
    pending = s.pending
    found: list[Group] = []
    if pending and pending.market:
        if pending.market.offers:
            found = _answers_to_offers(s, pending, pending.market, seat)
    elif pending and seat in pending.seats:
        for action, params, moves in decisions.offered(s, pending, seat):
            found.append((action, params, distinct(s, seat, action.slots, moves), False))
    if decisions.can_pass(s, seat):
        found.append(PASS)
    return found + anytime_groups(s, seat) if with_anytime else found


def anytime_groups(s: Position, seat: int) -> list[Group]:
    return [
        (action, (), distinct(s, seat, action.slots, moves), True)
        for action, _, moves in decisions.anytime_offers(s, seat)
    ]


def _answers_to_offers(s: Position, pending: Pending, market: Market, seat: int) -> list[Group]:
    answers: list[Values] = []
    own: list[Values] = []
    for offer in market.offers:
        if offer.maker == seat:
            own.append((offer,))
        elif seat in offer.to and seat in pending.seats:
            answers += trading.answers(s, offer, trading.stock(s, pending, seat))
    found: list[Group] = []
    if answers:
        action = s.program.actions["accept"]
        found.append((action, (), distinct(s, seat, action.slots, _allowed(s, seat, action, answers)), False))
    if own:
        action = s.program.actions["withdraw"]
        found.append((action, (), _allowed(s, seat, action, own), False))
    return found


def _allowed(s: Position, seat: int, action: CompiledAction, moves: list[Values]) -> list[Values]:
    return [move for move in moves if action.moves.run(s, seat, *move, None)] if action.definition.steps else moves


def distinct(s: Position, seat: int, slots: list[Var], moves: Sequence[Values]) -> Sequence[Values]:
    if len(moves) < 2:
        return moves
    columns, has_cards = list(zip(*moves)), False
    cards: set[int] = set()
    for slot, column in zip(slots, columns):
        if (slot.type.inner or slot.type).sort == "card":
            cards.update(chain(*column) if slot.type.inner else column)
            has_cards = True
    if len(cards) < 2:
        return sorted(moves) if has_cards else moves
    ordered = in_seat_order(s, seat, cards)
    keys = _with_cards_as(ordered.index if len(cards) < 20 else _places(ordered), slots, columns)
    ranked = sorted(zip(*keys, range(len(moves))))
    if len(set(map(s.program.layout.face_of.__getitem__, cards))) == len(cards):
        return [moves[row[-1]] for row in ranked]
    shapes = _with_cards_as(_likeness(s, seat, ordered).__getitem__, slots, columns)
    holding = [index for index, slot in enumerate(slots) if (slot.type.inner or slot.type).sort == "card"]
    if len(holding) > 1:
        # To pick one card twice is not the same as to pick two copies.
        lots = [columns[index] if slots[index].type.inner else zip(columns[index]) for index in holding]
        shapes.append(map(len, map(set, map(chain, *lots))))
    shape_of = list(zip(*shapes))
    found: dict[Values, Values] = {}
    for row in ranked:
        found.setdefault(shape_of[row[-1]], moves[row[-1]])
    return list(found.values())


def _places(cards: list[int]) -> Callable[[int], int]:
    return {card: place for place, card in enumerate(cards)}.__getitem__


def _likeness(s: Position, seat: int, cards: list[int]) -> dict[int, int]:
    """Maps each card to the first card that is interchangeable with it."""
    face_of, likeness = s.program.layout.face_of, {}
    firsts: dict[tuple[int, int], int] = {}
    for card in cards:
        is_plain = is_sorted_for(s, card, 1 << seat)
        likeness[card] = firsts.setdefault((s.where[card], face_of[card]), card) if is_plain else card
    return likeness


def _with_cards_as(key: Callable[[int], int], slots: list[Var], columns: list[Values]) -> list[Iterable[Any]]:
    """Replaces each card by its key. A column holds one choice of every move."""
    found: list[Iterable[Any]] = []
    for slot, column in zip(slots, columns):
        if (slot.type.inner or slot.type).sort != "card":
            found.append(column)
        else:
            found.append([tuple(sorted(map(key, lot))) for lot in column] if slot.type.inner else map(key, column))
    return found
