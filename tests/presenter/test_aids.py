"""The guide, tips, hints, typed numbers, piles that stand for moves, sorted hands and the paced opening."""

import pytest
from sitting import advanced, can, pile, started

import cardlang
from cardlang.presenter import targets
from cardlang.presenter.aids import guide, opening
from cardlang.presenter.aids.tips import Tips
from cardlang.presenter.presenter import Presenter
from cardlang.presenter.sentences import text_of
from cardlang.presenter.targets import Target
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session

BIDDING = """
    track bid = 0 "Bid"
    phase main:
      seat(1) must offer_more or wait
      seat(1) must offer_more or wait
    action offer_more "Name your price":
      choose amount from 1 to 500
      require amount >= 5 and amount != 7 "Bid 5 or more, but never 7"
      set bid = amount
    tip offer_more "A bid is binding."
    """


class Seated:
    def __init__(self, state, tips=None):
        self.state, self.updates = state, []
        table = LocalTable(Session(state, ["human"] * len(state.view(0).to_dict()["names"]), 1, NO_WAITING), [0])
        self.presenter = Presenter(table, "en", tips=tips)
        self.first = table.sit(self.updates.append, begin=False)
        self.presenter.update(self.first)

    @property
    def prompt(self):
        while self.updates:
            self.presenter.update(self.updates.pop(0))
        return self.presenter.scene().prompt

    def type(self, digits):
        assert all(self.presenter.type_digit(digit) for digit in digits)

    @property
    def bid(self):
        return next(track["value"] for track in self.state.view(0).to_dict()["tracks"] if track["name"] == "bid")

    @property
    def hand(self):
        hand = next(zone for zone in self.presenter.board.own.area.zones if zone.is_hand).piles[0]
        return [card for group in hand.groups for card in group.cards] or hand.cards


@pytest.fixture
def bidder(write_game):
    return Seated(started(write_game(BIDDING), 2))


def test_a_number_is_typed_whole_and_then_confirmed(bidder):
    bidder.type("25")
    assert (bidder.prompt.number.text, bidder.bid) == ("25", 0)
    bidder.presenter.pick(bidder.prompt.suggested)
    assert bidder.bid == 25


@pytest.mark.parametrize(("digits", "reason"), [("7", "never 7"), ("501", "from 5 to 500"), ("50000", "from 5 to 500")])
def test_a_number_is_refused_with_its_reason(bidder, digits, reason):
    bidder.type(digits)
    bidder.presenter.pick(targets.CONFIRM)
    assert reason in text_of(bidder.prompt.message.parts)
    assert bidder.bid == 0


def test_steps_pass_over_refused_numbers_and_stop_at_the_ends(bidder):
    bidder.presenter.pick(Target("action", "offer_more"))
    seen = []
    for by in (-1, 1, 1, 10, ("to", 500), 1):
        assert bidder.presenter.pick(Target("step", by))
        seen.append(int(bidder.prompt.number.text))
    assert seen == [5, 6, 8, 18, 500, 500]


def test_a_hint_fills_in_its_number(bidder):
    bidder.presenter.advise({"seat": 0, "action": "offer_more", "args": {"amount": 123}})
    for _pick in range(2):
        bidder.presenter.pick(bidder.prompt.suggested)
    assert bidder.bid == 123


def test_a_tip_stays_for_one_decision_and_is_remembered(write_game):
    path = write_game(BIDDING)
    assert Seated(started(path, 2), Tips()).prompt.tip == "A bid is binding."
    player = Seated(started(path, 2), Tips())
    player.type("9")
    assert player.prompt.tip == "A bid is binding."
    player.presenter.pick(targets.CONFIRM)
    assert player.prompt.instruction and not player.prompt.tip
    assert not Seated(started(path, 2), Tips()).prompt.tip


def test_a_hint_says_what_it_gains_in_the_units_of_the_goal(write_game):
    # The seat wins either way, so the bot's liking for a win adds nothing.
    text = "phase main:\n  add 9 to seat(1).score\n  seat(1) must grab or wait\n"
    text += "action grab:\n  add 3 to my.score\ngoal highest my.score\n"
    player = Seated(started(write_game(text), 2))
    player.presenter.advise(player.presenter.table.hint())
    assert "about 3.0 better" in text_of(player.prompt.message.parts)


def test_picking_the_stock_draws_and_then_redeals():
    player = Seated(started("klondike"))

    def stock():
        return pile(player.state.view(0).to_dict(), "stock")

    full, target, counts = stock()["count"], targets.pile_target(targets.place_of(stock())), []
    while not counts or counts[-1] != full:
        assert target in [option.target for option in player.prompt.options]
        player.presenter.pick(target)
        counts.append(stock()["count"])
    assert counts[0] < full and counts[-2] == 0


def test_a_sorted_hand_names_the_same_positions_and_is_remembered():
    player = Seated(started("hearts"))
    before = {card.target: card.face for card in player.hand}
    orders = []
    for _column in ("rank", "suit"):
        player.presenter.sort_hand()
        orders.append([card.target for card in player.hand])
        assert {card.target: card.face for card in player.hand} == before
        assert [option.target for option in player.prompt.options if option.target in before] == orders[-1]
    assert orders[0] != orders[1]
    assert [card.target for card in Seated(started("hearts")).hand] == orders[1]


def test_an_ordered_hand_is_never_sorted():
    player = Seated(advanced(started("bohnanza"), lambda view: can(view, "plant") or view["to_move"] == [0]))
    before = [card.target for card in player.hand]
    player.presenter.sort_hand()
    assert [card.target for card in player.hand] == before


def test_the_opening_starts_from_the_deal():
    first = Seated(started("terra", 4, seed=7)).first
    updates = opening.split(first)
    assert len(updates) > 2
    assert [event for update in updates for event in update.events] == first.events
    assert [pile(updates[0].view, "hand", seat)["count"] for seat in range(4)] == [4] * 4
    assert not any(pile(updates[0].view, "deck")["cards"])
    assert [one.view["gauges"][-1]["value"] for one in updates] == [pile(one.view, "deck")["count"] for one in updates]
    assert updates[-1].view == first.view


def test_a_house_rules_about_is_not_taken_for_the_aim(write_game):
    write_game('about "Win tricks."', "base")
    rule = write_game('variant "Wild" of base\nabout "Twos are wild."')
    pages = guide.pages(cardlang.load(rule).start(1).view(0).to_dict())
    assert (pages[0].paragraphs, pages[-1].points) == (["Win tricks."], [("Wild", "Twos are wild.")])


def test_the_guide_ends_with_what_is_changed():
    view = cardlang.load("terra", settings={"hand_limit": 5}).start(1).view(0).to_dict()
    pages = guide.pages(view)
    assert pages[0].title == "The aim"
    assert [term for term, _meaning in pages[-1].points] == ["Hand limit = 5"]
