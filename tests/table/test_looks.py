"""Pictures of the table. After a deliberate change: pytest tests/table/test_looks.py --snapshot-update -n0"""

import pytest
from sitting import advanced, app_for, can, pile, started


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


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
