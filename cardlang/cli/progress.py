"""Plays a simulation's games under a progress bar, until they are done or Ctrl-C is pressed."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.workers import WorkersLost, play_all
from cardlang.cli.main import FAULT, FINE, INTERRUPTED
from cardlang.dsl.i18n.messages import _

_SECONDS_A_FRAME = 0.1


class _Interrupts:
    """Holds Ctrl-C back while a game is being counted, so that none is counted by half."""

    def __init__(self) -> None:
        self.are_held = False
        self.is_pending = False

    def handle(self, *details: object) -> None:
        self.is_pending = True
        if not self.are_held:
            self.release()

    def release(self) -> None:
        self.are_held = self.is_pending  # a second Ctrl-C must not break into the tidying up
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


def fill(ledgers: Sequence[GameRecords], jobs: int, scheduler: str | None) -> int:
    """Gives an exit status."""
    series, interrupts = [ledger.series for ledger in ledgers], _Interrupts()
    total, done = sum(one.games for one in series), 0
    try:
        with interrupts.handled(), _bar(total) as show, closing(play_all(series, jobs, scheduler)) as records:
            for place, record in records:
                interrupts.are_held = True
                ledgers[place].add(record)
                done += 1
                show(done)
                interrupts.release()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except WorkersLost as error:
        print(_("The workers could not go on: {reason}", reason=error), file=sys.stderr)
        status = FAULT
    else:
        return FINE
    print(_("Stopped after {done} of {total} games.", done=f"{done:,}", total=f"{total:,}"), file=sys.stderr)
    return status


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(30), MofNCompleteColumn(), TimeRemainingColumn(), _("Ctrl-C shows the figures so far")
    # With no thread of its own to redraw it, since the workers are forked from this process.
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True)
    task, drawn_at = bar.add_task("", total=total), 0.0

    def show(done: int) -> None:
        nonlocal drawn_at
        if time.monotonic() > drawn_at + _SECONDS_A_FRAME:
            drawn_at = time.monotonic()
            bar.update(task, completed=done, refresh=True)

    with bar:
        yield show
