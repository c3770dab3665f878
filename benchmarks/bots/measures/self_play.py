"""How a table of one kind of player plays Terra or Bohnanza, counted from the referee's events."""

from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import fmean

from intervals import mean, share
from playing import play

import cardlang
from games import load


def self_play(runner, setup, kind, _rivals):
    tally, describe = GAMES[setup.name]
    games = [game for (game,) in runner.rotations(setup, [kind], [partial(_counts, setup, kind, tally)])]
    return describe(lambda key: [game[key] for game in games])


def _counts(setup, kind, tally, seed):
    state = play(setup, [kind] * load(setup).players, seed)
    events = state.events(cardlang.REFEREE)
    counts = Counter(event["action"] if event["kind"] == "action" else event["kind"] for event in events)
    counts.update(tally(events))
    return Counter(counts, games=1, survived=int(bool(state.result.winners)), score=fmean(state.result.scores))


def tally_terra(events):
    for event in events:
        if event["kind"] == "move" and event["from"]["zone"] == "looming":
            yield "crises"
            if event["to"]["zone"] == "discard":
                yield "defused"


def describe_terra(column):
    return (
        f"survives {share(column('survived'), column('games'))}, "
        f"defuses {share(column('defused'), column('crises'))} of crises, {mean(column('hoard'), 1)} hoards a game"
    )


def tally_bohnanza(events):
    """A sale moves a field's coins, if any, and then discards the rest, if any. Those at the end count too."""
    for before, move in pairwise(event for event in events if event["kind"] == "move" and event["cards"]):
        if move["from"]["zone"] == "fields" and before["from"] != move["from"]:
            yield "sales"
            if move["to"]["zone"] == "discard":
                yield "unpaid"
    for event in events:
        if event["kind"] == "deal" and max(len(event["offer"]["give"]), len(event["offer"]["want"])) > 1:
            yield "large deals"


def describe_bohnanza(column):
    return (
        f"{mean(column('score'))} coins each, {share(column('unpaid'), column('sales'))} of sales pay nothing, "
        f"{share(column('large deals'), column('deal'))} of deals have two or more cards on a side; a game has "
        f"{mean(column('deal'), 1)} deals, {mean(column('offer'), 0)} offers, {mean(column('buy_field'))} third fields"
    )


GAMES = {"terra": (tally_terra, describe_terra), "bohnanza": (tally_bohnanza, describe_bohnanza)}
