"""A scenario sees everything, so what a game of hidden roles keeps secret is checked here."""

import pytest

import cardlang


@pytest.mark.parametrize("seed", range(3))
def test_only_the_nibblers_learn_who_they_are(seed):
    state = cardlang.load("midnight-pantry", 6).start(seed=seed)
    for seat in range(6):
        state.apply({"seat": seat, "action": "peek", "args": {}})

    def nibblers_seen_by(viewer):
        roles = [pile for pile in state.view(viewer).to_dict()["zones"] if pile["name"] == "role"]
        return [pile["owner"] for pile in roles if pile["cards"][0] and pile["cards"][0]["label"] == "nibbler"]

    nibblers = nibblers_seen_by(cardlang.REFEREE)
    assert len(nibblers) == 2
    for viewer in [None, *range(6)]:
        was_told = any(event["kind"] in ("reveal", "say") and not event.get("tells") for event in state.events(viewer))
        assert nibblers_seen_by(viewer) == (nibblers if viewer in nibblers else [])
        assert was_told == (viewer in nibblers)
