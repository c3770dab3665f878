"""The WebAssembly back end agrees with the Python one, move for move, on whole games."""

import os
from functools import cache

import pytest
from agreement import assert_agree, assert_same_position, machine_positions, positions
from helpers import ROOT, TESTS, so_many
from random_programs import generated

import cardlang
from cardlang.analysis.play_game import play
from cardlang.dsl.diagnostics import RequestError
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.backends.wasm.state import heap
from cardlang.interpreter.engine.rule_usage import UsageRecorder
from cardlang.interpreter.engine.whole_games import usage_of_game

PROGRAMS = int(os.environ.get("FUZZ_PROGRAMS", so_many(40, 400)))
FILES = [*sorted((ROOT / "examples").glob("*.game")), *sorted((TESTS / "interpreter").glob("*/*.game"))]
STACKS = {name: stack for name in (*bundled_names(), *FILES) if not (stack := FileStack(name)).is_library}
TABLES = [
    pytest.param(name, players, id=f"{getattr(name, 'stem', name)}-{players}")
    for name, stack in STACKS.items()
    for players in ([*stack.player_counts][:: so_many(99, 1)] if name in FILES else stack.player_counts)
]
MOVES = so_many(60, 2000)
# Between them, these have trading, `anytime`, `at once`, clues, teams, rows and `runs out`.
VARIED = ["bohnanza", "terra-partners", "fog-harbour", "go-fish", "gin-rummy", "tall-poppies", "goofspiel"]
game_named = cache(cardlang.load)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_game_agrees_at_every_player_count(name, players):
    try:
        game = cardlang.load(name, players)
    except RequestError as error:
        pytest.skip(error.diagnostics[0].message)
    outcome = assert_agree(game, players, MOVES)
    assert name in FILES or not outcome.has_faulted


@pytest.mark.parametrize("name", VARIED)
def test_a_long_game_agrees_with_no_help_from_python(name):
    assert not assert_agree(game_named(name), 2**63 - 1, 700, reload_every=10**6).has_faulted


@pytest.mark.parametrize("first", range(0, PROGRAMS, 20))
def test_generated_programs_agree(tmp_path, first):
    path, moves = tmp_path / "made.game", 0
    for seed in range(first, first + 20):
        path.write_text(generated(seed), encoding="utf-8")
        try:
            moves += assert_agree(cardlang.load(path, 2 + seed % 3), seed, 30, reload_every=5).moves
        except cardlang.GameError:
            continue
        except Exception as error:
            error.add_note(f"With the seed {seed}, in {path}")
            raise
    assert moves


@pytest.mark.parametrize("name", VARIED)
def test_a_collection_after_every_move_changes_nothing(name):
    game = game_named(name)
    for s, machine in zip(positions(game, 5, 100), machine_positions(game, 5), strict=False):
        machine.function(heap.collect)()
        live = machine.encoder().start
        assert_same_position(machine, s)
        assert machine.encoder().start > live, "The comparison should have left garbage."
        machine.function(heap.collect)()
        assert machine.encoder().start == live
        # What lies above the top of the heap must not be needed.
        litter = machine.encoder()
        litter.list([-7] * 20_000)
        machine.add(litter)


@pytest.mark.parametrize("name", VARIED)
def test_the_usage_of_rules_and_cards_agrees(name):
    game, recorder = game_named(name), UsageRecorder()
    assert play(game, ["random"] * game.players, 3, watch=recorder.watch).result
    assert usage_of_game(game, ["random"] * game.players, 3) == recorder.findings()
