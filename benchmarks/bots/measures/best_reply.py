"""What the best reply wins from a bot in a deal of Kuhn poker for two, averaged over both seats.

For each seed, new bots show their plan with each card in each seat. The reply is exact against that sample of plans,
so noise can only flatter it: with few seeds the figure is too high.
"""

from functools import cache, partial
from itertools import count, permutations, product
from statistics import fmean

from intervals import mean
from playing import new_player

from games import load

RANKS = ["jack", "queen", "king"]
# The opener's plan is all that it does. The other's is its answer to a check, and its answer to a bet.
PLANS = [[("bet",), ("check", "call"), ("check", "fold")], list(product(["check", "bet"], ["call", "fold"]))]


def best_reply(runner, setup, kind, _rivals):
    samples = [sample for (sample,) in runner.rotations(setup, [kind], [partial(plans, setup, kind)])]
    bets = "/".join(f"{fmean(sample[0, card] == ('bet',) for sample in samples):.0%}" for card in range(3))
    calls = "/".join(f"{fmean(sample[1, card][1] == 'call' for sample in samples):.0%}" for card in range(3))
    return f"the best reply wins {mean(winnings(samples), 3)} chips a deal; with J/Q/K it opens {bets}, calls {calls}"


def plans(setup, kind, seed):
    """The bot's plan, by seat and card."""
    found = {}
    for card in range(3):
        other = (card + 1 + seed % 2) % 3
        state, bot = _deal(setup, card, other).clone(), new_player(setup, kind, f"{seed} {card}", 0)
        found[0, card] = (bot.choose(state, 0).action,)
        if found[0, card] == ("check",):
            found[0, card] += (bot.choose(_after(state, "check", "bet"), 0).action,)
        found[1, card] = tuple(
            new_player(setup, kind, f"{seed} {card}", 1).choose(_after(_deal(setup, other, card), first), 1).action
            for first in ("check", "bet")
        )
    return found


def winnings(samples):
    """What the one reply that is best against all the samples wins from each of them."""
    columns = []
    for seat, card in product(range(2), range(3)):
        by_plan = [[_against(sample, seat, card, plan) for sample in samples] for plan in PLANS[seat]]
        columns.append(max(by_plan, key=sum))
    return [fmean(row) for row in zip(*columns, strict=True)]


def _against(sample, seat, card, plan):
    others = [other for other in range(3) if other != card]
    if seat == 0:
        return fmean(_opener_wins(plan, sample[1, other], card > other) for other in others)
    return -fmean(_opener_wins(sample[0, other], plan, other > card) for other in others)


def _opener_wins(opener, second, is_higher):
    showdown = 1 if is_higher else -1
    if opener == ("bet",):
        return 2 * showdown if second[1] == "call" else 1
    if second[0] == "check":
        return showdown
    return 2 * showdown if opener[1] == "call" else -1


def _deal(setup, *cards):
    return _deals(setup)[cards]


@cache
def _deals(setup):
    """A game at its start, by the two seats' cards."""
    found, seeds = {}, count()
    while set(found) != set(permutations(range(3), 2)):
        state = load(setup).start(next(seeds))
        found[_card(state, 0), _card(state, 1)] = state
    return found


def _card(state, seat):
    zones = state.view(seat).to_dict()["zones"]
    (face,) = next(zone["cards"] for zone in zones if zone["name"] == "hand" and zone["owner"] == seat)
    return RANKS.index(face["values"]["rank"])


def _after(state, *actions):
    state = state.clone()
    for action in actions:
        state.apply({"seat": state.to_move[0], "action": action, "args": {}})
    return state
