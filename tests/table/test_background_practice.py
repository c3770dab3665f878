"""Practice while the table opens: when it starts, who waits for it, and what ends it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from held_practice import LEARNING, HeldPractice
from hosts import wait_for
from sitting import app_for, drive, screen_text, started, until

from cardlang.table.interface import Refused
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session

# The second seat has only one move.
FORCED = """
    phase main:
      move Card(red, 1) + Card(red, 2) to seat(1).hand
      move Card(blue, 1) to seat(2).hand
      seat(1) must play
      seat(2) must play
      seat(1) must play
    """


@pytest.fixture
def held(monkeypatch):
    return HeldPractice(monkeypatch)


@pytest.fixture
def state(write_game):
    return started(write_game(FORCED), 2)


@pytest.mark.parametrize("kind", ["quick", "normal"])
def test_it_starts_while_a_person_is_to_move_and_is_shown_once_a_bot_is(held, state, kind):
    async def script(pilot):
        await until(pilot, lambda: pilot.app.table.practice_percent == 40)
        await pilot.pause()
        assert "The bots are" not in screen_text(pilot)
        await pilot.press("1")
        await until(pilot, lambda: LEARNING in screen_text(pilot))
        await pilot.press("?")
        assert "How to play" in screen_text(pilot)
        await pilot.press("escape")
        # To move at once would tell that the bot had no choice.
        assert state.to_move == [1]
        held.finish()
        await until(pilot, lambda: state.to_move == [0] and "The bots are" not in screen_text(pilot))

    drive(app_for(state, kind), script)
    assert len(held.games) == 1


def test_among_random_bots_only_a_hint_starts_it(held, state):
    async def script(pilot):
        assert pilot.app.table.practice_percent is None
        await pilot.press("!")
        await until(pilot, lambda: LEARNING in screen_text(pilot))
        held.finish()
        await until(pilot, lambda: "Hint: Play" in screen_text(pilot))

    drive(app_for(state, "random"), script)


def test_leaving_gives_it_up_and_ends_the_wait_for_a_hint(held, state):
    table = LocalTable(Session(state, ["human", "normal"], 1, NO_WAITING))
    table.sit(lambda update: None)
    with ThreadPoolExecutor() as pool:
        hint = pool.submit(table.hint)
        wait_for(lambda: table.practice_percent == 40)
        table.leave()
        assert isinstance(hint.exception(60), Refused)
    assert held.given_up.get(timeout=60) is held.games[0]
