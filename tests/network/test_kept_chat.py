"""The chat is kept with the links, and so outlasts a restart of the host."""

import json

import pytest
from following import resumed
from hosts import Party, Player, wait_for

from cardlang.dsl.i18n import messages
from cardlang.network import links_file


def test_the_chat_is_sent_again_after_a_restart_with_onlookers_described_in_the_readers_language():
    with Party("kuhn-poker", "human,human") as party:
        party.guest(1, name="An onlooker").table.say("good luck")
        party.guest(None).table.say("加油")
        with resumed(party) as hosted, messages.using("zh-TW"):
            table = Player(hosted.room.link(0)).table
            party.callback(table.leave)
            wait_for(lambda: len(table.chat) == 2)
            assert table.chat == [("good luck", "An onlooker", 1), ("加油", messages._("An onlooker"), None)]


def test_the_longest_chat_loses_its_oldest_lines_and_not_the_links(monkeypatch):
    monkeypatch.setattr("cardlang.network.protocol.CHAT_RATE", (100, 1))
    with Party("kuhn-poker", "human,human") as party:
        table = party.guest(1).table
        for number in range(30):
            table.say(f"{number:02}" + "😀" * 198)
        kept = links_file.read_beside(party.hosted.session.autosave.path, party.hosted.room.setup).chat
        assert 10 < len(kept) < 30 and kept == party.hosted.room.links.chat[-len(kept) :]


@pytest.mark.parametrize("chat", [None, 3, [3], [{"id": "a", "seat": 9, "name": "Bo", "text": "hi"}]])
def test_links_with_no_chat_or_a_damaged_one_still_open(chat):
    with Party("kuhn-poker", "human,human") as party:
        room, save = party.hosted.room, party.hosted.session.autosave.path
        path = links_file.path_beside(save)
        document = json.loads(path.read_text()) | {"chat": chat}
        path.write_text(json.dumps({key: value for key, value in document.items() if key != "chat" or chat}))
        assert links_file.read_beside(save, room.setup) == room.links
