"""Undo, hints, replays, what is marked as new, the pace, and the table's looks."""

import re

import pytest
from rich.cells import cell_len
from sitting import advanced, app_for, at_table, can, click_on, drive, picker_of, pile, screen_text, started, until

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.dsl.i18n import messages
from cardlang.dsl.loading.files import bundled_names
from cardlang.presenter.narration import Narrator
from cardlang.presenter.reference import card_lists
from cardlang.presenter.result import result
from cardlang.table import preferences
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Run, wrapped
from cardlang.tui.drawing.sheets import pages as sheets
from cardlang.tui.drawing.sheets.result import result_sheet

SOLO = """
    phase main:
      move Card to deck
      shuffle deck
      deal 2 from deck to hand
      repeat 9 times:
        seat(1) must play or draw or roll or count_on
        if count(table) == 2:
          seat(2) must wait
    action draw:
      move 1 from deck to my.hand
    action roll:
      add random(1 to 6) to my.score
    action count_on:
      add count(seat(2).hand where it.colour == red) to my.score
    """


def played_out(game, players=4):
    session = Session(started(game, players, 3), ["human"] + ["random"] * (players - 1), 1, NO_WAITING)
    for move in bots_moves(session.state, ["random"] * players, 2):
        session.apply(move)
    return session


def test_undo_takes_back_a_move_that_showed_nothing_without_a_word(write_game):
    state = started(write_game(SOLO), 2)
    before = state.view(0)

    async def script(pilot):
        await pilot.press("u")
        assert "✗ You have made no move to take back" in screen_text(pilot)
        await pilot.press("1")
        assert "You play" in screen_text(pilot)
        await pilot.press("u")
        await pilot.pause()
        assert state.view(0) == before
        assert "You play" not in screen_text(pilot)

    at_table(state, script)


@pytest.mark.parametrize(
    ("keys", "warning"), [("d", "hidden or left"), ("r", "hidden or left"), ("c", "hidden or left"), ("11", "another")]
)
def test_undo_says_first_when_something_has_been_seen(write_game, keys, warning):
    state = started(write_game(SOLO), 2)

    async def script(pilot):
        for key in keys:
            before = state.view(0)
            await pilot.press(key)
            await until(pilot, lambda: picker_of(pilot).yours)
        after = state.view(0)
        await pilot.press("u")
        assert warning in screen_text(pilot)
        await pilot.press("escape")
        assert state.view(0) == after
        await pilot.press("u", "y")
        await until(pilot, lambda: state.view(0) == before)

    at_table(state, script)


def test_enter_follows_the_hint(write_game):
    path = write_game("""
        phase main:
          move Card(blue) to seat(1).hand
          seat(1) must play
        goal highest (if me == seat(1) and top(table).value == 2 then 1 else 0)
        """)
    state = started(path, 2)

    async def script(pilot):
        await pilot.press("!")
        await until(pilot, lambda: "Hint: Play: blue 2" in screen_text(pilot))
        await pilot.press("enter")
        assert state.result.winners == [0]

    at_table(state, script)


def test_a_replay_steps_both_ways_with_any_eyes():
    session = played_out("terra")

    def hands(pilot):
        return [any(pile(pilot.app.screen.view, "hand", seat)["cards"]) for seat in range(4)]

    async def script(pilot):
        start = screen_text(pilot)
        assert hands(pilot) == [True, False, False, False]
        await pilot.press("down", "right", "right", "left")
        assert f"move 11 of {len(session.steps)}" in screen_text(pilot)
        assert pilot.app.screen.view["zones"] == session.state_after(11).view(0).to_dict()["zones"]
        await pilot.press("home")
        assert screen_text(pilot) == start
        await pilot.press("v")
        assert hands(pilot) == [False, True, False, False]
        await pilot.press("a")
        assert hands(pilot) == [True] * 4
        await pilot.press("end", "right", "r")
        assert session.state.view(0).to_dict()["result"]["why"] in screen_text(pilot)

    drive(TableApp(replay=LocalTable(session).replay()), script)


def test_what_has_just_changed_is_marked_and_any_pile_opens(write_game):
    state = started(write_game(SOLO.replace(" or draw", "")), 2)  # A click on the deck would draw.

    async def script(pilot):
        assert "✦" not in screen_text(pilot)
        await pilot.press("1")
        assert screen_text(pilot).count("✦") == 1
        assert "▎You play" in screen_text(pilot)
        await pilot.press("r")
        assert "✦" not in screen_text(pilot)
        assert "▎You play" not in screen_text(pilot)
        await click_on(pilot, "░░░")
        await pilot.pause()
        assert re.search("Deck +8 cards", screen_text(pilot))
        await pilot.press("escape", "/")
        assert pile(state.view(0).to_dict(), "table")["cards"][0]["label"] in screen_text(pilot)
        assert re.search("Your hand +a card", screen_text(pilot))

    at_table(state, script)


def test_the_pace_and_the_look_are_remembered():
    async def first(pilot):
        await pilot.press("+", "m", "c")
        await pilot.pause()
        assert "The bots' pace: fast" in screen_text(pilot)

    async def second(pilot):
        assert pilot.app.table_screen.table.session.stretch < 1
        assert palette.FELT.brightness > 0.8

    at_table(started("hearts"), first)
    assert preferences.read() == {"format": 1, "pace": "fast", "look": "light"}
    at_table(started("hearts"), second)


@pytest.mark.parametrize("stored", ["", "[1]", '{"pace": [], "look": {}}', "\0\xff"])
def test_odd_preferences_are_passed_over(a_home_of_its_own, stored):
    (a_home_of_its_own / "preferences.json").write_text(stored)
    assert (app_for(started("hearts")).stretch, palette.look) == (1, palette.DARK)


@pytest.mark.parametrize(("variable", "value"), [("NO_COLOR", "1"), ("COLORFGBG", "0;15")])
def test_the_terminals_own_wishes_are_respected(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)

    async def script(pilot):
        styles = [part.style for strip in pilot.app.screen._compositor.render_strips() for part in strip]
        if variable == "NO_COLOR":
            assert all(style.color.is_default and style.bgcolor.is_default for style in styles)
            assert any(style.reverse for style in styles)
        else:
            assert min(styles[0].bgcolor.triplet) > 200

    at_table(advanced(started("hearts"), lambda view: can(view, "play")), script)


@pytest.mark.parametrize(
    ("runs", "rows"),
    [
        (["You draw ", "black eyed", ", ", "red"], ["You draw black", "eyed, red"]),
        (["You draw ", "stink", ", ", "red"], ["You draw", "stink, red"]),
        (["每位玩家可以出，阻止危機爆發。"], ["每位玩家可以", "出，阻止危機爆", "發。"]),
    ],
)
def test_no_line_begins_with_a_comma(runs, rows):
    assert ["".join(run.text for run in row).strip() for row in wrapped([*map(Run, runs)], 14).rows] == rows


@pytest.mark.parametrize("game", [name for name in bundled_names() if name.startswith(("terra", "bohnanza"))])
def test_a_chinese_log_and_help_have_no_english_and_line_up(game):
    messages.set_default("zh-TW")
    loaded = cardlang.load(game)
    state = loaded.start(1, [*"甲乙丙丁"][: loaded.players])
    for move in bots_moves(state, ["random"] * loaded.players, 1):
        state.apply(move)
    view = state.view(0).to_dict()
    narrator = Narrator(view)
    narrator.tell(state.events(0))
    pages = [result_sheet(result(view, view["result"]), 60), sheets.card_sheet(card_lists(view, []), 60)]
    rows = ["".join(run.text for run in row) for page in pages for row in page.rows]
    assert [text for text in rows + [line.text for line in narrator.lines] if re.search("[a-z]{2}", text)] == []
    assert max(map(cell_len, rows)) <= 60


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("{active} takes it", "You take it"),
        ("{active} is stuck", "You are stuck"),
        ("{active}'s go", "Your go"),
        ("{active} passes", "You pass"),
        ("{active} tries", "You try"),
        ("{active} loses", "You lose"),
        ("It goes to {active}.", "It goes to you."),
    ],
)
def test_a_games_own_sentence_suits_the_player_called_you(write_game, said, told):
    state = started(write_game(f'phase main:\n  say "{said}"\n  active must wait'), 2)
    narrator = Narrator(state.view(0).to_dict())
    narrator.tell(state.events(0))
    assert [line.text for line in narrator.lines] == [told]
