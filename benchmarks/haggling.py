"""Four-player Bohnanza, `normal` against `random`. Run: python benchmarks/haggling.py"""

import os
from functools import partial

import cardlang
from cardlang.analysis.simulation import Tally, records

GAMES, SEED = 200, 1


def table_of(kind):
    load = partial(cardlang.load, "bohnanza", 4)
    tally = Tally(load(), [kind] * 4, SEED)
    for record in records(tally.game, load, tally.seats, SEED, GAMES, os.cpu_count()):
        tally.add(record)
    figures = tally.to_dict()
    coins = sum(figures["mean_scores"]) / 4
    deals, offers = (figures["actions"].get(name, 0) / GAMES for name in ("accept", "offer"))
    print(
        f"{kind:8}{coins:5.1f} coins a player{deals:7.1f} deals and{offers:6.1f} offers a game, {tally.errors} faults"
    )
    return coins


if __name__ == "__main__":
    print(f"normal has {table_of('normal') / table_of('random'):.1f} times the coins of random")
