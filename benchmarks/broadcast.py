"""How long a move takes to reach seven players and twenty spectators, against a bare broadcast of the same size.

The host and the bare server each have a process of their own, and take turns. The same clients time both: from sending
a move until the last of them has its message. The host's time includes saving the game.
docs/contributors/benchmarks.md describes the method.
"""

import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast, serve

import cardlang
from cardlang.network.links import socket_url

PLAYERS, SPECTATORS, MOVES, SEED = 7, 20, 300, 1


async def bare_server():
    """A bare server, which on request broadcasts a message that it was given beforehand."""
    ready = ""

    async def handle(connection):
        nonlocal ready
        async for text in connection:
            if text == "go":
                broadcast(server.connections, ready)
            else:
                ready = text
                await connection.send("{}")

    async with serve(handle, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


async def next_table(client):
    while not (text := await client.recv()).startswith('{"type":"table"'):
        assert "refused" not in json.loads(text), text
    return text


async def timed(sender, text, clients):
    began = time.perf_counter()
    await sender.send(text)
    texts = [await next_table(client) for client in clients]
    return time.perf_counter() - began, texts


async def measure(game, links, bare_address):
    options = {"compression": None, "proxy": None}
    guests = [await connect(socket_url(link), **options) for link in links]
    listeners = [await connect(bare_address, **options) for _link in links]
    for guest in guests:
        await guest.send(json.dumps({"type": "hello", "version": 1}))
    heard = [await next_table(guest) for guest in guests]
    state, bot = cardlang.load(game, PLAYERS).start(SEED), cardlang.bot("random", SEED)
    ours, bare, sizes, rng = [], [], [], random.Random(SEED)
    while len(ours) < MOVES and not state.is_over:
        # The table itself passes for those who plainly have no move.
        if passed := [seat for seat in state.to_move if not json.loads(heard[seat])["yours"]]:
            heard = [await next_table(guest) for guest in guests]
            seat = next(
                event["seat"] for event in json.loads(heard[0])["events"] if event["kind"] in ("pass", "sealed")
            )
            assert seat in passed
            state.apply({"seat": seat, "action": "pass"})
            continue
        move = bot.choose(state, rng.choice(state.to_move)).to_dict()
        state.apply(move)
        table = json.loads(heard[move["seat"]])
        request = move | {"type": "move", "id": 1, "era": table["era"], "revision": table["view"]["revision"]}
        seconds, heard = await timed(guests[move["seat"]], json.dumps(request), guests)
        ours.append(seconds)
        # Most clients are spectators, and their message is the smallest.
        sizes.append(len(heard[-1]))
        await listeners[0].send(heard[-1])
        await listeners[0].recv()
        bare.append((await timed(listeners[0], "go", listeners))[0])
    await asyncio.gather(*(client.close() for client in guests + listeners))
    return ours, bare, sizes


def main(game):
    with tempfile.TemporaryDirectory() as home:
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        words = ["host", game, "--players", str(PLAYERS), "--port", "0", "--plain", "--seed", str(SEED), "--lang", "en"]
        host = subprocess.Popen(
            [sys.executable, "-m", "cardlang", *words], env=os.environ | {"CARDLANG_HOME": home}, **streams
        )
        server = subprocess.Popen([sys.executable, __file__, "--bare"], **streams)
        try:
            watch = next(line for line in host.stderr if line.startswith("To watch")).split()[-1]
            links = [host.stdout.readline() for _seat in range(PLAYERS)] + [watch] * SPECTATORS
            ours, bare, sizes = asyncio.run(measure(game, links, server.stdout.readline().strip()))
        finally:
            for process in (host, server):
                process.kill()
                process.communicate()
    print(f"{game}: {len(ours)} moves, with messages of {statistics.median(sizes) / 1000:.1f} kB")
    for name, place in (("Median", 49), ("95th percentile", 94)):
        mine, theirs = (statistics.quantiles(times, n=100)[place] * 1000 for times in (ours, bare))
        print(f"{name}: {mine:.1f} ms against {theirs:.1f} ms, or {mine / theirs:.1f} times")


if __name__ == "__main__":
    if sys.argv[1:] == ["--bare"]:
        asyncio.run(bare_server())
    else:
        main("bohnanza-expansion")
