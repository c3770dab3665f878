"""The two back ends agree in the corners of the language, and on every built-in and command."""

from itertools import islice

import corners
import pytest
from agreement import assert_agree, machine_positions
from helpers import so_many

import cardlang
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin, Reads
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.translation.builtins import Condition
from cardlang.interpreter.backends.wasm.translation.commands import Commands
from cardlang.interpreter.backends.wasm.translation.expressions import Expressions
from cardlang.interpreter.lowering import core

SEEDS, MOVES = so_many(2, 25), 150
ENDINGS = ["stop", "end turn", "end game", "active wins", "everyone loses"]
# Each of these has an ending put in place of END. It is reached once `n` is 3 or more.
PLACES = {
    "setup": "after setup:\n  set n = 3\n  END",
    "finish": "phase finish:\n  active must wait\n  END\n  add 1 to active.score",
    "a trigger": "trigger t when n mod 2 == 1:\n  active may wait\n  END\n  add 1 to active.score",
    "a trigger called finish": "trigger finish when n == 3:\n  END\n  add 1 to active.score",
    "a trigger after an anytime move": "trigger t when lit:\n  set lit = no\n  active must wait\n  END",
    "a trigger in a trade": "trigger t when count(table) mod 2 == 1:\n  active must wait\n  END",
    "before each turn": "before each turn:\n  add 1 to n\n  END\n  active must wait",
    "after each turn": "after each turn:\n  active must wait\n  END\n  add 1 to active.score",
    "at once": "after bid:\n  END\n  add 1 to my.score",
    "an anytime move": "after heckle:\n  END\n  add 1 to my.score",
    "a deal": "before accept:\n  END\n  add 1 to my.score",
    "an offer": "after offer:\n  move give to deck\n  END",
    "the deck runs out": "trigger t when deck runs out:\n  move Card to deck\n  END\n  shuffle deck",
    "a hand runs out": "trigger t when hand runs out:\n  END\ntrigger u when hand runs out:\n  add 1 to my.score",
    "a row runs out": "trigger t when row runs out:\n  END\n  add 1 to active.score",
    "a loop in a phase": "after step:\n  take turns:\n    for p in everyone:\n      p may bid\n      END\n    stop",
}
TURNS = """game "Endings"
players 3
cards Card "{value}":
  | value       | copies |
  | each 1 to 2 | 4      |
zone deck: hidden
zone table: public
zone row: public, 2 piles
zone hand per player: private
track n = 0
track lit = no
track score per player = 0
action wait
action bid:
  choose card from my.hand
  move card to random(row)
anytime action heckle:
  set lit = yes
phase setup:
  move Card to deck
phase step:
  everyone may bid at once
  move together(row) + table to deck
  trade among everyone:
    give from my.hand
    receive into table
    limit 1
phase main:
  take turns until n > 8 or random(1 to 20) == 1 or random(1 to 20) == 1:
    add 1 to n
    if count(deck) < 3:
      move Card to deck
    deal 1 from deck to hand
    move at most 2 from deck to active.hand
    do step
goal highest my.score
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("corners") / "corners.game"
    path.write_text(corners.text(), encoding="utf-8")
    return cardlang.load(path)


def faults_in(game, corner, seeds=1):
    return [assert_agree(game, seed, MOVES, 3).has_faulted for seed in islice(corners.seeds_for(corner), seeds)]


def test_values_agree(game):
    for corner in corners.SOUND.keys() - corners.STATEMENTS.keys():
        assert faults_in(game, corner) == [False], corner


@pytest.mark.parametrize("corner", corners.STATEMENTS)
def test_statements_agree(game, corner):
    assert not any(faults_in(game, corner, SEEDS))


def test_webassembly_traps_wherever_python_faults(game):
    for corner in corners.FAULTY:
        assert faults_in(game, corner) == [True], corner


@pytest.mark.parametrize("place", PLACES)
def test_endings_agree_wherever_they_stand(write_game, place):
    head, _, tail = PLACES[place].partition("END")
    margin = head.rpartition("\n")[2]
    choice = "".join(f"if n > 2 and way == {way}:\n{margin}  {ending}\n{margin}" for way, ending in enumerate(ENDINGS))
    game = cardlang.load(write_game(f"{TURNS}{head}let way = random(0 to 6)\n{margin}{choice}add 0 to n{tail}\n"))
    assert not any(assert_agree(game, seed, 80, 7).has_faulted for seed in range(so_many(5, 60)))


def test_every_built_in_and_command_is_translated_and_is_run_by_some_corner(game, monkeypatch):
    """The translation of each is made to set a flag."""
    records = [one for module in (builtins, operators) for one in vars(module).values() if isinstance(one, Builtin)]
    records += [*operators.ORDERINGS.values(), *operators.OFFER_PARTS.values()]
    # The rest serve only scenarios, the log and the reports of faults.
    expected = {one for one in records if Reads.PROGRESS not in one.reads} | {*core.Op, *core.Command}
    expected -= {*core.TELLING, core.Command.NOTE_REASON, core.Command.NOTE_LOOP}
    flags, translate_value, translate_command = {}, Expressions._translated, Commands.translated

    def set_flag(module, part):
        if part not in flags:
            flags[part] = module.constants.list([0])
        return wat.store(wat.Constant(flags[part]), wat.ZERO, wat.ONE)

    def value(self, value):
        code = translate_value(self, value)
        if not isinstance(value, core.Primitive):
            return code
        if isinstance(code, Condition):
            return Condition(wat.after(set_flag(self.module, value.op), code, "i32"))
        return wat.after(set_flag(self.module, value.op), code)

    def command(self, statement):
        return set_flag(self._module, statement.command) + translate_command(self, statement)

    monkeypatch.setattr(Expressions, "_translated", value)
    monkeypatch.setattr(Commands, "translated", command)
    monkeypatch.setattr(game._program, "in_webassembly", None)
    for corner in corners.SOUND:
        for seed in islice(corners.seeds_for(corner), SEEDS if corner in corners.STATEMENTS else 1):
            *_, machine = islice(machine_positions(game, seed), MOVES)
    assert not [part.name for part in expected if part not in flags or not machine.read(flags[part])[0]]
