"""Plays the games of a row, in this process or in workers, until its budget is used."""

import multiprocessing
import time
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from itertools import count

from playing import warm_up


class Runner:
    def __init__(self, options):
        self.options = options
        # A forked worker would lack the threads that its parent compiles with.
        context = multiprocessing.get_context("spawn")
        self.pool = ProcessPoolExecutor(options.jobs, context) if options.jobs > 1 else None
        self.spent = ""

    def rotations(self, setup, kinds, jobs):
        """Calls each of `jobs` with each seed, and gives a list of their results for each seed.

        The bots practise here first, so that the workers find the result on disk.
        """
        _warm_up(setup, kinds)
        if self.pool:
            wait([self.pool.submit(_warm_up, setup, kinds) for _ in range(self.options.jobs)])
        began = time.monotonic()
        calls = ((setup, kinds, job, seed) for seed in self._seeds(began, len(jobs)) for job in jobs)
        results = self._in_workers(calls) if self.pool else [_call(*call) for call in calls]
        self.spent = f"{len(results)} games on {len(results) // len(jobs)} seeds, {time.monotonic() - began:.0f} s"
        return [results[start : start + len(jobs)] for start in range(0, len(results), len(jobs))]

    def _seeds(self, began, games_each):
        for done in count(1):
            yield self.options.seed + done - 1
            games = self.options.games
            if done * games_each >= games if games else time.monotonic() - began >= self.options.seconds:
                return

    def _in_workers(self, calls):
        futures, running = [], set()
        for call in calls:
            futures.append(self.pool.submit(_call, *call))
            running.add(futures[-1])
            if len(running) > self.options.jobs:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                for future in finished:
                    future.result()  # A fault stops the row at once.
        return [future.result() for future in futures]

    def close(self):
        if self.pool:
            self.pool.shutdown(cancel_futures=True)


def _warm_up(setup, kinds):
    for kind in kinds:
        warm_up(setup, kind)


def _call(setup, kinds, job, seed):
    _warm_up(setup, kinds)
    try:
        return job(seed)
    except Exception as error:
        error.add_note(f"The game is {setup.name}, and the seed is {seed}.")
        raise
