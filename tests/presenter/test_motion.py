"""What the presenter gives a screen to animate."""

from sitting import advanced, pile, started

import cardlang
from cardlang.presenter import changes
from cardlang.presenter.motion import MOST_FLIGHTS, Count, banner_events, motions
from cardlang.presenter.sentences import text_of
from cardlang.presenter.targets import Target, faces_at
from cardlang.table.interface import Update


def updates(game, players=None):
    """Seat 0's view before and after each move of a random game, and the events between."""
    state, bot = started(game, players), cardlang.bot("random", 1)
    after, seen = state.view(0).to_dict(), len(state.events(0))
    while not state.is_over:
        state.apply(bot.choose(state, state.to_move[0]))
        before, after, events = after, state.view(0).to_dict(), state.events(0, seen)
        seen += len(events)
        yield before, after, events


def test_a_played_card_travels_from_its_place_in_the_hand_to_its_place_in_the_trick():
    before, after, events = next(
        (before, after, events)
        for before, after, events in updates("hearts")
        if before["to_move"] == [0] and pile(after, "trick")["count"] == 2
    )
    [flight] = motions(before, after, events).flights
    assert flight.face == pile(after, "trick")["cards"][1]
    assert faces_at(before, flight.origin[0]) == faces_at(after, flight.destination[0]) == [flight.face]
    assert flight.origin[-1] == Target("seat", 0)


def test_a_deal_is_a_few_cards_to_every_seat_and_only_your_own_are_face_up():
    found = next(m for m in (motions(*update) for update in updates("hearts")) if m.counts and len(m.flights) > 8)
    dealt = [flight for flight in found.flights if flight.destination[0].key[0] == "hand"]
    assert len(found.flights) <= MOST_FLIGHTS
    assert {(flight.destination[-1].key, bool(flight.face)) for flight in dealt} == {(n, n == 0) for n in range(4)}


def test_a_harvest_counts_up_the_coins():
    def coins(view):
        return [pile(view, "coins", seat)["count"] for seat in range(3)]

    before, after, events = next(update for update in updates("bohnanza", 3) if any(coins(update[1])))
    expected = [Count(seat, 0, amount) for seat, amount in enumerate(coins(after)) if amount]
    assert [count for count in motions(before, after, events).counts if count.seat is not None] == expected


def test_eruptions_and_deals_are_banners():
    def first(game, word):
        told = (text_of(parts) for update in updates(game, 3) for parts in motions(*update).banners)
        return next((banner for banner in told if word in banner), None)

    assert first("terra", "erupts!")
    assert first("bohnanza", "Deal!")


def test_an_announcement_speaks_for_its_trigger():
    trigger, silent = {"kind": "trigger", "text": "Time is up"}, {"kind": "trigger", "text": None}
    said, announced = {"kind": "say"}, {"kind": "say", "banner": True}
    assert list(banner_events([trigger, said, silent])) == [trigger]
    assert list(banner_events([trigger, announced])) == [announced]
    assert list(banner_events([trigger, {"kind": "turn"}, announced])) == [trigger, announced]


def test_the_groups_of_a_hand_stay_whole_while_a_trick_is_shown():
    state = advanced(started("hearts"), lambda view: view["to_move"] == [0] and pile(view, "trick")["count"] == 3)
    before, seen = state.view(0).to_dict(), len(state.events(0))
    size = pile(before, "hand", 0)["count"]
    pile(before, "hand", 0)["groups"] = [{"label": "", "positions": [n]} for n in range(size)]
    state.apply(state.legal_moves(0)[0])
    shown, _final = changes.split(before, Update(state.view(0).to_dict(), state.events(0, seen), False))
    assert [n for group in pile(shown.view, "hand", 0)["groups"] for n in group["positions"]] == list(range(size - 1))
