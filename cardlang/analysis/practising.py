"""Has the bots of a simulation practise before it starts, so that no worker need do so."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

from cardlang.analysis.batches import Series
from cardlang.interpreter.engine.practice import adopt, practise_together
from cardlang.interpreter.engine.queries import GameInfo

_SECONDS_A_LOOK = 0.1


def practised(series: Sequence[Series], jobs: int, show: Callable[[float], None] = lambda share: None) -> list[Series]:
    """Gives each series its policy. `show` is told the share of the work that is done, unless all of it was cached.

    The two series of a pair get one policy. Two policies would differ by chance, and that would pass for an effect of
    the rules. If any of the games cannot be practised, all are left to `random` bots, so that the figures compare.
    """
    if all(one.is_random for one in series):
        return [*series]
    size = 2 if series[0].is_paired else 1
    groups = [[GameInfo(one.game) for one in series[first : first + size]] for first in range(0, len(series), size)]
    policies, ready = _policies(groups, jobs, show), []
    if not all(policies):
        return [one._replace(seats=("random",) * len(one.seats), could_not_practise=True) for one in series]
    for place, one in enumerate(series):
        policy = policies[place // size]
        assert policy
        adopt(GameInfo(one.game), policy)
        ready.append(one._replace(policy=policy))
    return ready


def _policies(groups: list[list[GameInfo]], jobs: int, show: Callable[[float], None]) -> list[bytes | None]:
    """Threads will do, since WebAssembly releases the interpreter's lock. All end before any worker is forked."""
    shares, is_given_up = dict[int, float](), threading.Event()

    def practise(place: int) -> bytes | None:
        def report(share: float) -> None:
            if is_given_up.is_set():
                raise CancelledError
            shares[place] = share

        return practise_together(groups[place], report)

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(practise, place) for place in range(len(groups))]
        while wait(futures, _SECONDS_A_LOOK).not_done:
            if shares:
                show(sum(1 if one.done() else shares.get(place, 0) for place, one in enumerate(futures)) / len(groups))
        return [one.result() for one in futures]
    finally:
        is_given_up.set()
        pool.shutdown(cancel_futures=True)
