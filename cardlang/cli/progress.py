"""Has a simulation's bots practise and play under a progress bar, until they are done, time is up or Ctrl-C comes."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from time import monotonic

from cardlang.analysis.batches import PlayedBatch, Series
from cardlang.analysis.first_player import opener_of
from cardlang.analysis.practising import practised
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


def practise(series: Sequence[Series], jobs: int) -> list[Series]:
    """Ctrl-C is passed on, since there are no figures to show yet."""
    with _Interrupts().handled(), _bar() as show:
        return practised(series, jobs, partial(show, _("The bots are practising")))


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
        bar = _bar(_("Ctrl-C shows the figures so far"))
        with interrupts.handled(), bar as show, closing(play_all(series, jobs, scheduler)) as played:
            show("", 0)
            for index, batch in played:
                interrupts.are_deferred = True
                done = keep(index, batch)
                share_of_time = (monotonic() - started) / seconds
                show(_n(done, "{n} game", "{n} games"), max(done / total, share_of_time))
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
def _bar(hint: str = "") -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes what to say, and the share of the work that is done. Nothing shows before a call."""
    if not sys.stderr.isatty():
        yield lambda words, share: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = BarColumn(30), "{task.description}", TimeRemainingColumn(), hint
    # The bar must have no refresh thread, since the workers are forked from this process.
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True)
    task, drawn_at = bar.add_task("", total=1), 0.0

    def show(words: str, share: float) -> None:
        nonlocal drawn_at
        if monotonic() > drawn_at + _SECONDS_A_FRAME:
            drawn_at = monotonic()
            bar.update(task, completed=share, description=words, refresh=True)
            bar.start()

    try:
        yield show
    finally:
        if drawn_at:
            bar.stop()
