"""Several people at once: the waiting room, races, stand-ins and chat."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosts import MARKET, Party, wait_for
from sitting import pile

from cardlang.network import protocol
from cardlang.table.interface import Refused
from cardlang.table.session import Pace

TURNS = """
    phase main:
      move Card(red, 1) + Card(red, 2) + Card(red, 3) to seat(1).hand
      repeat 3 times:
        seat(1) must play
        seat(2) must wait
    """


def texts(table):
    return [remark.text for remark in table.chat]


def refusal(act, *args):
    try:
        act(*args)
    except Refused as refused:
        return str(refused)
    return None


def first_card(guest, action="play"):
    return {"card": guest.table.options(action, {}, [])["items"][0]["value"]}


def test_the_waiting_room_shows_who_has_come_and_bots_fill_the_rest():
    with Party("hearts", "human,Bo=human,human,normal") as party:
        ann, watcher = party.guest(0, name="Ann"), party.guest(None)
        wait_for(lambda: party.host.room.watchers == 1)
        assert [(room_seat.name, room_seat.status) for room_seat in watcher.table.room.seats] == [
            ("Ann", "here"),
            ("Bo", "not here"),
            ("Player 3", "not here"),
            ("Cedar", "bot"),
        ]
        assert [bool(room_seat.link) for room_seat in party.host.room.seats] == [True, True, True, False]
        assert not any(room_seat.link for room_seat in ann.table.room.seats) and not ann.table.room.watch_link
        for name, complaint in [("Bo", "Two seats"), ("You", "needs a name"), ("a\x1b[2J", "plain text")]:
            assert complaint in refusal(ann.table.rename, name)
        assert refusal(ann.table.begin) == refusal(ann.table.hand_to_a_bot, 1, True) == "Only the host can do that."
        party.begin(ann, watcher)
        assert ann.view["names"] == ["Ann", "Bo", "Birch", "Cedar"]
        wait_for(lambda: watcher.view["to_move"] == [0])
        assert "watching" in refusal(watcher.table.submit, "pass", {}, None)


@pytest.mark.parametrize("attempt", range(3))
def test_two_who_accept_one_offer_get_one_deal_and_one_too_late(write_game, attempt):
    with Party(write_game(MARKET), "human,human,human") as party:
        maker, *takers = party.begin(*map(party.guest, range(3)))
        card = maker.table.options("offer", {"partner": None}, [])["items"][0]["value"]
        maker.table.submit("offer", {"partner": None, "give": [card], "want": []}, 0)
        wait_for(lambda: all(taker.view["offers"] for taker in takers))
        together = threading.Barrier(2)

        def accept(taker):
            together.wait()
            return refusal(taker.table.submit, "accept", {"offer": 1, "give": []}, 1)

        with ThreadPoolExecutor(2) as pool:
            answers = list(pool.map(accept, takers))
        assert sorted(answers, key=bool) == [None, "Too late: that offer is no longer open."]
        assert [pile(taker.view, "hand", seat)["count"] for seat, taker in enumerate(takers, 1)] == [
            answer is None for answer in answers
        ]


def test_secret_choices_that_cross_are_all_made():
    with Party("goofspiel", "human,human") as party:
        guests = party.begin(party.guest(0), party.guest(1))
        (action,) = [one["name"] for one in guests[0].view["actions"]]
        moves = [(guest, first_card(guest, action)) for guest in guests]
        assert [refusal(guest.table.submit, action, args, 0) for guest, args in moves] == [None, None]


def test_a_move_from_an_old_view_is_refused_even_after_an_undo(write_game):
    with Party(write_game(TURNS), "human,human", undo=True) as party:
        ann, bo = party.begin(party.guest(0), party.guest(1))
        ann.table.submit("play", first_card(ann), 0)
        wait_for(lambda: bo.update.yours)
        bo.table.submit("wait", {}, 1)
        wait_for(lambda: ann.update.yours)
        assert refusal(ann.table.submit, "play", first_card(ann), 0).startswith("Too late")
        assert "cannot be unseen" in ann.table.undo_warning()
        ann.table.undo()
        assert party.state.view(0).to_dict()["revision"] == 0
        assert refusal(ann.table.submit, "play", first_card(ann), 0).startswith("Too late")
        assert refusal(ann.table.submit, "play", first_card(ann), ann.view["revision"]) is None
        stale = party.raw(1)
        era = stale.next("table")["era"]
        ann.table.undo()
        ann.table.submit("play", first_card(ann), ann.view["revision"])
        assert stale.ask("move", action="wait", revision=1, era=era)["refused"].startswith("Too late")


def test_undo_is_off_unless_the_host_has_asked_for_it(write_game):
    with Party(write_game(TURNS), "human,random") as party:
        (guest,) = party.begin(party.guest(0))
        guest.table.submit("play", first_card(guest), 0)
        assert not guest.table.allows_undo and refusal(guest.table.undo) == "Undo is off at this table."


def test_a_seat_goes_to_a_bot_and_back(write_game):
    with Party(write_game(TURNS), "human,human") as party:
        ann, bo = party.begin(party.guest(0), party.guest(1))
        ann.table.submit("play", first_card(ann), 0)
        bo.table.leave()
        wait_for(lambda: "Player 2 has gone." in texts(ann.table))
        party.host.hand_to_a_bot(1, True)
        wait_for(lambda: ann.view["revision"] == 2)
        bo = party.guest(1).sit()
        assert len(bo.log) == len(ann.log) and "A bot plays" in refusal(bo.table.submit, "wait", {}, 2)
        party.host.hand_to_a_bot(1, False)
        ann.table.submit("play", first_card(ann), 2)
        wait_for(lambda: bo.update.yours)
        assert list(party.state.to_move) == [1]
        assert "You have your seat back." in texts(bo.table)


def test_a_link_opened_again_takes_the_seat_and_says_so():
    with Party("kuhn-poker", "human,human") as party:
        old, new = party.guest(0), party.guest(0)
        assert wait_for(lambda: old.table.closed_reason) == "This seat has been opened somewhere else."
        returning = party.raw(0, again=True, visit="the old one")
        returning.connection.wait_closed(10)
        assert returning.connection.close_code == protocol.CloseCode.REPLACED and new.table.is_connected


def test_chat_stays_text_and_reaches_those_who_come_later():
    with Party("kuhn-poker", "Ann=human,human") as party:
        ann = party.guest(0)
        ann.table.say("[red]hi\x1b[2J\n\u202e 你好")
        assert "at most 200" in refusal(ann.table.say, "x" * 201)
        late = party.raw(1)
        assert late.next("chat", name="Ann", seat=0)["text"] == "[red]hi\ufffd[2J\ufffd\ufffd 你好"
        assert "Not so fast, please." in [refusal(ann.table.say, "more") for _line in range(30)]


def test_a_guest_cannot_keep_the_bots_waiting(write_game, monkeypatch):
    monkeypatch.setattr(protocol, "LONGEST_HOLD", 0.3)
    with Party(write_game(TURNS), "human,random", pace=Pace(0, 0, 0)) as party:
        (guest,) = party.begin(party.guest(0))
        guest.table.hold(True)
        guest.table.submit("play", first_card(guest), 0)
        wait_for(lambda: guest.view["revision"] == 2)


def test_the_host_deals_again_and_the_links_stay():
    with Party("kuhn-poker", "human,random", deals="1") as party:
        (guest,) = party.begin(party.guest(0))
        assert refusal(party.host.rematch) == "The game is not over."
        while not wait_for(lambda: (guest.update.yours or guest.view["result"]) and guest.view)["result"]:
            guest.move(random.Random(1))
        first = party.hosted.session
        party.host.rematch()
        wait_for(lambda: not guest.view["result"] and guest.update.yours)
        guest.move(random.Random(1))
        assert first.autosave.path != party.hosted.session.autosave.path and first.seed != party.hosted.session.seed
        assert len(list(first.autosave.path.parent.glob("*.links"))) == 1
