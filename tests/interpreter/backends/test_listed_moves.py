"""`legal_moves` and `apply` keep the promises of docs/authors/api.md when WebAssembly makes the moves."""

import gc
import random
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import TESTS, loaded, so_many, view
from random_programs import generated

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.backends.wasm.single_moves import Mover
from cardlang.interpreter.engine import listed_moves, queries, whole_games
from cardlang.interpreter.runtime import control_flow

FILES = sorted((TESTS / "interpreter").glob("*/*.game"))
GAMES = [name for name in (*bundled_names(), *FILES) if not FileStack(name).is_library]
COUNTING = """
track n = 0
phase main:
  repeat until no:
    active must count_up
action count_up:
  add 1 to n
"""


def compiled(name, players=None):
    game = cardlang.load(name, players)
    game._program.mover = Mover(game._program)
    return game


def in_python(game, seed):
    """It stays in Python as long as its moves come from `queries.legal_moves`."""
    return cardlang.State(control_flow.start(game._program, seed))


def play(state, moves, listing=cardlang.State.legal_moves):
    rng = random.Random(1)
    for _ in range(moves):
        if not state.is_over:
            state.apply(rng.choice(listing(state, state.to_move[0])))
    return state


def outcome(call, *arguments):
    try:
        return call(*arguments), None
    except cardlang.RuleError as error:
        return None, str(error)


def assert_moves_agree(game, seed, length):
    """Returns how many moves WebAssembly made. Now and then a move is given as a dict, which Python makes."""
    (state, fault), (plain, plain_fault) = outcome(game.start, seed), outcome(in_python, game, seed)
    rng, made = random.Random(seed), 0
    assert fault == plain_fault
    if fault:
        return made
    for number in range(length):
        assert (state.to_move, state.is_over, state.result) == (plain.to_move, plain.is_over, plain.result)
        seat = rng.choice(state.to_move if state.to_move and rng.random() < 0.9 else range(game.players))
        (ours, fault), (theirs, plain_fault) = (
            outcome(state.legal_moves, seat),
            outcome(queries.legal_moves, plain, seat),
        )
        assert fault == plain_fault
        if fault:
            break
        assert [(move.seat, move.action) for move in ours] == [(move.seat, move.action) for move in theirs]
        if state.is_over:
            break
        if ours:
            index = rng.randrange(len(ours))
            _, fault = outcome(state.apply, ours[index].to_dict() if number % 40 == 39 else ours[index])
            assert fault == outcome(plain.apply, theirs[index])[1]
            made += not fault and state._last.snapshot is not None
    assert state.events(cardlang.REFEREE) == plain.events(cardlang.REFEREE)
    return made


@pytest.mark.parametrize("name", GAMES, ids=lambda name: getattr(name, "stem", name))
def test_listed_moves_agree_with_python(name):
    assert_moves_agree(compiled(name), 2, so_many(150, 2000))


@pytest.mark.parametrize("name", ["hearts", "terra", "bohnanza"])
def test_whole_games_agree_and_are_played_in_webassembly(name):
    game = compiled(name)
    assert assert_moves_agree(game, 3, 5000) > 10 * game._program.listed_moves_made


def test_generated_programs_agree(tmp_path):
    path, made = tmp_path / "made.game", 0
    for seed in range(so_many(20, 200)):
        path.write_text(generated(seed), encoding="utf-8")
        try:
            game = compiled(path)
        except cardlang.GameError:
            continue
        made += assert_moves_agree(game, seed, 30)
    assert made


@pytest.mark.parametrize("seed", [0, -1, 2**63, 2**64 - 1, 2**64, -(10**30)])
def test_any_int_is_a_seed(seed):
    game = compiled("hearts")
    assert play(game.start(seed), 300).view(0) == play(in_python(game, seed), 300, queries.legal_moves).view(0)


@pytest.mark.parametrize(
    "fault",
    ["  let part = 1 / (4 - n)", '  say "{1 / (4 - n)}"', '  do later\nphase later "{1 / (4 - n)}":\n  let a = 1'],
)
def test_a_fault_is_explained_at_once_and_changes_nothing(write_game, fault):
    state = play(compiled(write_game(COUNTING + fault)).start(1), 3)
    assert state._last.snapshot
    for _ in range(2):
        with pytest.raises(cardlang.RuleError, match="divides by zero"):
            state.apply(state.legal_moves(0)[0])
    assert view(state)["revision"] == 3


def test_python_makes_a_move_that_takes_too_many_steps_for_webassembly(write_game):
    costly = "  if n == 2:\n    for a in 1 to 700:\n      for b in 1 to 400:\n        let c = a + b"
    game = compiled(write_game(COUNTING + costly))
    state = play(game.start(1), 5)
    assert game._program.listed_moves_made == 1
    assert state._last.snapshot
    assert view(state)["revision"] == 5


def test_clones_and_earlier_moves_are_untouched_by_later_ones():
    state, made = compiled("hearts").start(1), []
    for _ in range(40):
        made.append((state.clone(), state.legal_moves(state.to_move[0])[-1]))
        state.apply(made[-1][1])
    for clone, move in reversed(made):
        assert clone.legal_moves(move.seat)[-1].to_dict() == move.to_dict()
    clone = made[20][0]
    for _, move in made[20:]:
        clone.apply(move)
    assert clone.view(0) == state.view(0)
    with pytest.raises(cardlang.IllegalMove):
        state.apply(made[-1][1])


def test_a_sample_plays_on_in_webassembly():
    sample = play(compiled("terra").start(1), 10).sample(0, 5)
    plain = play(sample.clone(), 15, queries.legal_moves)
    assert play(sample, 15)._last.snapshot
    assert view(sample) == view(plain)


def test_a_simulation_between_two_moves_disturbs_nothing():
    game = compiled("hearts")
    state = play(game.start(1), 20)
    expected = play(state.clone(), 5000).result
    whole_games.whole_games(game, ["random"] * game.players, 1, range(2), 1000)
    assert play(state, 5000).result == expected


def test_threads_play_on_from_one_state():
    root = play(compiled("hearts").start(1), 20)

    def finish(_):
        state = play(root.clone(), 150)
        return view(state), play(state, 5000).result

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(finish, range(4))] == [finish(0)] * 4


def test_a_long_game_keeps_little_for_each_move(write_game):
    state = compiled(write_game(COUNTING)).start(1)
    tracemalloc.start()
    play(state, 5000)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / 5000 < 150
    assert view(state)["revision"] == 5000


def test_changing_a_view_changes_no_later_one():
    state = loaded("hearts").start(1)
    view(state)["game"]["faces"][0]["values"].clear()
    assert view(state)["game"]["faces"][0]["values"]


def test_wasmtime_is_imported_only_after_many_listed_moves(write_game):
    script = f"""
import sys, cardlang
state, bot = cardlang.load(sys.argv[1]).start(1), cardlang.bot("random", 1)
for _ in range({listed_moves.MOVES_BEFORE_COMPILING}):
    state.apply(bot.choose(state, 0))
    state.apply(state.legal_moves(0)[0].to_dict())
    state.apply(state.legal_moves(0)[0])
print("wasmtime" in sys.modules)
state.apply(state.legal_moves(0)[0])
print("wasmtime" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script, write_game(COUNTING)], capture_output=True, check=True)
    assert done.stdout.split() == [b"False", b"True"]
