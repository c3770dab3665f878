"""Games to save, for the tests of saves."""

from functools import cache
from itertools import islice

from cardlang.analysis.play_game import bots_moves
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.saves.autosave import Autosave
from cardlang.saves.setup import Seat, Setup, Step


def setup_of(game, variants=(), settings=None, seed=1, players=None):
    stack = FileStack(game, variants, FileLoader(scenarios=False))
    players = players or stack.rules().players
    seats = tuple(Seat(f"Player {seat + 1}", "random" if seat else "human") for seat in range(players))
    return Setup(Bundle.of(stack), settings or {}, seats, seed)


def random_steps(setup, kind="random"):
    state = setup.start()
    for move in bots_moves(state, [kind] * len(setup.seats), setup.seed):
        state.apply(move)
        yield Step(move.to_dict(), state.clone())


@cache
def short_game(game="hearts", length=20):
    setup = setup_of(game)
    return setup, tuple(islice(random_steps(setup), length))


def saved_to(path, setup, steps):
    autosave = Autosave(setup, path)
    assert autosave.keep(steps) is None
    return autosave.path


def moves_of(steps):
    return [step.move for step in steps]
