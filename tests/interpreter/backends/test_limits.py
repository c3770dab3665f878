"""Files that run away, or that are as large as the limits allow, in WebAssembly. benchmarks/runaway.py times them."""

import json
import subprocess
import sys
import threading

import pytest
import wasmtime
from agreement import assert_agree
from helpers import THOROUGH
from huge_games import TOO_DEEP, TOO_LARGE
from runaway_games import HEAD, RUNAWAYS, forever, main

import cardlang
from cardlang.analysis import first_player, rows
from cardlang.analysis.rows import Rows
from cardlang.interpreter.backends.wasm import machine, runtime_module
from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.search import whole_games
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.engine import listed_moves
from cardlang.interpreter.engine.whole_games import random_game_length

# The others run away only in a view, a prompt or a scenario, or do not load.
IN_PLAY = [*RUNAWAYS][: [*RUNAWAYS].index("slow figure")]
LOOPS = [name for name in IN_PLAY if "repeat until no:" in RUNAWAYS[name][0] and name != "long loop body"]
CROWD = """game "Crowd"
players 20
teams of 4
cards Card "{value}":
  | value         | copies |
  | each 1 to 250 | 20     |
zone deck: hidden
zone table: public
zone hand per player: private
zone chest per team: private
track n = 0
track wear per Card = 0
track score per player = 0
action pay:
  choose card from my.hand
  choose friend from everyone where distance(me, it) > 17
  reveal card to friend
  move card to friend.chest
  add 1 to card.wear
  add 1 to n
anytime action peek:
  reveal whether it.value > 200 of my.hand to seat(20)
phase setup:
  move Card to deck
  shuffle deck
  deal 4 from deck to hand
phase main:
  set active = seat(19)
  take turns until n > 21:
    active must pay
    (everyone where position(it, everyone) > 17) may pay at once
    trade between seat(20) and [seat(1), seat(19)]:
      give from my.hand + my.chest
      receive into my.hand
      limit 1
    move 1 from deck to active.hand
    move Card(value = n + 230) to table
  seat(20) wins
goal highest my.score
""" + "".join(
    f"trigger t{k} when n mod 70 == {69 - k}:\n  add {k} to active.score\n"
    f'rule r{k} on pay "No":\n  require card.value mod 70 != {k} if possible\n'
    for k in range(70)
)


@pytest.fixture
def load(write_game):
    return lambda text: cardlang.load(write_game(HEAD + text))


@pytest.mark.parametrize("name", IN_PLAY)
def test_a_runaway_traps(load, name):
    assert random_game_length(load(RUNAWAYS[name][0]), 1, 10) is None


@pytest.mark.parametrize("name", LOOPS)
def test_a_few_rounds_of_a_runaway_cost_enough_steps(load, name):
    assert_agree(load(RUNAWAYS[name][0].replace("repeat until no:", "repeat 3 times:")), 1, 1)


def test_the_most_players_and_cards_agree(write_game):
    assert assert_agree(cardlang.load(write_game(CROWD)), 1, 40) == (40, False)


@pytest.mark.parametrize("name", TOO_DEEP)
def test_it_does_not_play_on_where_python_runs_out_of_stack(load, name):
    game = load(TOO_DEEP[name])
    # From 3.12 on, a comprehension takes no frame of Python's stack.
    if name == "recursion inside lists" and sys.version_info >= (3, 12):
        assert game.start(1).to_move == [0]
    else:
        with pytest.raises(cardlang.RuleError, match="call each other"):
            game.start(1)
    assert random_game_length(game, 1, 10) is None


@pytest.mark.parametrize("name", [*TOO_LARGE][: None if THOROUGH else 3])
def test_a_game_that_cannot_be_compiled_is_tried_once_and_left_to_python(load, monkeypatch, name):
    game, tries, translate = load(TOO_LARGE[name]), [], machine.translate
    monkeypatch.setattr(machine, "translate", lambda program: tries.append(program) or translate(program))
    for _ in range(2):
        with pytest.raises(Trap):
            machine.machine_for(game._program)
    assert len(tries) == 1
    played = Rows(game, ["random"] * 2, 1, range(1), 0)
    assert [*played.at(played.layout.FINISHED)] == [True]


def test_a_script_plays_on_in_a_game_that_cannot_be_compiled(load, monkeypatch):
    monkeypatch.setattr(listed_moves, "MOVES_BEFORE_COMPILING", 0)
    game = load(TOO_LARGE["many parameters"].replace("active must wait", "repeat 9 times:\n    active must wait"))
    state = game.start(1)
    for _ in range(9):
        state.apply(state.legal_moves(0)[0])
    assert state.is_over and game._program.is_left_to_python


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a limit on address space.")
def test_games_are_simulated_where_the_system_refuses_a_machine_its_memory():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))"
    script = "import sys; from cardlang.cli.main import main; sys.exit(main())"
    arguments = ["simulate", "kuhn-poker", "--games", "20", "--seed", "1", "--jobs", "1", "--json"]
    limited, free = (
        subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True).stdout
        for code in (f"{limit}; {script}", script)
    )
    assert json.loads(limited)["measures"] == json.loads(free)["measures"]


def test_the_thread_that_takes_ctrl_c_does_not_compile(monkeypatch):
    monkeypatch.setattr(wasmtime, "Module", lambda *_: threading.current_thread())
    compiler = runtime_module.compile_text("(module)")
    assert compiler is not threading.current_thread() and compiler.daemon


@pytest.mark.parametrize(("is_watched", "choices"), [(True, "[1, 2]"), (False, "[first(deck), last(deck)]")])
def test_a_call_returns_early_if_its_moves_take_much_work_and_few_steps(load, is_watched, choices):
    game = load(f"action act:\n  choose one from {choices}\n" + forever("active must act"))
    running = machine.machine_for(game._program)
    running.set(whole_games.SERIES, is_watched=is_watched, quick_seats=0)
    running.function(whole_games.start_game)(1)
    assert not running.function(whole_games.play_on)(100_000)
    assert running.get(POSITION, "revision") < 10_000


def test_once_a_game_is_found_endless_the_next_are_given_up_early(load, monkeypatch):
    game, limits, play_all = load(main("repeat until n > 0:", "  active must wait")), [], rows.whole_games
    monkeypatch.setattr(rows, "whole_games", lambda *request: limits.append(request[-1]) or play_all(*request))
    for index in range(2):
        (fault,) = Rows(game, ["random"] * 2, 1, range(index, index + 1), 0).faults.values()
        assert "can never end" in fault.text
    assert limits == [100_000, 2000]


def test_quick_bots_do_not_play_a_game_that_is_too_long_all_over_again(load, monkeypatch):
    monkeypatch.setattr(rows, "MOST_DECISIONS", 3000)
    game = load(main("repeat until n < 0:", "  active must wait", "  add 1 to n"))
    played = Rows(game, ["quick"] * 2, 1, range(1), 0)
    (fault,) = played.faults.values()
    assert "given up after 3,000 decisions" in fault.text
    assert played.actions_before_faults.total() == 2000


def test_a_setup_that_always_faults_is_not_tried_for_every_deal(load, monkeypatch):
    seeds, opening_seat = [], first_player.opening_seat
    monkeypatch.setattr(first_player, "opening_seat", lambda game, seed: seeds.append(seed) or opening_seat(game, seed))
    assert first_player.opener_of(load(main("set n = 1 / n"))).seat is None
    assert len(seeds) == 5
