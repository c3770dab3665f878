"""Plays a simulation's games under a progress bar, until they are done, time is up or Ctrl-C is pressed."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from time import monotonic

from cardlang.analysis.batches import PlayedBatch, Series
from cardlang.analysis.first_player import opener_of
from cardlang.analysis.workers import WorkersLost, play_all
from cardlang.cli.main import EXIT_FAULT, EXIT_INTERRUPTED, EXIT_OK
from cardlang.dsl.i18n.messages import _, _n

_SECONDS_A_FRAME = 0.1


class _Interrupts:
    """Defers Ctrl-C while a batch is being recorded, so that none is half recorded."""

    def __init__(self) -> None:
        self.are_deferred = False
        self.is_pending = False

    def handle(self, *details: object) -> None:
        self.is_pending = True
        if not self.are_deferred:
            self.release()

    def release(self) -> None:
        self.are_deferred = self.is_pending  # A second Ctrl-C must not interrupt the cleanup.
        if self.is_pending:
            raise KeyboardInterrupt

    @contextmanager
    def handled(self) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        usual = signal.signal(signal.SIGINT, self.handle)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)


def play_games(
    series: Sequence[Series], keep: Callable[[int, PlayedBatch], int], jobs: int, scheduler: str | None, seconds: float
) -> int:
    """Plays every series, and returns an exit status.

    `keep` gets each batch with its series' index, and returns how many games have been recorded in all.
    Once `seconds` have passed, play stops as soon as every series has the same number of games.
    """
    for one in series:
        opener_of(one.game)  # The report needs this, which is cached, and must not keep Ctrl-C waiting for it.
    interrupts = _Interrupts()
    total, done = sum(one.games for one in series), 0
    started = monotonic()
    try:
        with interrupts.handled(), _bar() as show, closing(play_all(series, jobs, scheduler)) as played:
            for index, batch in played:
                interrupts.are_deferred = True
                done = keep(index, batch)
                share_of_time = (monotonic() - started) / seconds
                show(done, max(done / total, share_of_time))
                interrupts.release()
                if share_of_time >= 1 and index == len(series) - 1:
                    break
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    except WorkersLost as error:
        print(_("The workers could not go on: {reason}", reason=error), file=sys.stderr)
        status = EXIT_FAULT
    else:
        return EXIT_OK
    print(_("Stopped after {done} of {total} games.", done=f"{done:,}", total=f"{total:,}"), file=sys.stderr)
    return status


@contextmanager
def _bar() -> Iterator[Callable[[int, float], None]]:
    """Gives a function that takes the number of games played, and the share of the run that is over."""
    if not sys.stderr.isatty():
        yield lambda done, share: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = BarColumn(30), "{task.description}", TimeRemainingColumn(), _("Ctrl-C shows the figures so far")
    # The bar must have no refresh thread, since the workers are forked from this process.
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True)
    task, drawn_at = bar.add_task("", total=1), 0.0

    def show(done: int, share: float) -> None:
        nonlocal drawn_at
        if monotonic() > drawn_at + _SECONDS_A_FRAME:
            drawn_at = monotonic()
            bar.update(task, completed=share, description=_n(done, "{n} game", "{n} games"), refresh=True)

    with bar:
        yield show
