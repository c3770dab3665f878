"""A game's length and the player's record at it."""

import itertools
import json
import shutil
from pathlib import Path

import pytest

from cardlang.dsl.load import FileStack
from cardlang.presenter.previews import facts
from cardlang.saves import records
from cardlang.table.lobby import LocalLobby, setup_of
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.session import NO_WAITING, Session

DARE = """game "Dare"
players 2
track dared per player = 0 "Dared"
phase main:
  active must dare
  add 3 to following(active).dared
action dare:
  choose amount from 1 to 5
  add amount to my.dared
goal lowest my.dared
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dare.game").write_text(DARE)
    return tmp_path


def dare(amount, seed, other="random"):
    plan = Plan("dare.game", seats=(PlannedSeat("human"), PlannedSeat(other)))
    session = Session.of(setup_of(plan, FileStack("dare.game"), seed), NO_WAITING)
    session.save()
    session.apply({"seat": 0, "action": "dare", "args": {"amount": amount}})
    return session


def told():
    lobby = LocalLobby()
    return dict(facts(lobby.preview(next(one for one in lobby.listings() if one.title == "Dare"))))


def test_the_record_counts_wins_and_the_best_score_by_the_games_goal():
    assert told() == {"Your record": "No finished game yet"}
    for seed, amount in enumerate([5, 2, 4]):
        dare(amount, seed)
    assert told()["Your record"] == "3 games, 1 win, best score 2"


def test_a_deal_counts_once_and_a_game_of_two_people_not_at_all():
    session = dare(5, seed=1)
    session.rewind(0)
    session.apply({"seat": 0, "action": "dare", "args": {"amount": 1}})
    dare(2, seed=2, other="human")
    assert told()["Your record"] == "1 game, 1 win, best score 1"


@pytest.mark.parametrize(
    ("stated", "expected"),
    [("1 minute", "About a minute"), ("17 minutes", "About 17 minutes"), ("20 to 30 minutes", "20 to 30 minutes")],
)
def test_the_length_is_at_first_the_authors(folder, stated, expected):
    (folder / "dare.game").write_text(f"{DARE}length {stated}\n")
    assert told()["Length"] == expected


def test_the_length_comes_from_finished_games_without_their_long_pauses(folder, monkeypatch):
    (folder / "dare.game").write_text(f"{DARE}length 30 minutes\n")
    clock = itertools.count(step=3600)
    monkeypatch.setattr(records, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    dare(1, seed=1)
    assert told()["Length of your games"] == "About 2 minutes"
    assert "Length" not in told()


@pytest.mark.parametrize("damage", ["{", "[]", '{"games": 3}', json.dumps({"games": {"a": {"files": 1}, "b": 2}})])
def test_a_damaged_file_of_records_is_passed_over(a_home_of_its_own, damage):
    (a_home_of_its_own / "records.json").write_text(damage)
    assert told()["Your record"] == "No finished game yet"
    dare(1, seed=1)
    assert told()["Your record"] == "1 game, 1 win, best score 1"


def test_records_that_cannot_be_read_are_not_lost(a_home_of_its_own):
    (a_home_of_its_own / "records.json").write_text('{"games": {"a"')
    dare(1, seed=1)
    assert (a_home_of_its_own / "records.damaged").read_text() == '{"games": {"a"'


def test_records_of_format_1_open(a_home_of_its_own):
    shutil.copy(Path(__file__).with_name("records-format-1.json"), a_home_of_its_own / "records.json")
    assert records.results("terra") == [records.Played(["terra"], True, 28, "highest", 42)]
