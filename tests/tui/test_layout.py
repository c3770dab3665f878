"""The facts that a player decides on are on the screen, even in a small window."""

import re

import pytest
from helpers import move
from sitting import advanced, at_table, board_of, can, cursor_of, picker_of, pile, screen_text, started

import cardlang
from cardlang.dsl.i18n import messages
from cardlang.tui.drawing import bars

REGIONS = ["North America", "Oceania", "Europe", "Africa", "South America", "Asia"]


def screen_of(state, size=(80, 24)):
    shown = []

    async def script(pilot):
        shown.append(screen_text(pilot))

    at_table(state, script, size)
    return shown[0]


def terra_at_five_crises():
    def is_tense(view):
        return view["result"] or (can(view, "relieve") and pile(view, "crises")["count"] == 5)

    states = (advanced(started("terra", 6, seed), is_tense) for seed in range(3, 40))
    return next(state for state in states if not state.view(0).to_dict()["result"])


def with_gauges(*gauges):
    blank = {"label": "Fires", "description": None, "counts_down": False, "outcome": "loss", "tallies": []}
    return board_of(started("hearts").view(0).to_dict() | {"gauges": [blank | gauge for gauge in gauges]})


@pytest.mark.parametrize(
    ("gauge", "reading", "is_alarmed"),
    [
        ({"value": 5, "limit": 7}, "Fires 5 of 7", False),
        ({"value": 6, "limit": 7}, "Fires 6 of 7", True),
        ({"value": 6, "limit": 7, "outcome": "win"}, "Fires 6 of 7", False),
        ({"value": 0, "limit": 1}, "Fires 0 of 1", False),
        ({"value": 1, "limit": 0, "counts_down": True}, "Fires 1 left", True),
        ({"value": 2, "limit": 3, "tallies": [{"label": "asia", "value": 2, "ink": None}]}, "Asia 2 of 3", True),
    ],
)
def test_a_gauge_is_read_out_and_one_step_from_a_loss_is_an_alarm(gauge, reading, is_alarmed):
    board = with_gauges(gauge)
    assert [f"{one.label} {one.text}" for one in board.gauges] == [reading]
    assert board.is_alarmed == is_alarmed
    assert ("DANGER" in "".join(run.text for row in bars.title(board, {}, 80).rows for run in row)) == is_alarmed


def test_terra_for_six_shows_its_gauges_its_world_and_what_each_crisis_needs():
    state = terra_at_five_crises()
    view, text = state.view(0).to_dict(), screen_of(state)
    whole = sum(face["copies"] for face in view["game"]["faces"]) - 6 * 2  # The hands are dealt first.
    assert re.search(rf"\d of 3 .* \d of 4 .* 5 of 7 .* {pile(view, 'deck')['count']} of {whole}", text)
    assert re.search("Deck ▰+▱+", text)
    assert re.search(" +".join(REGIONS), text)
    efforts = [zone for zone in view["zones"] if zone["name"] == "efforts" and zone["at"]["zone"] == "crises"]
    needed = [zone["card"]["values"]["value"] - sum(c["values"]["value"] for c in zone["cards"]) for zone in efforts]
    assert len(needed) == 5
    assert sorted(map(int, re.findall(r"[▰▱] needs (\d+)", text))) == sorted(needed)


def test_groups_that_do_not_fit_side_by_side_lie_in_rows_of_equal_length():
    lines = screen_of(started("terra", 4), (110, 38)).splitlines()
    rows = [[region for region in REGIONS if region in line] for line in lines]
    assert [row for row in rows if len(row) > 1] == [REGIONS[:3], REGIONS[3:]]  # A gauge names one region too.


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_terras_gauges_take_two_lines_of_a_small_window(language):
    view = terra_at_five_crises().view(0).to_dict()
    with messages.using(language):
        title = bars.title(board_of(view), {}, 80)
    assert title.height == 3
    assert title.width <= 80


def test_all_open_offers_show_with_their_whole_reasons():
    state, bot = started("bohnanza-expansion", 7, 3), cardlang.bot("random", 1)
    while state.to_move != [0] or not 5 <= len(state.view(0).to_dict()["offers"]) <= 7:
        state.apply(bot.choose(state, state.to_move[-1]))

    async def script(pilot):
        text, offers = screen_text(pilot), pilot.app.table_screen.presenter.scene().prompt.offers
        assert all(offer.target in pilot.app.table_screen.places for offer in offers)
        assert any(offer.reason for offer in offers)
        assert all(offer.reason in " ".join(text.split()) for offer in offers if offer.reason)

    at_table(state, script)


def with_offers(amount):
    """Bohnanza for seven, with this many offers to the first seat, and everyone else done."""
    state = advanced(started("bohnanza-expansion", 7, 3), lambda view: view["trade"] and view["active"] == 0)
    beans = [face for face in state.view(0).to_dict()["game"]["faces"] if face["type"] == "Bean"]
    for number in range(amount):
        seat = 1 + number % 6
        give = state.options(seat, "offer", {"partner": 0})["items"][number // 6]["value"]
        want = {key: beans[number % (4 if amount < 10 else len(beans))][key] for key in ("type", "values")}
        state.apply(move(seat, "offer", partner=0, give=[give], want=[want]))
    while others := [seat for seat in state.to_move if seat]:
        state.apply(move(others[0], "pass"))
    return state


def test_nine_offers_fit_a_small_window_with_their_reasons():
    async def script(pilot):
        text, offers = screen_text(pilot), pilot.app.table_screen.presenter.scene().prompt.offers
        assert len(re.findall(r"\d [ »✗] \w+ offers you", text)) == len(offers) == 9
        assert sum(bool(offer.reason) for offer in offers) > 3
        assert all(offer.reason in text for offer in offers if offer.reason)

    at_table(with_offers(9), script)


def test_the_cursor_scrolls_through_offers_that_cannot_fit():
    async def script(pilot):
        offers = {offer.target: offer for offer in pilot.app.table_screen.presenter.scene().prompt.offers}
        assert len(offers) == 18
        assert re.search(r"\d+ more (above|below)", screen_text(pilot))
        unread = set(offers)
        for _ in range(50):
            await pilot.press("right")
            if offer := offers.get(cursor_of(pilot).target):
                assert re.search(r"▶.*offers you", screen_text(pilot))
                assert (offer.reason or "") in screen_text(pilot)
                unread.discard(offer.target)
            if not unread:
                break
        assert not unread

    at_table(with_offers(18), script)


def whole_shop(tmp_path):
    """High Bohn, with all 32 buildings for sale to the first seat."""
    rich = tmp_path / "rich.game"
    rich.write_text(
        'variant "Rich" of bohnanza-high-bohn\nafter setup:\n  for player in everyone:\n'
        "    move 12 from deck to player.coins\n"
    )
    return advanced(started(rich, 4), lambda view: can(view, "build"))


@pytest.mark.parametrize("is_buying", [True, False])
def test_the_whole_shop_shows_in_a_small_window_and_the_cursor_reads_each_building(tmp_path, is_buying):
    state = whole_shop(tmp_path)
    view = state.view(0).to_dict()
    looks = {face["label"]: face["look"] for face in view["game"]["faces"]}
    unread = {face["label"] for face in pile(view, "for_sale")["cards"]}
    assert len(unread) > 24

    async def script(pilot):
        if not is_buying:
            await pilot.press("h")  # During a harvest, no building is an option.
            assert picker_of(pilot).builder.name == "harvest"
        assert all(label in screen_text(pilot) for label in unread)
        assert "with the arrows to read it" in screen_text(pilot)
        for _ in range(60):
            text = screen_text(pilot)
            for label in [label for label in unread if f"{label}: {looks[label]['text']}" in text]:
                assert looks[label]["footer"] in text
                unread.remove(label)
            if unread:
                await pilot.press("right")
        assert not unread

    at_table(state, script)


def test_a_shop_lists_what_each_building_does():
    state = advanced(started("bohnanza-high-bohn", 4), lambda view: can(view, "build"))
    view, text = state.view(0).to_dict(), screen_of(state, (120, 40))
    looks = {face["label"]: face["look"] for face in view["game"]["faces"]}
    for face in pile(view, "for_sale")["cards"]:
        assert re.search(f"{face['label']}.*{re.escape(looks[face['label']].get('text', '')[:30])}", text)


@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
@pytest.mark.parametrize("sight", ["public", "public, ordered"])
def test_the_text_of_a_card_that_lies_alone_in_the_middle_can_be_read(write_game, sight, size):
    path = write_game(f"""
        look of Card: text "Steal three coins"
        zone lot: {sight}
        phase main:
          move Card(red, 1) to lot
          seat(1) must wait
        """)
    assert "Steal three coins" in screen_of(started(path, 2), size)


def test_the_text_of_the_card_at_the_cursor_can_be_read_in_a_small_window(write_game):
    path = write_game("""
        look of Card: text "A long line of small print about the number {it.value}."
        phase main:
          move Card to seat(1).hand
          seat(1) must play
        """)

    async def script(pilot):
        assert "red 1: A long line of small print about the number 1." in screen_text(pilot)
        await pilot.press("right")
        assert "A long line of small print about the number 2." in screen_text(pilot)

    at_table(started(path, 2), script)


def test_figures_stand_by_the_seats_and_the_cursor_follows_the_groups(write_game):
    path = write_game("""
        show count(my.hand) * 11 per player "Weight"
        arrange hand as [it where it.value == 2]
        phase main:
          move Card(red, 1) + Card(blue, 2) + Card(red, 2) to seat(1).hand
          seat(1) must play
        """)

    async def script(pilot):
        assert re.search(r"Weight.*\n.*You .*33", screen_text(pilot))
        board = pilot.app.table_screen.presenter.board
        hand = next(zone for zone in board.own.area.zones if zone.is_hand).piles[0]
        drawn = [card for group in hand.groups for card in group.cards]
        assert [card.face["values"]["value"] for card in drawn] == [2, 2, 1]
        first, second, third = (pilot.app.table_screen.places[card.target][1] for card in drawn)
        assert 0 < second - first < third - second
        cursor_of(pilot).target = drawn[1].target
        await pilot.press("right")
        assert cursor_of(pilot).target == drawn[2].target

    at_table(started(path, 2), script)


def test_cards_that_are_drawn_together_are_fanned():
    state = advanced(started("klondike", settings={"cards_drawn": 3}), lambda view: pile(view, "waste")["count"] == 3)
    text = screen_of(state)
    ranks = (face["label"][:-1] for face in pile(state.view(0).to_dict(), "waste")["figures"][0]["value"])
    assert re.search(" *[│║]".join(ranks), text)
    assert "Showing" not in text


@pytest.mark.parametrize("piles", [8, 11])
def test_a_cascade_keeps_to_one_row_and_the_log_makes_room(write_game, piles):
    text = f"""
        game "Columns"
        players 1
        use french_deck
        zone deck: hidden
        zone columns: public, ordered, {piles} piles
        phase main:
          move Card to deck
          for column in columns:
            move 4 from deck to column
          say "All is laid out."
          active must wait
        action wait
        """
    screen = screen_of(started(write_game(text)))
    assert re.search(" +".join(f"#{number + 1}" for number in range(piles)), screen)
    assert "All is laid out." in screen


SHOP = """
    phase main:
      move Card(red, 9) + Card(green, 3) to table
      move Card(blue, 1) + Card(blue, 2) to seat(1).hand
      say "The shop is open."
      seat(1) must wait
    effect nine of Card(red, 9) "Score nine points at once.":
      add 9 to my.score
    effect one of Card(blue, 1) "Score one point for each red card.":
      add 1 to my.score
    """


def test_like_cards_share_a_line_of_a_list_and_a_small_hand_shows_its_texts(write_game):
    screen = screen_of(started(write_game(SHOP), 2))
    assert re.search("red 9 ×3 +Score nine points", screen) and screen.count("Score nine") == 1
    assert "Score one" in screen and "red card." in screen and "The shop is open." in screen
