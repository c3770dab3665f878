"""Hosts and guests for tests, all on loopback."""

import json
import random
import socket
import subprocess
import sys
import threading
import time
from argparse import Namespace
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

from websockets.sync.client import connect

from cardlang.cli.run_command import read_plan
from cardlang.network.hosting import HostedGame
from cardlang.network.links import Address, socket_url
from cardlang.network.lobby import hosted_plan, unnamed
from cardlang.network.remote_table import RemoteTable
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.table.interface import Refused
from cardlang.table.lobby import setup_of
from cardlang.table.session import NO_WAITING

CARDLANG = [sys.executable, "-m", "cardlang"]
PATIENCE = 60

MARKET = """
    phase main:
      move Card(red, 1) + Card(red, 2) to seat(1).hand
      trade among everyone:
        give from my.hand
        receive into my.hand
      seat(1) must wait
    """


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.002)
    return found


class Party(ExitStack):
    """A host in this process, and the guests that a test brings to it."""

    def __init__(self, game, seats, *, seed=1, address=None, undo=False, host_seat=None, pace=NO_WAITING, **settings):
        super().__init__()
        options = Namespace(game=str(game), seats=seats, variants=[], settings=settings, players=None, save=None)
        plan, stack, _game = read_plan(options, others="human")
        setup = setup_of(hosted_plan(plan)._replace(undo=undo), stack, seed)
        self.hosted = HostedGame.new(
            setup, address or Address(port=0), host_seat=host_seat, unnamed=unnamed(plan), pace=pace
        )
        self.callback(self.hosted.close)
        self.host = self.hosted.host_table(has_screen=False)
        self.callback(self.host.leave)
        self.link = self.hosted.room.link

    @property
    def state(self):
        return self.hosted.session.state

    def guest(self, seat, link=None, **options):
        guest = Player(link or self.link(seat), **options)
        self.callback(guest.table.leave)
        return guest

    def raw(self, seat, **hello):
        return Raw(self.enter_context(opened(self.link(seat))), hello)

    def begin(self, *guests):
        self.host.begin()
        for guest in guests:
            guest.sit()
        return guests


def opened(link, **options):
    return connect(socket_url(link), proxy=None, max_size=None, close_timeout=0.2, **options)


class Raw:
    """A guest that speaks the protocol by hand, and keeps all that it is sent."""

    def __init__(self, connection, hello):
        self.connection, self.recording = connection, []
        self.send(**{"type": "hello", "version": 1} | hello)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind, **wanted):
        while True:
            self.recording.append(message := json.loads(self.connection.recv(PATIENCE)))
            if message["type"] == kind and wanted.items() <= message.items():
                return message

    def ask(self, kind, **details):
        self.send(type=kind, id=len(self.recording), **details)
        return self.next("answer", id=len(self.recording))

    @property
    def latest(self):
        return next(message for message in reversed(self.recording) if message["type"] == "table")


class Player:
    def __init__(self, link, **options):
        self.table = RemoteTable(link, **options)

    def sit(self):
        wait_for(lambda: self.table.is_ready)
        self._lock = threading.RLock()
        with self._lock:
            self._hear(self.table.sit(self._hear))
        return self

    def _hear(self, update):
        with self._lock:
            self.heard = update.events if update.anew else self.log + update.events, update

    @property
    def log(self):
        return self.heard[0]

    @property
    def update(self):
        return self.heard[1]

    @property
    def view(self):
        return self.update.view

    def move(self, rng):
        make_a_move(self.table, self.view, rng)


def make_a_move(table, view, rng: random.Random):
    """Picks any move except an offer or a move out of turn."""
    actions = [one for one in view["actions"] if one["allowed"] and not one["anytime"] and one["name"] != "offer"]
    builder = MoveBuilder(table, view, rng.choice(actions))
    while choice := builder.choice:
        items = [item for item in choice["items"] if item["allowed"] and item not in builder.picked]
        if choice["several"] and choice["complete"]:
            builder.finish_choice(builder.picked)
        elif items:
            builder.pick(rng.choice(items))
        else:
            raise Refused("The table has changed.")
    table.submit(builder.name, builder.chosen(), view["revision"])


@contextmanager
def running(*words, **streams):
    process = subprocess.Popen([*CARDLANG, *map(str, words)], text=True, **{"stdin": subprocess.DEVNULL} | streams)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


class Relay:
    """A relay between a guest and the host, which can cut the connection."""

    def __init__(self, link):
        parts = urlsplit(link)
        self._host, self._door = (parts.hostname, parts.port), socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{parts.port}/", f":{self._door.getsockname()[1]}/")
        self.cuts = 0
        self.cuts_after_a_move = False  # the host then gets the move, but the guest never hears of it
        self.is_silent = False  # it then loses all that it is sent, as a dead line does
        self._ends = []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        ends, self._ends = self._ends, []
        self.cuts += bool(ends)
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._door.shutdown(socket.SHUT_RDWR)
        self._door.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                guest, _address = self._door.accept()
                try:
                    host = socket.create_connection(self._host)
                except OSError:
                    guest.close()
                    continue
                self._ends = [guest, host]
                for ends in ((guest, host, True), (host, guest, False)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_from_the_guest):
        with source, suppress(OSError):
            while data := source.recv(65_536):
                if is_from_the_guest and self.cuts_after_a_move and b'"type":"move"' in unmasked(data):
                    self.cuts_after_a_move, self.cuts = False, self.cuts + 1
                    source.shutdown(socket.SHUT_RDWR)
                if not self.is_silent:
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


def unmasked(frame):
    start = 4 if frame[1:2] == b"\xfe" else 2
    mask, payload = frame[start : start + 4], frame[start + 4 : start + 40]
    return bytes(byte ^ mask[place % 4] for place, byte in enumerate(payload))
