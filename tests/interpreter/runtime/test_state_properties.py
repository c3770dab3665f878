"""What holds of every state of every game."""

import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest
from helpers import TESTS, as_dict, legal, loaded, move, played, random_move, so_many, view
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlang
from cardlang import REFEREE

GAMES = ["terra", "hearts", "spies", "bazaar"]
every_game = pytest.mark.parametrize("name", GAMES)
quick = settings(max_examples=so_many(8, 15), derandomize=True, deadline=None, database=None)
seeds, lengths = st.integers(0, 2**32), st.integers(0, 70)

words = st.sampled_from(["seat", "face", "zone", "position", "values", "type", "card", "offer", "give", "hand", "x"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words | st.integers(0, 1), inner, max_size=3),
    max_leaves=5,
)


def everything(state):
    """All that can be seen of a state, and how it would go on."""
    future, rng = state.clone(), random.Random(0)
    for _ in range(10):
        if not future.is_over:
            future.apply(random_move(future, rng))
    return view(state), state.events(REFEREE), view(future)


@every_game
@quick
@given(seeds, lengths)
def test_a_clone_is_independent(name, seed, length):
    state, _ = played(loaded(name), seed, length)
    before, clone, rng = everything(state), state.clone(), random.Random(seed)
    assert everything(clone) == before
    for _ in range(20):
        if not clone.is_over:
            clone.apply(random_move(clone, rng))
    clone.sample(0, seed=1)
    assert everything(state) == before


def spoil(data, value, rng):
    """The same data with one part, at any depth, replaced."""
    if not data or not isinstance(data, dict | list) or rng.random() < 0.15:
        return value
    copy = data.copy()
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy[key] = spoil(data[key], value, rng)
    return copy


@every_game
@quick
@given(seeds, lengths, st.lists(junk, min_size=6, max_size=6))
def test_a_refused_move_changes_nothing(name, seed, length, values):
    state, made = played(loaded(name), seed, length)
    before, rng = everything(state), random.Random(seed)
    models = [as_dict(item) for item in made[-3:]] + [item for seat in state.to_move for item in legal(state, seat)]
    with pytest.raises(cardlang.IllegalMove):
        state.apply(move(0, "no such action"))
    for value in values * 5:
        attempt = spoil({**rng.choice(models), "revision": None}, value, rng)
        try:
            state.clone().apply(attempt)
        except cardlang.IllegalMove as refusal:
            with pytest.raises(cardlang.IllegalMove) as again:
                state.apply(attempt)
            assert again.value.reason == refusal.reason != ""
        with suppress(cardlang.IllegalMove):
            model = rng.choice(models)
            state.options(model["seat"], model["action"], spoil(model["args"], value, rng), spoil([{}], value, rng))
    assert everything(state) == before


@pytest.mark.parametrize(
    ("name", "action"), [("terra", "contribute"), ("hearts", "pass_three"), ("spies", "slip"), ("bazaar", "accept")]
)
def test_a_rule_error_changes_nothing(write_game, name, action):
    base = TESTS / "interpreter" / "games" / f"{name}.game"
    if base.exists():
        write_game(base.read_text(encoding="utf-8"), name)
    fault = "  shuffle deck\n  move my.hand to deck\n  reverse turns\n  let n = 1 / 0"
    game = cardlang.load(write_game(f'variant "Faulty" of {name}\nafter {action}:\n{fault}'))
    for seed in range(3):
        state, rng = game.start(seed=seed), random.Random(seed)
        with pytest.raises(cardlang.RuleError, match="divides by zero") as caught:
            while not state.is_over:
                before = view(state), state.events(REFEREE), state._position.counter
                state.apply(random_move(state, rng))
        assert caught.value.line == 6
        assert (view(state), state.events(REFEREE), state._position.counter) == before


@every_game
@quick
@given(seeds, lengths)
def test_a_game_replays_from_its_seed_and_its_moves_as_json(name, seed, length):
    state, made = played(loaded(name), seed, length)
    again = loaded(name).start(seed=seed)
    for revision, item in enumerate(json.loads(json.dumps([as_dict(item) for item in made]))):
        again.apply(item | {"revision": revision})
    assert json.loads(json.dumps(everything(again))) == list(everything(state))


TRANSCRIPT = f"""
import json, cardlang
from helpers import as_dict, legal, loaded, played, view
for name in {GAMES}:
    for seed in range(3):
        state, made = played(loaded(name), seed, 25 + 10 * seed)
        seats = state.to_move[:1]
        print(json.dumps([
            [as_dict(item) for item in made], view(state), state.events(0), view(state.sample(1, seed=2)),
            [legal(state, seat) for seat in seats],
            [cardlang.bot("normal", 1).choose(state, seat).to_dict() for seat in seats if not seed],
        ]))
"""


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    def transcript(hash_seed):
        path = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": path}
        return subprocess.run(
            [sys.executable, "-c", TRANSCRIPT], env=environment, capture_output=True, check=True
        ).stdout

    first = transcript("0")
    assert first.count(b"\n") == 3 * len(GAMES)
    assert all(transcript(other) == first for other in so_many(["1"], ["1", "4242"]))


def built_from_options(state, seat, action, chosen, picked=()):
    """Every move that can be put together by following `options`."""
    step = state.options(seat, action, chosen, picked)
    if step["choice"] is None:
        yield move(seat, action, **chosen)
        return
    allowed = [item["value"] for item in step["items"] if item["allowed"]]
    assert all(item["allowed"] != bool(item["reason"]) for item in step["items"])
    if not step["several"]:
        for value in allowed:
            yield from built_from_options(state, seat, action, chosen | {step["choice"]: value})
        return
    if step["complete"]:
        assert step["min"] <= len(picked) <= step["max"]
        yield from built_from_options(state, seat, action, chosen | {step["choice"]: list(picked)})
    for value in allowed[allowed.index(picked[-1]) + 1 if picked else 0 :]:
        yield from built_from_options(state, seat, action, chosen, [*picked, value])


def but_for_places(data):
    """Interchangeable moves differ only in the positions of cards that the mover sees."""
    if isinstance(data, list):
        return sorted(map(but_for_places, data))
    if isinstance(data, dict):
        return repr([(k, but_for_places(v)) for k, v in data.items() if k != "position" or not data.get("face")])
    return repr(data)


@every_game
@quick
@given(seeds, st.integers(4, 55))
def test_options_and_the_views_actions_agree_with_the_legal_moves(name, seed, length):
    state, _ = played(loaded(name), seed, length)
    for seat in range(loaded(name).players):
        actions = [item["name"] for item in view(state, seat)["actions"] if item["allowed"] and item["name"] != "offer"]
        built = [item for action in actions for item in built_from_options(state, seat, action, {})]
        assert set(actions) == {item.action for item in state.legal_moves(seat)}
        assert set(but_for_places(built)) == set(but_for_places(legal(state, seat)))
