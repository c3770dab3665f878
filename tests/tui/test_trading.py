"""Trading and moves out of turn, at the table."""

import random
import re
from collections import Counter

import pytest
from helpers import move, so_many, some_of
from sitting import (
    NAMES,
    advanced,
    at_table,
    board_of,
    can,
    cursor_of,
    drive,
    picker_of,
    pile,
    screen_text,
    started,
    until,
)

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.table.hot_seat import HotSeat
from cardlang.table.session import NO_WAITING, Pace, Session
from cardlang.tui.app import TableApp
from cardlang.tui.drawing import board
from cardlang.tui.drawing.context import Context

SET_PIECE = """
    variant "Set piece" of bohnanza
    replace phase setup:
      move Bean to deck
      do give(2, red, seat(1).hand)
      do give(1, soy, seat(1).hand)
      do give(1, blue, seat(1).hand)
      do give(4, chili, first(seat(1).fields))
      do give(2, green, last(seat(1).fields))
      do give(3, stink, seat(1).coins)
      do give(2, chili, seat(2).hand)
      do give(1, garden, market)
    phase give(number: Number, kind: name of Bean, place: Pile):
      repeat number times:
        move first(deck where it.name == kind) to place
    remove phase planting
    remove phase turn_up
    """


def bean(name):
    return {"type": "Bean", "values": {"name": name}}


@pytest.fixture
def market(write_game):
    """You are active, and the bots have had their say."""

    def arrange(*offers):
        state = cardlang.load(write_game(SET_PIECE), 3).start(1, NAMES[:3])
        for want in offers:
            state.apply(move(1, "offer", partner=0, give=[{"face": bean("chili")}], want=[bean(want)]))
        state.apply(move(1, "pass"))
        state.apply(move(2, "pass"))
        return state

    return arrange


def mine(state, kind):
    return [event for event in state.events(0) if event["kind"] == kind and event["seat"] == 0]


def terms(event):
    offer = event["offer"]
    return offer["partner"], [face["label"] for face in offer["give"]], [face["label"] for face in offer["want"]]


@pytest.mark.parametrize(
    ("keys", "offer"),
    [
        ("o 1 c enter", (None, ["garden"], ["chili"])),
        ("o 1 4 c c t enter", (1, ["garden", "soy"], ["chili", "chili"])),
        ("o 5 t t enter", (2, ["blue"], [])),
        ("o g enter", (None, [], ["green"])),
        ("o 1 c g backspace enter", (None, ["garden"], ["chili"])),
    ],
)
def test_an_offer_takes_a_few_keys(market, keys, offer):
    state = market()

    async def script(pilot):
        await pilot.press(*keys.split())
        assert [terms(event) for event in mine(state, "offer")] == [offer]

    at_table(state, script)


def test_an_offer_that_cannot_be_accepted_says_why_and_can_be_declined_alone(market):
    state = market("green", "soy")

    async def script(pilot):
        assert "✗ This asks for green (you have none to give)" in screen_text(pilot)
        await pilot.press("1", "d")
        assert [terms(event) for event in mine(state, "decline")] == [(0, ["chili"], ["green"])]
        assert 0 in state.to_move
        await pilot.press("a")
        assert [terms(event) for event in mine(state, "deal")] == [(0, ["chili"], ["soy"])]

    at_table(state, script, size=(100, 30))


def test_accepting_asks_which_of_two_like_cards_goes(market):
    state = market("red")

    async def script(pilot):
        await pilot.press("a")
        assert not mine(state, "deal")
        await pilot.press("2")
        assert len(mine(state, "deal")) == 1
        assert [face["label"] for face in pile(state.view(0).to_dict(), "hand", 0)["cards"]] == ["red", "soy", "blue"]

    at_table(state, script)


def test_a_counter_offer_starts_from_the_offer_and_takes_its_place(market):
    state = market("soy")

    async def script(pilot):
        await pilot.press("c", "c", "enter")
        assert [terms(event) for event in mine(state, "offer")] == [(1, ["soy"], ["chili", "chili"])]
        assert len(mine(state, "decline")) == 1

    at_table(state, script)


@pytest.mark.parametrize("is_staying_out", [False, True])
def test_a_counter_offer_declines_at_a_shared_keyboard_too(market, is_staying_out):
    state = market("soy")
    table = HotSeat(Session(state, ["human"] * 3, 1, NO_WAITING))

    async def script(pilot):
        await pilot.press("enter")
        table.stay_out(is_staying_out)
        await pilot.pause()
        picker = picker_of(pilot)
        await pilot.press("c", "c", "enter")
        assert not picker.notice
        assert [offer["from"] for offer in state.view(None).to_dict()["offers"]] == [0]
        assert "Pass the keyboard to Ash" in screen_text(pilot)

    drive(TableApp(table, glance=0), script)


def place_of(pilot, text):
    """The last on the screen."""
    rows = screen_text(pilot).splitlines()
    y = max(y for y, row in enumerate(rows) if text in row)
    return rows[y].rindex(text), y


@pytest.mark.parametrize("clicks", [2, 3])
def test_a_double_click_on_accept_makes_one_deal(market, clicks, monkeypatch):
    monkeypatch.setattr("cardlang.tui.clicks.DOUBLE_CLICK_TIME", 600)
    state = market()
    state.apply(move(0, "offer", partner=1, give=[], want=[bean("red")]))
    for want in ("soy", "blue"):
        state.apply(move(1, "offer", partner=0, give=[], want=[bean(want)]))

    async def script(pilot):
        await pilot.click(offset=place_of(pilot, "Accept"), times=clicks)
        assert len(mine(state, "deal")) == 1
        monkeypatch.setattr("cardlang.tui.clicks.DOUBLE_CLICK_TIME", 0)
        await pilot.click(offset=place_of(pilot, "Accept"))
        assert len(mine(state, "deal")) == 2

    at_table(state, script, size=(100, 30), pace=Pace(600))


def test_a_double_click_on_a_face_asks_for_two(market):
    async def script(pilot):
        await pilot.press("o", "1", "c")
        await pilot.click(offset=place_of(pilot, "stink"), times=2)
        assert [face["label"] for face in picker_of(pilot).trade.draft.want] == ["chili", "stink", "stink"]

    at_table(market(), script, size=(100, 30))


@pytest.mark.parametrize(("keys", "message"), [("p 1", "This will happen: You sell"), ("o enter", "✗ ")])
def test_a_cards_details_do_not_cover_a_warning_or_a_refusal(market, keys, message):
    async def script(pilot):
        await pilot.press(*keys.split())
        await pilot.hover(offset=place_of(pilot, "front"))
        assert message in screen_text(pilot)
        assert "red: 8 in the game" in screen_text(pilot)

    at_table(market(), script, size=(100, 30))


def test_an_offer_can_be_withdrawn_while_another_is_marked(market):
    state = market("soy")
    state.apply(move(0, "offer", partner=None, give=[], want=[bean("red")]))

    async def script(pilot):
        await pilot.press("w")
        assert len(mine(state, "withdraw")) == 1

    # Slow bots do not get to decline it first.
    at_table(state, script, pace=Pace(600))


def test_a_planting_that_sells_a_field_shows_what_will_happen_and_waits(market):
    state = market()
    state.apply(move(0, "pass"))

    async def script(pilot):
        await pilot.press("1")
        assert "This will happen: You sell 4 chili for 1 coin; you plant garden" in screen_text(pilot)
        assert not mine(state, "action")
        await pilot.press("enter")
        assert pile(state.view(0).to_dict(), "coins", 0)["count"] == 4

    at_table(state, script, size=(100, 30))


def test_an_ordered_hand_shows_its_front_and_a_card_its_details(market):
    async def script(pilot):
        rows = screen_text(pilot).splitlines()
        y = next(y for y, row in enumerate(rows) if "front" in row)
        assert "2nd" in rows[y]
        assert re.search("chili ×4 +Pays 1  Next coin needs 2", screen_text(pilot))
        await pilot.hover(offset=(rows[y].index("front"), y))
        assert "red: 8 in the game · pays 1 for 2, 2 for 3, 3 for 4, 4 for 5" in screen_text(pilot)
        await pilot.press("i")
        assert "20 in the game · pays 1 for 4, 2 for 6, 3 for 8, 4 for 10" in screen_text(pilot)

    at_table(market(), script)


def test_staying_out_passes_for_you_only_while_no_offer_comes():
    state = advanced(
        started("bohnanza", 4, 3), lambda view: view["trade"] and view["active"] != 0 and not view["offers"]
    )
    trades = len([event for event in state.events(0) if event["kind"] == "trading"])

    async def script(pilot):
        picker = picker_of(pilot)
        await pilot.press("s")
        while len([event for event in state.events(0) if event["kind"] == "trading"]) == trades:
            await pilot.pause(0.01)
            if picker.yours and picker.trade.trading.staying_out:
                assert any(0 in offer["to"] for offer in picker.view["offers"])
                await pilot.press("p")
        await until(pilot, lambda: picker.yours and picker.view["trade"] and not picker.trade.trading.staying_out)

    at_table(state, script)


def test_a_whole_game_by_keys_alone():
    state = started("bohnanza", 3, seed=4, settings={"field_price": 1, "deck_passes": 1})
    done, rng = Counter(), random.Random(1)

    async def haggle(pilot, picker):
        view, keys = (
            picker.view,
            {cursor_of(pilot).marks[option.target].key: option for option in picker.options if not option.reason},
        )
        has_cards = pile(view, "hand", 0)["count"]
        if "b" in keys:
            await pilot.press("b", "y")
        elif view["active"] != 0 and not done["sale"] and can(view, "harvest") and view["revision"] > 60:
            await pilot.press("h", "enter", "y")
            done["sale"] += any(event["action"] == "harvest" for event in mine(state, "action"))
        elif "c" in keys and not done["counter"]:
            await pilot.press("c", "r", "enter")
            done["counter"] += len(mine(state, "decline")[-1:])
        elif "o" in keys and has_cards and done["offers"] < 2:
            await pilot.press("o", "1", *["b"] * done["offers"], "enter")
            done["offers"] += 1
        else:
            await pilot.press("a" if "a" in keys else "p")

    async def script(pilot):
        picker = picker_of(pilot)
        while True:
            await until(pilot, lambda: picker.view["result"] or (picker.yours and state.to_move == [0]))
            await pilot.pause()
            if picker.view["result"]:
                break
            if picker.view["trade"] and not picker.builder:
                await haggle(pilot, picker)
            else:
                await pilot.press("enter" if rng.random() < 0.9 else "right")
        assert "The deck has run out" in screen_text(pilot)

    at_table(state, script)
    offers = [terms(event) for event in mine(state, "offer")]
    assert any(give and want for _, give, want in offers)
    assert any(give and not want for _, give, want in offers)
    assert done["counter"]
    assert done["sale"]
    assert mine(state, "deal")
    assert sum(zone["name"] == "fields" and zone["owner"] == 0 for zone in state.view(0).to_dict()["zones"]) == 3


@pytest.mark.parametrize(("game", "players"), some_of([("bohnanza-expansion", 7), ("bohnanza-high-bohn", 5)], 2))
def test_a_full_table_fits_80_by_24_with_three_offers_open(game, players):
    state = started(game, players, seed=2, settings=so_many({"deck_passes": 1}, {}))
    for number, chosen in enumerate(bots_moves(state, ["normal"] * players, 1)):
        state.apply(chosen)
        if number % 37 == 0:
            view = state.view(0).to_dict()
            pictures, regions = board.arrange(Context(board_of(view)), 80, 16 if view["trade"] else 20)
            assert all(p.height <= regions[n].height and p.width <= regions[n].width for n, p in pictures.items())


def test_staying_out_ends_with_the_trade_even_when_another_begins_at_once(write_game):
    path = write_game("""
        phase main:
          repeat 2 times:
            trade among everyone:
              give from my.hand
              receive into my.hand
        """)
    state = started(path, 2)
    state.apply(move(1, "pass"))

    async def script(pilot):
        picker = picker_of(pilot)
        await pilot.press("s")
        await until(pilot, lambda: picker.view["revision"] > 1 and picker.view["to_move"] == [0])
        assert picker.yours
        assert not picker.trade.trading.staying_out

    at_table(state, script)
