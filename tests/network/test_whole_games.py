"""Whole games among separate processes, with and without mishaps."""

import json
import random
import subprocess
from contextlib import ExitStack, suppress

import pytest
from hosts import CARDLANG, PATIENCE, Party, Player, Relay, make_a_move, running, wait_for

from cardlang.network import links_file
from cardlang.plain import table_text
from cardlang.saves.reading import open_save
from cardlang.table.interface import Refused

PIPE = subprocess.PIPE
SEED = 1


@pytest.mark.parametrize(("game", "seats"), [("terra", "human,human,random,human"), ("bohnanza", "human,random,human")])
def test_a_whole_game_by_plain_prompts(game, seats, tmp_path):
    save, people = tmp_path / "game.yaml", seats.count("human")
    (tmp_path / "ones").write_text("1\n" * 20_000)
    with ExitStack() as stack:
        words = ["host", game, "--seats", seats, "--port", 0, "--plain", "--seed", 5, "--save", save]
        host = stack.enter_context(running(*words, stdout=PIPE, stderr=PIPE))
        links = [host.stdout.readline().strip() for _person in range(people)]
        guests = []
        for number, link in enumerate(links):
            streams = {"stdin": (tmp_path / "ones").open(), "stdout": (tmp_path / f"{number}.txt").open("w")}
            streams = {name: stack.enter_context(file) for name, file in streams.items()}
            guests.append(stack.enter_context(running("join", link, "--plain", "--name", f"Guest {number}", **streams)))
        assert [guest.wait(3 * PATIENCE) for guest in guests] == [0] * people
        rest, messages = host.communicate(timeout=PATIENCE)
    assert (host.returncode, rest) == (0, "")
    assert not any(link.rpartition("/")[2] in messages + save.read_text() for link in links)
    assert not links_file.path_beside(save).exists()
    saved = open_save(save)
    for number, seat in enumerate(n for n, one in enumerate(saved.setup.seats) if one.kind == "human"):
        assert saved.setup.seats[seat].name == f"Guest {number}"
        ending = table_text.result(saved.steps[-1].state.view(seat).to_dict())
        assert (tmp_path / f"{number}.txt").read_text().endswith("\n".join(ending) + "\n")


def play_through(players, before_a_move=lambda number, mover: None):
    """Chooses by the view alone, so that a move that has to be retried is the same move."""

    def settled():
        """Each player's log and update, once all have heard the same and the table waits for one of them."""
        heard = [player.heard for player in players]
        view = heard[0][1].view
        is_quiet = all(heard[seat][1].yours for seat in view["to_move"])
        is_connected = view["result"] or all(player.table.is_connected for player in players)
        return len({len(log) for log, _update in heard}) == 1 and is_quiet and is_connected and heard

    made = -1
    while not (heard := wait_for(settled))[0][1].view["result"]:
        seat = heard[0][1].view["to_move"][0]
        log, update = heard[seat]
        if len(log) != made:
            made = len(log)
            before_a_move(made, seat)
        with suppress(Refused):
            make_a_move(players[seat].table, update.view, random.Random(made))
    return heard[0][1].view["result"]


def test_a_game_ends_as_it_should_through_50_drops_and_5_restarts(tmp_path):
    with Party("terra", "human,human,human", seed=SEED) as party:
        calm, turns = party.begin(*map(party.guest, range(3))), []
        expected = play_through(calm, lambda place, seat: turns.append(place))
    rng = random.Random(1)
    mishaps = dict(zip(rng.sample(turns[1:-1], 55), ["kill"] * 5 + ["cut", "cut after"] * 25, strict=True))
    save, restarts = tmp_path / "game.yaml", []
    with ExitStack() as stack:
        words = ["host", "terra", "--players", 3, "--port", 0, "--plain", "--seed", SEED, "--save", save]
        hosts = [stack.enter_context(running(*words, stdout=PIPE, stderr=subprocess.DEVNULL))]
        links = [hosts[0].stdout.readline().strip() for _seat in range(3)]
        relays = [Relay(link) for link in links]
        players = [Player(relay.link) for relay in relays]
        for relay, player in zip(relays, players, strict=True):
            stack.callback(relay.close)
            stack.callback(player.sit().table.leave)

        def go_wrong(place, seat):
            if mishaps.get(place) == "kill":
                hosts[-1].kill()
                hosts[-1].wait()
                hosts.append(stack.enter_context(running("resume", save, stdout=PIPE, stderr=subprocess.DEVNULL)))
                restarts.append([hosts[-1].stdout.readline().strip() for _seat in range(3)])
            elif mishaps.get(place) == "cut":
                rng.choice(relays).cut()
            relays[seat].cuts_after_a_move = mishaps.get(place) == "cut after"

        assert play_through(players, go_wrong) == expected
        assert hosts[-1].wait(PATIENCE) == 0
    assert (sum(relay.cuts for relay in relays), restarts) == (50, [links] * 5)
    last = open_save(save).steps[-1].state
    for seat, player in enumerate(players):
        assert [without_marks(event) for event in player.log] == json.loads(json.dumps(last.events(seat)))


def without_marks(event):
    return {key: value for key, value in event.items() if key != "forced"}


def test_a_waiting_room_that_is_killed_opens_again_with_its_links(tmp_path):
    save = tmp_path / "game.yaml"
    with running(
        "host", "kuhn-poker", "--players", 2, "--port", 0, "--plain", "--save", save, stdout=PIPE, stderr=PIPE
    ) as host:
        links = [host.stdout.readline().strip() for _seat in range(2)]
        early = Player(links[0], name="Ann")
    assert links_file.path_beside(save).stat().st_mode & 0o077 == 0
    with running("resume", save, stdout=PIPE, stderr=PIPE) as host:
        assert host.stdout.readline().strip() == links[0]
        late = Player(links[1])
        assert early.sit().view["names"] == ["Ann", "Player 2"]
        again = subprocess.run([*CARDLANG, "resume", save], capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert (again.returncode, "Is this game hosted already?" in again.stderr) == (1, True)
        for player in (early, late):
            player.table.leave()
