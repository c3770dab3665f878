"""Lists the ways to pick several items depth first, and skips each partial pick that no legal move can extend.

`lowering/pruning.py` derives what this is given. The result holds every legal pick, in the order of `subsets`, and the
requirements then remove the others. The WebAssembly back end makes the same list.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.builtins import subsets
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.state.faults import OutOfSteps
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Block, Values
from cardlang.interpreter.state.step_budget import spend_steps

# The kinds of aggregate: the total of some values, the highest, how many differ, and how often the commonest occurs.
SUM, HIGHEST, DISTINCT, MOST = range(4)
FEW_WAYS = 40  # So few are quicker to try one by one.
STEPS_FOR_A_PICK = 2  # Each aggregate takes one more.
_FEW_TO_EXPLAIN = 300
_EXAMPLES = 4  # So many picks are tried for each item, to find how far it gets.
_STEPS_KEPT = limits.STEPS // 2  # The search for examples leaves these to the requirements.
Indexes = tuple[int, ...]


class Focus(NamedTuple):
    """The picks that a player is asking about."""

    picks: list[Indexes]
    is_finished: bool  # Otherwise, the player also wants to know what could be added to the first.


class Explanation(list[list[Values]]):
    """A trace for which a listing also keeps refused picks, so that the requirement that refuses them can be named."""

    def __init__(self, focus: Callable[[Var, Sequence[Any]], Focus] | None) -> None:
        super().__init__()
        self.focus = focus  # With none, nothing is pruned.


class _Aggregate(NamedTuple):
    """An item either adds its weight, unless one alike is picked; or it offers its weight plus the number alike."""

    is_added: bool
    start: int
    weights: list[int]
    alike: list[int]  # for each item, a bit for each that has the same value
    gains: list[int]  # for each item, the most that those after it could add
    stride: int  # the most that one item could add
    ceiling: int
    loss: int  # the most that all items could take away


def _aggregate(kind: int, start: Values, added: Sequence[Values]) -> _Aggregate:
    values, alike = [value for some in added for value in some], [0] * len(added)
    if kind == SUM:
        first, weights = sum(start), [*map(sum, added)]
        rises = [max(weight, 0) for weight in weights]
        ceiling = first + sum(rises)
    elif kind == HIGHEST:
        floor = min([*start, *values], default=0) - 1
        first, weights = max(start, default=floor), [max(some, default=floor) for some in added]
        rises, ceiling = [weight - floor for weight in weights], max(first, *weights)
    else:
        bits: dict[Values, int] = {}
        for index, some in enumerate(added):
            bits[some] = bits.get(some, 0) | 1 << index
        alike, before, in_all = (
            [bits[some] if some else 0 for some in added],
            Counter(start),
            Counter([*start, *values]),
        )
        rises = [*map(len, added)]
        if kind == DISTINCT:
            first, ceiling = len(before), len(in_all)
            weights = [int(bool(some) and some[0] not in before) for some in added]
        else:
            first, ceiling = max(before.values(), default=0), max(in_all.values(), default=0)
            weights = [1 + before[some[0]] if some else 0 for some in added]
    gains = [*accumulate(reversed(rises), initial=0)][-2::-1]
    loss = sum(min(weight, 0) for weight in weights) if kind == SUM else 0
    return _Aggregate(kind in (SUM, DISTINCT), first, weights, alike, gains, max(rises), ceiling, loss)


class _Search:
    def __init__(self, s: Position, count: int, least: int, most: int, inputs: Values, test: Block) -> None:
        self._s, self._count, self._least, self._most, self._test = s, count, least, most, test
        given, self._fixed = inputs
        spend_steps(s, sum(2 * (count + len(start)) for _, start, _ in given))
        found = [_aggregate(*one) for one in given]
        self._start = [one.start for one in found]
        self._losses = [one.loss for one in found] if any(one.loss for one in found) else None
        self._effects = [[(one.is_added, one.weights[n], one.alike[n]) for one in found] for n in range(count)]
        self._limits = [[(one.gains[n], one.stride, one.ceiling) for one in found] for n in range(count)]

    def _with_item(self, values: list[int], picked: int, index: int) -> list[int]:
        return [
            (value if alike & picked else value + weight)
            if is_added
            else max(value, weight + (alike & picked).bit_count())
            for value, (is_added, weight, alike) in zip(values, self._effects[index])  # noqa: B905
        ]

    def _passed_by_some_extension(self, values: list[int], index: int, room: int) -> int:
        high = [
            min(value + gain, value + room * stride, ceiling)
            for value, (gain, stride, ceiling) in zip(values, self._limits[index])  # noqa: B905
        ]
        low = [*map(int.__add__, values, self._losses)] if self._losses else values
        passed: int = self._test(self._s, low, high, self._fixed)
        return passed

    def verdicts(self, begun: Indexes, needed: int) -> Iterator[tuple[Indexes, int]]:
        """Yields extensions of a pick, each with the number of tests that it passes before the first that it fails.

        One that passes fewer than are needed may be too short, and then stands for all its own extensions.
        """
        s, values, picked, steps = self._s, self._start, 0, STEPS_FOR_A_PICK + len(self._start)
        for index in begun:
            values, picked = self._with_item(values, picked, index), picked | 1 << index
        free = [index for index in range(self._count) if index not in begun]
        stack = [(begun, values, picked, 0)] if len(begun) < self._most else []
        while stack:
            path, before, picked, place = stack.pop()
            size = len(path) + 1
            room, is_enough = self._most - size, size >= self._least
            for at in range(place, len(free) - max(self._least - size, 0)):
                spend_steps(s, steps)
                index = free[at]
                values, can_grow = self._with_item(before, picked, index), room and at + 1 < len(free)
                if can_grow and (passed := self._passed_by_some_extension(values, index, room)) < needed:
                    yield (*path, index), passed
                    continue
                if is_enough:
                    yield (*path, index), self._test(s, values, values, self._fixed)
                if can_grow:
                    stack += (path, before, picked, at + 1), ((*path, index), values, picked | 1 << index, at + 1)
                    break

    def candidates(self, tests: int) -> list[Indexes]:
        """One pick that fails each test is kept too, so that the rule behind it is seen to refuse something."""
        found: list[Indexes] = [()] * (self._least == 0)
        failed = set()
        for path, passed in self.verdicts((), tests):
            if passed == tests:
                found.append(path)
            elif passed not in failed:
                failed.add(passed)
                found.append((*path, *range(path[-1] + 1, path[-1] + 1 + self._least - len(path))))
        return sorted(found, key=len)

    def examples(self, focus: Focus, tests: int) -> Iterator[Indexes]:
        """Yields the picks in question, and for each item that could be added those that pass the most tests.

        Those that pass every test are among the candidates already.
        """
        yield from (pick for pick in focus.picks if self._least <= len(pick) <= self._most)
        if focus.is_finished or not focus.picks or len(begun := focus.picks[0]) > self._most:
            return
        others = [index for index in range(self._count) if index not in begun]
        for added in others if len(begun) < self._most else ():
            pick, spare = (*begun, added), (index for index in others if index != added)
            yield (*pick, *islice(spare, max(self._least - len(pick), 0)))
            yield from self._furthest(pick, tests - 1)

    def _furthest(self, begun: Indexes, tests: int) -> list[Indexes]:
        for needed in range(tests, 0, -1):
            found = []
            for path, passed in self.verdicts(begun, needed):
                found += [path] * (passed >= needed)
                if len(found) == _EXAMPLES or self._s.steps < _STEPS_KEPT:
                    break
            if found:
                return found
        return []


def pruned_subsets(
    s: Position,
    items: Sequence[Any],
    least: int,
    most: int,
    *,
    inputs: Block,
    scope: Values,
    test: Block,
    tests: int,
    choice: Var,
    trace: object,
) -> Sequence[Values]:
    least, most = max(least, 0), min(most, len(items))
    focus = trace.focus if isinstance(trace, Explanation) else None
    is_whole = isinstance(trace, Explanation) and focus is None
    if is_whole or _has_at_most(len(items), least, most, _FEW_TO_EXPLAIN if focus else FEW_WAYS):
        return subsets(s, items, least, most)
    try:
        search = _Search(s, len(items), least, most, inputs(s, *scope, items), test)
        found = search.candidates(tests)
    except OutOfSteps:
        raise
    except Fault:
        # A number is past the limit, but perhaps one that the requirements themselves never work out.
        return subsets(s, items, least, most)
    if focus:
        examples = (tuple(sorted(pick)) for pick in search.examples(focus(choice, items), tests))
        found = sorted({*found, *examples}, key=lambda pick: (len(pick), pick))
    return [tuple([items[index] for index in pick]) for pick in found]


def _has_at_most(count: int, least: int, most: int, limit: int) -> bool:
    totals = accumulate(math.comb(count, size) for size in range(least, most + 1))
    return all(total <= limit for total in totals)


def take_back_listing(s: Position, steps: int, trace: list[Any] | None, stages: int) -> None:
    """Where little can be pruned, the search only adds to the cost, and the plain listing may yet fit in the steps."""
    s.steps = steps
    if trace is not None:
        del trace[stages:]
