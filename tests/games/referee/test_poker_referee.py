"""PokerKit referees our Texas hold'em. REFEREE_GAMES=1000 gives the full run, and -s shows what came up in it."""

import os
from collections import Counter

import poker_lockstep
import pytest
from helpers import so_many

MATCHES = int(os.environ.get("REFEREE_GAMES", so_many(15, 100)))
FIRST_SEED = 30  # An odd chip is rare, and one comes up soon after this.
WRONG_RULES = [
    ("after dealing:\n  set active = following(active)", "to act"),
    ("replace define least_bet = to_match + blind", "raise range"),
    ("remove rule reopened", "raise range"),
    ('rule stubborn on fold "No":\n  require board is empty', "legal actions"),
    ("replace define strength(player: Player) = [first(original(player))]", "stacks"),
    ("before showdown:\n  set first(still_in).paid = max(everyone.paid)", "stacks"),
    ("before showdown:\n  reverse turns\nafter showdown:\n  reverse turns", "stacks"),
]


def test_pokerkit_agrees():
    seen = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + MATCHES):
        try:
            seen += poker_lockstep.match(seed)
        except poker_lockstep.Disagreement as disagreement:
            disagreement.add_note(f"The seed is {seed}.")
            raise
    print(dict(seen))
    assert seen["side pots"] and seen["split pots"] and seen["odd chips"]


@pytest.mark.parametrize(("rule", "complaint"), WRONG_RULES)
def test_a_wrong_rule_is_caught(write_game, rule, complaint):
    variant = write_game(f'variant "Wrong" of texas-holdem\n{rule}\n')
    with pytest.raises(poker_lockstep.Disagreement, match=f"^{complaint}:"):
        for seed in range(3, 3000, 30):
            poker_lockstep.match(seed, (variant,))
