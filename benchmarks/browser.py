"""What a browser costs: the bytes of its first load, and the host's memory for each tab through a whole game.

Three hosts play the same game, each in a process of its own. At the first, each player has a tab. At the second, bare
sockets make the same moves; and at the third they do so before many onlookers' tabs. What the first and the third have
in resident memory beyond the second is divided among their tabs. It needs Linux.
"""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from cardlang.saves.reading import open_save

GAME, PLAYERS, ONLOOKERS, SEED = "bohnanza", 5, 20, 1
EARLY = 20  # moves
PASS = "action:pass"
PAUSE = 0.012  # seconds before a request, to keep under the host's rate limit
MOST_BYTES, MOST_MEMORY = 150_000, 2_000_000
PATIENCE = 8  # seconds


class Host:
    def __init__(self, process):
        self._process = process
        self.watch_link = next(line for line in process.stderr if line.startswith("To watch")).split()[-1]
        self.links = [process.stdout.readline().strip() for _seat in range(PLAYERS)]

    def memory(self):
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[1]) * 1024


@contextmanager
def hosting(folder, name):
    """It is `cardlang host`, but with no pauses, and stays up after the end so that it can be measured."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"CARDLANG_HOME": folder}
    with subprocess.Popen([sys.executable, __file__, "--host", f"{folder}/{name}"], env=environment, **streams) as host:
        try:
            yield Host(host)
        finally:
            host.kill()


def host_a_game(path):
    from cardlang.dsl.load import FileStack
    from cardlang.network.hosting import HostedGame
    from cardlang.network.links import Address
    from cardlang.table.lobby import setup_of
    from cardlang.table.lobby_interface import Plan, PlannedSeat
    from cardlang.table.session import NO_WAITING

    setup = setup_of(Plan(GAME, seats=(PlannedSeat("human"),) * PLAYERS), FileStack(GAME), SEED)
    hosted = HostedGame.new(setup, Address(port=0), path=Path(path), pace=NO_WAITING)
    table, changed = hosted.host_table(has_screen=False), threading.Event()
    table.subscribe(changed.set)
    print("To watch", hosted.room.link(None), file=sys.stderr, flush=True)
    print(*map(hosted.room.link, range(PLAYERS)), sep="\n", flush=True)
    while changed.wait():
        changed.clear()
        if not table.room.has_begun and all(seat.is_here for seat in table.room.seats):
            table.begin()


class Client:
    """A tab, or a bare socket that speaks the protocol. It keeps the latest message of each type."""

    changed: asyncio.Condition

    @classmethod
    async def open(cls, link, *, is_a_tab):
        client = cls()
        client.latest, client.answers, client.is_over = {}, 0, False
        address = f"ws{link.removeprefix('http')}/{'screen' if is_a_tab else 'table'}"
        client.connection = await connect(address, compression=None, proxy=None, max_size=None)
        hello = {"type": "hello", "version": 1, "visit": os.urandom(8).hex(), "again": False, "language": "en"}
        await client.connection.send(json.dumps(hello))
        client.reader = asyncio.create_task(client._read())
        return client

    async def _read(self):
        async for text in self.connection:
            message = json.loads(text)
            self.latest[message["type"]] = message
            self.answers += message["type"] in ("done", "answer")
            self.is_over |= bool((message.get("news") or message.get("view") or {}).get("result"))
            async with self.changed:
                self.changed.notify_all()

    async def ask(self, kind, **details):
        await asyncio.sleep(PAUSE)
        answers = self.answers
        await self.connection.send(json.dumps({"type": kind, **details}))
        await until(lambda: self.answers > answers)


async def until(condition):
    async with asyncio.timeout(PATIENCE), Client.changed:
        return await Client.changed.wait_for(condition)


async def play_in_tabs(host):
    """Picks at random, and mostly passes where it can. Returns the host's memory, early and at the end."""
    Client.changed, rng, early = asyncio.Condition(), random.Random(SEED), None
    tabs = [await Client.open(link, is_a_tab=True) for link in host.links]
    await until(lambda: all("scene" in tab.latest for tab in tabs))
    while tab := await until(lambda: next((t for t in tabs if t.is_over or t.latest["scene"]["yours"]), None)):
        if tab.is_over:
            break
        scene = tab.latest["scene"]
        options = [option["target"] for option in scene["prompt"]["options"] if not option["reason"]]
        options = [target for target in options if "stay" not in target]  # A save does not say who stayed out.
        if options:
            target = PASS if PASS in options and rng.random() < 0.7 else rng.choice(options)
            await tab.ask("pick", targets=[target], moves=scene["moves"])
        else:
            await tab.ask("back", all=True)
        if early is None and sum(tab.latest["scene"]["moves"] for tab in tabs) >= EARLY:
            early = host.memory()
    await until(lambda: all(tab.is_over for tab in tabs))
    return early, host.memory()


async def replay(host, steps, onlookers):
    Client.changed, memory = asyncio.Condition(), []
    tabs = [await Client.open(host.watch_link, is_a_tab=True) for _onlooker in range(onlookers)]
    players = [await Client.open(link, is_a_tab=False) for link in host.links]
    await until(lambda: all("table" in one.latest for one in players) and all("scene" in one.latest for one in tabs))
    chosen = [(number, step.move) for number, step in enumerate(steps) if not step.automatic]
    for count, (number, move) in enumerate(chosen, 1):
        player = players[move["seat"]]
        await until(lambda: player.latest["table"]["view"]["revision"] >= number)  # noqa: B023
        table = player.latest["table"]
        await player.ask("move", **move | {"id": 1, "era": table["era"], "revision": table["view"]["revision"]})
        assert "refused" not in player.latest["answer"], player.latest["answer"]
        # No table moves faster than its tabs can draw, so each has its turn.
        await asyncio.gather(*(tab.ask("hold", on=False) for tab in tabs))
        memory += [host.memory()] * (count == EARLY)
    await until(lambda: all(client.is_over for client in players + tabs))
    return *memory, host.memory()


def first_load(link):
    """The number of files and their bytes, with their headers, as a browser that takes gzip gets them."""

    def fetch(address):
        with build_opener(ProxyHandler({})).open(Request(address, headers={"Accept-Encoding": "gzip"})) as response:
            return response.read(), len(str(response.headers))

    page, headers = fetch(link)
    names = set(re.findall(r'(?:href|src)="(?!data:)([^"]+)"', page.decode()))
    files = [(page, headers), *(fetch(urljoin(link, name)) for name in names)]
    return len(files), sum(len(body) + headers for body, headers in files)


def main():
    with tempfile.TemporaryDirectory() as folder:
        with hosting(folder, "tabs.yaml") as host:
            with_players = asyncio.run(play_in_tabs(host))
            files, size = first_load(host.links[0])
        steps = open_save(f"{folder}/tabs.yaml").steps
        with hosting(folder, "bare.yaml") as host:
            bare = asyncio.run(replay(host, steps, 0))
        with hosting(folder, "onlookers.yaml") as host:
            with_onlookers = asyncio.run(replay(host, steps, ONLOOKERS))
    print(f"First load: {size / 1000:.1f} kB in {files} files")
    print(f"{GAME}, {len(steps)} moves. With no tabs the host has {bare[0] / 1e6:.1f} MB, then {bare[1] / 1e6:.1f} MB.")
    worst = 0
    for name, tabs, memory in (("players", PLAYERS, with_players), ("onlookers", ONLOOKERS, with_onlookers)):
        early, late = ((mine - theirs) / tabs for mine, theirs in zip(memory, bare, strict=True))
        print(f"Each of {tabs} {name}: {early / 1e6:.2f} MB after {EARLY} moves, {late / 1e6:.2f} MB at the end")
        worst = max(worst, early, late)
    return size >= MOST_BYTES or worst >= MOST_MEMORY


if __name__ == "__main__":
    sys.exit(host_a_game(sys.argv[2]) if sys.argv[1:2] == ["--host"] else main())
