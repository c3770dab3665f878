"""The screens of a shared table, in a terminal and in a browser."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import face
from hosts import MARKET, Party, running, wait_for
from sitting import cursor_of, drive, picker_of, screen_text, until
from websockets.sync.client import connect

from cardlang.dsl.loading.files import BUNDLED
from cardlang.network.lobby import NetworkLobby
from cardlang.network.remote_table import RemoteTable
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.tui.app import TableApp

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


async def sees(pilot, text):
    await until(pilot, lambda: text in screen_text(pilot))


def test_hosting_from_the_lobby(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardlang.network.server.USUAL_PORTS", [0])
    shutil.copy(BUNDLED / "kuhn-poker.game", "mine.game")

    async def script(pilot):
        await pilot.press("enter", "down", "down", "down", "right", "right")
        assert "friend online" in screen_text(pilot) and "[ ] Let other computers in" in screen_text(pilot)
        await pilot.press("s")
        await sees(pilot, "a bot fills the empty seat")
        link = pilot.app.table.room.seats[1].link
        assert link in screen_text(pilot)
        guest = RemoteTable(link, name="[b]Bo")
        await sees(pilot, "everyone is here")
        await pilot.press("s")
        await until(pilot, lambda: pilot.app.table_screen and guest.is_ready)
        guest.say("[red]good luck")
        await sees(pilot, "❝ [b]Bo: [red]good luck")
        await pilot.press(":", *"Ta", "enter")
        await until(pilot, lambda: guest.chat[-1].text == "Ta")
        await pilot.press("@", "down", "enter", "b")
        await until(pilot, lambda: guest.room.seats[1].has_stand_in)
        await pilot.press("escape", "q")
        await sees(pilot, "stops everyone's game")
        pilot.app.leave_table()
        assert wait_for(lambda: guest.closed_reason).startswith("The host has closed the table.")

    drive(TableApp(lobby=NetworkLobby(), glance=0), script)


def test_a_key_meant_for_an_offer_that_has_just_gone_takes_no_other(write_game, monkeypatch):
    monkeypatch.setattr("cardlang.presenter.trade_picker.REACTION_TIME", 600)
    with Party(write_game(MARKET), "human,human,human") as party:
        maker, rival = party.guest(0), party.guest(1)
        app = TableApp(RemoteTable(party.link(2)), glance=0)

        async def script(pilot):
            await sees(pilot, "the waiting room")
            party.begin(maker, rival)
            for item in maker.table.options("offer", {"partner": None}, [])["items"]:
                maker.table.submit("offer", {"partner": None, "give": [item["value"]], "want": []}, None)
            await until(
                pilot, lambda: app.table_screen and cursor_of(pilot).keys and len(app.table_screen.view["offers"]) == 2
            )
            rival.table.submit("accept", {"offer": 1, "give": []}, 2)
            await until(pilot, lambda: len(picker_of(pilot).view["offers"]) == 1)
            await pilot.press("a")
            maker.table.submit("pass", {}, maker.view["revision"])
            await until(pilot, lambda: picker_of(pilot).view["revision"] == 4)
            assert len(picker_of(pilot).view["offers"]) == 1
            assert "Too late: that offer is no longer open." in screen_text(pilot)
            await pilot.press("1", "a")
            await until(pilot, lambda: not picker_of(pilot).view["offers"])

        monkeypatch.setattr("cardlang.presenter.move_picker._REFUSAL_STAYS", 600)
        drive(app, script)


def test_whoever_is_still_picking_cards_for_an_offer_that_goes_is_told_so(write_game):
    game = write_game(MARKET.replace("      trade", "      move Card(blue, 1) to seat(2).hand\n      trade"))
    with Party(game, "human,human") as party:
        maker = party.guest(0)
        app = TableApp(RemoteTable(party.link(1)), glance=0)

        async def script(pilot):
            party.begin(maker)
            maker.table.submit("offer", {"partner": 1, "give": [], "want": [face("blue", 1)]}, None)
            await until(
                pilot, lambda: app.table_screen and cursor_of(pilot).keys and app.table_screen.view.get("offers")
            )
            picker_of(pilot).builder = MoveBuilder(
                app.table, picker_of(pilot).view, {"name": "accept", "description": ""}
            )
            maker.table.submit("withdraw", {"offer": 1}, None)
            await sees(pilot, "Too late: that offer is no longer open.")

        drive(app, script)


@pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")
def test_a_turn_in_a_browser_and_a_reload():
    from playwright.sync_api import sync_playwright

    with Party("kuhn-poker", "Ann=human,Bo=human") as party, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])
        page, asked, shown, errors = browser.new_page(), [], bytearray(), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("websocket", lambda socket: socket.on("framereceived", shown.extend))

        def shows(text):
            wait_for(lambda: page.wait_for_timeout(20) or text.encode() in shown)

        rival = party.guest(1)
        page.goto(party.link(0))
        shows("the waiting room")
        party.begin(rival)
        if rival.update.yours:
            rival.table.submit("check", {}, 0)
        shows("The aim")
        shown.clear()
        page.keyboard.press("Escape")
        shows("Your move")

        def has_bet():
            """The key is pressed until it counts, since the table can show before the guide has closed."""
            page.wait_for_timeout(500)  # A letter straight after Escape would be read as one key with Alt.
            page.keyboard.press("b")
            return any(event.get("action") == "bet" and event["seat"] == 0 for event in rival.log)

        wait_for(has_bet)
        shown.clear()
        page.reload()
        shows(" bet")
        wait_for(lambda: len(party.hosted._server.tabs) == 1)
        party.hosted.close()
        page.get_by_text("The host has closed the table.").wait_for()
        browser.close()
    assert {urlsplit(url).netloc for url in asked if not url.startswith("data:")} == {urlsplit(party.link(0)).netloc}
    assert not errors


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It looks for processes in /proc")
def test_a_tabs_process_does_not_outlive_a_killed_host():
    with running("host", "kuhn-poker", "--port", 0, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
        link = host.stdout.readline().strip()
        with connect(f"ws{link[4:]}/screen", proxy=None) as tab:
            while b"waiting room" not in tab.recv(60):
                pass
            children = [file.read_text() for file in Path(f"/proc/{host.pid}/task").glob("*/children")]
            (child,) = "".join(children).split()
            command = Path(f"/proc/{child}/cmdline")
            assert "join" in command.read_text() and link[-22:] not in command.read_text()
            host.kill()

    def has_ended():
        with suppress(OSError):
            return not command.read_text()
        return True

    wait_for(has_ended)
