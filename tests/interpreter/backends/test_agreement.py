"""Quick code, in playouts and behind `legal_moves`, agrees move for move with ordinary play."""

import os
import random
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from helpers import TESTS, assert_every_card_is_in_one_place, so_many
from random_programs import generated
from runaway_games import HEAD, RUNAWAYS

import cardlang
from cardlang.analysis.play_game import bots_moves, play
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.moves import legal_moves, make_move
from cardlang.interpreter.playouts import quick_positions
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.playout import Playout
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.errors import CAUGHT

PROGRAMS = int(os.environ.get("FUZZ_PROGRAMS", so_many(20, 60)))
FILES = sorted((TESTS / "interpreter").glob("*/*.game"))
GAMES = [name for name in (*bundled_names(), *FILES) if not FileStack(name).is_library]
MOVES = 600
SHORTCUTS = """
game "Shortcuts"
players 3
use french_deck
zone deck: hidden
zone table: public
zone hand per player: private
phase main:
  repeat 4 times:
    move Card to deck
    shuffle deck
    deal 6 from deck to hand
    everyone may lay at once
    active must take
    let high = highest(active.hand by it.rank)
    move high to table
    let low = lowest(table where it.suit == hearts by it.rank)
    if low != none:
      move low to active.hand
    set active = left(active)
action lay:
  choose lot as 2 of my.hand
  move lot to table
action take:
  choose lot as 2 of my.hand + table
  move lot to my.hand
goal highest count(my.hand)
"""
each_game = pytest.mark.parametrize("name", GAMES, ids=lambda name: getattr(name, "stem", name))


@cache
def game_named(name):
    return cardlang.load(name)


def facts(s):
    pending = s.pending and (s.pending.values, s.pending.seats, s.pending.params, s.pending.market)
    table = s.piles, s.where, s.owner, s.rows, s.tracks, s.shown, s.face_up, s.clues
    return table, pending, s.active, s.direction, s.next_turn, s.counter, s.revision, s.true_triggers, s.result


def ordinary_positions(game, seed, length):
    """Those of the random bots' game. None stands for a fault."""
    try:
        state = cardlang.State(control_flow.start(game._program, seed))
        yield state._position, None
        for move in islice(bots_moves(state, ["random"] * game.players, seed), length):
            state.apply(move)
            yield state._position, move.action
    except cardlang.RuleError:
        yield None, None


def assert_playouts_agree(game, seed, length):
    """One playout stops after every move, and the other runs straight through."""
    stepped, made = Playout.of_game(game._program, seed), Counter()
    for s, action in ordinary_positions(game, seed, length):
        if s is None:
            with pytest.raises(CAUGHT):
                Playout.of_game(game._program, seed).run(length)
            return
        assert facts(stepped.run(1 if action else 0)) == facts(s)
        made.update([action] if action else [])
    straight = Playout.of_game(game._program, seed)
    assert facts(straight.run(length)) == facts(s)
    assert straight.actions() == made


def listed(s, seat):
    found = [
        make_move.legal_move_of(seat, group, pick) for group in legal_moves.groups(s, seat, True) for pick in group[2]
    ]
    return [(legal_move.name, *legal_move[2:]) for legal_move in found]


def assert_faults_alike(error, call, argument):
    with pytest.raises(cardlang.RuleError) as caught:
        call(argument)
    assert str(caught.value) == str(error)


def assert_legal_moves_agree(game, seed, length):
    """A state plays from `legal_moves` unwatched, beside an ordinary position that is given the same moves."""
    quick_positions.program_of(game._program)
    rng, state, s = random.Random(seed), game.start(seed), control_flow.start(game._program, seed)
    while s.pending and s.revision < length:
        seat = rng.choice(state.to_move if rng.random() < 0.9 else range(game.players))
        try:
            theirs = make_move.legal(s, seat)
        except cardlang.RuleError as error:
            assert_faults_alike(error, state.legal_moves, seat)
            return
        mine = state.legal_moves(seat)
        assert listed(state._quick, seat) == listed(s.copy(), seat)
        assert len(mine) == len(theirs)
        if mine:
            index, s = rng.randrange(len(mine)), s.copy()
            try:
                make_move.perform(s, theirs[index])
            except cardlang.RuleError as error:
                assert_faults_alike(error, state.apply, mine[index])
                return
            state.apply(mine[index])
            assert facts(state._quick) == facts(s)
    assert state.events(0) == cardlang.State(s).events(0)


@each_game
def test_a_playout_is_the_game_that_random_bots_play(name):
    assert_playouts_agree(game_named(name), 1, MOVES)


@pytest.mark.parametrize("seed", range(2, 5))
def test_traders_and_onlookers_agree_over_whole_games(seed):
    assert_playouts_agree(game_named("bohnanza"), seed, 5000)


def test_the_shortcuts_for_searching_and_moving_agree(tmp_path):
    """Ties, an empty search, and lots of cards that lie in several piles."""
    path = tmp_path / "shortcuts.game"
    path.write_text(SHORTCUTS, encoding="utf-8")
    game = cardlang.load(path)
    code = quick_positions.program_of(game._program).code
    assert all(name in code for name in ("best_key", "move_few", "gather", "moving"))
    for seed in range(5):
        assert_playouts_agree(game, seed, 100)
        assert_legal_moves_agree(game, seed, 100)


@each_game
def test_legal_moves_and_apply_agree(name):
    assert_legal_moves_agree(game_named(name), 2, MOVES // 4)


@each_game
def test_a_playout_starts_from_any_position(name):
    game, before = game_named(name), None
    for s, _ in ordinary_positions(game, 3, MOVES // 4):
        if s and s.pending and s.revision % 7 == 0:
            before, bot, state = repr(facts(s)), cardlang.bot("random"), cardlang.State(s)
            bot.rng = BotRng(4)
            after = Playout.of_position(s, BotRng(4)).run(10)
            assert repr(facts(s)) == before
            assert_every_card_is_in_one_place(after)
            if not s.program.anytime and not s.program.has_trade:
                while not state.is_over and state._position.revision < after.revision:
                    state.apply(bot.choose(state, state.to_move[0]))
                assert facts(after) == facts(state._position)


def test_generated_programs_agree(tmp_path):
    path = tmp_path / "made.game"
    for seed in range(PROGRAMS):
        path.write_text(generated(seed), encoding="utf-8")
        try:
            game = cardlang.load(path)
        except cardlang.GameError:
            continue
        try:
            assert quick_positions.program_of(game._program) is not game._program
            assert_playouts_agree(game, seed, 30)
            assert_legal_moves_agree(game, seed, 30)
        except cardlang.RuleError:
            with pytest.raises(cardlang.RuleError):
                game.start(seed)
        except Exception as error:
            error.add_note(f"With the seed {seed}, in {path}")
            raise


@pytest.mark.parametrize("name", ["empty loop", "nested for", "empty turns", "skipped decisions", "log of lines"])
def test_a_runaway_is_stopped_in_a_playout(tmp_path, name):
    path = tmp_path / "runaway.game"
    path.write_text(HEAD + RUNAWAYS[name][0], encoding="utf-8")
    assert RUNAWAYS[name][1] in play(cardlang.load(path), ["random"] * 2, 1).fault.message


def test_a_fault_in_quick_code_is_explained_and_changes_nothing(start_game):
    state = start_game("""
        track n = 0
        phase main:
          repeat until no:
            active must count_up
        action count_up:
          add 1 to n
          let part = 1 / (4 - n)
        """)
    for _ in range(3):
        state.apply(state.legal_moves(0)[0])
    assert state._quick
    with pytest.raises(cardlang.RuleError, match="divides by zero"):
        state.apply(state.legal_moves(0)[0])
    assert state.view(0).to_dict()["revision"] == 3


def test_clones_and_earlier_moves_are_untouched_by_later_ones():
    game = game_named("hearts")
    quick_positions.program_of(game._program)
    state, made = game.start(1), []
    for _ in range(40):
        made.append((state.clone(), state.legal_moves(state.to_move[0])[-1]))
        state.apply(made[-1][1])
    for clone, move in reversed(made):
        assert clone.legal_moves(move.seat)[-1].to_dict() == move.to_dict()
    clone = made[20][0]
    for _, move in made[20:]:
        clone.apply(move)
    assert clone.view(0) == state.view(0)
