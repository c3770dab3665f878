"""OpenSpiel referees our games. REFEREE_GAMES=1000 gives the full run, and -rP shows how much was compared."""

import json
import os

import pytest
from helpers import so_many

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed on this platform")

import lockstep
from refereed import (
    crazy_eights,
    cribbage,
    euchre,
    gin_rummy,
    go_fish,
    goofspiel,
    hearts,
    oh_hell,
    small_pokers,
    spades,
)

GAMES = int(os.environ.get("REFEREE_GAMES", so_many(8, 12)))
PLAY = {
    "hearts": hearts.play,
    "oh-hell": oh_hell.play,
    "crazy-eights": crazy_eights.play,
    "goofspiel": goofspiel.play,
    "kuhn-poker": small_pokers.kuhn_poker,
    "leduc-poker": small_pokers.leduc_poker,
    "euchre": euchre.play,
    "cribbage": cribbage.play,
    "gin-rummy": gin_rummy.play,
    "spades": spades.play,
    "go-fish": go_fish.play,
}
WRONG_RULES = [
    ("hearts", "remove rule break_first", "legal moves"),
    ("hearts", "after scoring:\n  add 1 to active.score", "scores"),
    ("oh-hell", "set hook = no", "legal moves"),
    ("oh-hell", "after bidding:\n  reset trumps", "to move"),
    ("crazy-eights", "set queens_skip = yes", "to move"),
    ("crazy-eights", "after scoring:\n  move Card to active.hand", "final hand"),
    ("goofspiel", "replace define worth(pile: Pile of Card) = min(original(pile), 10)", "final scores"),
    ("kuhn-poker", "set bet_size = 2", "chips"),
    ("leduc-poker", "set max_bets = 3", "legal moves"),
    ("leduc-poker", "replace define paired(player: Player) = no", "chips"),
    ("euchre", "replace define suit_of(card: Card) = card.suit", "(legal moves|to move)"),
    ("euchre", "replace define power(card: Card) = min(original(card), 30)", "(to move|scores)"),
    ("euchre", "before scoring:\n  set defender.alone = no", "scores"),
    ("cribbage", "remove rule thirty_one", "legal moves"),
    ("cribbage", "replace define nobs(cards: list of Card) = 0", "scores"),
    ("cribbage", "replace define run_length = 0", "scores"),
    ("cribbage", "set target = 100", "the game is over"),
    ("gin-rummy", "set knock_at = 9", "legal moves"),
    ("gin-rummy", "set fiftieth_card = no", "(legal moves|to move)"),
    (
        "gin-rummy",
        "replace define defence(cards: list of Card, spread: list of list of Card) = best_melds(cards)",
        "score",
    ),
    ("spades", "set must_break = no", "legal moves"),
    ("spades", "set bag_limit = 11", "scores"),
    ("go-fish", "set lucky_catch = no", "to move"),
    ("go-fish", "after setup:\n  add 1 to seat(1).score", "books"),
]


@pytest.mark.parametrize("name", PLAY)
def test_openspiel_agrees(name):
    lockstep.tally.clear()
    for seed in range(GAMES):
        try:
            PLAY[name](seed)
        except lockstep.Disagreement as disagreement:
            disagreement.add_note(f"The seed is {seed}.")
            raise
    print(", ".join(f"{count:,} {what}" for what, count in lockstep.tally.most_common()))


@pytest.mark.parametrize(("name", "rule", "complaint"), WRONG_RULES)
def test_a_wrong_rule_is_caught(write_game, name, rule, complaint):
    variant = write_game(f'variant "Wrong" of {name}\n{rule}\n')
    with pytest.raises(lockstep.Disagreement, match=f"^{complaint}:"):
        for seed in range(12):
            PLAY[name](seed, (variant,))


def every_deal(poker, deals):
    """Both games at the start of each different deal, and the card to be turned up."""
    found = {}
    for seed in range(5000):
        ours = lockstep.our_game(poker.name, 2, deals=1).start(seed)
        theirs, shared = poker.begin(ours, 2)
        found[*theirs.history(), shared] = ours, theirs, shared
        if len(found) == deals:
            return found.values()
    pytest.fail(f"Only {len(found)} of {deals} deals came up.")


def decisions(poker, ours, theirs, shared):
    """At every decision from here on: all that we show the mover, and OpenSpiel's information state."""
    if theirs.is_chance_node():
        lockstep.feed(theirs, shared)
    if theirs.is_terminal():
        assert list(ours.result.scores) == theirs.returns()
        return
    moves, seat = lockstep.compared(ours, theirs, poker.number), theirs.current_player()
    yield json.dumps([ours.view(seat).to_dict(), ours.events(seat)]), (seat, theirs.information_state_string())
    for action, move in moves.items():
        after = ours.clone()
        after.apply(move)
        yield from decisions(poker, after, theirs.child(action), shared)


@pytest.mark.parametrize(("name", "deals", "expected"), [("kuhn-poker", 6, 12), ("leduc-poker", 120, 936)])
def test_players_can_tell_apart_just_what_they_should(name, deals, expected):
    pairs = {pair for start in every_deal(PLAY[name], deals) for pair in decisions(PLAY[name], *start)}
    ours, theirs = map(set, zip(*pairs, strict=True))
    assert len(ours) == len(theirs) == len(pairs) == expected
