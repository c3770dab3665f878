"""A bot makes a legal move whatever goes wrong in its samples, or in WebAssembly."""

import threading

import pytest
import wasmtime
from helpers import loaded

import cardlang
from cardlang.analysis.play_game import play
from cardlang.interpreter.backends.wasm import machine
from cardlang.interpreter.backends.wasm.search import trials, work_limits
from cardlang.interpreter.backends.wasm.state.steps import STEPS, WORK
from cardlang.interpreter.engine.playouts import Samples
from cardlang.interpreter.engine.whole_games import random_game_length

HORIZON = 15
GAMBLE = """
    phase setup:
      move Card(green) to deck
      shuffle deck
    phase main:
      active must gamble or save
    action gamble:
      set my.score = 6 / (top(deck).value - 1)
    action save:
      set my.score = 1
    goal highest my.score
    """


def test_a_fault_leaves_out_only_its_own_trial(start_game):
    state = start_game(GAMBLE)
    rows = Samples(state, 0).try_moves(state.legal_moves(0), range(40), HORIZON).rows
    assert {gamble and round(gamble) for gamble, _ in rows} == {None, 3, 6}
    assert {round(save) for _, save in rows} == {1}


@pytest.mark.parametrize(
    "lines",
    [
        'define share(player: Player) = 6 / player.score\nshow share(me) per player "Share"',
        "hint 6 / my.score",
    ],
    ids=["a define", "the hint"],
)
def test_a_formula_that_faults_is_done_without(start_game, some_practice, lines):
    game = "phase main:\n  active must grab\naction grab:\n  choose amount from 1 to 9\n  add amount to my.score\n"
    state = start_game(f"{game}goal highest my.score\n{lines}")
    assert cardlang.bot("quick", 1).choose(state, 0).to_dict()["args"] == {"amount": 9}


def test_a_move_that_always_faults_is_avoided(start_game, some_practice):
    state = start_game("""
        phase main:
          active must grab
        action grab:
          choose amount from 0 to 3
          add 6 / amount to my.score
        goal highest my.score
        """)
    assert cardlang.bot("normal", 1).choose(state, 0).to_dict()["args"] == {"amount": 1}


def test_a_deal_that_faults_is_dealt_again(start_game):
    state = start_game("""
        phase setup:
          move Card(green) to deck
          shuffle deck
          move first(deck where it.value == 3) to seat(2).hand
        rule divisible on play "It does not divide":
          require 6 / (card.value - 1) > 0
        phase main:
          seat(2) must play
        goal highest sum(table.value) * count(everyone where it == me and it == active)
        """)
    assert {round(value) for (value,) in Samples(state, 0).try_moves([None], range(40), HORIZON).rows} == {2, 3}


def test_outcomes_do_not_depend_on_what_else_the_machine_does_or_on_the_thread():
    game = loaded("hearts")
    state = game.start(1)
    samples, moves = Samples(state, 0), state.legal_moves(0)[:3]
    found = [samples.try_moves(moves, range(5), HORIZON).rows]
    cardlang.bot("normal", 1).choose(game.start(2), 1)
    random_game_length(game, 1, 100)
    found.append(samples.try_moves(moves, range(5), HORIZON).rows)
    found.append([samples.try_moves(moves, range(seed, seed + 1), HORIZON).rows[0] for seed in range(5)])
    thread = threading.Thread(target=lambda: found.append(samples.try_moves(moves, range(5), HORIZON).rows))
    thread.start()
    thread.join()
    assert found == [found[0]] * 4
    assert len({*map(tuple, found[0])}) > 1


@pytest.mark.parametrize("name", ["terra", "bohnanza", "kuhn-poker"])
def test_bots_finish_a_game_that_cannot_be_compiled(monkeypatch, name):
    tries = []

    def refuse(program):
        tries.append(program)
        raise wasmtime.WasmtimeError("too large")

    monkeypatch.setattr(machine, "Compiled", refuse)
    game = cardlang.load(name)
    assert play(game, ["normal", "strong", "normal", "normal"][: game.players], 1).result
    assert len(tries) == 1


def test_a_call_returns_soon_however_long_the_moves_take(start_game, monkeypatch):
    state = start_game("""
        phase main:
          repeat until no:
            active must toil
        action toil:
          choose amount from 1 to 20
          repeat 9000 times:
            add amount to my.score
        goal highest my.score
        """)
    own, spent = machine.machine_for(state._position.program), []
    run_trials = own.function(trials.run_trials)

    def watched():
        is_done = run_trials()
        spent.append(own.get(WORK, "spent"))
        return is_done

    monkeypatch.setitem(own._callers, trials.run_trials, watched)
    rows = Samples(state, 0).try_moves(state.legal_moves(0)[:4], range(2), 10_000).rows
    assert None not in [value for row in rows for value in row]
    assert len(spent) > 1
    assert max(spent) < work_limits._STEPS_IN_A_CALL + work_limits._STEPS_IN_A_PLAYOUT + 2 * STEPS
