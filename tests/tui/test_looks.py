"""Pictures of the table. After a deliberate change: pytest tests/tui/test_looks.py --snapshot-update -n0"""

import pytest
from sitting import advanced, app_for, can, pile, started

import cardlang


def relieving(players, seed):
    def is_busy(view):
        efforts = sum(zone["count"] for zone in view["zones"] if zone["name"] == "efforts")
        return can(view, "relieve") and pile(view, "crises")["count"] > 1 and efforts > 2

    return advanced(started("terra", players, seed), is_busy)


def test_terra_small(snap_compare):
    assert snap_compare(app_for(relieving(6, 3)), terminal_size=(80, 24))


def test_terra_large(snap_compare):
    assert snap_compare(app_for(relieving(4, 11)), terminal_size=(120, 36))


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
