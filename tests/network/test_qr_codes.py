"""What the host's terminal shows is read back by a QR decoder."""

import pytest
import zxingcpp
from hosts import Party
from sitting import drive, screen_text, until

from cardlang.network.links import Address
from cardlang.tui.app import TableApp

SCALE = 4  # pixels to a module
TUNNEL = "https://several-rather-long-words-in-a-row-chosen-at-random.tunnel.example.org"


def scanned(pilot):
    """Draws the screen in greys, as a terminal with light letters on a dark ground would, and decodes it."""

    def grey(colour, default):
        return default if colour is None or colour.is_default else sum(colour.get_truecolor()) // 3

    rows = []
    for strip in pilot.app.screen._compositor.render_strips():
        cells = [(sign, grey(s.style.color, 255), grey(s.style.bgcolor, 0)) for s in strip for sign in s.text]
        for inked in ("█▀", "█▄"):
            rows += [b"".join(bytes([ink if sign in inked else ground]) * SCALE for sign, ink, ground in cells)] * SCALE
    image = memoryview(b"".join(rows)).cast("B", (len(rows), len(rows[0])))
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


@pytest.mark.parametrize("setting", ["COLORFGBG=15;0", "COLORFGBG=0;15", "NO_COLOR=1"])
def test_each_link_can_be_scanned_at_80_by_24(setting, monkeypatch):
    monkeypatch.setenv(*setting.split("="))
    # This is the longest note that the waiting room has, and the longest link on a home network.
    reach = Address("0.0.0.0").reach
    monkeypatch.setattr(Address, "reach", reach)
    address = Address(port=0, url="http://192.168.100.200:7420")
    with Party("bohnanza", ",".join(["human"] * 4), host_seat=0, address=address) as party:

        async def script(pilot):
            await until(pilot, lambda: scanned(pilot) == [party.link(1)])
            party.guest(1, party.hosted.host_link.rpartition("/")[0] + "/" + party.link(1).rpartition("/")[2])
            await until(pilot, lambda: scanned(pilot) == [party.link(2)])
            await pilot.press("down")
            for seat in (1, 2, 3, None):
                await pilot.press("down")
                assert scanned(pilot) == [party.link(seat)]
                assert party.link(seat) in screen_text(pilot)

        drive(TableApp(party.host, glance=0), script)


def test_during_the_game_only_the_link_that_is_pointed_at_is_shown():
    with Party("kuhn-poker", "human,human", host_seat=0) as party:
        party.begin(party.guest(1))

        async def script(pilot):
            await until(pilot, lambda: pilot.app.table_screen)
            await pilot.press("@")
            assert "who is here" in screen_text(pilot) and scanned(pilot) == []
            await pilot.press("down")
            assert scanned(pilot) == [party.link(1)]

        drive(TableApp(party.host, glance=0), script)


def test_a_long_link_gets_the_whole_window():
    with Party("kuhn-poker", "human,human", host_seat=0, address=Address(port=0, url=TUNNEL)) as party:

        async def script(pilot):
            await until(pilot, lambda: "QR code" in screen_text(pilot))
            await pilot.press("v")
            await until(pilot, lambda: scanned(pilot) == [party.link(1)])
            await pilot.resize_terminal(40, 12)
            await until(pilot, lambda: "too small" in screen_text(pilot))
            await pilot.press("x")
            assert "waiting room" in screen_text(pilot)

        drive(TableApp(party.host, glance=0), script)
