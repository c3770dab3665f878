"""How much faster `cardlang simulate` is with two jobs than with one. It needs two idle cores for a minute.

docs/contributors/benchmarks.md describes the method.
"""

import statistics
import subprocess
import sys
import time

GAME, GAMES, ROUNDS = "hearts", 100_000, 3


def timed(jobs, games=GAMES):
    """Times the whole command, with its start and its statistics."""
    words = ["simulate", GAME, "--games", str(games), "--seed", "1", "--json", "--jobs", str(jobs)]
    start = time.perf_counter()
    printed = subprocess.run([sys.executable, "-m", "cardlang", *words], capture_output=True, check=True).stdout
    return time.perf_counter() - start, printed


def main():
    timed(1, games=2)  # This fills the caches.
    ratios = []
    for number in range(ROUNDS):
        runs = {jobs: timed(jobs) for jobs in ((1, 2), (2, 1))[number % 2]}
        assert runs[1][1] == runs[2][1], "The figures depend on the number of jobs."
        ratios.append(runs[1][0] / runs[2][0])
        print(f"{runs[1][0]:5.1f} s with one job, {runs[2][0]:5.1f} s with two: {ratios[-1]:.2f} times", flush=True)
    print(f"Median: {statistics.median(ratios):.2f} times as fast")


if __name__ == "__main__":
    main()
