"""No text reaches the terminal with a character that it would obey."""

from sitting import at_table, drive, screen_text, started
from textual import events

import cardlang
from cardlang.network.lobby import NetworkLobby
from cardlang.table.session import NO_WAITING
from cardlang.tui.app import TableApp
from cardlang.tui.drawing.picture import Run, line
from cardlang.tui.screens.text_input import TypingSheet

RAW, SHOWN = "a\x1b[2J\x9b\u202ez", "a\ufffd[2J\ufffd\ufffdz"
MOTTO = """game "Motto"
players 2
setting motto = "Hello"
track banner = "" "Banner"
phase main:
  set banner = motto
  say "The motto is {motto}"
  seat(1) must wait
action wait
"""


def test_a_setting_is_shown_as_text(write_game):
    async def script(pilot):
        assert f"Banner {SHOWN}" in screen_text(pilot)
        assert f"The motto is {SHOWN}" in screen_text(pilot)
        await pilot.press("?")
        assert "\x1b" not in screen_text(pilot)

    at_table(started(write_game(MOTTO), settings={"motto": RAW}), script, size=(120, 40))


def test_a_name_is_shown_as_text_at_the_table_and_afterwards(write_game):
    async def script(pilot):
        assert SHOWN in screen_text(pilot)
        await pilot.press("w")
        await pilot.pause()
        assert SHOWN in pilot.app.table_screen.farewell

    game = cardlang.load(write_game(MOTTO + "goal highest 1\n"))
    at_table(game.start(1, ["You", RAW]), script, size=(120, 40))


def test_a_field_shows_what_is_given_or_pasted_as_text():
    answers = []

    async def script(pilot):
        await pilot.app.push_screen(TypingSheet(RAW, RAW, answers.append))
        await pilot.press("end")
        pilot.app.post_message(events.Paste(RAW))
        await pilot.pause()
        assert screen_text(pilot).count(SHOWN) == 3
        await pilot.press("enter")

    drive(TableApp(lobby=NetworkLobby(NO_WAITING), glance=0), script)
    assert answers == [SHOWN * 2]


def test_text_is_measured_as_it_is_shown_and_stays_on_its_line():
    picture = line(Run(f"{RAW}\n{RAW}"))
    assert (picture.rows[0][0].text, picture.width) == (f"{SHOWN} {SHOWN}", 2 * len(SHOWN) + 1)
