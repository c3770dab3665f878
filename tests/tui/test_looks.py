"""Pictures of the table. After a deliberate change: pytest tests/tui/test_looks.py --snapshot-update -n0"""

import pytest
from sitting import advanced, app_for, can, pile, started

import cardlang
from cardlang.dsl.i18n import messages


def terra(players, is_tense):
    """The first crisis, or a moment of relief that is one step from a loss for everyone."""

    def is_the_moment(view):
        if not is_tense:
            return can(view, "contribute")
        losses = [gauge for gauge in view["gauges"] if gauge["outcome"] == "loss"]
        is_near = any(gauge["value"] == gauge["limit"] - 1 for gauge in losses)
        return view["result"] or (can(view, "relieve") and is_near and pile(view, "crises")["count"] > 4)

    states = (advanced(started("terra", players, seed), is_the_moment) for seed in range(1, 50))
    return next(state for state in states if not state.is_over)


def bohnanza(players, is_tense):
    """The first planting, or a market with offers in the last pass through the deck."""

    def is_the_moment(view):
        if not is_tense:
            return can(view, "plant")
        is_late = view["figures"][0]["value"] == 2
        return view["result"] or (is_late and view["to_move"] == [0] and len(view["offers"]) > 1)

    def reached(seed):
        state, bot = started("bohnanza", players, seed), cardlang.bot("random", 1)
        while not is_the_moment(state.view(0).to_dict()):
            state.apply(bot.choose(state, state.to_move[-1]))
        return state

    return next(state for state in map(reached, range(1, 50)) if not state.is_over)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("moment", ["early", "tense"])
@pytest.mark.parametrize(
    ("game", "players", "size"),
    [(terra, 6, (80, 24)), (terra, 4, (120, 40)), (bohnanza, 5, (80, 24)), (bohnanza, 4, (120, 40))],
    ids=["terra-small", "terra-large", "bohnanza-small", "bohnanza-large"],
)
def test_flagship(snap_compare, game, players, size, moment, language):
    messages.set_default(language)
    assert snap_compare(app_for(game(players, moment == "tense")), terminal_size=size)


def test_hearts(snap_compare):
    state = advanced(started("hearts"), lambda view: can(view, "play") and pile(view, "trick")["count"] == 3)
    assert snap_compare(app_for(state), terminal_size=(80, 24))


def test_result(snap_compare):
    state = advanced(started("terra-partners", 6, 4), lambda view: view["result"])
    assert snap_compare(app_for(state), terminal_size=(80, 24))


@pytest.mark.parametrize(("size", "keys"), [((80, 24), []), ((120, 40), ["o", "1", "s"])], ids=["small", "large"])
def test_seven_trading(snap_compare, size, keys):
    def is_haggling(view):
        return view["revision"] > 300 and view["active"] == 0 and view["to_move"] == [0] and len(view["offers"]) > 1

    state = started("bohnanza-expansion", 7, 3)
    bot = cardlang.bot("random", 1)
    while not is_haggling(state.view(0).to_dict()):
        state.apply(bot.choose(state, state.to_move[-1]))
    assert snap_compare(app_for(state), terminal_size=size, press=keys)
