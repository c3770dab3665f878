"""Plays our Texas hold'em in lock-step with PokerKit's, through the public API alone.

One of its games is one of our deals. Its players are ours who have chips, from the dealer's left to the dealer.
"""

import random
from collections import Counter
from functools import cache
from pathlib import Path

from pokerkit import Automation, BettingStructure, ChipsPushing, Folding, NoLimitTexasHoldem

import cardlang

DEALS = 8
UNEQUAL_STACKS = Path(__file__).with_name("poker-stacks.game")
# We deal the cards ourselves, and it does all else that is no player's decision.
AUTOMATIONS = tuple(set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING})
# In PokerKit, a short big blind lowers the price of a call, and any first bet of a round reopens the betting.
THEIR_RULES = {"full_blind": False, "full_bet": False}


class Disagreement(AssertionError):
    pass


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and PokerKit has {theirs}")


@cache
def our_game(players, variants, **settings):
    return cardlang.load("texas-holdem", players, [UNEQUAL_STACKS, *variants], THEIR_RULES | settings)


class Snapshot:
    """The referee's view of one moment, with each card as PokerKit writes it."""

    def __init__(self, state):
        self._view = state.view(cardlang.REFEREE).to_dict()

    def piles(self, name):
        return [[*map(written, zone["cards"])] for zone in self._view["zones"] if zone["name"] == name]

    def tracks(self, name):
        return [track["value"] for track in self._view["tracks"] if track["name"] == name]


def written(face):
    return face["label"][:-1].replace("10", "T") + face["values"]["suit"][0]


def match(seed, variants=()):
    """Plays a match, and counts the hands and the rarer things that came up in them."""
    rng, seen = random.Random(seed), Counter()
    players, ante, pot_limit = [(2, 0, False), (3, 1, False), (4, 0, True), (6, 0, False), (9, 1, False)][seed % 5]
    ours = our_game(players, variants, deals=DEALS, blinds_rise=4, ante=ante, pot_limit=pot_limit).start(seed)
    stacks, button = Snapshot(ours).tracks("stacks")[0][0], -1
    while seen["hands"] < DEALS and sum(map(bool, stacks)) > 1:
        button = _seats_after(button, stacks)[0]
        seats, blind = _seats_after(button, stacks), 4 * (1 + seen["hands"] // 4)
        theirs = NoLimitTexasHoldem.create_state(
            AUTOMATIONS, True, ante, (blind // 2, blind), blind, [stacks[seat] for seat in seats], len(seats)
        )
        if pot_limit:
            theirs.betting_structure = BettingStructure.POT_LIMIT
        _play_hand(ours, theirs, seats, rng, seen)
        stacks = [theirs.stacks[seats.index(seat)] if seat in seats else 0 for seat in range(players)]
        if _folds(theirs) < len(seats) - 1:
            _leave_showdown(ours, seats)
            _count_pots(theirs, seen)
        agree("stacks", Snapshot(ours).tracks("stacks")[0][seen["hands"] :][:1], [stacks])
    agree("the match is over", ours.is_over, True)
    agree("final scores", list(ours.result.scores), stacks)
    return seen


def _seats_after(seat, stacks):
    order = [(seat + step) % len(stacks) for step in range(1, len(stacks) + 1)]
    return [other for other in order if stacks[other]]


def _play_hand(ours, theirs, seats, rng, seen):
    seen["hands"] += 1
    table = Snapshot(ours)
    hands, (board,), (deck,) = table.piles("hand"), table.piles("board"), table.piles("deck")
    agree("who is dealt in", [seat for seat, hand in enumerate(hands) if hand], sorted(seats))
    for index, seat in enumerate(seats):
        theirs.deal_hole("".join(hands[seat]), index)
    # If the blinds have put everyone all in, our board is there already.
    to_come = iter(board + deck[::-1])
    while theirs.status:
        if theirs.can_burn_card("??"):
            theirs.burn_card("??")
            theirs.deal_board("".join(next(to_come) for _ in range(theirs.board_dealing_count)))
        elif _can_only_check(theirs):
            theirs.check_or_call()
        else:
            _step(ours, theirs, seats, rng, seen)


def _can_only_check(theirs):
    """PokerKit may ask a player whose rivals are all in, and who has nothing to call. We do not."""
    with_chips = sum(is_in and stack > 0 for is_in, stack in zip(theirs.statuses, theirs.stacks, strict=True))
    return with_chips == 1 and not theirs.can_fold() and not theirs.can_complete_bet_or_raise_to()


def _step(ours, theirs, seats, rng, seen):
    index = theirs.actor_index
    agree("to act", list(ours.to_move), [seats[index]])
    table = Snapshot(ours)
    agree("chips", [table.tracks("chips")[seat] for seat in seats], theirs.stacks)
    agree("bets", [table.tracks("stake")[seat] for seat in seats], theirs.bets)
    agree("board", table.piles("board")[0], [repr(card) for (card,) in theirs.board_cards])
    plain, raises = {}, {}
    for move in ours.legal_moves(seats[index]):
        if move.action in ("bet", "raise"):
            raises[move.to_dict()["args"]["total"]] = move
        else:
            plain[move.action] = move
    staying = "call" if theirs.checking_or_calling_amount else "check"
    agree("legal actions", sorted(plain), [staying, *["fold"] * theirs.can_fold()])
    if raises and _is_reopened_only_for_us(theirs):
        seen["raises that only we allow"] += 1
        raises = {}
    agree("raise range", sorted(raises), _raise_range(theirs))
    seen["decisions"] += 1
    luck = rng.random()
    # An all-in that is too short for a full raise has rules of its own, so it is made often.
    if raises and luck < (0.6 if len(raises) == 1 else 0.25):
        total = rng.choice([min(raises), min(raises), rng.choice(sorted(raises)), max(raises)])
        ours.apply(raises[total])
        theirs.complete_bet_or_raise_to(total)
    elif "fold" in plain and luck > 0.7:
        ours.apply(plain["fold"])
        theirs.fold()
    else:
        ours.apply(plain[staying])
        theirs.check_or_call()


def _raise_range(theirs):
    if not theirs.can_complete_bet_or_raise_to():
        return []
    return [
        *range(
            theirs.min_completion_betting_or_raising_to_amount, theirs.max_completion_betting_or_raising_to_amount + 1
        )
    ]


def _is_reopened_only_for_us(theirs):
    """PokerKit lets a short all-in shut out all who have acted, even one who has faced a full raise since then."""
    full_raise, short_raises = theirs.completion_betting_or_raising_amount, theirs.consecutive_short_all_in_amounts
    has_acted = theirs.actor_index in theirs.acted_player_indices
    return has_acted and 0 < sum(short_raises) < full_raise <= theirs.checking_or_calling_amount


def _folds(theirs):
    return sum(isinstance(operation, Folding) for operation in theirs.operations)


def _leave_showdown(ours, seats):
    agree("shown the hands", list(ours.to_move), sorted(seats))
    for seat in seats:
        ours.apply({"seat": seat, "action": "go_on", "args": {}})


def _count_pots(theirs, seen):
    pots = [[*filter(None, one.amounts)] for one in theirs.operations if isinstance(one, ChipsPushing)]
    seen["showdowns"] += 1
    seen["side pots"] += len(pots) - 1
    seen["split pots"] += sum(len(shares) > 1 for shares in pots)
    seen["odd chips"] += sum(len(set(shares)) > 1 for shares in pots)
