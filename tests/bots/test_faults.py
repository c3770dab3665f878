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
from cardlang.interpreter.engine.playouts import LEFT_OUT, Method, Playout, Samples
from cardlang.interpreter.engine.random_games import random_game_length

RANDOM = Method(Playout.RANDOM, 56)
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
    outcomes = Samples(state, 0).try_moves(state.legal_moves(0), RANDOM, range(40))
    gambles = {None if endings[0] == LEFT_OUT else values[0] for values, endings, _ in outcomes}
    assert gambles == {None, 3, 6}
    assert all(values[1] == 1 and endings[1] != LEFT_OUT for values, endings, _ in outcomes)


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
    outcomes = Samples(state, 0).try_moves([None], RANDOM, range(40))
    assert {values[0] for values, _, _ in outcomes} == {2, 3}


def test_outcomes_do_not_depend_on_what_else_the_machine_does_or_on_the_thread():
    game = loaded("hearts")
    state = game.start(1)
    samples, moves = Samples(state, 0), state.legal_moves(0)[:3]
    found = [samples.try_moves(moves, RANDOM, range(5))]
    cardlang.bot("normal", 1).choose(game.start(2), 1)
    random_game_length(game, 1, 100)
    found.append(samples.try_moves(moves, RANDOM, range(5)))
    found.append([samples.try_moves(moves, RANDOM, range(seed, seed + 1))[0] for seed in range(5)])
    thread = threading.Thread(target=lambda: found.append(samples.try_moves(moves, RANDOM, range(5))))
    thread.start()
    thread.join()
    assert found == [found[0]] * 4
    assert len({tuple(values) for values, _, _ in found[0]}) > 1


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


@pytest.mark.parametrize("playout", Playout)
def test_a_call_returns_soon_however_long_the_moves_take(start_game, monkeypatch, playout):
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
    outcomes = Samples(state, 0).try_moves(state.legal_moves(0), Method(playout, 10_000), range(2))
    assert LEFT_OUT not in [ending for _, endings, _ in outcomes for ending in endings]
    assert len(spent) > 1
    assert max(spent) < work_limits._STEPS_IN_A_CALL + work_limits._STEPS_IN_A_PLAYOUT + 2 * STEPS
