"""The command line, which picks the rows and prints each as it finishes."""

import argparse
import os
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from typing import NamedTuple

from measures.best_reply import best_reply
from measures.lead import begging, lead
from measures.move_time import move_time
from measures.openspiel import openspiel
from measures.self_play import self_play
from players import PLAYERS
from runner import Runner

import cardlang
from games import Setup, bundled, load

LADDER = ["random", "quick", "normal", "strong"]
KINDS = [*LADDER, *PLAYERS]
THUMB_GAMES = list(PLAYERS["thumb"])


class Measure(NamedTuple):
    about: str
    run: Callable
    games: list[str]
    kinds: list[str]
    rivals: Callable[[str, str], str] | None = None  # This gives the usual rivals for a game and a kind.
    takes_any_game: bool = False


def _thumb_or_random(game, _kind):
    return "thumb" if game in THUMB_GAMES else "random"


def _next_weaker(_game, kind):
    return LADDER[LADDER.index(kind) - 1] if kind in LADDER[1:] else "random"


MEASURES = {
    "thumb": Measure("one bot among rule-of-thumb players", lead, THUMB_GAMES, ["normal"], _thumb_or_random),
    "ladder": Measure("one bot among the next weaker", lead, bundled(), ["quick", "normal"], _next_weaker, True),
    "best-reply": Measure("what the best reply wins from a bot", best_reply, ["kuhn-poker"], ["normal"]),
    "self-play": Measure("four bots of a kind", self_play, ["terra", "bohnanza"], ["normal"]),
    "begging": Measure("what a player gains by begging from three bots", begging, ["bohnanza"], ["normal"]),
    "openspiel": Measure("against ISMCTS and SimpleGinRummyBot", openspiel, ["hearts", "gin-rummy"], ["strong"]),
    "time": Measure("the processor time of a move", move_time, THUMB_GAMES, LADDER[1:], _thumb_or_random, True),
}


def parse():
    listed = [f"  {name:12}{each.about} ({', '.join(each.kinds)})" for name, each in MEASURES.items()]
    parser = argparse.ArgumentParser(
        prog="python benchmarks/bots",
        description="How well the bots play, with 95% intervals and seats rotated.",
        epilog="\n".join(["measures, and the bots that each takes unless you name some:", *listed]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("measures", nargs="*", metavar="MEASURE", help="all, unless you name some")
    add("--only", nargs="+", metavar="GAME", choices=[*bundled(), "deck-builder"], help="measure only these games")
    add("--bots", nargs="+", metavar="KIND", choices=KINDS, help=f"whom to measure: {', '.join(KINDS)}")
    add("--against", metavar="KIND", choices=KINDS, help="other rivals for thumb, ladder and time")
    add("--seconds", type=float, default=5, help="a row starts no new seed after this long (5)")
    add("--games", type=int, help="play this many in each row instead, rounded up to whole rotations")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="processes (one for each core)")
    add("--seed", type=int, default=1_000_000, help="the first seed (1000000); tune on small ones")
    add("--deck-builder", metavar="FILE", help="a deck-builder in which to `buy` a province, gold or silver")
    add("--whole", action="store_true", help="play whole matches, where the usual run cuts them short")
    add("--no-hint", action="store_true", help="remove each game's hint")
    options = parser.parse_args()
    if unknown := [name for name in options.measures if name not in MEASURES]:
        parser.error(f"there is no measure called {unknown[0]}; there are {', '.join(MEASURES)}")
    if options.jobs < 1 or not options.seconds >= 0 or (options.games is not None and options.games < 1):
        parser.error("--jobs and --games must be at least 1, and --seconds at least 0")
    if not any(rows(options)):
        parser.error("none of those measures is made in those games")
    return options


def rows(options):
    for name in options.measures or MEASURES:
        measure = MEASURES[name]
        for game in options.only or measure.games:
            if game in measure.games or measure.takes_any_game:
                for kind in options.bots or measure.kinds:
                    yield name, game, kind, measure.rivals and (options.against or measure.rivals(game, kind))


def setup_of(options, name, game):
    path = options.deck_builder if game == "deck-builder" else None
    return Setup(game, path, 2 if path or name == "best-reply" else None, options.whole, not options.no_hint)


def obstacle(name, setup, kinds):
    """Why a row cannot be played, if it cannot."""
    if setup.name == "deck-builder" and not setup.path:
        return "It needs --deck-builder."
    if name == "openspiel" and not find_spec("pyspiel"):
        return "It needs `pip install open_spiel`."
    try:
        load(setup)
        for kind in kinds:
            if kind not in PLAYERS:
                cardlang.bot(kind, 0)
            elif setup.name not in PLAYERS[kind]:
                return f"No {kind} player knows this game."
    except (cardlang.GameError, ValueError) as error:
        return str(error)
    return None


def main():
    options = parse()
    with closing(Runner(options)) as runner:
        for name, game, kind, rivals in rows(options):
            setup = setup_of(options, name, game)
            if reason := obstacle(name, setup, filter(None, [kind, rivals])):
                text = f"skipped. {reason}"
            else:
                text = f"{MEASURES[name].run(runner, setup, kind, rivals)}; {runner.spent}"
            print(f"{name}, {game}, {kind}{f' among {rivals}' if rivals else ''}: {text}", flush=True)
