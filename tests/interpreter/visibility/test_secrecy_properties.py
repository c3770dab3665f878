"""Nothing that a seat is given depends on what it cannot see; and the laws of `sample`."""

import random
from collections import Counter
from unittest.mock import patch

import pytest
from helpers import as_dict, cards_in, events_of, labels, legal, loaded, move, played, random_move, so_many, view
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardlang
from cardlang import REFEREE
from cardlang.bots.practised_bot import NORMAL, PractisedBot
from cardlang.bots.random_bot import RandomBot
from cardlang.interpreter.moves import find_move, plain_moves
from cardlang.interpreter.state import game_rng

every_game = pytest.mark.parametrize("name", ["terra", "hearts", "spies", "bazaar", "bohnanza"])
quick = settings(max_examples=so_many(10, 20), derandomize=True, deadline=None, database=None)
seeds, lengths, seats = st.integers(0, 2**32), st.integers(0, 70), st.integers(0, 2)


def given_to(state, seat):
    return view(state, seat), state.events(seat), [] if seat is None else legal(state, seat)


def cards_named(legal_move):
    for slot, value in zip(legal_move.slots, legal_move.choices, strict=True):
        if slot.type.innermost.sort == "card":
            yield from value if slot.type.inner else [value]


def secrets(game, seed, made, seat):
    """The moves as the interpreter holds them, and the cards that the seat has had no chance to see.

    This goes by where cards have lain and what was done with them, so that it does not trust the code under test.
    """
    state, chosen_moves = game.start(seed=seed), []
    secret = set(range(len(state._position.where)))
    for item in [None, *made]:
        if item:
            chosen_moves.append(plain_moves.read(state._position, as_dict(item)))
            if chosen_moves[-1].name in ("offer", "accept", "flash", "contribute", "plant"):
                secret -= set(cards_named(chosen_moves[-1]))
            if chosen_moves[-1].seat == seat:
                secret -= set(cards_named(chosen_moves[-1]))
            before = state._position.where
            state.apply(item)
            if chosen_moves[-1].name == "stock":
                secret -= set(chosen_moves[-1].params)
            if chosen_moves[-1].name == "mix":
                secret -= {card for card, pile in enumerate(state._position.where) if pile != before[card]}
        s = state._position
        for cards, place in zip(s.piles, s.places, strict=True):
            name = place.zone and place.zone.name
            theirs = name in ("hand", "hoards") and place.holder != seat
            if not (
                theirs
                or name in ("deck", "locked")
                or (name == "drop" and place.holder != seat % 2)
                or (name == "forehead" and place.holder == seat)
            ):
                secret -= set(cards)
    return chosen_moves, secret


def replayed(game, seed, chosen_moves, swap):
    """The same game, had the first shuffle put each card of `swap` where its partner lay."""
    shuffled = game_rng.shuffled

    def relabelled(items, seed, counter):
        return [swap.get(card, card) if counter == 1 else card for card in shuffled(items, seed, counter)]

    with patch.object(game_rng, "shuffled", relabelled):
        state = cardlang.State(game.start(seed=seed)._position)  # which is otherwise worked out only when needed
    for legal_move in chosen_moves:
        picks = {}
        for slot, value in zip(legal_move.slots, legal_move.choices, strict=True):
            items = value if slot.type.inner else [value]
            items = [swap.get(item, item) for item in items] if slot.type.innermost.sort == "card" else items
            picks[slot.name] = [[item].__contains__ for item in items]
        state.apply(
            cardlang.Move(
                state._position, find_move.find(state._position.copy(), legal_move.seat, legal_move.name, picks)
            )
        )
    return state


def look_alike(game, seed, made, seat):
    """A game with other cards in the places that the seat has not seen, made without `sample`."""
    chosen_moves, secret = secrets(game, seed, made, seat)
    rules, rng = game._program.rules, random.Random(seed)
    faces = {card: rules.faces[rules.cards[card]] for card in sorted(secret)}
    faces = {card: face for card, face in faces.items() if face.type == rules.faces[0].type}
    # What others have done may rest on a colour or a suit, so a bold swap can make one of their moves illegal.
    for column in (None, "colour", "suit"):
        swap = {}
        for value in dict.fromkeys(face.columns.get(column) for face in faces.values()):
            cards = [card for card, face in faces.items() if face.columns.get(column) == value]
            swap |= dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
        try:
            return replayed(game, seed, chosen_moves, swap)
        except cardlang.IllegalMove:
            continue
    return None


def bots(seed):
    """The last takes every path that `normal` and `strong` do, with less work."""
    return RandomBot(seed), PractisedBot(seed, None), PractisedBot(seed, NORMAL._replace(work=2_000_000))


@every_game
@settings(quick, max_examples=so_many(4, 12))
@given(seeds, st.integers(0, 45), seeds)
def test_states_that_differ_in_secrets_give_a_seat_the_same(name, seed, length, bot_seed):
    state, made = played(loaded(name), seed, length)
    assume(not state.is_over)
    seat = state.to_move[-1]
    other = look_alike(loaded(name), seed, made, seat)
    assume(other is not None and view(other)["zones"] != view(state)["zones"])
    assert given_to(other, seat) == given_to(state, seat)
    assert other.sample(seat, seed=1).events(REFEREE) == state.sample(seat, seed=1).events(REFEREE)
    assert view(other.sample(seat, seed=1)) == view(state.sample(seat, seed=1))
    for bot, twin in zip(bots(bot_seed), bots(bot_seed), strict=True):
        chosen, same = bot.choose(other, seat), twin.choose(state, seat)
        assert chosen == same
        if isinstance(bot, PractisedBot):
            assert bot.expected_gain(chosen) == twin.expected_gain(same)


@every_game
@quick
@given(seeds, lengths, seats | st.none(), seeds)
def test_a_sample_looks_the_same_to_its_seat(name, seed, length, seat, sample_seed):
    state, _ = played(loaded(name), seed, length)
    assert given_to(state.sample(seat, seed=sample_seed), seat) == given_to(state, seat)


@every_game
@quick
@given(seeds, lengths, seats, seeds, seeds)
def test_a_sample_of_a_sample_is_a_sample_of_the_truth(name, seed, length, seat, first, second):
    state, _ = played(loaded(name), seed, length)
    twice, once = state.sample(seat, seed=first).sample(seat, seed=second), state.sample(seat, seed=second)
    assert view(twice) == view(once)
    for sample in (twice, once):
        rng = random.Random(seed)
        for _ in range(8):
            if not sample.is_over:
                sample.apply(random_move(sample, rng))
    assert (view(twice), twice.events(REFEREE)) == (view(once), once.events(REFEREE))


@every_game
@quick
@given(seeds, lengths, seats)
def test_a_sample_keeps_every_card_respects_holds_and_can_be_played_on(name, seed, length, seat):
    state, _ = played(loaded(name), seed, length)
    sample, rng = state.sample(seat, seed=seed), random.Random(seed)
    seen = view(sample)
    holds = {item["name"]: item["holds"] for item in seen["game"]["zones"]}
    lying = [(item["name"], face) for item in seen["zones"] for face in item["cards"]]
    assert all(holds[zone] in (None, face["type"]) for zone, face in lying)
    assert Counter(face["label"] for _, face in lying) == {f["label"]: f["copies"] for f in seen["game"]["faces"]}
    for offer in seen["offers"]:
        assert [card["face"] for card in offer["lying"]] == offer["give"]
        assert all(card["owner"] in (offer["from"], None) for card in offer["lying"])
    for _ in range(10):
        if not sample.is_over:
            sample.apply(random_move(sample, rng))
    for other in range(3):
        assert given_to(sample.sample(other, seed=1), other) == given_to(sample, other)


@every_game
@quick
@given(seeds, lengths, seats)
def test_a_samples_past_is_only_what_its_seat_saw(name, seed, length, seat):
    state, _ = played(loaded(name), seed, length)
    assert state.sample(seat, seed=1).events(REFEREE) == state.events(seat) != state.events(REFEREE)


@settings(quick, max_examples=10)
@given(seeds, st.integers(4, 30))
def test_the_three_cards_passed_in_hearts_stay_with_whoever_got_them(seed, length):
    state, _ = played(loaded("hearts"), seed, length)
    gift = next(event for event in events_of(state, "action", 0) if event["seat"] == 0)["args"]["gift"]
    still_held = set(labels(gift)) & set(cards_in(state, "hand", 1))
    hands = [set(cards_in(state.sample(0, seed=n), "hand", 1)) for n in range(16)]
    # Whoever must lead is known to hold the two of clubs.
    assert set.intersection(*hands) - {"2♣"} == still_held - {"2♣"}


def test_a_sample_redraws_the_sealed_choices_of_others_and_keeps_ones_own(start_game):
    state = start_game(
        """
        phase main:
          everyone must bid at once
        action bid:
          choose amount from 1 to 3
          set my.score = amount
        goal highest my.score
        """,
        players=3,
    )
    state.apply(move(0, "bid", amount=1))
    state.apply(move(1, "bid", amount=2))
    samples = [state.sample(0, seed=seed) for seed in range(30)]
    for sample in samples:
        sample.apply(move(2, "bid", amount=3))
    assert {tuple(sample.result.scores) for sample in samples} == {(1, 1, 3), (1, 2, 3), (1, 3, 3)}


def test_in_a_sample_whoever_must_move_can():
    state, _ = played(loaded("hearts"), 1, 4)
    (leader,) = state.to_move
    assert all(state.sample((leader + 1) % 4, seed=seed).legal_moves(leader) for seed in range(20))


def marked_in_samples(state):
    tracks = [item for seed in range(20) for item in view(state.sample(0, seed=seed))["tracks"]]
    return [item["at"] for item in tracks if item["name"] == "marked" and item["value"]]


def test_a_mark_on_a_card_that_was_seen_stays_with_that_card(start_game):
    state = start_game("""
        track marked per Card = no
        phase setup:
          move Card to table
          set Card(red, 1).marked = yes
          move table to deck
          shuffle deck
    """)
    assert {card["face"]["label"] for card in marked_in_samples(state)} == {"red 1"}


def test_a_mark_on_an_unseen_card_stays_in_its_place(start_game):
    state = start_game("""
        track marked per Card = no
        phase setup:
          move Card to deck
          shuffle deck
          set top(deck).marked = yes
    """)
    marked = marked_in_samples(state)
    assert {card["position"] for card in marked} == {11}
    assert len({card["face"]["label"] for card in marked}) > 3


def test_a_sample_replaces_the_seed(start_game):
    text = "phase main:\n  active must wait\n  move Card to table\n  shuffle table"
    orders = []
    for seed, sample_seed in [(1, 1), (2, 1), (1, 2)]:
        sample = start_game(text, seed=seed).sample(0, seed=sample_seed)
        sample.apply(move(0, "wait"))
        orders.append(cards_in(sample, "table"))
    assert orders[0] == orders[1] != orders[2]


def test_a_sample_does_not_keep_the_order_of_ones_own_shuffled_hand(start_game):
    text = "phase setup:\n  move Card(green) + Card(blue) to active.hand\n  shuffle active.hand"
    first, second = start_game(text, seed=1), start_game(text, seed=2)
    assert cards_in(first, "hand", 0) != cards_in(second, "hand", 0)
    assert cards_in(first.sample(0, seed=5), "hand", 0) == cards_in(second.sample(0, seed=5), "hand", 0)


def test_a_sample_does_not_keep_the_place_of_a_card_revealed_from_a_hand(start_game):
    text = "phase setup:\n  move Card(green) to active.hand\n  shuffle active.hand\n  reveal Card(green, 1)"
    state = start_game(text)
    assert {cards_in(state.sample(1, seed=seed), "hand", 0).index("green 1") for seed in range(20)} == {0, 1, 2}


def test_a_sample_of_a_finished_game_has_the_same_result():
    state, _ = played(loaded("spies"), 1, 1000)
    assert view(state.sample(0, seed=1), 0)["result"] == view(state, 0)["result"] is not None
