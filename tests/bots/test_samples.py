"""The samples that WebAssembly deals for bots, against the real position and against Python's samples."""

import math
from collections import Counter

import pytest
from agreement import decoded, facts_in, facts_of
from helpers import card, cards_in, face, loaded, move, played, so_many

import cardlang
from cardlang.interpreter.backends.wasm.learning.beliefs import WEIGHTS_AT
from cardlang.interpreter.backends.wasm.machine import machine_for
from cardlang.interpreter.backends.wasm.playouts.moves import legal_moves
from cardlang.interpreter.backends.wasm.search import samples
from cardlang.interpreter.backends.wasm.state import heap
from cardlang.interpreter.backends.wasm.state.position import WAS_SHOWN
from cardlang.interpreter.backends.wasm.trials import Trials
from cardlang.interpreter.backends.wasm.wat import NONE
from cardlang.interpreter.engine.practice import policy_of
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.views.view import view

GAMES = ["terra", "hearts", "spies", "bazaar", "bohnanza", "klondike", "fog-harbour", "go-fish", "cheat"]
# Over thousands of comparisons, chance alone hardly ever reaches this many standard errors.
MOST_ERRORS = 5


def trials_in(state, seat):
    return Trials(state._position, seat, policy_of(GameInfo(state)))


def draw(trials, seed, *, by_beliefs=True):
    machine, plan = trials._loaded(afresh=True), trials._encoder.plan
    if not by_beliefs:
        machine.write(WEIGHTS_AT, [])
    machine.function(heap.clear_heap)()
    machine.set(samples.DRAW, seed=seed, deals=0)
    while not machine.function(samples.draw_sample)(plan):
        pass
    return machine


def as_a_position(machine, base):
    """The machine's cards, plain tracks and offers, in a copy of a Python position."""
    facts, s, layout = facts_in(machine), base.copy(), base.program.layout
    clues = {repr(words): base.clues.get(number) for number, words in enumerate(facts_of(machine, base)["CLUES"])}
    s.piles, s.rows, s.where = [*map(tuple, facts["PILES"])], tuple(map(tuple, facts["ROWS"])), facts["WHERE"]
    s.owner = [None if seat == NONE else seat for seat in facts["OWNER"]]
    s.shown = {number: seats & ~WAS_SHOWN for number, seats in enumerate(facts["SHOWN"]) if seats}
    s.followed = {number: seats for number, seats in enumerate(facts["FOLLOWED"]) if seats}
    s.clues = {number: clues[repr(words)] for number, words in enumerate(facts["CLUES"]) if words}
    for slot, (track, _) in enumerate(layout.tracks):
        if track.type.sort in ("number", "flag"):
            s.tracks[slot] = type(s.tracks[slot])(facts["TRACKS"][slot])
    if s.open_offers:
        gives = (words[3] for words in facts["market"][1]["offers"])
        offers = [offer._replace(give=tuple(give)) for offer, give in zip(s.open_offers, gives, strict=True)]
        s.pending = s.pending._replace(market=s.pending.market.with_offers(offers), stock=None)
    return s


def unfinished(name, seed, length):
    state, _ = played(loaded(name), seed, length)
    return unfinished(name, seed, length // 2) if state.is_over else state


@pytest.mark.parametrize("name", GAMES)
def test_a_seat_cannot_tell_a_sample_from_the_real_position(name):
    orders = set()
    for seed in range(so_many(12, 80)):
        state = unfinished(name, seed, 5 * seed % 67)
        s = state._position
        seat = s.pending.seats[-1] if seed % 3 else seed % s.players
        trials, real = trials_in(state, seat), view(s, 1 << seat)
        templates = [*map(trials._template, make_move.legal(s, seat))]
        machine = draw(trials, seed)
        sample = as_a_position(machine, trials.base)
        seen = view(sample, 1 << seat)
        for part in ("zones", "tracks", "offers"):
            assert seen[part] == real[part]
        assert sorted(number for pile in sample.piles for number in pile) == [*range(len(s.where))]
        # The seat has the same moves, in the same order: one that picks blind picks what now lies there.
        same = [decoded(machine.read(machine.function(samples.filled_in)(one))[1], machine.read) for one in templates]
        listed = machine.read(machine.function(legal_moves)(seat))
        assert [*map(unordered, same)] == [unordered(decoded(machine.read(one)[1], machine.read)) for one in listed]
        orders.add(sample.piles == s.piles)
    assert False in orders


def unordered(values):
    return [sorted(map(repr, value)) if isinstance(value, list) else value for value in values]


def cells(value, path=()):
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from cells(item, (*path, key))
    else:
        yield path, value


def tally(all_facts, *, as_a_whole):
    """How often each cell of the position has each value."""
    counts = Counter()
    for facts in all_facts:
        del facts["seed_high"], facts["seed_low"]
        counts.update(cells(facts))
        if as_a_whole:
            counts["the whole position", repr(facts)] += 1
    return counts


def assert_same_chances(state, seat, count, *, as_a_whole=False):
    s = state._position
    trials, sampler, machine = trials_in(state, seat), Sampler(s, 1 << seat), machine_for(s.program)
    ours = tally((facts_in(draw(trials, seed, by_beliefs=False)) for seed in range(count)), as_a_whole=as_a_whole)
    theirs = tally(
        (facts_of(machine, sampler.draw(seed, logged=False)[0]) for seed in range(count)), as_a_whole=as_a_whole
    )
    assert min(theirs.values()) < count
    for cell in ours | theirs:
        share = (ours[cell] + theirs[cell]) / (2 * count)
        error = math.sqrt(2 * count * share * (1 - share))
        assert abs(ours[cell] - theirs[cell]) <= MOST_ERRORS * error, (cell, ours[cell], theirs[cell])


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(1, so_many(2, 8)))
def test_without_beliefs_samples_have_the_same_chances_as_pythons(name, seed):
    state = unfinished(name, seed, 11 + 8 * seed)
    while state._position.pending.sealed:  # Only here must the rivals choose again.
        state.apply(state.legal_moves(state.to_move[0])[0])
    assert_same_chances(state, state.to_move[-1], so_many(150, 600))


def setup(*lines):
    return "phase setup:\n" + "".join(f"  {line}\n" for line in lines)


GREEN_AND_BLUE = ("move Card(green) + Card(blue, 1) to deck", "shuffle deck")
TO_A_RIVAL = (*GREEN_AND_BLUE, "move 3 from deck to seat(2).hand")
TRADING = "phase main:\n  trade between active and everyone:\n    give from my.hand\n    receive into my.hand\n"
# Each is a game, and the moves that lead to the position. They are small enough to compare whole positions.
CORNERS = {
    "known faces in an unknown order": (
        setup(
            *GREEN_AND_BLUE,
            "move Card(red, 1) to table",
            "move table to seat(2).hand",
            "move 2 from deck to seat(2).hand",
        ),
        [],
    ),
    "overlapping clues": (
        "zone line: hidden\n"
        + setup(
            *GREEN_AND_BLUE,
            "move first(deck where it.value == 2) to line",
            "move first(deck where it is Card(green, 1)) to line",
            "reveal whether it.value < 3 of first(line)",
            "reveal whether it.value == 1 of last(line)",
            "reveal colour of last(line)",
        ),
        [],
    ),
    "zones that hold one type": (
        'cards Coin "coin {size}":\n  | size |\n  | each 1 to 2 |\nzone purse: hidden, holds Card\n'
        + setup(
            "move Card(green, 1) + Card(green, 2) + Coin to deck",
            "shuffle deck",
            "move first(deck where it is Card) to purse",
        ),
        [],
    ),
    "a name for a card in a hand of which one is known": (
        "track marked: list of Card = []\n"
        + setup(*TO_A_RIVAL, "reveal first(seat(2).hand)", "set marked = [last(seat(2).hand)]")
        + "phase main:\n  let kept = first(seat(2).hand)\n  active must wait\n"
        # A later reveal ends the time in which the seat could tell the revealed card from the rest.
        + "  reveal top(deck)\n  active must wait\n  move kept to table",
        [move(0, "wait")],
    ),
    "what a rival was shown": (setup(*TO_A_RIVAL, "reveal top(deck) to seat(2)"), []),
    "zones, rows and tracks on unseen cards": (
        "zone under per Card: hidden\nzone heaps per Card: hidden, 1 piles\ntrack weight per Card = 0\n"
        + setup(
            *GREEN_AND_BLUE,
            "set top(deck).weight = 5",
            "move Card(red, 1) to top(deck).under",
            "move Card(red, 2) to first(first(deck).heaps)",
        )
        + "phase main:\n  let place = top(deck).under\n  active must wait\n  move place to table",
        [],
    ),
    "a sealed blind pick": (
        setup(*TO_A_RIVAL)
        + "action steal:\n  choose card from left(me).hand\n  move card to my.hand\n"
        + "phase main:\n  everyone may steal at once",
        [move(0, "steal", card={"zone": "hand", "owner": 1, "position": 1})],
    ),
    "a rival who must have a move": (
        setup(
            "move Card(green) + Card(blue, 1) to deck",
            "shuffle deck",
            "move first(deck where it.value == 1) to seat(2).hand",
        )
        + 'rule low on play "Only a 1":\n  require card.value == 1\nphase main:\n  seat(2) must play',
        [],
    ),
    "an offer of an unseen card": (
        setup("move Card(green) + Card(blue, 1) to deck", "shuffle deck", "move Card(green, 1) to seat(2).hand")
        + "  move 2 from deck to seat(2).hand\n  shuffle seat(2).hand\n"
        + TRADING,
        [move(1, "offer", partner=0, give=[card("green", 1)], want=[face("red", 1)])],
    ),
}


@pytest.mark.parametrize("name", CORNERS)
def test_samples_have_the_same_chances_as_pythons_in_a_corner(start_game, name):
    text, moves = CORNERS[name]
    state = start_game(text)
    for one in moves:
        state.apply(one)
    assert_same_chances(state, 0, so_many(500, 3000), as_a_whole=True)


def test_the_real_hidden_cards_never_enter_the_machine(start_game):
    text = setup("move Card(red, 1) to active.hand", *TO_A_RIVAL) + "phase main:\n  let next = top(deck)\n"
    states = [start_game(text + "  active must wait\n  move next to table", seed=seed) for seed in range(6)]
    assert len({repr(state._position.piles) for state in states}) > 1
    assert len({trials_in(state, 0)._encoder.words.tobytes() for state in states}) == 1


def test_a_rivals_sealed_choice_is_made_again_in_a_sample(start_game):
    state = start_game(setup(*TO_A_RIVAL) + "phase main:\n  everyone may play at once")
    state.apply(state.legal_moves(1)[0])
    assert state.to_move == [0]
    assert facts_in(draw(trials_in(state, 0), 1))["to_move"] == 0b11


def share_holding(state, seat, holder, is_wanted, samples=300):
    """In how many of the seat's samples the holder's hand has such a card."""
    trials, rules, layout = trials_in(state, seat), GameInfo(state).rules, state._position.program.layout
    hand = layout.slots[next(zone for zone in rules.zones if zone.name == "hand")][holder]
    hands = (facts_in(draw(trials, seed))["PILES"][hand] for seed in range(samples))
    return sum(any(is_wanted(rules.faces[rules.cards[one]].columns) for one in cards) for cards in hands) / samples


def make(state, action, **args):
    state.apply(move(state.to_move[0], action, **args))


def french(rank, suit):
    return {"face": {"type": "Card", "values": {"rank": rank, "suit": suit}}}


def test_a_bot_deduces_who_is_out_of_a_suit(some_practice):
    game = cardlang.load("hearts", settings={"max_deals": 1, "passing": False})
    for seed in range(100):
        state = game.start(seed)
        (leader,) = state.to_move
        second, third = (leader + 1) % 4, (leader + 2) % 4
        make(state, "play", card=french("two", "clubs"))
        if "♣" not in "".join(cards_in(state, "hand", second)):
            break

    def is_a_club(columns):
        return columns["suit"].name == "clubs"

    assert share_holding(state, third, second, is_a_club) > 0.9
    state.apply(state.legal_moves(second)[0])
    assert share_holding(state, third, second, is_a_club) < 0.1


def test_a_bot_remembers_who_asked_for_a_rank_and_who_had_none(some_practice):
    game = cardlang.load("go-fish", 4)
    for seed in range(100):
        state = game.start(seed)
        asking = next(one for one in state.legal_moves(0) if one.to_dict()["args"]["player"] == 2)
        rank = asking.to_dict()["args"]["rank"]
        state.apply(asking)
        if state.to_move == [1] and any(one.to_dict()["args"]["rank"] == rank for one in state.legal_moves(1)):
            break
    shares = [share_holding(state, 1, holder, lambda columns: columns["rank"].name == rank) for holder in (0, 2, 3)]
    assert shares[0] > 2 * shares[2] > 4 * shares[1]
    for kind in ("quick", "normal"):
        assert cardlang.bot(kind, 1).choose(state, 1).to_dict()["args"] == {"player": 0, "rank": rank}


def test_a_bot_reads_a_bet_as_a_good_card_or_else_a_bluff(some_practice):
    game = cardlang.load("kuhn-poker", 2, settings={"deals": 1})
    state = next(one for one in map(game.start, range(100)) if cards_in(one, "hand", 1) == ["Q♠"])
    make(state, "bet")
    assert 0.6 < share_holding(state, 1, 0, lambda columns: columns["rank"].name == "king") < 0.98
