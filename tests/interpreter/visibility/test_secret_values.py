"""Secret tracks and secret moves: what a seat is given, and what its samples and bots do, depends on none of them."""

import random
from collections import Counter
from itertools import count

import pytest
from helpers import ROOT, cards_in, events_of, legal, loaded, move, played, random_move, said, so_many, track, view

import cardlang
from cardlang import REFEREE
from cardlang.bots.practised_bot import NORMAL, PractisedBot
from cardlang.interpreter.engine import queries

SEEDS = range(so_many(6, 60))


def given_to(state, seat):
    return view(state, seat), state.events(seat), [] if seat is None else legal(state, seat)


def all_in_a_sample(state, seat, seed):
    """What the referee and every seat see of a sample, now and after some more play."""
    sample, rng = state.sample(seat, seed=seed), random.Random(seed)
    found = [view(sample, viewer) for viewer in (REFEREE, *range(len(view(state)["names"])))]
    for _ in range(12):
        if not sample.is_over:
            sample.apply(random_move(sample, rng))
    return found, view(sample), sample.events(REFEREE)


def assert_alike_for(seat, state, twin):
    assert given_to(state, seat) == given_to(twin, seat)
    for seed in range(2):
        assert all_in_a_sample(state, seat, seed) == all_in_a_sample(twin, seat, seed)


def seen_track(state, seat, name, owner=None):
    (found,) = (one for one in view(state, seat)["tracks"] if (one["name"], one["owner"]) == (name, owner))
    return found


def make(state, *moves):
    """The seats that are waited for and have no move given here pass."""
    for one in moves:
        state.apply(one)
    revision = queries.decision_revision(state)
    while view(state)["secret"] and moves and queries.decision_revision(state) == revision < queries.revision(state):
        state.apply(move(state.to_move[0], "pass"))
    return state


# Masquerade is played twice, with other secrets that by its rules change nothing in seat 0's sight.


def other_deal(game, seed):
    """A seed that gives seat 0 the same role, and the other seats other roles."""

    def roles(number):
        return [cards_in(game.start(seed=number), "role", seat) for seat in range(4)]

    mine = roles(seed)[0]
    return next(n for n in count(1000) if roles(n)[0] == mine and roles(n) != roles(seed) and ["wolf"] in roles(n))


def first_night(state, rng):
    """Yields after each move. Seat 0 always makes its first legal move, and the others what `rng` picks."""
    ballots = rng.sample([1, 2, 2], 3)
    while view(state)["secret"]:
        seat = state.to_move[-1 if len(state.to_move) % 2 else 0]
        moves = [one for one in legal(state, seat) if one["action"] != "rob" or one["args"]["who"] != 0]
        if seat == 0:
            chosen = next((one for one in moves if one["action"] == "pass"), moves[0])
        elif moves[0]["action"] == "vote":
            chosen = move(seat, "vote", who=ballots[seat - 1])
        elif moves[0]["action"] == "name_a_price":
            chosen = move(seat, "name_a_price", amount=3 if seat == 1 else rng.randrange(3))
        else:
            chosen = rng.choice(moves)
        state.apply(chosen)
        yield


@pytest.mark.parametrize("seed", SEEDS)
def test_other_roles_and_other_secret_moves_look_the_same(seed):
    game = loaded("masquerade")
    state, twin = game.start(seed=seed), game.start(seed=other_deal(game, seed))
    for _ in zip(first_night(state, random.Random(seed)), first_night(twin, random.Random(-seed - 1)), strict=True):
        assert_alike_for(0, state, twin)
        assert given_to(state, None) == given_to(twin, None)
        if 0 in state.to_move and seed < 2:
            bot, other = (PractisedBot(seed, NORMAL._replace(work=1_000_000)) for _ in range(2))
            chosen, same = bot.choose(state, 0), other.choose(twin, 0)
            assert (chosen, bot.expected_gain(chosen)) == (same, other.expected_gain(same))
    assert state.events(REFEREE) != twin.events(REFEREE)
    assert state.to_move == [1]


@pytest.mark.parametrize("name", ["masquerade", "skirmish"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_laws_of_a_sample(name, seed):
    rng = random.Random(seed)
    for length in rng.sample(range(60), 4):
        state, seat = played(loaded(name), seed, length)[0], rng.choice([0, 1, 2, None])
        sample = state.sample(seat, seed=seed)
        assert given_to(sample, seat) == given_to(state, seat)
        assert sample.events(REFEREE) == state.events(seat)
        assert all_in_a_sample(sample, seat, 5) == all_in_a_sample(state, seat, 5)


def test_each_viewers_events_are_numbered_without_gaps():
    state, _ = played(loaded("masquerade"), 1, 60)
    lengths = set()
    for viewer in (0, 1, 2, 3, None, REFEREE):
        events = state.events(viewer)
        assert [event["index"] for event in events] == [*range(len(events))]
        assert state.events(viewer, 30) == events[30:]
        lengths.add(len(events))
    assert len(lengths) > 2


BIDDING = """
private track cash per player = 30
private track bid per player = 0
hidden track answer = 0
action offer_cash:
  choose amount from 0 to 9
  set my.bid = amount
"""


def test_who_sees_a_secret_track(start_game):
    state = start_game(BIDDING + "phase setup:\n  set answer = 7\n  add 5 to seat(1).cash")
    viewers = (0, 1, None, REFEREE)
    assert [seen_track(state, seat, "cash", 0)["value"] for seat in viewers] == [35, None, None, 35]
    assert [seen_track(state, seat, "answer")["value"] for seat in viewers] == [None, None, None, 7]
    assert [[e["name"] for e in events_of(state, "track", seat)] for seat in viewers] == [
        ["cash"],
        [],
        [],
        ["answer", "cash"],
    ]


def test_partners_share_a_private_track(start_game):
    state = start_game("teams of 2\nprivate track signal per team = 4", players=4)
    values = [[one["value"] for one in view(state, seat)["tracks"] if one["name"] == "signal"] for seat in range(4)]
    assert values == [[4, None], [None, 4], [4, None], [None, 4]]


@pytest.mark.parametrize("second_bid", [3, 8])
def test_a_revealed_value_stays_in_view_until_it_may_have_changed(start_game, second_bid):
    text = "phase main:\n  repeat 2 times:\n    seat(1) must offer_cash secretly\n    active must wait\n"
    state = start_game(BIDDING + text + "after wait:\n  reveal my.bid to seat(2)", players=3)
    make(state, move(0, "offer_cash", amount=3)).apply(move(0, "wait"))
    assert [seen_track(state, seat, "bid", 0)["value"] for seat in (1, 2)] == [3, None]
    assert [[event["value"] for event in events_of(state, "reveal_track", seat)] for seat in (1, 2)] == [[3], [None]]
    assert {track(state.sample(1, seed=seed), "bid", 0) for seed in range(10)} == {3}
    make(state, move(0, "offer_cash", amount=second_bid))
    assert (seen_track(state, 1, "bid", 0)["value"], seen_track(state, 1, "bid", 0)["last_shown"]) == (None, "3")
    assert "last_shown" not in seen_track(state, 2, "bid", 0)
    assert len({track(state.sample(1, seed=seed), "bid", 0) for seed in range(30)}) > 4


def test_a_sample_keeps_a_value_that_anyone_could_work_out(start_game):
    state = start_game(
        BIDDING + "phase main:\n  take turns:\n    active must pay\n"
        "action pay:\n  choose price from 1 to 9\n  add -price to my.cash"
    )
    state.apply(move(0, "pay", price=7))
    assert seen_track(state, 1, "cash", 0)["value"] is None
    assert {track(state.sample(1, seed=seed), "cash", 0) for seed in range(10)} == {23}


@pytest.mark.parametrize(
    "lines",
    [
        "set answer = top(deck).value",
        "if top(deck).value > 1:\n    add 1 to seat(2).cash",
        "if top(deck).value > 1:\n    do raise\n  active must wait",
        "if top(deck).value > 1:\n    stop\n  add 1 to answer",
        "add 1 to seat(2 + top(deck).value mod 2).cash",
        "repeat top(deck).value times:\n    add 1 to answer",
        "set answer = top(deck).value\n  let kept = answer\n  active must wait\n  set active.score = kept",
        "set answer = top(deck).value\n  seat(2) must lose(answer)",
        "let chosen = seat(2 + top(deck).value mod 2)\n  chosen must offer_cash secretly",
        "let chosen = random([seat(2), seat(3)])\n  chosen must offer_cash secretly",
        "reveal top(deck) to seat(2 + top(deck).value mod 2)",
        "if top(deck).value > 1:\n    reveal value of deck to seat(2)",
        "for player in [seat(2), seat(3)] where top(deck).value > 1:\n    reveal answer to player",
        'say "It is {top(deck).value}." to seat(2)',
        'if top(deck).value > 1:\n    say "High." to seat(2)',
    ],
)
def test_whatever_way_a_secret_is_made_it_stays_one(write_game, lines):
    game = cardlang.load(
        write_game(
            BIDDING + "phase raise:\n  add 1 to answer\naction lose(amount: Number):\n  add -amount to my.score\n"
            f"phase setup:\n  move Card to deck\n  shuffle deck\n  do making\nphase making:\n  {lines}\n"
        ),
        3,
    )
    first, *others = (game.start(seed=seed) for seed in range(7))
    assert len({cards_in(state, "deck")[-1][-1] for state in (first, *others)}) > 2
    for other in others:
        assert_alike_for(0, first, other)


def test_a_private_line_reaches_only_its_readers(start_game):
    state = start_game('phase setup:\n  say "Psst." to [seat(1), seat(3)]\n  say "Hello."', players=3)
    assert [said(state, seat) for seat in (0, 1, None)] == [["Psst.", "Hello."], ["Hello."], ["Hello."]]
    assert [event.get("private") for event in events_of(state, "say", 0)] == [True, None]


WOLVES = """
hidden track wolf: Player = none
private track is_wolf per player = no
phase setup:
  set wolf = random(everyone)
  set wolf.is_wolf = yes
phase main:
  take turns:
    wolf must maul secretly
action maul:
  choose victim from remaining where it != me
  add -1 to victim.score
  say "{victim} is bitten."
"""


def test_what_a_secret_move_does_in_public_is_public_without_its_author(start_game):
    state = start_game(WOLVES, players=4)
    wolf = track(state, "wolf")
    victim, since = (wolf + 1) % 4, len(state.events(None))
    assert not any(queries.can_visibly_only_pass(state, seat) for seat in range(4))
    make(state, move(wolf, "maul", victim=victim))
    assert [event["kind"] for event in state.events(None, since)] == ["sealed"] * 4 + ["track", "say", "turn"]
    assert [event["action"] for event in events_of(state, "action", wolf)] == ["maul"]
    assert track(state, "score", victim) == -1


def test_the_secret_values_of_a_sample_fit_each_other_and_what_its_seat_knows(start_game):
    state = start_game(WOLVES, players=4)
    villager, wolves = (track(state, "wolf") + 1) % 4, Counter()
    for seed in range(40):
        sample = state.sample(villager, seed=seed)
        wolves[wolf := track(sample, "wolf")] += 1
        assert [track(sample, "is_wolf", seat) for seat in range(4)] == [seat == wolf for seat in range(4)]
        assert [legal(sample, seat)[0]["action"] == "maul" for seat in range(4)] == [seat == wolf for seat in range(4)]
    assert {*wolves} == {0, 1, 2, 3} - {villager}


def test_a_figure_or_a_description_does_not_show_a_secret_to_others(start_game):
    state = start_game(
        BIDDING + 'show my.cash * 2 per player "Double"\nphase main:\n  active must spend\n'
        'action spend "Spend some of your {my.cash}"'
    )
    assert [[one["owner"] for one in view(state, seat)["figures"]] for seat in (0, 1, None)] == [[0], [1], []]
    assert [view(state, seat)["prompt"] for seat in (0, 1)] == ["Spend some of your 30", "Spend"]


def test_a_rule_error_does_not_show_a_secret_number(start_game):
    state = start_game(BIDDING + "after wait:\n  move my.cash from deck to my.hand")
    with pytest.raises(cardlang.RuleError) as caught:
        state.apply(move(0, "wait"))
    assert "with cards still to take" in str(caught.value)
    assert "30" not in str(caught.value).partition("\n")[0].partition(": ")[2]


def test_a_house_rule_that_passes_hands_on_shows_none_on_the_way():
    game = cardlang.load(ROOT / "examples" / "seven-zero.game", 4)
    state, made = next(
        (state, one)
        for seed in count()
        for state in [game.start(seed=seed)]
        for one in legal(state, 0)
        if one["action"] == "play" and one["args"]["card"]["face"]["values"]["rank"] == "ten"
    )
    hands = [set(cards_in(state, "hand", seat)) for seat in range(4)]
    state.apply(made)
    seen = {face["label"] for event in events_of(state, "move", 0) for face in event["cards"] if face}
    assert [bool(seen & hand) for hand in hands] == [True, False, False, True]
