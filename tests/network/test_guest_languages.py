"""A guest reads the table in the language that its `hello` names."""

import json
import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from following import assert_reads, guest_in, play, played_in, resumed, settle
from hosts import PATIENCE, Party, Player
from websockets.sync.client import connect

from cardlang.api import load
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import IllegalMove
from cardlang.saves.reading import open_save
from cardlang.table.game_copy import GameCopy
from cardlang.table.interface import Refused, Remark

ZH = "zh-TW"
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.mark.parametrize(("game", "hosts", "other"), [("terra", "en", ZH), ("bohnanza", ZH, "en")])
def test_each_guest_follows_the_moves_and_an_undo_in_its_own_language(game, hosts, other):
    with messages.using(hosts), Party(game, "human,human,human", undo=True) as party:
        languages, session = [other, hosts, other, other], lambda: party.hosted.session
        guests = party.begin(*map(guest_in, languages, [party] * 4, [0, 1, 2, None]))
        assert [guest.table.room.title for guest in guests] == [played_title(game, one) for one in languages]
        for is_undone in (True, False):
            play(party, guests, 12)
            if is_undone:
                guests[0].table.undo()
                settle(party, guests)
            for guest, language in zip(guests, languages, strict=True):
                assert_reads(guest, language, session())
        assert list(party.hosted.room.translations.games) == [other]
        assert not open_save(session().autosave.path).damage


def played_title(game, language):
    with messages.using(language):
        return load(game).title


def test_choices_previews_hints_and_refusals_are_in_the_guests_language():
    with Party("bohnanza", "human,human,human") as party:
        guests = party.begin(*(guest_in(ZH, party, seat) for seat in range(3)))
        mover, idle = sorted(guests, key=lambda guest: not guest.update.yours)[:2]
        hint, seat = mover.table.hint(), mover.table.room.seat
        with messages.using(ZH):
            state = played_in(ZH, party.hosted.session)
            assert hint["args"] in [move.to_dict()["args"] for move in state.legal_moves(seat)]
            assert mover.table.options(hint["action"], {}, []) == state.options(seat, hint["action"])
            with pytest.raises(IllegalMove) as expected:
                state.apply(hint | {"seat": idle.table.room.seat})
        assert CHINESE.search(json.dumps(mover.table.preview(hint["action"], hint["args"]), ensure_ascii=False))
        with pytest.raises(Refused) as refusal:
            idle.table.submit(hint["action"], hint["args"], None)
        assert str(refusal.value) == str(expected.value) and CHINESE.search(str(refusal.value))
        with pytest.raises(Refused, match="只有主持人可以這麼做。"):
            idle.table.begin()


def test_the_result_the_replay_and_a_rematch_are_in_the_guests_language():
    with Party("kuhn-poker", "human,human") as party:
        guests = party.begin(guest_in(ZH, party, 0), party.guest(1))
        play(party, guests, 200)
        assert_reads(guests[0], ZH, party.hosted.session)
        replay = guests[0].table.replay()
        assert replay.at(replay.length, 0).view == guests[0].view
        party.host.rematch()
        play(party, guests, 1)
        assert_reads(guests[0], ZH, party.hosted.session)
        assert_reads(guests[1], "en", party.hosted.session)


def test_a_bots_remarks_name_cards_in_the_guests_language():
    with Party("bohnanza", "human,human,human") as party:
        guests = party.begin(guest_in(ZH, party, 0), party.guest(1), party.guest(2))
        while not guests[0].view["trade"]:
            play(party, guests, 1)
        maker = guests[guests[0].view["active"]].table.room.seat
        face = party.state.options(maker, "offer", {"partner": None, "give": []})["items"][0]["value"]
        move = {"seat": maker, "action": "offer", "args": {"partner": None, "give": [], "want": [face]}}
        party.hosted.session.apply(move, remarks={(maker, 1): Remark("wants", [face])})
        settle(party, guests)
        (wanted,) = guests[0].update.remarks[maker, 1].faces
        assert wanted["original"] == face["label"] and CHINESE.search(wanted["label"])


def test_a_resumed_game_is_translated_for_one_who_comes_in_the_middle():
    with Party("terra", "human,human,human") as party:
        play(party, party.begin(*map(party.guest, range(3))), 10)
        with resumed(party) as hosted, messages.using(ZH):
            guest = Player(hosted.room.link(None)).sit()
            party.callback(guest.table.leave)
            assert_reads(guest, ZH, hosted.session)


def test_house_rules_with_no_translation_keep_their_own_words(tmp_path):
    path = tmp_path / "house.game"
    path.write_text('variant "Our Kuhn" of kuhn-poker\n')
    with Party(path, "human,human") as party:
        guests = party.begin(guest_in(ZH, party, 0), party.guest(1))
        play(party, guests, 1)
        assert_reads(guests[0], ZH, party.hosted.session)
        shown = json.dumps(guests[0].view, ensure_ascii=False)
        assert "Our Kuhn" in shown and CHINESE.search(shown)


@pytest.mark.parametrize("hello", [{}, {"language": "fr"}, {"language": "../zh-TW"}])
def test_without_a_known_language_a_guest_reads_the_hosts(hello):
    with messages.using(ZH), Party("terra", "human,human,human") as party:
        assert party.raw(1, **hello).next("room")["title"] == "親親地球"
        assert not party.hosted.room.translations.games


def test_a_translation_that_cannot_follow_gives_way_to_the_hosts_language(monkeypatch):
    def refuse(*_arguments):
        raise IllegalMove("It plays differently.")

    with Party("terra", "human,human,human") as party:
        guests = party.begin(*(guest_in(ZH, party, seat) for seat in range(3)))
        monkeypatch.setattr(GameCopy, "follow", refuse)
        play(party, guests, 3)
        assert_reads(guests[0], "en", party.hosted.session)


def test_a_page_and_its_tab_are_in_the_browsers_language():
    with Party("terra", "human,random,random") as party:
        request = Request(party.link(0), headers={"Accept-Language": "zh-TW,en;q=0.5"})
        with build_opener(ProxyHandler({})).open(request) as page:
            assert "<title>親親地球" in page.read().decode()
        with connect(party.link(0).replace("http", "ws") + "/screen", proxy=None, max_size=None) as tab:
            tab.send(json.dumps({"type": "hello", "visit": "a", "again": False, "language": ZH}))
            assert json.loads(tab.recv(PATIENCE))["room"]["title"] == "親親地球"
            party.begin()
            while (message := json.loads(tab.recv(PATIENCE)))["type"] != "game":
                pass
            assert message["game"]["title"] == "親親地球"
