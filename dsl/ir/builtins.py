"""The built-in functions that a game file calls by name. To add one, add its record here."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.i18n.messages import N_
from cardlang.dsl.ir import grids
from cardlang.dsl.ir.builtin_record import (
    IS_EMPTY,
    IS_NONE,
    ITEM,
    LIST,
    Builtin,
    Cost,
    Fault,
    GameState,
    Reads,
    bounded,
    check_length,
    present,
)
from cardlang.dsl.types import FLAG, NUMBER, OFFER, PILE, PLAYER, PLAYERS, TEXT, list_of

T = TypeVar("T")
_SCAN = Cost(scans=(0,))
_PLAY_ON = "\nPlay on to the end first. Only `start main` and `start finish` end a game by themselves."


def _seat(s: GameState, number: int) -> int:
    if not 1 <= number <= s.players:
        seats, hint = f"the seats are 1 to {s.players}.", "`players` is the number of the last seat."
        raise Fault(f"There is no seat {number}: {seats}", hint, discreet=f"There is no such seat: {seats}")
    return number - 1


def around(s: GameState, first: int) -> tuple[int, ...]:
    seats = tuple([(first + step * s.direction) % s.players for step in range(s.players)])
    return tuple([seat for seat in seats if not s.out >> seat & 1]) if s.out else seats


def following(s: GameState, player: int) -> int | None:
    seat = (player + s.direction) % s.players
    return next(iter(around(s, seat)), None) if s.out >> seat & 1 else seat


def remaining(s: GameState) -> tuple[int, ...]:
    return tuple([seat for seat in range(s.players) if not s.out >> seat & 1])


def _item(items: Sequence[T], number: int, or_none: bool) -> T | None:
    if 1 <= number <= len(items):
        return items[number - 1]
    if or_none:
        return None
    message = f"There is no item {number} in a list of {len(items)}."
    raise Fault(message, "Items count from 1, up to `count(…)`.", discreet="The list has no such item.")


def _most(items: Sequence[Any]) -> int:
    counts: dict[Any, int] = {}
    for value in items:
        counts[value] = counts[value] + 1 if value in counts else 1
    return max(counts.values()) if counts else 0


def _together(lists: Sequence[Sequence[T]]) -> tuple[T, ...]:
    check_length(sum(map(len, lists)))
    return tuple(itertools.chain.from_iterable(lists))


def _groups(items: Sequence[T], key: Callable[[T], Any]) -> tuple[tuple[T, ...], ...]:
    groups: dict[Any, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return tuple(map(tuple, groups.values()))


def subsets(s: GameState, items: Sequence[T], least: int, most: int) -> tuple[tuple[T, ...], ...]:
    sizes, total = range(max(least, 0), min(most, len(items)) + 1), 0
    for size in sizes:
        ways = math.comb(len(items), size)
        total += ways
        if total > limits.COMBINATIONS:
            too_many = f"There are more than {limits.COMBINATIONS:,} ways to pick these"
            hint = "Narrow the list with `where`, or pick one at a time."
            raise Fault(f"{too_many} from {counted(len(items), 'item')}.", hint, discreet=f"{too_many}.")
        s.spend(ways * (1 + size // 16), subsets=total)
    return tuple(itertools.chain(*[itertools.combinations(items, size) for size in sizes]))


def _no_item(or_none: bool) -> Any:
    if not or_none:
        raise IndexError


def _extreme(best: Callable[..., Any]) -> Callable[..., Any]:
    return lambda items, or_none: best(items) if items else _no_item(or_none)


def _best_by(best: Callable[..., Any]) -> Callable[..., Any]:
    return lambda items, key, or_none: best(items, key=key) if items else _no_item(or_none)


# The formatter would give every argument of every record a line of its own.
# fmt: off

# Players
SEAT = Builtin(
    "seat", {"number": NUMBER}, PLAYER, _seat,
    reads=Reads.LAYOUT, cost=Cost(), wording=N_("the player in seat {0}"), failure="",
)
AROUND = Builtin(
    "around", {"player": PLAYER}, PLAYERS, around,
    reads=Reads.TURNS, cost=Cost(), wording=N_("the players, starting with {0},"), failure=IS_NONE,
)
REMAINING = Builtin(
    "remaining", {}, PLAYERS, remaining,
    reads=Reads.TURNS, cost=Cost(), wording=N_("the players who are still in"),
)
LEFT = Builtin(
    "left", {"player": PLAYER, "seats": NUMBER}, PLAYER, lambda s, player, seats: (player + seats) % s.players,
    reads=Reads.LAYOUT, cost=Cost(), wording=N_("the player {1} places to the left of {0}"), failure=IS_NONE,
    defaults=(1,),
)
RIGHT = Builtin(
    "right", {"player": PLAYER, "seats": NUMBER}, PLAYER, lambda s, player, seats: (player - seats) % s.players,
    reads=Reads.LAYOUT, cost=Cost(), wording=N_("the player {1} places to the right of {0}"), failure=IS_NONE,
    defaults=(1,),
)
FOLLOWING = Builtin(
    "following", {"player": PLAYER}, PLAYER, following,
    reads=Reads.TURNS, cost=Cost(), wording=N_("the player after {0}"), failure=IS_NONE,
)
DISTANCE = Builtin(
    "distance", {"from": PLAYER, "to": PLAYER}, NUMBER, lambda s, start, end: (end - start) * s.direction % s.players,
    reads=Reads.TURNS, cost=Cost(), wording=N_("the number of seats from {0} on to {1}"), failure="",
)

# Facts about a whole list
COUNT = Builtin("count", {"list": LIST}, NUMBER, len, reads=Reads.NOTHING, cost=Cost(1), wording=None)
SUM = Builtin(
    "sum", {"numbers": list_of(NUMBER)}, NUMBER, lambda numbers: bounded(sum(numbers)),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure="",
)
ANY = Builtin("any", {"list": list_of(FLAG)}, FLAG, any, reads=Reads.NOTHING, cost=_SCAN, wording=None)
ALL = Builtin("all", {"list": list_of(FLAG)}, FLAG, all, reads=Reads.NOTHING, cost=_SCAN, wording=None)
SAME = Builtin(
    "same", {"list": LIST}, FLAG, lambda items: len(set(items)) < 2,
    reads=Reads.NOTHING, cost=_SCAN, wording=None,
)
DIFFERENT = Builtin(
    "different", {"list": LIST}, FLAG, lambda items: len(set(items)) == len(items),
    reads=Reads.NOTHING, cost=_SCAN, wording=None,
)
MOST = Builtin(
    "most", {"list": LIST}, NUMBER, _most,
    reads=Reads.NOTHING, cost=_SCAN, wording=N_("the largest number that are alike among {0}"),
)
CONSECUTIVE = Builtin(
    "consecutive", {"list": LIST}, FLAG,
    lambda items: not items or max(items) - min(items) + 1 == len(items) == len(set(items)),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure="", needs_order=True,
)

# One item of a list
FIRST = Builtin(
    "first", {"list": LIST}, ITEM, lambda items, or_none: items[0] if items or not or_none else None,
    reads=Reads.LIST_ORDER, cost=Cost(), wording=None, failure=IS_EMPTY,
)
LAST = Builtin(
    "last", {"list": LIST}, ITEM, lambda items, or_none: items[-1] if items or not or_none else None,
    reads=Reads.LIST_ORDER, cost=Cost(), wording=None, failure=IS_EMPTY,
)
TOP = Builtin(
    "top", {"list": LIST}, ITEM, LAST.evaluate,
    reads=Reads.LIST_ORDER, cost=Cost(), wording=None, failure=IS_EMPTY,
)
RANDOM = Builtin(
    "random", {"list": LIST}, ITEM, lambda s, items, or_none: s.draw(items) if items or not or_none else None,
    reads=Reads.LUCK, cost=Cost(24), wording=None, failure=IS_EMPTY,
)
ITEM_AT = Builtin(
    "item", {"list": LIST, "number": NUMBER}, ITEM, _item,
    reads=Reads.LIST_ORDER, cost=Cost(), wording=None, failure="",
)
MIN = Builtin(
    "min", {"list": LIST}, ITEM, _extreme(min),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure=IS_EMPTY, needs_order=True,
)
MAX = Builtin(
    "max", {"list": LIST}, ITEM, _extreme(max),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure=IS_EMPTY, needs_order=True,
)
POSITION = Builtin(
    "position", {"item": ITEM, "list": LIST}, NUMBER, lambda items, item: items.index(item) + 1 if item in items else 0,
    reads=Reads.LIST_ORDER, cost=_SCAN, wording=N_("the place of {1} in {0}"),
)

# Lists from a list
SUBSETS = Builtin(
    "subsets", {"list": LIST, "size": NUMBER}, list_of(LIST), lambda s, items, size: subsets(s, items, size, size),
    reads=Reads.NOTHING, cost=Cost(32, meters_itself=True), wording=N_("the ways to pick {1} from {0}"), failure="",
)
FROM_ON = Builtin(
    "from_on", {"item": ITEM, "list": LIST}, LIST,
    lambda items, item: items[items.index(item) :] if item in items else (),
    reads=Reads.LIST_ORDER, cost=_SCAN, wording=N_("{1} and all that follows it in {0}"),
)
DISTINCT = Builtin(
    "distinct", {"list": LIST}, LIST, lambda items: tuple(dict.fromkeys(items)),
    reads=Reads.NOTHING, cost=_SCAN, wording=N_("{0}, each counted once,"),
)
TOGETHER = Builtin(
    "together", {"list": LIST}, LIST, _together,
    reads=Reads.NOTHING, cost=Cost(builds=True), wording=N_("{0}, all together,"), failure="",
)

# Grids
ROWS = Builtin(
    "rows", {"grid": list_of(PILE)}, list_of(list_of(PILE)), grids.rows,
    reads=Reads.LAYOUT, cost=_SCAN, wording=N_("the rows of {0}"), failure="",
)
COLUMNS = Builtin(
    "columns", {"grid": list_of(PILE)}, list_of(list_of(PILE)), grids.columns,
    reads=Reads.LAYOUT, cost=_SCAN, wording=N_("the columns of {0}"), failure="",
)
NEIGHBOURS = Builtin(
    "neighbours", {"pile": PILE}, list_of(PILE), grids.neighbours,
    reads=Reads.ROWS, cost=Cost(16), wording=N_("the piles next to {0}"), failure="",
)

# Each of these stands in a `Ranked` expression, and is given a function that works out an item's key.
HIGHEST = Builtin(
    "highest", {"list by key": LIST}, ITEM, _best_by(max),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure=IS_EMPTY,
)
LOWEST = Builtin(
    "lowest", {"list by key": LIST}, ITEM, _best_by(min),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure=IS_EMPTY,
)
SORTED = Builtin(
    "sorted", {"list by key": LIST}, LIST, lambda items, key: tuple(sorted(items, key=key)),
    reads=Reads.NOTHING, cost=_SCAN, wording=None, failure="",
)
GROUPS = Builtin(
    "groups", {"list by key": LIST}, list_of(LIST), _groups,
    reads=Reads.NOTHING, cost=_SCAN, wording=N_("the groups of {0} with the same {1}"),
)

# Only scenarios can call these. They are given the whole position.
GAME_OVER = Builtin(
    "game_over", {}, FLAG, lambda s: s.result is not None,
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
)
WINNERS = Builtin(
    "winners", {}, PLAYERS, lambda s: tuple(present(s.result).winners),
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
    failure="The game is not over, so there are no winners yet." + _PLAY_ON,
)
TO_MOVE = Builtin(
    "to_move", {}, PLAYERS, lambda s: s.pending.seats if s.pending else (),
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
)
FINAL_SCORE = Builtin(
    "final_score", {"player": PLAYER}, NUMBER, lambda s, player: present(s.result).scores[player],
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
    failure="The game is not over, so there is no final score yet." + _PLAY_ON,
)
OPEN_OFFERS = Builtin(
    "open_offers", {}, list_of(OFFER), lambda s: s.open_offers,
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
)
ENDED_BY = Builtin(
    "ended_by", {"trigger": TEXT}, FLAG, lambda s, trigger: s.result is not None and s.result.ending == trigger,
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
)
# fmt: on

RANKINGS = (HIGHEST, LOWEST, SORTED)
KEYED = (*RANKINGS, GROUPS)
_ALL = [record for record in globals().values() if isinstance(record, Builtin)]
FUNCTIONS = {record.name: record for record in _ALL if Reads.PROGRESS not in record.reads}
SCENARIO_FUNCTIONS = {record.name: record for record in _ALL if Reads.PROGRESS in record.reads}
