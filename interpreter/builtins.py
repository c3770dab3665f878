"""The functions that generated expressions and simple statements call."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.rules import Routine, Track, Wording
from cardlang.interpreter import rng
from cardlang.interpreter.faults import TOO_DEEP, Fault
from cardlang.interpreter.layout import BOX
from cardlang.interpreter.position import Cards, Position
from cardlang.interpreter.sight import Glimpse, as_listed, capture, glimpse
from cardlang.interpreter.zones import out_of_steps, spend_steps

T = TypeVar("T")
L = TypeVar("L", bound=Collection[Any])


class Changed(NamedTuple):
    track: Track
    holder: int | None
    host: Glimpse | None
    before: Any
    after: Any
    cause: Routine | None


def spend(s: Position, items: L) -> L:
    s.steps -= len(items) + 1
    if s.steps < 0:
        raise out_of_steps()
    return items


def exhausted() -> NoReturn:
    raise out_of_steps()


def deeper(s: Position) -> None:
    s.depth += 1
    if s.depth > limits.CALL_DEPTH:
        raise Fault(TOO_DEEP)


def bounded(number: int) -> int:
    if not -limits.NUMBER <= number <= limits.NUMBER:
        raise Fault(f"Numbers go up to {limits.NUMBER:,}, and this one is past that.")
    return number


def _check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault(f"A list may hold at most {limits.LIST_LENGTH:,} items, and this one would hold more.")


def number_range(s: Position, low: int, high: int) -> tuple[int, ...]:
    _check_length(high - low + 1)
    return spend(s, tuple(range(low, high + 1)))


def join(s: Position, first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    _check_length(len(first) + len(second))
    return spend(s, first + second)


def present(value: T | None) -> T:
    if value is None:
        raise TypeError
    return value


def narrow(card: int | None, allowed: frozenset[int]) -> int | None:
    if card is not None and card not in allowed:
        raise TypeError
    return card


def narrow_all(cards: Cards, allowed: frozenset[int]) -> Cards:
    for card in cards:
        narrow(card, allowed)
    return cards


def only(cards: Cards) -> int | None:
    if len(cards) > 1:
        raise ValueError
    return cards[0] if cards else None


def first_in_play(s: Position, cards: Cards) -> int:
    return min(cards, key=lambda card: s.where[card] == BOX)


def seat(number: int, players: int) -> int:
    if not 1 <= number <= players:
        raise Fault(f"There is no seat {number}: the seats are 1 to {players}.")
    return number - 1


def item(items: Sequence[T], number: int, or_none: bool) -> T | None:
    if 1 <= number <= len(items):
        return items[number - 1]
    if or_none:
        return None
    raise Fault(f"There is no item {number} in a list of {len(items)}.", "Items count from 1.")


def position(items: Sequence[T], value: T) -> int:
    return items.index(value) + 1 if value in items else 0


def from_on(items: tuple[T, ...], value: T) -> tuple[T, ...]:
    return items[items.index(value) :] if value in items else ()


def different(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def consecutive(items: Sequence[int]) -> bool:
    return not items or (max(items) - min(items) == len(items) - 1 and different(items))


def most(items: Sequence[Any]) -> int:
    counts: dict[Any, int] = {}
    for value in items:
        counts[value] = counts.get(value, 0) + 1
    return max(counts.values(), default=0)


def subsets(s: Position, items: Sequence[T], least: int, most: int) -> tuple[tuple[T, ...], ...]:
    sizes = range(max(least, 0), min(most, len(items)) + 1)
    total = 0
    for size in sizes:
        ways = math.comb(len(items), size)
        total += ways
        if total > limits.COMBINATIONS:
            raise Fault(
                f"There are more than {limits.COMBINATIONS:,} ways to pick these from {counted(len(items), 'item')}.",
                "Narrow the list with `where`, or pick one at a time.",
            )
        spend_steps(s, ways * (1 + size // 16))
    return tuple(subset for size in sizes for subset in itertools.combinations(items, size))


def exact_subsets(s: Position, items: Sequence[T], size: int) -> tuple[tuple[T, ...], ...]:
    return subsets(s, items, size, size)


def in_view_order(s: Position, me: int, cards: Cards) -> list[int]:
    """Cards that are picked together come in the order of the picker's view, which tells nothing of the true one."""
    wanted = set(cards)
    piles = dict.fromkeys(s.where[card] for card in cards)
    return [card for pile in sorted(piles) for card in as_listed(s, pile, 1 << me) if card in wanted]


def random(s: Position, items: Sequence[T], or_none: bool) -> T | None:
    if not items and or_none:
        return None
    s.counter += 1
    return rng.pick(items, s.seed, s.counter)


def set_track(s: Position, slot: int, value: Any, cause: Routine | None) -> None:
    before = s.tracks[slot]
    if value != before:
        s.tracks[slot] = bounded(value) if type(value) is int else value
        s.settled = False
        if s.log is not None:
            track, holder = s.program.layout.tracks[slot]
            host = glimpse(s, holder) if track.host_type and holder is not None else None
            before, after = capture(s, before, track.type), capture(s, value, track.type)
            s.record("track", Changed(track, holder, host, before, after, cause))


def add_to_track(s: Position, slot: int, amount: Any, cause: Routine | None) -> None:
    before = s.tracks[slot]
    set_track(s, slot, join(s, before, amount) if isinstance(before, tuple) else before + amount, cause)


def reset_track(s: Position, track: Track, cause: Routine | None) -> None:
    slots = s.program.layout.slots[track]
    changed = [(holder, slot) for holder, slot in spend(s, slots.items()) if s.tracks[slot] != track.initial]
    if changed and track.host_type and s.log is not None:
        # In the order of the table: that of the cards themselves would hint at which the hidden ones are.
        order: dict[int | None, int] = {card: n for n, card in enumerate(itertools.chain(*s.piles))}
        changed.sort(key=lambda pair: order[pair[0]])
    for _, slot in changed:
        set_track(s, slot, track.initial, cause)


def announce(s: Position, kind: str, subject: Any, wording: Wording, values: tuple[Any, ...]) -> None:
    s.record(kind, (subject, wording, captured(s, wording, values)))


def captured(s: Position, wording: Wording, values: tuple[Any, ...]) -> list[Any]:
    return [capture(s, value, part.type) for value, part in zip(values, wording.values, strict=True)]
