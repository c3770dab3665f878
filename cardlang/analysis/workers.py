"""Shares games out among cores or a Dask cluster, and hands the batches back in order."""

from __future__ import annotations

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from cardlang.analysis.batch_sizes import LARGEST_BATCH, BatchSizes
from cardlang.analysis.batches import PlayedBatch, Series, play_in_worker
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable

_BATCHES_AHEAD = 32  # Each worker has this many batches queued, so that one slow game does not leave the others idle.
_GAMES_AHEAD = 4 * LARGEST_BATCH  # It has fewer if they are large, since their results wait in memory.
_MOST_PROCESSES = 61 if os.name == "nt" else 1024
_SECONDS_TO_CONNECT = 10


class WorkersLost(Exception):
    """The games so far are good, but no more will come."""


class _Pool(NamedTuple):
    submit: Callable[[Callable[[], PlayedBatch]], Any]  # This returns a future.
    size: int


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(
    series: Sequence[Series], jobs: int, scheduler: str | None = None
) -> Generator[tuple[int, PlayedBatch], None, None]:
    """Yields each batch with its series' index. The series take turns, so a run cut short has some of each."""
    games = [one.games for one in series]
    jobs = min(jobs, sum(games), _MOST_PROCESSES)
    if jobs == 1 and scheduler is None:
        sizes = BatchSizes(games, 1)
        for place, indices in sizes:
            played = series[place].batch(indices).play(series[place].game)
            sizes.note(place, len(indices), played.seconds)
            yield place, played
        return
    with _processes(jobs) if scheduler is None else _cluster(scheduler) as pool:
        try:
            yield from _play_in_pool(series, pool)
        except Exception as error:  # Dask passes on whatever went wrong on another machine.
            raise WorkersLost(printable(f"{type(error).__name__}: {error}")) from error


def _play_in_pool(series: Sequence[Series], pool: _Pool) -> Iterator[tuple[int, PlayedBatch]]:
    reloads, sizes = [pickle.dumps(one.reload) for one in series], BatchSizes([one.games for one in series], pool.size)
    waiting: deque[tuple[int, Any]] = deque()

    def oldest() -> tuple[int, PlayedBatch]:
        place, future = waiting.popleft()
        played = future.result()
        sizes.note(place, played.tally.games, played.seconds)
        return place, played

    games_waiting = 0
    for place, indices in sizes:
        policy, batch = series[place].policy, series[place].batch(indices)
        work = partial(play_in_worker, reloads[place], policy, batch, messages.current())
        waiting.append((place, pool.submit(work)))
        games_waiting += len(indices)
        while len(waiting) > pool.size * _BATCHES_AHEAD or games_waiting > pool.size * _GAMES_AHEAD:
            its_place, played = oldest()
            games_waiting -= played.tally.games
            yield its_place, played
    while waiting:
        yield oldest()


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield _Pool(pool.submit, jobs)
    except BaseException:
        # The workers are stopped, or Ctrl-C would wait for the games under way.
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent.
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for ever and hold its output open."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    """Dask itself plays a lost worker's games again elsewhere."""
    try:
        import distributed
    except ImportError:
        hint = _("In cardlang's folder, run: {command}", command='pip install ".[cluster]"')
        raise refusal(_("--scheduler needs Dask, which is not installed."), hint) from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        message = _("No Dask scheduler answers at {address}.", address=printable(address))
        raise refusal(message, printable(str(error))) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise refusal(_("The scheduler at {address} has no workers.", address=printable(address)))
        yield _Pool(partial(client.submit, pure=False), threads)
