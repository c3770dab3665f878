"""What a player knows of another's hand is faces, never which card is which."""

import os
import random
from collections import Counter

import pytest
from helpers import cards_in, events_of, labels, legal, move, said, so_many, view, zone

import cardlang
from cardlang import REFEREE

GAMES = int(os.environ.get("FUZZ_PROGRAMS", so_many(25, 100)))
HEAD = """game "Hands"
players 3
kind Colour: red, blue
cards Card "{colour} {value}":
  | colour | value       | copies |
  | red    | each 1 to 2 | 2      |
  | blue   | 1           | 3      |
zone deck: hidden
zone away: hidden
zone table: public
zone hand per player: private
track pick: Card = none "Pick"
phase setup:
  move Card to deck
  shuffle deck
  move 3 from deck to seat(2).hand
action wait:
  say "Waiting"
action steal:
  choose card from seat(2).hand
  move card to away
"""
# What the second seat may do with a card that it chooses in secret, and what may happen to its hand.
EFFECTS = [
    "move card to away",
    "move card to table",
    "reveal card{to}",
    "reveal card{to}\n  move card to away",
    "reveal my.hand{to}\n  move card to away",
    "reveal colour of card{to}",
    'set pick = card\n  say "It is {{card}}"',
    "turn card face up",
]
HAPPENINGS = [
    "move at most 1 from deck to seat(2).hand",
    "reveal seat(2).hand{to}",
    "reveal seat(2).hand{to}",
    "reveal random(seat(2).hand){to}",
    "reveal colour of seat(2).hand{to}",
    "reveal whether it.value == 1 of seat(2).hand{to}",
    "move random(seat(2).hand) to away",
    "move random(seat(2).hand) to table",
    "move first(seat(2).hand) to away",
]


def generated(seed):
    rng, actions, lines = random.Random(seed), [], []
    for number in range(7):
        to = rng.choice(["", " to seat(1)", " to seat(1)", " to seat(3)"])
        lines.append("if count(seat(2).hand) < 2:\n    move at most 2 from deck to seat(2).hand")
        lines.append("if seat(2).hand is empty:\n    end game")
        if number and rng.random() < 0.55:
            effect = rng.choice(EFFECTS).format(to=to)
            actions.append(f"action a{number}:\n  choose card from my.hand\n  {effect}\n")
            lines.append(f"seat(2) must a{number}")
        else:
            lines.append(rng.choice(HAPPENINGS if number else HAPPENINGS[1:6]).format(to=to))
        lines += ["seat(1) must wait or steal", "set pick = none"]
    return HEAD + "".join(actions) + "phase main:\n" + "".join(f"  {line}\n" for line in lines)


def shown_to_the_first_seat(state):
    """All that the rules show it, read off the referee's log so as not to trust what is under test."""
    facts = []
    for event in state.events(REFEREE):
        is_told = event["kind"] in ("reveal", "clue") and event["to"] in (None, [0])
        if is_told and event["kind"] == "clue":
            facts.append(str(sorted(card["faces"] for card in event["cards"])))
        elif is_told or event["kind"] == "flip" or (event["kind"] == "move" and event["to"]["zone"] == "table"):
            facts.append(str(sorted(labels(event["cards"]))))
        else:
            facts.append(event["kind"])
    return tuple(facts)


def in_the_open(state):
    """Anyone can follow a card that lies face up, so what becomes of it is no secret."""
    events = state.events(None)
    return any(event["kind"] == "flip" for event in events) and str([events, view(state, None)["zones"]])


def assert_knowledge_is_true(state):
    for viewer in (0, 2, None):
        hand = zone(state, "hand", 1, seat=viewer)
        assert Counter(filter(None, labels(hand["cards"]))) <= Counter(cards_in(state, "hand", 1))


@pytest.mark.parametrize("seed", range(GAMES))
def test_games_that_differ_only_in_secrets_give_a_seat_the_same(seed, write_game):
    game, first, truths = cardlang.load(write_game(generated(seed))), {}, {}
    for deal in range(30):
        state, rng = game.start(deal), random.Random(deal)
        while not state.is_over:
            (seat,) = state.to_move
            if seat == 0:
                sample, key = state.sample(0, seed=1), (shown_to_the_first_seat(state), in_the_open(state))
                given = view(state, 0), state.events(0), legal(state, 0)
                assert (view(sample, 0), sample.events(0), legal(sample, 0)) == given
                assert view(state.sample(0, seed=2).sample(0, seed=1)) == view(sample)
                assert_knowledge_is_true(state)
                assert_knowledge_is_true(sample)
                dealt = [cards_in(sample, "hand", 1, seat=viewer) for viewer in (REFEREE, 2)]
                assert first.setdefault(key, (given, dealt)) == (given, dealt), generated(seed)
                truths.setdefault(key, set()).add(str(cards_in(state, "hand", 1)))
            state.apply(rng.choice(state.legal_moves(1)) if seat else state.legal_moves(0)[0])
    assert any(len(hands) > 1 for hands in truths.values())


PEEK = """
    cards Role:
      | name  | copies |
      | guard | 3      |
      | king  | 1      |
    zone away: hidden
    track pick: Role = none
    phase main:
      move first(Role(guard)) to seat(2).hand
      reveal seat(2).hand to seat(1)
      move {drawn} to seat(2).hand
      seat(2) must act
      seat(1) must wait or steal
      seat(1) must wait
    action act:
      choose card from my.hand
      {effect}
    action steal:
      choose card from seat(2).hand
      move card to away
    """


def after_a_peek(start_game, effect, position, drawn="Role(king)"):
    state = start_game(PEEK.format(drawn=drawn, effect=effect))
    state.apply(move(1, "act", card={"position": position}))
    return state


@pytest.mark.parametrize("drawn", ["Role(king)", "last(Role(guard))"])
@pytest.mark.parametrize("position", [0, 1])
def test_nobody_can_tell_whether_the_card_that_they_peeked_at_was_buried(start_game, drawn, position):
    state = after_a_peek(start_game, "move card to away", position, drawn)
    assert cards_in(state, "hand", 1, seat=0) == [None]
    assert events_of(state, "action", 0)[-1]["args"] == {"card": None}
    assert events_of(state, "move", 0)[-1]["cards"] == [None]


@pytest.mark.parametrize(("position", "left"), [(0, [None]), (1, ["guard"])])
def test_a_face_is_known_until_a_card_that_could_be_it_leaves(start_game, position, left):
    assert cards_in(after_a_peek(start_game, "move card to table", position), "hand", 1, seat=0) == left


@pytest.mark.parametrize("position", [0, 1])
def test_a_second_peek_does_not_tell_whether_it_is_the_same_card(start_game, position):
    state = after_a_peek(start_game, "reveal card to seat(1)", position, "last(Role(guard))")
    assert cards_in(state, "hand", 1, seat=0) == ["guard", None]


def test_a_card_that_has_just_been_revealed_is_named_and_seen_to_move(start_game):
    state = after_a_peek(start_game, 'reveal card\n      say "{card}"\n      move card to away', 1)
    assert said(state, None) == labels(events_of(state, "move", None)[-1]["cards"]) == ["king"]
    assert cards_in(state, "hand", 1, seat=0) == ["guard"]


def test_a_player_who_picks_a_card_follows_it(start_game):
    state = after_a_peek(start_game, "reveal my.hand to seat(1)", 0)
    assert [item["label"] for item in state.options(0, "steal")["items"]] == ["guard", "king"]
    state.apply(move(0, "steal", card={"position": 1}))
    assert labels(events_of(state, "move", 0)[-1]["cards"]) == ["king"]
    assert cards_in(state, "hand", 1, seat=0) == ["guard"]


@pytest.mark.parametrize("position", [0, 1])
def test_a_sample_does_not_tell_whether_a_track_holds_the_known_card(start_game, position):
    state = after_a_peek(start_game, "set pick = card", position)
    picks = [view(state.sample(0, seed))["tracks"][-1]["text"] for seed in range(40)]
    assert set(picks) == {"guard", "king"}
