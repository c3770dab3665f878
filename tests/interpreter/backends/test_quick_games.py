"""`quick` bots play the same games in WebAssembly, where all cards lie open to the code, as on a `State`.

There they are given only samples, so this also shows that they read no hidden card.
"""

import subprocess
import sys
from itertools import islice

import pytest
from agreement import assert_same_position
from helpers import so_many

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.backends.wasm.features.evidence import EVIDENCE
from cardlang.interpreter.backends.wasm.machine import machine_for, new_machine
from cardlang.interpreter.backends.wasm.observations import evidence_after
from cardlang.interpreter.backends.wasm.policies import install
from cardlang.interpreter.backends.wasm.search import whole_games
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.engine.practice import policy_of
from cardlang.interpreter.engine.queries import GameInfo

MOVES = so_many(60, 2000)


@pytest.mark.parametrize("name", [name for name in bundled_names() if not FileStack(name).is_library])
def test_quick_bots_make_the_same_moves(name):
    game = cardlang.load(name)
    seats, seed = ["random" if seat == 2 else "quick" for seat in range(game.players)], 5
    machine, state = new_machine(game._program), game.start(seed)
    install(policy_of(GameInfo(game)), machine)
    machine.set(whole_games.SERIES, quick_seats=(1 << game.players) - 1 & ~(1 << 2))
    machine.function(whole_games.start_game)(seed)
    for made, move in enumerate(islice(bots_moves(state, seats, seed), MOVES), 1):
        state.apply(move)
        machine.set(WORK, spent=0)
        machine.function(whole_games.play_on)(made)
        assert_same_position(machine, state._position)
        # A difference in what the bots remember may take hundreds of moves to change a choice.
        remembered = evidence_after(state._position.observed, machine_for(game._program))
        assert machine.read(EVIDENCE).tolist() == remembered.tolist()


def test_the_caches_do_not_depend_on_which_module_is_imported_first():
    code = """
import cardlang.interpreter.backends.wasm.{}
from cardlang.interpreter.backends.wasm.runtime_module import runtime_version
print(runtime_version())"""
    firsts = ("machine", "policies", "search.whole_games")
    assert len({subprocess.check_output([sys.executable, "-c", code.format(first)]) for first in firsts}) == 1
