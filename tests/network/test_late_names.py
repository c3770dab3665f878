"""A seat with no name of its own takes one at any time."""

from urllib.request import ProxyHandler, build_opener

import pytest
import quiet_nights
from following import assert_reads, guest_in, play, resumed, settle
from hosts import Party, wait_for

from cardlang.interpreter.engine import queries
from cardlang.table.interface import Refused


def names(room):
    return [seat.name for seat in room.seats]


def asks_for_a_name(link):
    with build_opener(ProxyHandler({})).open(link) as page:
        return '"asks_for_a_name": true' in page.read().decode()


def test_a_latecomers_name_reaches_every_view_and_the_save():
    with Party("bohnanza", "human,human,human", undo=True) as party:
        guests = party.begin(party.guest(0, name="Ann"), guest_in("zh-TW", party, 1))
        session = party.hosted.session
        party.host.hand_to_a_bot(2, True)
        play(party, guests, 3)
        party.host.hand_to_a_bot(2, False)
        assert [asks_for_a_name(party.link(seat)) for seat in range(3)] == [False, False, True]
        guests += (party.guest(2, name="Cy").sit(),)
        play(party, guests, 8)
        era = guests[0].table._era
        guests[1].table.rename("Bo")
        # An undo is refused until its guest has seen the renamed table.
        wait_for(lambda: guests[0].table._era != era)
        guests[0].table.undo()
        play(party, guests, 2)
        for guest, language in zip(guests, ["en", "zh-TW", "en"], strict=True):
            assert guest.view["names"] == names(guest.table.room) == ["Ann", "Bo", "Cy"]
            assert_reads(guest, language, session)
        with resumed(party) as hosted:
            assert queries.names(hosted.session.state) == ("Ann", "Bo", "Cy") and not hosted.room.links.unnamed
            assert [step.move["action"] for step in hosted.session.steps] == [s.move["action"] for s in session.steps]


def test_in_play_a_name_is_given_once_and_is_nobody_elses():
    with Party("kuhn-poker", "human,human") as party:
        ann, other = party.begin(party.guest(0, name="Ann"), party.guest(1))
        with pytest.raises(Refused, match="Two seats are called Ann"):
            other.table.rename("Ann")
        other.table.rename("Bo")
        for guest in (ann, other):
            with pytest.raises(Refused, match="only before the game begins"):
                guest.table.rename("Cy")
        assert names(ann.table.room) == ["Ann", "Bo"]


def test_a_secret_move_that_is_in_outlasts_a_new_name(write_game):
    with Party(write_game(quiet_nights.GAME), "human,human,random,random") as party:
        first, second = guests = party.begin(party.guest(0), party.guest(1))
        play(party, guests, 1)
        assert set(party.hosted.session.collected) == {0, 2, 3}
        second.table.rename("Bo")
        settle(party, guests)
        assert not first.update.yours and second.view["to_move"] == [0, 1, 2, 3]
        play(party, guests, 1)
        assert [step.move["seat"] for step in party.hosted.session.steps[:4]] == [0, 1, 2, 3]


def test_a_name_given_in_the_waiting_room_outlasts_a_restart():
    with Party("kuhn-poker", "human,human") as party:
        party.guest(1, name="Bo")
        with resumed(party) as hosted:
            assert hosted.room.setup.seats[1].name == "Bo" and hosted.room.links.unnamed == [0]
