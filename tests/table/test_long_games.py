"""What a table keeps and tells again, late in a game."""

import gc
import random
from itertools import islice

import pytest
from sitting import started

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.api import REFEREE
from cardlang.interpreter.state.position import Position
from cardlang.plain.log import Log
from cardlang.table import local_table
from cardlang.table.hot_seat import HotSeat
from cardlang.table.replay import LocalReplay
from cardlang.table.session import NO_WAITING, Session

LONG = """game "Long"
players 2
cards Token:
  | number       | copies |
  | each 1 to 10 | 100    |
zone deck: hidden
zone hand per player: private
phase main:
  move Token to deck
  shuffle deck
  deal 1 from deck to hand
  take turns:
    active must swap
action swap:
  move my.hand to bottom of deck
  move 1 from deck to my.hand
"""


@pytest.fixture
def session(write_game):
    return Session(cardlang.load(write_game(LONG)).start(1, ["Ann", "Bob"]), ["human"] * 2, 1, NO_WAITING)


def swap(session):
    session.apply({"seat": session.state.to_move[0], "action": "swap"})


def test_few_of_a_large_games_positions_are_kept(session):
    for _ in range(300):
        swap(session)
    gc.collect()
    program = session.state._position.program
    assert sum(type(one) is Position and one.program is program for one in gc.get_objects()) < 15


@pytest.mark.parametrize(("game", "players"), [("bohnanza", 4), ("hearts", 4), ("terra", 3)])
def test_every_earlier_position_is_made_again_as_it_was(game, players):
    def seen(state):
        return state.view(REFEREE).to_dict(), state.events(0)

    session = Session(started(game, players), ["random"] * players, 1, NO_WAITING)
    was = [seen(session.state)]
    for move in islice(bots_moves(session.state, ["random"] * players, 1), 60):
        session.apply(move)
        was.append(seen(session.state))
    replay = LocalReplay(session.first, session.steps, [])
    for moves in random.Random(1).sample(range(len(was)), len(was)):
        assert seen(session.state_after(moves)) == was[moves]
        assert replay.at(moves, "all").view == was[moves][0]
    session.rewind(11)
    assert seen(session.state) == was[11]


def test_a_handover_tells_the_end_of_the_log_and_all_that_is_unread(session, monkeypatch):
    def play(recalled):
        monkeypatch.setattr(local_table, "EVENTS_AT_A_HANDOVER", recalled)
        table, sizes, read = HotSeat(Session(session.first.clone(), ["human"] * 2, 1, NO_WAITING)), [], []
        log = Log(table.sit(lambda update: (sizes.append(len(update.events)), log.hear(update)), begin=False), [0, 1])
        for number in range(40):
            table.hand_to(number % 2)
            read.append(log.unread())
            swap(table.session)
        return max(sizes), read

    (most, read), (whole, all_read) = play(2), play(10_000)
    assert most < 20 < whole
    assert read == all_read
