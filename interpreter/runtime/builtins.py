"""The functions that generated expressions and simple statements call."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.ir.rules import Routine, Track, Wording
from cardlang.dsl.values import Scale
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.errors import Fault, too_deep
from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.position import Cards, Position
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP, spend, spend_on_text, spend_steps, width
from cardlang.interpreter.visibility.sight import SeenCard, capture, in_seat_order, seen_card

T = TypeVar("T")


class Changed(NamedTuple):
    track: Track
    holder: int | None
    host: SeenCard | None
    before: Any
    after: Any
    cause: Routine | None


def deeper(s: Position) -> None:
    s.depth += 1
    if s.depth > limits.CALL_DEPTH:
        raise too_deep()


def bounded(number: int) -> int:
    if not -limits.NUMBER <= number <= limits.NUMBER:
        raise Fault(
            f"Numbers go up to {limits.NUMBER:,}, and this one is past that.",
            "Is it growing in a loop? `min(…)` can hold it down.",
        )
    return number


def _check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault(
            f"A list may hold at most {limits.LIST_LENGTH:,} items, and this one would hold more.",
            "Use a shorter range, or `reset` a list that keeps growing.",
        )


def number_range(s: Position, low: int, high: int) -> tuple[int, ...]:
    _check_length(high - low + 1)
    return spend(s, tuple(range(low, high + 1)))


def join(s: Position, first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    _check_length(len(first) + len(second))
    return spend(s, first + second)


def without(s: Position, items: Sequence[T], others: Sequence[T]) -> tuple[T, ...]:
    unwanted = set(spend(s, others))
    return tuple([item for item in spend(s, items) if item not in unwanted])


def together(s: Position, lists: Sequence[Sequence[T]]) -> tuple[T, ...]:
    _check_length(sum(map(len, lists)))
    return spend(s, tuple(itertools.chain.from_iterable(lists)))


def scale_at(scale: Scale, number: int) -> int:
    reached = bisect.bisect_right(scale.steps, (number, math.inf))
    return scale.steps[reached - 1][1] if reached else 0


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
    return min(spend(s, cards), key=lambda card: s.where[card] == BOX)


def seat(number: int, players: int) -> int:
    if not 1 <= number <= players:
        raise Fault(
            f"There is no seat {number}: the seats are 1 to {players}.",
            "`players` is the number of the last seat.",
            discreet=f"There is no such seat: the seats are 1 to {players}.",
        )
    return number - 1


def item(items: Sequence[T], number: int, or_none: bool) -> T | None:
    if 1 <= number <= len(items):
        return items[number - 1]
    if or_none:
        return None
    raise Fault(
        f"There is no item {number} in a list of {len(items)}.",
        "Items count from 1, up to `count(…)`.",
        discreet="The list has no such item.",
    )


def position(items: Sequence[T], value: T) -> int:
    return items.index(value) + 1 if value in items else 0


def from_on(items: tuple[T, ...], value: T) -> tuple[T, ...]:
    return items[items.index(value) :] if value in items else ()


def different(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def consecutive(items: Sequence[int]) -> bool:
    return not items or (max(items) - min(items) == len(items) - 1 and different(items))


def most(items: Sequence[Any]) -> int:
    if len(items) < 2:
        return len(items)
    counts: dict[Any, int] = {}
    for value in items:
        counts[value] = counts[value] + 1 if value in counts else 1
    return max(counts.values())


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
                discreet=f"There are more than {limits.COMBINATIONS:,} ways to pick these.",
            )
        s.most_subsets = max(s.most_subsets, total)
        spend_steps(s, ways * (1 + size // 16))
    return tuple(itertools.chain(*[itertools.combinations(items, size) for size in sizes]))


def few_enough(moves: list[T]) -> list[T]:
    if len(moves) > limits.COMBINATIONS:
        raise Fault(
            f"There are more than {limits.COMBINATIONS:,} ways to make this move.",
            "Narrow its choices with `where`, or split it into two actions.",
        )
    return moves


def exact_subsets(s: Position, items: Sequence[T], size: int) -> tuple[tuple[T, ...], ...]:
    return subsets(s, items, size, size)


def in_view_order(s: Position, me: int, cards: Cards) -> list[int]:
    """Cards that are picked together come in the order of the picker's view, which tells nothing of the true one."""
    spend_steps(
        s, sum([3 + len(s.piles[pile]) for pile in {s.where[card] for card in cards}]) * s.program.layout.steps_to_see
    )
    return in_seat_order(s, me, cards)


def random(s: Position, items: Sequence[T], or_none: bool) -> T | None:
    if not items and or_none:
        return None
    s.counter += 1
    return game_rng.pick(items, s.seed, s.counter)


def set_track(s: Position, slot: int, value: Any, cause: Routine | None) -> None:
    before = s.tracks[slot]
    if isinstance(value, tuple | str):
        of = s.program.layout.tracks[slot][0].type
        spend_steps(s, (width(s, before, of) + width(s, value, of)) // (2 * CHARACTERS_IN_A_STEP))
    if value != before:
        s.tracks[slot] = bounded(value) if type(value) is int else value
        s.settled = False
        if s.log is not None:
            track, holder = s.program.layout.tracks[slot]
            host = seen_card(s, holder) if track.host_type and holder is not None else None
            before, after = capture(s, before, track.type), capture(s, value, track.type)
            s.record("track", Changed(track, holder, host, before, after, cause))


def add_to_track(s: Position, slot: int, amount: Any, cause: Routine | None) -> None:
    before = s.tracks[slot]
    set_track(s, slot, join(s, before, amount) if isinstance(before, tuple) else before + amount, cause)


def reset_track(s: Position, track: Track, cause: Routine | None) -> None:
    slots = s.program.layout.slots[track]
    changed = [(holder, slot) for holder, slot in spend(s, slots.items()) if s.tracks[slot] != track.initial]
    spend_steps(s, len(changed) * 4 + (len(s.where) + len(s.piles)) // 4 * bool(changed and track.host_type))
    if changed and track.host_type and s.log is not None:
        # In the order of the table: that of the cards themselves would hint at which the hidden ones are.
        order: dict[int | None, int] = {card: n for n, card in enumerate(itertools.chain(*s.piles))}
        changed.sort(key=lambda pair: order[pair[0]])
    for _, slot in changed:
        set_track(s, slot, track.initial, cause)


def announce(s: Position, kind: str, subject: Any, wording: Wording, values: tuple[Any, ...]) -> None:
    s.record(kind, (subject, wording, captured(s, wording, values)))


def captured(s: Position, wording: Wording, values: tuple[Any, ...]) -> list[Any]:
    pairs = [(value, part.type) for value, part in zip(values, wording.values, strict=True)]
    fixed = sum([len(part) for part in wording.parts if isinstance(part, str)])
    spend_on_text(s, 16 + fixed + sum([width(s, value, of) for value, of in pairs]))
    return [capture(s, value, of) for value, of in pairs]
