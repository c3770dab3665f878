"""Times cardlang against OpenSpiel's Hearts: python benchmarks/speed.py [--rounds N] [--games N]

Needs `pip install open_spiel`. docs/benchmarks.md describes the method.
"""

import argparse
import gc
import itertools
import random
import resource
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import pyspiel

import cardlang
from cardlang.analysis.batches import Batch
from cardlang.analysis.tally import Tally

SLICE = 0.1  # Each side runs for this many seconds before the next has its turn.
CARDS_IN_A_HAND = 52
rng = random.Random(1)
seeds = itertools.count()
# A piece of work returns how many hands, decisions or calls it made.
Work = Callable[[], float]


def open_spiel_hands(game: pyspiel.Game) -> int:
    """The deal is uniform, so `legal_actions` serves for it too, and is quicker than `chance_outcomes`."""
    choice = rng.choice
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
    return 10


def open_spiel_hands_by_chance(game: pyspiel.Game) -> int:
    """Deals as OpenSpiel's own examples do, without their weighting. It is slower, so it is not the baseline."""
    choice = rng.choice
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            is_chance = state.is_chance_node()
            state.apply_action(choice(state.chance_outcomes())[0] if is_chance else choice(state.legal_actions()))
    return 10


def api_moves(game: cardlang.Game) -> int:
    choice, state, made = rng.choice, game.start(next(seeds)), 0
    while not state.is_over:
        state.apply(choice(state.legal_moves(state.to_move[0])))
        made += 1
    return made


def api_hands(game: cardlang.Game) -> int:
    """Four deals take 220 moves: 52 each, and four passes in each but the last."""
    rounds, rest = divmod(api_moves(game), 4 * CARDS_IN_A_HAND + 12)
    return 4 * rounds + rest // (CARDS_IN_A_HAND + 4)


def simulated(game: cardlang.Game, games: int) -> Tally:
    """What `cardlang simulate --jobs 1` does with random seats."""
    tally = Batch(("random",) * game.players, next(seeds), range(games), 0).play(game).tally
    assert not tally.errors
    return tally


def halfway(game: cardlang.Game, moves: int = 30) -> cardlang.State:
    state = game.start(next(seeds))
    for _ in range(moves):
        state.apply(rng.choice(state.legal_moves(state.to_move[0])))
    return state


def clones(state: cardlang.State) -> int:
    for _ in range(1000):
        state.clone()
    return 1000


def samples(state: cardlang.State) -> int:
    seat = state.to_move[0]
    for seed in range(50):
        state.sample(seat, seed)
    return 50


def first_samples(game: cardlang.Game) -> float:
    """Seconds for the first sample of a position, which must go through all that the seat has seen."""
    states = [halfway(game) for _ in range(20)]
    started = time.process_time()
    for state in states:
        state.sample(state.to_move[0], 1)
    return (time.process_time() - started) / len(states)


def seconds_each(work: Work) -> float:
    started, done = time.process_time(), 0.0
    while (elapsed := time.process_time() - started) < SLICE:
        done += work()
    return elapsed / done


def compare(rounds: int) -> None:
    hearts, terra, bohnanza = (cardlang.load(name, 4) for name in ("hearts", "terra", "bohnanza"))
    api_moves(hearts)  # This compiles its quick code.
    sides: dict[str, Work] = {
        "OpenSpiel hand": partial(open_spiel_hands, pyspiel.load_game("hearts", {"pass_cards": True})),
        "by chance_outcomes": partial(open_spiel_hands_by_chance, pyspiel.load_game("hearts", {"pass_cards": True})),
        "API hand": partial(api_hands, hearts),
        "playout hand": lambda: simulated(hearts, 5).actions["play"] / CARDS_IN_A_HAND,
        "playout match": lambda: simulated(hearts, 5).games,
        "API move": partial(api_moves, hearts),
        "clone": partial(clones, halfway(hearts)),
        "sample": partial(samples, halfway(hearts)),
        "Hearts decision": lambda: simulated(hearts, 5).actions.total(),
        "Terra decision": lambda: simulated(terra, 5).actions.total(),
        "Bohnanza decision": lambda: simulated(bohnanza, 2).actions.total(),
    }
    for work in sides.values():
        work()
    times = [
        {name: seconds_each(work) for name, work in sides.items()} | {"first sample": first_samples(hearts)}
        for _ in range(rounds)
    ]
    for name in times[0]:
        print(f"{name:20}{statistics.median(one[name] for one in times) * 1e6:10.2f} µs")
    print(f"\n{'Ratio of times':38}median  (least to most)")
    for over, under in [
        ("OpenSpiel hand", "API hand"),
        ("OpenSpiel hand", "playout hand"),
        ("by chance_outcomes", "API hand"),
        ("by chance_outcomes", "playout hand"),
        ("clone", "API move"),
        ("Hearts decision", "Terra decision"),
        ("Hearts decision", "Bohnanza decision"),
        ("sample", "playout match"),
        ("sample", "playout hand"),
    ]:
        ratios = sorted(one[over] / one[under] for one in times)
        spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{over + ' / ' + under:38}{statistics.median(ratios):6.2f}  {spread}")


def memory(games: int) -> None:
    game = cardlang.load("hearts", settings={"max_deals": 1})
    print(f"\n{'Games':>8}{'Peak MB':>10}{'Live blocks':>14}")
    for part in range(1, 6):
        simulated(game, games // 5)
        gc.collect()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{part * (games // 5):8,}{peak:10.1f}{sys.getallocatedblocks():14,}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="turns that each side takes")
    parser.add_argument("--games", type=int, default=100_000, help="games over which memory is watched; 0 for none")
    options = parser.parse_args()
    compare(options.rounds)
    if options.games:
        memory(options.games)
