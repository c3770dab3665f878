"""Which game is played, and with what settings."""

import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cardlang
from cardlang.interpreter.engine.queries import GameInfo

GAMES = Path(__file__).resolve().parents[2] / "games"
# Matches of many deals are cut short, which gives more games for the same time.
SHORT = {
    "hearts": {"max_deals": 1},
    "oh-hell": {"most_cards": 5, "fewest_cards": 5},
    "spades": {"max_deals": 1},
    "crazy-eights": {"max_deals": 1},
    "president": {"deals": 1},
    "gin-rummy": {"max_deals": 1},
    "euchre": {"max_deals": 1},
    "cribbage": {"target": 31},
    "scopa": {"max_deals": 1},
    "durak": {"deals": 1},
    "big-two": {"deals": 1},
    "texas-holdem": {"deals": 3},
    "rummy": {"max_deals": 1},
    "golf": {"holes": 1},
    "tumbledown": {"max_shows": 2},
    "cheat": {"rounds": 4},
    "kuhn-poker": {"deals": 1},
    "leduc-poker": {"deals": 1},
}


class Setup(NamedTuple):
    """A game in a form that can be sent to a worker."""

    name: str
    path: str | None = None
    players: int | None = None
    is_whole: bool = False
    has_hint: bool = True


@cache
def load(setup):
    source, settings = setup.path or setup.name, None if setup.is_whole else SHORT.get(setup.name)
    game = cardlang.load(source, setup.players, settings=settings)
    if setup.has_hint or GameInfo(game).rules.hint is None:
        return game
    with tempfile.TemporaryDirectory() as folder:
        variant = Path(folder) / "no-hint.game"
        variant.write_text(f'variant "No hint" of {Path(source).stem}\nremove hint\n')
        return cardlang.load(source, setup.players, [variant], settings)


def sides(setup):
    """Each seat's team, or its own number in a game without teams."""
    game = load(setup)
    return list(GameInfo(game).rules.teams or range(game.players))


def direction(setup):
    return 1 if GameInfo(load(setup)).rules.goal[0].highest else -1


def bundled():
    return sorted(path.stem for path in GAMES.glob("*.game") if not _is_library(path))


def _is_library(path):
    return any(line.startswith("library ") for line in path.read_text(encoding="utf-8").splitlines())
