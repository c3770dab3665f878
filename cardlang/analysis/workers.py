"""Shares games out among cores or a Dask cluster, and hands their records back in order."""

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

from cardlang.analysis.batches import Batch, Record, Series, play_in_worker
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable

_LARGEST_BATCH = 200
_BATCHES_AHEAD = 32  # Each worker has this many batches queued, so that one slow game does not leave the others idle.
_MOST_PROCESSES = 61 if os.name == "nt" else 1024
_SECONDS_TO_CONNECT = 10


class WorkersLost(Exception):
    """The games so far are good, but no more will come."""


class _Pool(NamedTuple):
    submit: Callable[[Callable[[], list[Record]]], Any]  # This returns a future.
    size: int


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(
    series: Sequence[Series], jobs: int, scheduler: str | None = None
) -> Generator[tuple[int, Record], None, None]:
    """Yields each record with its series' index. The series take turns, so a run cut short has some of each."""
    jobs = min(jobs, sum(one.games for one in series), _MOST_PROCESSES)
    if jobs == 1 and scheduler is None:
        for place, batch in _batches(series, 1):
            for record in batch.records(series[place].game):
                yield place, record
        return
    reloads = [pickle.dumps(one.reload) for one in series]
    with _processes(jobs) if scheduler is None else _cluster(scheduler) as pool:
        waiting: deque[tuple[int, Any]] = deque()
        try:
            for place, batch in _batches(series, pool.size):
                waiting.append((place, pool.submit(partial(play_in_worker, reloads[place], batch, messages.current()))))
                if len(waiting) > pool.size * _BATCHES_AHEAD:
                    yield from _oldest(waiting)
            while waiting:
                yield from _oldest(waiting)
        except Exception as error:  # Dask passes on whatever went wrong on another machine.
            raise WorkersLost(printable(f"{type(error).__name__}: {error}")) from error


def _oldest(waiting: deque[tuple[int, Any]]) -> list[tuple[int, Record]]:
    place, future = waiting.popleft()
    return [(place, record) for record in future.result()]


def _batches(series: Sequence[Series], workers: int) -> Iterator[tuple[int, Batch]]:
    """Batches start small, to show progress soon, and end small, so that the workers finish together."""
    start, games = 0, max(one.games for one in series)
    while start < games:
        size = 1
        if all(one.is_random for one in series):
            size += min(start // 8, (games - start) // (workers * 8), _LARGEST_BATCH)
        for place, one in enumerate(series):
            if indices := range(start, min(start + size, one.games)):
                yield place, Batch(one.seats, one.seed, indices, one.studied)
        start += size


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
