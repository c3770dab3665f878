"""Guests see the bots practise and hear their remarks. One that knows of neither plays on as ever."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from held_practice import LEARNING, HeldPractice
from helpers import face
from hosts import MARKET, Party, wait_for
from sitting import drive, screen_text, until

from cardlang.bots.practised_bot import PractisedBot
from cardlang.interpreter.engine import queries
from cardlang.network import host_messages
from cardlang.network.hosting import HostedGame
from cardlang.network.protocol import Malformed
from cardlang.presenter.presenter import Presenter
from cardlang.saves.reading import open_save
from cardlang.table.session import Session
from cardlang.tui.app import TableApp

SECOND_SEAT_FIRST = "phase main:\n  seat(2) must wait\n  seat(1) must wait\n"


@pytest.fixture
def held(monkeypatch):
    return HeldPractice(monkeypatch)


@pytest.mark.parametrize("seats", ["human,quick", "human,human"])
def test_practice_starts_in_the_waiting_room_and_goes_on_into_the_game(write_game, held, seats):
    with Party(write_game(SECOND_SEAT_FIRST), seats, host_seat=0) as party:

        async def script(pilot):
            await until(pilot, lambda: party.host.practice_percent == 40)
            assert "the waiting room" in screen_text(pilot)
            await pilot.press("s")
            await until(pilot, lambda: LEARNING in screen_text(pilot))
            held.finish()
            await until(pilot, lambda: "Your move" in screen_text(pilot))

        drive(TableApp(party.host, glance=0), script)
    assert len(held.games) == 1


def test_a_resumed_game_practises_once_the_hosts_screen_is_up(write_game, held):
    with Party(write_game(SECOND_SEAT_FIRST), "human,quick", host_seat=0) as party:
        party.begin()
    hosted = HostedGame(Session.resumed(open_save(party.hosted.session.autosave.path)), party.hosted.room.links)
    table = hosted.host_table(has_screen=True)
    wait_for(lambda: table.is_ready)
    table.say("Hello")
    assert hosted.session.practice.percent is None

    async def script(pilot):
        await until(pilot, lambda: LEARNING in screen_text(pilot))

    drive(TableApp(table, glance=0), script)


def test_only_a_guest_that_asks_is_told_of_practice(write_game, held):
    with Party(write_game(SECOND_SEAT_FIRST), "human,quick,human") as party:
        old, new = party.raw(0), party.guest(2)
        assert old.next("room")["seats"][1]["bot"] is True
        party.begin(new)
        wait_for(lambda: new.table.practice_percent == 40)
        held.finish()
        old.next("table", yours=True)
        wait_for(lambda: new.table.practice_percent is None)
        assert old.ask("hint")["value"]["action"] == "wait"
        assert {message["type"] for message in old.recording} == {"room", "table", "answer"}


def test_a_hint_that_waits_for_practice_holds_up_no_other_request(write_game, held):
    with Party(write_game(""), "human,random") as party, ThreadPoolExecutor() as pool:
        (guest,) = party.begin(party.guest(0))
        hint = pool.submit(guest.table.hint)
        wait_for(lambda: guest.table.practice_percent == 40)
        guest.table.say("Hello")
        assert not hint.done()
        held.finish()
        assert hint.result(60)["action"] == "wait"


def test_a_guest_hears_a_refusal_and_has_it_again_on_coming_back(write_game, monkeypatch):
    def pass_(bot, state, seat):
        return queries.read_move(state, {"seat": seat, "action": "pass"})

    def last_line(guest):
        presenter = Presenter(guest.table, "en")
        presenter.update(guest.table.sit(lambda update: None))
        return presenter.narrator.lines[-1].text

    monkeypatch.setattr(PractisedBot, "choose", pass_)
    with Party(write_game(MARKET), "human,Bo=quick") as party:
        (guest,) = party.begin(party.guest(0))
        wait_for(lambda: guest.view["to_move"] == [0])
        guest.table.submit("offer", {"partner": 1, "give": [], "want": [face("blue", 2)]}, None)
        wait_for(lambda: any(event["kind"] == "decline" for event in guest.log))
        assert last_line(guest) == "Bo declines your offer: “I have no blue 2 to give away.”"
        assert last_line(party.guest(0).sit()) == last_line(guest)


def test_a_table_may_lack_remarks_and_misshapen_ones_are_refused(write_game):
    with Party(write_game(""), "human,random") as party:
        guest = party.raw(0)
        guest.next("room")
        party.begin()
        message = guest.next("table")
    assert not host_messages.update(message, None).remarks
    with pytest.raises(Malformed):
        host_messages.update(message | {"remarks": [{"seat": "one"}]}, None)
