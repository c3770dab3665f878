"""Tokens, limits and TLS; and what each side does with the other's nonsense."""

import http.client
import io
import json
import logging
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
import trustme
from hosts import Party, opened, wait_for
from sitting import drive
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.server import serve

from cardlang.cli.main import main
from cardlang.dsl.source import is_control
from cardlang.network import host_messages, links_file, protocol
from cardlang.network.links import Address
from cardlang.network.remote_table import RemoteTable
from cardlang.table.interface import Refused
from cardlang.tui.app import TableApp

TOKEN = "A" * 22


@pytest.fixture
def party():
    with Party("kuhn-poker", "human,human") as party:
        (party.steady,) = party.begin(party.guest(0))
        party.host.hand_to_a_bot(1, False)
        yield party
        assert party.steady.table.is_connected and not party.steady.table.closed_reason
        party.steady.table.say("Still here")


def get(link, path):
    parts = urlsplit(link)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=30)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def ending(connection):
    with suppress(ConnectionClosed):
        while True:
            connection.recv(30)
    return connection.close_code


def test_without_a_token_there_is_nothing(party, caplog):
    caplog.set_level(logging.DEBUG)
    link, hosts_own = party.link(1), party.hosted.room.host_token
    token = link.rpartition("/")[2]
    for path in ("/", "/table", f"/{token[:-1]}", f"/{token}x/screen", f"/{TOKEN}/js/textual.js", f"/{hosts_own}"):
        assert get(link, path) == (404, protocol.NOT_FOUND)
    assert get(link, f"/{token}")[0] == 200
    assert get(link, f"/{token}/../../pyproject.toml")[0] == get(link, f"/{token}/page.html")[0] == 404
    with pytest.raises(Refused, match="does not know this link"):
        RemoteTable(link.replace(token, TOKEN))
    party.guest(1)
    assert token not in caplog.text
    assert not party.hosted._server.tabs


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"type": 1}',
        b"{}",
        "[" * 20_000,
        '{"type": "say"}',
        '{"type": "say", "text": "hi", "id": "x"}',
        '{"type": "move", "action": "bet", "args": {}, "era": "x"}',
        '{"type": "options", "action": "bet", "picked": 3}',
    ],
    ids=range(9),
)
def test_a_malformed_guest_is_dropped(party, text):
    raw = party.raw(1)
    raw.connection.send(text)
    assert ending(raw.connection) == protocol.CloseCode.MALFORMED


def test_odd_choices_are_refused(party):
    raw = party.raw(1)
    era = raw.next("table")["era"]
    for args in ({"x": 1}, {"offer": [[[]]]}, {"\ud800": 1e999}):
        for action in ("bet", "pass", "offer", "\x00"):
            assert "refused" in raw.ask("move", action=action, args=args, era=era, revision=-1)
    assert "too old" in raw.ask("teleport")["refused"]


def test_a_message_that_is_too_large_drops_its_sender(party):
    raw = party.raw(1)
    with suppress(ConnectionClosed):
        raw.send(type="say", text="x" * protocol.LARGEST_REQUEST)
    assert ending(raw.connection) in (1009, 1006)


@pytest.mark.parametrize("flood", [lambda raw: raw.send(type="hold", on=False), lambda raw: raw.connection.pong()])
def test_a_flood_is_dropped(party, flood):
    raw = party.raw(1)
    with suppress(ConnectionClosed):
        for _message in range(20_000):
            flood(raw)
    assert ending(raw.connection) == 1006


def test_a_guest_that_does_not_read_is_dropped(party, monkeypatch):
    monkeypatch.setattr(protocol, "LARGEST_BACKLOG", 100_000)
    party.enter_context(opened(party.link(1), max_queue=1)).send('{"type": "hello", "version": 1}')
    wait_for(lambda: party.host.room.seats[1].is_here)
    guest = next(guest for guest in party.hosted.room.guests if guest.seat == 1)
    wait_for(lambda: guest.send(" " * 90_000) or not party.host.room.seats[1].is_here)


def test_silent_strangers_cannot_keep_a_guest_out(party):
    parts = urlsplit(party.link(1))
    idle = [
        socket.create_connection((parts.hostname, parts.port), 30) for _ in range(protocol.MOST_UNAUTHENTICATED + 5)
    ]
    for one in idle:
        party.enter_context(one)
    assert party.guest(1).table.is_connected
    with suppress(ConnectionResetError):
        assert idle[0].recv(1) == b""


def test_one_that_never_says_hello_is_dropped(party, monkeypatch):
    monkeypatch.setattr(protocol, "HELLO_TIMEOUT", 0.1)
    assert ending(party.enter_context(opened(party.link(1)))) == 1000


def test_onlookers_and_knocks_are_counted(party, monkeypatch):
    monkeypatch.setattr(protocol, "MOST_WATCHERS", 2)
    monkeypatch.setattr(protocol, "CONNECTION_RATE", (3, 0))
    party.guest(None), party.guest(None)
    with pytest.raises(Refused, match="no room"):
        party.guest(None)
    with pytest.raises(InvalidStatus, match="429"):
        party.raw(None)


def test_another_version_is_told_so(party):
    assert ending(party.raw(1, version=2).connection) == protocol.CloseCode.WRONG_VERSION


def test_tls(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    address = Address(port=0, cert=str(tmp_path / "cert.pem"), key=str(tmp_path / "key.pem"))
    with Party("kuhn-poker", "human,random", address=address) as party:
        assert party.link(0).startswith("https://127.0.0.1:")
        with pytest.raises(Refused, match=r"is not trusted.*--cert"):
            party.guest(0)
        with pytest.raises(Refused, match="not as a table does"):
            party.guest(0, link=party.link(0).replace("https", "http"))
        assert party.begin(party.guest(0, trusted=str(tmp_path / "trusted.pem")))[0].view["seat"] == 0


def test_it_says_what_listening_means():
    assert Address().listen == "127.0.0.1" and "only on this computer" in Address().reach
    assert "Nothing is encrypted" in Address("0.0.0.0").reach
    assert "encrypted" not in Address("0.0.0.0", cert="cert.pem").reach
    assert Address("::1", 9).origin == "http://[::1]:9"
    assert Address(url="https://cards.example/").origin == "https://cards.example"


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("join nonsense", 2, "not a whole link"),
        ("join http://127.0.0.1:99999/" + TOKEN, 2, "not a whole link"),
        ("host terra --port 70000", 2, "0 to 65535"),
        ("host terra --key key.pem", 2, "--key needs --cert"),
        ("host terra --url cards.example", 2, "web address"),
        ("host terra --seats You=human", 2, "cannot be shared"),
        ("host terra --port 0 --cert nowhere.pem", 1, "no such file"),
        ("host terra --port 0 --cert " + __file__, 1, "PEM"),
    ],
)
def test_wrong_usage(words, status, complaint, capsys, a_home_of_its_own):
    with pytest.raises(SystemExit) as leaving:
        raise SystemExit(main(words.split(maxsplit=5)))
    assert (leaving.value.code, complaint in capsys.readouterr().err) == (status, True)
    assert not list(a_home_of_its_own.glob("saves/*"))


def test_damaged_links_name_the_way_on(capsys):
    with Party("kuhn-poker", "human,human") as party:
        save = party.hosted.session.autosave.path
    good = json.loads(links_file.path_beside(save).read_text())
    for change in ({"format": 2}, {"tokens": ["", ""]}, {"stand_ins": [7]}, {"address": None}):
        links_file.path_beside(save).write_text(json.dumps(good | change))
        assert main(["resume", str(save)]) == 1
        assert f"cardlang host {save}" in capsys.readouterr().err


@contextmanager
def false_host(twist):
    """A fake host, which sends a real game's first messages with some text replaced."""
    with Party("kuhn-poker", "Ann=human,Bo=human") as party:
        raw = party.raw(0)
        raw.next("room")
        party.host.begin()
        raw.next("table")
    chat = {"type": "chat", "id": "1", "seat": 1, "name": "Bo", "text": "Bo"}
    messages = [twist(json.dumps(message)) for message in (raw.recording[-2], chat, raw.latest)]

    def handle(connection):
        with suppress(ConnectionClosed):
            for message in messages:
                connection.send(message)
            for text in connection:
                connection.send(json.dumps({"type": "answer", "id": json.loads(text).get("id", -1), "refused": "No"}))

    with serve(handle, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}/{TOKEN}"


def test_a_hosts_text_stays_text(capsys, monkeypatch):
    with false_host(lambda text: text.replace('"Bo"', r'"\u001b]0;x\u0007\u009b[red]Bo"')) as link:
        table = RemoteTable(link)
        wait_for(lambda: table.is_ready)
        names = [table.room.seats[1].name, table.chat[0].text, table.sit(print).view["names"][1]]
        table.leave()
    assert names == ["\ufffd]0;x\ufffd\ufffd[red]Bo"] * 3


@pytest.mark.parametrize(("old", "new"), [('"names"', '"nomes"'), ('"cards"', '"curds"')])
def test_a_hosts_nonsense_brings_no_traceback(old, new, capsys, monkeypatch):
    with false_host(lambda text: text.replace(old, new).replace('"yours": false', '"yours": true')) as link:
        monkeypatch.setattr("sys.stdin", io.StringIO())
        assert main(["join", link]) == 1
        assert "cannot read" in capsys.readouterr().err
        table = RemoteTable(link)
        wait_for(lambda: table.is_ready or table.closed_reason)
        app = TableApp(table)
        with suppress(KeyError):  # a test's app raises what a real one would print
            drive(app, lambda pilot: pilot.pause())
        assert "Traceback" not in "".join(capsys.readouterr())
        assert "cannot read" in (app.trouble or table.closed_reason)


def test_no_way_of_writing_a_control_character_gets_past_a_guest():
    for character in filter(is_control, map(chr, range(0x10000))):
        escaped = json.dumps(character)
        for spelling in (escaped, f'"\\u{ord(character):04X}"', json.dumps(character, ensure_ascii=False)):
            assert host_messages.decode(f'{{"type": "chat", "text": {spelling}}}')["text"] == "\ufffd"


def test_messages_are_not_held_back_to_fill_a_packet(party):
    for guest in party.hosted.room.guests:
        assert guest._connection.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
