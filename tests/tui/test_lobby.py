"""From the lobby to a game, and back to it tomorrow."""

import pytest
from sitting import click_on, drive, picker_of, play_by_keys, screen_text, until

from cardlang.dsl.i18n import messages
from cardlang.network.lobby import NetworkLobby
from cardlang.saves.save_list import saved_games
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.session import NO_WAITING
from cardlang.tui.app import TableApp

RACE = """game "Race"
about "First to three."
players 2 to 3
setting steps = 3 "How far it is"
track far per player = 0 "Distance"
phase main:
  take turns until max(everyone.far) >= steps:
    active must step
action step:
  add 1 to my.far
goal highest my.far
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.game").write_text(RACE)
    return tmp_path


def in_the_lobby(script, size=(100, 50)):
    drive(TableApp(lobby=NetworkLobby(NO_WAITING), glance=0), script, size)


async def go_to(pilot, label):
    for _ in range(80):
        if label in pilot.app.screen.pointed.label:
            return
        await pilot.press("down")
    raise AssertionError(f"No {label} in:\n{screen_text(pilot)}")


async def pick(pilot, label, *keys):
    await go_to(pilot, label)
    await pilot.press(*keys or ["enter"])
    await pilot.pause()


def test_it_lists_the_bundled_games_and_this_folders_even_if_one_is_faulty(folder):
    (folder / "slip.game").write_text('variant "Slip" of tera\n')

    async def script(pilot):
        for shown in ("Race", "Terra", "Bohnanza", "✗ This file has a fault", "First to three."):
            assert shown in screen_text(pilot)
        await click_on(pilot, "slip.game")
        await pilot.pause()
        assert "Did you mean `terra`?" in screen_text(pilot)

    in_the_lobby(script)


def test_variants_settings_and_seats_reach_the_game():
    async def script(pilot):
        await pick(pilot, "Terra")
        await pick(pilot, "Players", "left")
        await pick(pilot, "1. You", "enter", *"[b]小美", "enter")
        await pick(pilot, "2. ", "right")
        await pick(pilot, "Allow undo")
        await pick(pilot, "Gentle")
        await pick(pilot, "Hand limit", "left", "left")
        assert "Cards a player may keep when a turn ends" in screen_text(pilot)
        await pick(pilot, "Must exceed")
        await pilot.press("s")
        await pilot.pause()
        view, session = picker_of(pilot).view, pilot.app.table_screen.table.session
        assert view["names"] == ["[b]小美", "Player 2", "Birch"]
        assert "[b]小美" in screen_text(pilot)
        assert len(view["game"]["variants"]) == 1
        settings = {setting["name"]: setting["value"] for setting in view["game"]["settings"]}
        assert (settings["hand_limit"], settings["must_exceed"]) == ("6", "yes")
        assert (session.people, session.setup.undo) == ([0, 1], True)

    in_the_lobby(script)


def test_a_refused_combination_says_why_on_the_spot():
    async def script(pilot):
        await pick(pilot, "Terra")
        await pick(pilot, "Partners")
        await pick(pilot, "Players", "right")
        assert "✗ Partners need 4 or 6 players" in screen_text(pilot)
        await pilot.press("s")
        assert pilot.app.table_screen is None
        await pick(pilot, "Players", "right")
        assert "✗" not in screen_text(pilot)
        await pick(pilot, "Hand limit", "enter", *"many", "enter")
        assert "must be a number" in screen_text(pilot)
        await pilot.press("escape")
        await pick(pilot, "Bohnanza")
        await pick(pilot, "Players", "right", "right")
        assert "not 6. Tick Bohnanza with the expansion" in screen_text(pilot)
        await pick(pilot, "for two")
        assert "✗" not in screen_text(pilot)
        await pick(pilot, "High Bohn")
        assert "the duel is for two" in screen_text(pilot)

    in_the_lobby(script)


@pytest.mark.parametrize("leave", ["q", "ctrl+c"])
def test_quitting_loses_nothing_and_the_game_goes_on_without_its_file(folder, leave):
    async def today(pilot):
        await pick(pilot, "Race")
        await pilot.press("enter")
        await pilot.pause()
        await pilot.press("s")
        await until(pilot, lambda: picker_of(pilot).view["revision"] == 3)
        await pilot.press(leave)
        assert pilot.app.return_code == 0

    async def tomorrow(pilot):
        assert "3 moves" in screen_text(pilot)
        await pick(pilot, "Race")
        assert picker_of(pilot).view["revision"] == 3
        assert "You step" in screen_text(pilot)
        await play_by_keys(pilot)
        assert "You win!" in screen_text(pilot)

    in_the_lobby(today)
    (folder / "race.game").unlink()
    in_the_lobby(tomorrow)
    assert [(game.moves, game.finished) for game in saved_games()] == [(7, True)]


def test_after_a_game_come_replay_another_game_and_the_lobby():
    async def script(pilot):
        await pick(pilot, "Race")
        await pilot.press("s")
        await pilot.pause()
        await play_by_keys(pilot)
        await pilot.press("r")
        await until(pilot, lambda: "Replay: move 0 of 7" in screen_text(pilot))
        await pilot.press("escape")
        await until(pilot, lambda: "Play again" in screen_text(pilot))
        await pilot.press("a")
        await until(pilot, lambda: picker_of(pilot).view["revision"] == 0)
        await play_by_keys(pilot)
        await pilot.press("l")
        await until(pilot, lambda: "All saved games" in screen_text(pilot))
        await pick(pilot, "All saved games")
        assert screen_text(pilot).count("finished") == 2

    in_the_lobby(script)


def test_a_damaged_save_offers_its_good_moves_and_is_left_as_it_was():
    table = NetworkLobby(NO_WAITING).start(Plan("race.game", seats=(PlannedSeat("human"), PlannedSeat("random"))))
    for seat in (0, 1, 0):
        table.session.apply({"seat": seat, "action": "step"})
    path = table.session.autosave.path
    before, _, after = path.read_text().rpartition("action: step")
    path.write_text(damaged := before + "action: leap" + after)

    async def script(pilot):
        await pick(pilot, "Race")
        assert "Go on from the 2 good moves" in screen_text(pilot)
        await pilot.press("y")
        await until(pilot, lambda: pilot.app.table_screen and pilot.app.table_screen.context)
        await play_by_keys(pilot)

    in_the_lobby(script)
    assert path.read_text() == damaged
    assert len(saved_games()) == 2


def test_a_save_that_fails_is_told_once_and_play_goes_on(a_home_of_its_own):
    (a_home_of_its_own / "saves").write_text("in the way")

    async def script(pilot):
        await pick(pilot, "Race")
        await pilot.press("s")
        await pilot.pause()
        await pilot.press("s")
        await until(pilot, lambda: "The game is not saved" in screen_text(pilot))
        await pilot.press("escape")
        await until(pilot, lambda: picker_of(pilot).view["revision"] == 3)
        await pilot.press("q")
        assert "it will not be kept" in screen_text(pilot)
        await pilot.press("escape")
        await play_by_keys(pilot)
        assert "You win!" in screen_text(pilot)

    in_the_lobby(script)


def test_in_chinese():
    messages.set_default("zh-TW")

    async def script(pilot):
        await pick(pilot, "親親地球")
        assert "開始遊戲" in screen_text(pilot)
        await pilot.press("s")
        await until(pilot, lambda: pilot.app.table_screen and picker_of(pilot).yours)
        assert "你的手牌" in screen_text(pilot)

    in_the_lobby(script, (80, 24))


def test_the_person_called_you_stays_you_in_another_language():
    messages.set_default("zh-TW")
    table = NetworkLobby().start(Plan("race.game", seats=(PlannedSeat("human"), PlannedSeat("random"))))
    table.leave()
    messages.set_default("en")
    assert (
        NetworkLobby().open(table.session.autosave.path).resume().session.state.view(0).to_dict()["names"][0] == "You"
    )


@pytest.mark.parametrize(("language", "length"), [("en", "2 to 3 minutes"), ("zh-TW", "2～3 分鐘")])
def test_the_chosen_game_is_pictured_with_its_length(folder, language, length):
    (folder / "race.game").write_text(RACE.replace("2 to 3", "1") + 'length 2 to 3 minutes\nlook of table: icon "§"\n')
    messages.set_default(language)

    async def script(pilot):
        await until(pilot, lambda: length in screen_text(pilot))
        assert "§ Race" in screen_text(pilot)
        await go_to(pilot, "Hearts" if language == "en" else "傷心小棧")
        await until(pilot, lambda: "♠" in screen_text(pilot))
        assert "§" not in screen_text(pilot)

    in_the_lobby(script, (80, 24))


def test_every_kind_of_seat_can_be_chosen():
    async def script(pilot):
        await pilot.press("enter")
        await go_to(pilot, "2. ")
        shown = ""
        for _kind in pilot.app.lobby.kinds:
            await pilot.press("right")
            shown += screen_text(pilot)
        assert all(kind in shown for kind in ("friend online", "strong bot", "quick bot (easier)", "random bot"))

    in_the_lobby(script)
