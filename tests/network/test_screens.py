"""The screens of a shared table, in a terminal."""

import shutil

from helpers import face
from hosts import MARKET, Party, wait_for
from sitting import cursor_of, drive, picker_of, screen_text, until

from cardlang.dsl.loading.files import BUNDLED
from cardlang.network.lobby import NetworkLobby
from cardlang.network.remote_table import RemoteTable
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.tui.app import TableApp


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
