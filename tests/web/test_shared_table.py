"""Several browsers and a terminal at one table, and what happens when a line or the host fails."""

import json
import re
import time
from collections import Counter
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE

from browsing import LAPTOP, PHONE, TELEVISION, Tab
from hosts import PATIENCE, Party, Player, Relay, running, wait_for

import cardlang
from cardlang.network import links_file
from cardlang.saves.reading import open_save

SEED = 4
CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


def cards_named(message, labels):
    """Every card that a message names: in words, by the number of its face, or inside a target."""
    if message["type"] == "game":  # It lists all the cards that there are.
        return set()
    text = json.dumps(message, ensure_ascii=False)
    numbers = re.findall(r'"face": (\d+)|"card:\d+:\d+:(\d+)"', text)
    return {*CARD.findall(text), *(labels[int(one or other)] for one, other in numbers)}


def play_a_card(tab):
    """Returns whether it was this tab's turn."""
    if not tab.state("state.connection === 'open' && state.yours && state.awaited === 0"):
        return False
    if tab.page.locator("dialog[open]").count():
        tab.page.keyboard.press("Escape")
    moves = tab.state("state.moves")
    tab.page.locator("#hand [data-mark=lit]").first.press("Enter")
    wait_for(lambda: tab.state(f"state.moves > {moves} || state.awaited === 0"))
    return tab.state(f"state.moves > {moves}")


def test_three_browsers_and_a_terminal_play_through_reloads_and_a_restart(browser, tmp_path):
    save, settings = tmp_path / "game.yaml", {"max_deals": 1, "passing": False}
    dealt = cardlang.load("hearts", settings=settings).start(seed=SEED).view(cardlang.REFEREE).to_dict()
    hands = [{face["label"] for face in pile["cards"]} for pile in dealt["zones"] if pile["name"] == "hand"]
    labels = [face["label"] for face in dealt["game"]["faces"]]
    words = ["host", "hearts", "--set", "max_deals=1", "--set", "passing=no", "--seed", SEED, "--save", save]
    with ExitStack() as stack:
        host = stack.enter_context(running(*words, "--port", 0, "--plain", stdout=PIPE, stderr=DEVNULL))
        links = [host.stdout.readline().strip() for _seat in range(4)]
        terminal = stack.enter_context(running("join", links[3], "--plain", stdin=PIPE, stdout=DEVNULL))
        terminal.stdin.write("1\n" * 100)
        terminal.stdin.flush()
        tabs = [
            Tab(browser, link, size, reduced_motion="reduce")
            for link, size in zip(links, [PHONE, PHONE, LAPTOP], strict=False)
        ]
        for name, tab in zip(["Ann", "Bo", "Cy"], tabs, strict=True):
            stack.callback(tab.close)
            tab.page.locator("#join input").fill(name)
            tab.page.keyboard.press("Enter")
        wait_for(lambda: all(tab.state("state.board") for tab in tabs))
        watch_token = json.loads(links_file.path_beside(save).read_text())["watch_token"]
        watcher = Player(f"{links[0].rpartition('/')[0]}/{watch_token}").sit()
        stack.callback(watcher.table.leave)
        tabs.append(Tab(browser, f"{links[0].rpartition('/')[0]}/{watch_token}", TELEVISION))
        stack.callback(tabs[-1].close)
        hands[3] = {"2♣"}  # The last tab is the onlooker's. A rule names that card.

        def assert_nothing_hidden_has_come():
            named = [set().union(*(cards_named(message, labels) for message in tab.received)) for tab in tabs]
            wait_for(
                lambda: all(
                    len(cards - hand - played() - {"2♣", "Q♠"}) == 0 for cards, hand in zip(named, hands, strict=True)
                )
            )
            assert hands[0] <= named[0]

        def played():
            return set(CARD.findall(json.dumps(watcher.log, ensure_ascii=False)))

        made, deadline = 0, time.monotonic() + 4 * PATIENCE
        while not all(tab.state("state.result") for tab in tabs):
            assert time.monotonic() < deadline
            for tab in tabs[:3]:
                if not play_a_card(tab):
                    continue
                made += 1
                if made % 6 == 1:
                    assert_nothing_hidden_has_come()
                if made in (5, 20):
                    lines = tab.state("state.log.length")
                    tab.page.reload()
                    wait_for(lambda: tab.state(f"state.log.length >= {lines}"))  # noqa: B023
                if made == 12:
                    host.kill()
                    host.wait()
                    wait_for(lambda: all(one.state("state.connection") == "lost" for one in tabs))
                    host = stack.enter_context(running("resume", save, stdout=DEVNULL, stderr=DEVNULL))
        # `made` can miss a move whose scene came late, so the save is what counts.
        assert Counter(step.move["seat"] for step in open_save(save).steps) == dict.fromkeys(range(4), 13)
        assert [seat["name"] for seat in tabs[0].state("state.board.seats")][:3] == ["Ann (you)", "Bo", "Cy"]
        assert terminal.wait(PATIENCE) == 0
        assert all(error.startswith("WebSocket connection") for tab in tabs for error in tab.errors)


def test_a_dead_line_is_noticed_and_the_page_comes_back_with_its_log_and_chat(browser):
    with Party("terra", "Ann=human,random,random") as party:
        relay = Relay(party.link(0))
        party.callback(relay.close)
        tab = Tab(browser, relay.link)
        party.callback(tab.close)
        wait_for(lambda: tab.state("state.room"))
        party.host.say("Hello")
        party.begin()
        wait_for(lambda: tab.state("state.yours"))
        log = tab.state("state.log")
        relay.is_silent = True
        wait_for(lambda: tab.state("state.connection") == "lost")
        relay.is_silent = False
        wait_for(lambda: tab.state("state.connection === 'open' && state.chat.length > 0"))
        assert tab.state("state.log") == log
        assert [line["text"] for line in tab.state("state.chat") if line["name"]] == ["Hello"]
