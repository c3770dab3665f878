"""A choice of several skips picks that cannot be legal. It must list, and refuse, just as trying every pick does."""

import math
import os
import random
from itertools import combinations

import pytest
from agreement import assert_agree, positions
from helpers import TESTS, loaded, move, so_many
from pick_games import generated

import cardlang
from cardlang.analysis.play_game import play
from cardlang.cli.main import main
from cardlang.dsl import limits
from cardlang.interpreter.engine.rule_usage import UsageRecorder
from cardlang.interpreter.engine.whole_games import usage_of_game
from cardlang.interpreter.lowering import actions
from cardlang.interpreter.runtime import decisions

PROGRAMS = int(os.environ.get("FUZZ_PROGRAMS", so_many(20, 600)))


def load(tmp_path, text, **settings):
    path = tmp_path / "picks.game"
    path.write_text(text, encoding="utf-8")
    return cardlang.load(path, settings=settings)


def load_unpruned(tmp_path, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(actions, "pruning_for", lambda *_: None)
        return load(tmp_path, text)


def listed(s):
    return [[*moves] for _, _, moves in decisions.asked_of(s.copy(), 0)]


def picks_tried(s):
    trace = []
    s.program.actions["play"].moves.run(s.copy(), 0, trace)
    return max(map(len, trace))


@pytest.mark.parametrize("first", range(0, PROGRAMS, 20))
def test_random_requirements_allow_the_same_moves_in_the_same_order(tmp_path, first):
    pruned = 0
    for seed in range(first, first + 20):
        text = generated(seed)
        game, plain = load(tmp_path, text), load_unpruned(tmp_path, text)
        for ours, theirs in zip(positions(game, seed, 3), positions(plain, seed, 3), strict=True):
            assert listed(ours) == listed(theirs), text
        pruned += picks_tried(ours) < picks_tried(theirs)
        assert not assert_agree(game, seed, 3).has_faulted, text
    assert pruned >= 4


def answer(ask, *args):
    try:
        return ask(*args)
    except cardlang.IllegalMove as refusal:
        return refusal.reason


def test_random_requirements_allow_the_same_items_and_refuse_a_move_for_the_same_reason(tmp_path):
    reasons, alike = set(), []
    for seed in range(PROGRAMS // 2):
        text, luck = generated(seed, hand=10), random.Random(seed)
        ours, theirs = (loader(tmp_path, text).start(seed) for loader in (load, load_unpruned))
        chosen = {"n": 1} if "choose n" in text else {}
        if isinstance(offered := answer(theirs.options, 0, "play", chosen), str):
            assert answer(ours.options, 0, "play", chosen) == offered, text
            continue
        for size in range(5):
            picked = luck.sample([item["value"] for item in offered["items"]], size)
            options = [state.options(0, "play", chosen, picked) for state in (ours, theirs)]
            assert len({(one["complete"], *(item["allowed"] for item in one["items"])) for one in options}) == 1, text
            alike.append(options[0] == options[1])
            whole = chosen | {"cards": picked}
            found = answer(theirs.options, 0, "play", whole)
            assert answer(ours.options, 0, "play", whole) == found, text
            reasons.add(str(found))
    assert {"Rule 0", "Rule 1"} <= reasons
    # An item's reason comes from a few examples, which can miss the best if a rule gives nothing to prune by.
    assert sum(alike) >= 0.95 * len(alike)


def test_half_a_deck_in_hand_gives_every_set_of_one_rank():
    state = loaded("large-hands").start(1)
    cards = [item["value"] for item in state.options(0, "play")["items"]]
    ranks = [card["face"]["values"]["rank"] for card in cards]
    assert len(cards) == 26
    assert len(state.legal_moves(0)) == sum(2 ** ranks.count(rank) - 1 for rank in set(ranks))
    assert limits.STEPS - state._position.steps < 10_000
    items = state.options(0, "play", {}, cards[-1:])["items"]
    assert [item["reason"] for item in items] == [
        None if one == ranks[-1] else "They must be of one rank" for one in ranks
    ]
    with pytest.raises(cardlang.IllegalMove, match="They must be of one rank"):
        state.apply(move(0, "play", cards=cards[::6]))
    with pytest.raises(cardlang.IllegalMove, match="must be 1 to 5"):
        state.apply(move(0, "play", cards=cards[:6]))


@pytest.mark.parametrize("jokers", [1, 2])
def test_a_hand_of_one_suit_and_jokers_has_all_its_runs_in_both_back_ends(tmp_path, jokers):
    suited = 14 - jokers
    text = (TESTS / "interpreter" / "games" / "joker-rummy.game").read_text(encoding="utf-8")
    deal = f"""  move (Card(spades) where it.rank.number <= {suited}) to active.hand
  move {jokers} from deck to active.hand
  active may meld
"""
    text = (
        text[: text.index("  move Card to deck")]
        + "  move (Card where it.rank is none) to deck\n"
        + deal
        + text[text.index("action meld") :]
    )
    game = load(tmp_path, text)
    expected = sum(
        3 <= size + used <= 13 and run[-1] - run[0] < size + used
        for size in range(1, suited + 1)
        for run in combinations(range(suited), size)
        for used in range(jokers + 1)
    )
    assert len(game.start(0).legal_moves(0)) == expected + 1
    assert not assert_agree(game, 0, 1).has_faulted


SMALL = """game "Small"
players 2
use french_deck
zone hand per player: private
track zero = 0
phase main:
  move (Card where it.rank.number <= {ranks}) to active.hand
  active may play
goal highest count(my.hand)
action play:
  choose cards as 1 to 5 of my.hand
"""


def test_a_rule_that_only_prunes_still_counts_as_refusing_moves(tmp_path):
    rules = (
        'rule few on play "Few":\n  require count(cards) < 9\nrule alike on play "Alike":\n  require same(cards.rank)\n'
    )
    game, recorder = load(tmp_path, SMALL.format(ranks=5) + rules), UsageRecorder()
    play(game, ["random"] * 2, 1, watch=recorder.watch)
    assert usage_of_game(game, ["random"] * 2, 1) == recorder.findings()
    assert [rule for rule, count in recorder.findings().refusals.items() if count] == ["alike"]


def test_a_number_past_the_limit_that_the_rules_never_reach_is_no_fault(tmp_path):
    line = "  require same(cards.rank) and (zero == 0 or count(cards) < (zero + 1000000000) * 1000000000)\n"
    assert len(load(tmp_path, SMALL.format(ranks=2) + line).start(0).legal_moves(0)) == 2 * 15 + 1


def test_a_listing_that_fits_in_the_steps_only_without_the_search_is_still_made(tmp_path):
    facts = " or ".join(f"sum(card.rank.number + {n} for card in cards) == 0" for n in range(14))
    game = load(tmp_path, SMALL.format(ranks=5) + f"  require cards is not empty or {facts}\n")
    assert len(listed(game.start(0)._position)[0]) == sum(math.comb(20, size) for size in range(1, 6))


def test_a_scenario_names_the_rule_that_refuses_a_pruned_pick(tmp_path):
    text = (
        SMALL.format(ranks=7)
        + """rule alike on play "Alike":
  require same(cards.rank)
rule no_clubs on play "No clubs":
  require Card(clubs) not in cards
scenario "Refusals" for 2 players:
  start main
  seat(1) cannot play(Card(two, clubs), Card(five, hearts), Card(seven, spades)) because alike
  seat(1) cannot play(Card(seven, clubs), Card(seven, spades)) because no_clubs
  seat(1) cannot play(Card(clubs), Card(six, spades)) because no_clubs
  seat(1) chooses play(Card(hearts), Card(six, spades))
"""
    )
    path = tmp_path / "refusals.game"
    for written, code in (text, 0), (text.replace("because alike", "because no_clubs"), 1):
        path.write_text(written, encoding="utf-8")
        assert main(["test", str(path)]) == code


def test_defines_that_double_at_each_level_give_a_program_of_modest_size(tmp_path):
    lines = ["define f0(cs: list of Card, n: Number) = sum(cs.rank.number) > n"]
    lines += [f"define f{n + 1}(cs: list of Card, n: Number) = f{n}(cs, n + 1) and f{n}(cs, n + n)" for n in range(30)]
    lines += [f"action a{n}:\n  choose cards as 2 of my.hand\n  require f30(cards, {n})" for n in range(200)]
    assert len(load(tmp_path, SMALL.format(ranks=2) + "\n".join(lines))._program.code) < 1_000_000
