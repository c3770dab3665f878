"""The properties of secrecy and of samples, in games with face-up cards and with clues."""

import random

import pytest
import test_secrecy_properties as laws
from helpers import loaded, view

import cardlang
from cardlang import REFEREE
from cardlang.interpreter.moves import plain_moves

GAMES = ["klondike", "fog-harbour"]
every_game = pytest.mark.parametrize("name", GAMES)
CASES = [(1, 4), (2, 13), (3, 22), (4, 35)]


def played(game, seed, length):
    """Random moves, short of giving up and of the end."""
    state, rng, made = game.start(seed=seed), random.Random(seed), []
    for _ in range(length):
        chosen = rng.choice([one for one in state.legal_moves(state.to_move[0]) if one.action != "resign"])
        after = state.clone()
        after.apply(chosen)
        if after.is_over:
            break
        state = after
        made.append(chosen)
    return state, made


@pytest.fixture(autouse=True)
def playing_on(monkeypatch):
    monkeypatch.setattr(laws, "played", played)


def look_alike(game, seed, made, seat):
    """The same game with other cards where the seat has not looked, made without `sample`."""
    state, chosen_moves = game.start(seed=seed), []
    rules = game._program.rules
    faces = [rules.faces[face] for face in rules.cards]
    secret = {card for card, face in enumerate(faces) if face.type == faces[0].type}
    clued = set()
    for item in [None, *made]:
        if item:
            chosen_moves.append(plain_moves.read(state._position, item.to_dict()))
            state.apply(item)
        s = state._position
        secret -= set(s.face_up)
        clued |= set(s.clues)
        for cards, place in zip(s.piles, s.places, strict=True):
            name = place.zone and place.zone.name
            if name not in ("stock", "columns", "warehouse") and (name, place.holder) != ("hand", seat):
                secret -= set(cards)
    cards = sorted(secret - clued)
    swap = dict(zip(cards, random.Random(seed).sample(cards, len(cards)), strict=True))
    return laws.replayed(game, seed, chosen_moves, swap)


@every_game
@pytest.mark.parametrize(("seed", "length"), CASES)
def test_states_that_differ_in_secrets_give_a_seat_the_same(name, seed, length):
    state, made = played(loaded(name), seed, length)
    (seat,) = state.to_move
    other = look_alike(loaded(name), seed, made, seat)
    assert view(other)["zones"] != view(state)["zones"]
    assert laws.given_to(other, seat) == laws.given_to(state, seat)
    assert other.sample(seat, seed=1).events(REFEREE) == state.sample(seat, seed=1).events(REFEREE)
    assert view(other.sample(seat, seed=1)) == view(state.sample(seat, seed=1))
    assert cardlang.bot("normal", seed).choose(other, seat) == cardlang.bot("normal", seed).choose(state, seat)


@every_game
@pytest.mark.parametrize(("seed", "length"), CASES)
def test_the_laws_of_samples_hold(name, seed, length):
    seat = seed % loaded(name).players
    for viewer in (seat, None):
        laws.test_a_sample_looks_the_same_to_its_seat.hypothesis.inner_test(name, seed, length, viewer, 7)
    laws.test_a_sample_of_a_sample_is_a_sample_of_the_truth.hypothesis.inner_test(name, seed, length, seat, 7, 8)
    laws.test_a_samples_past_is_only_what_its_seat_saw.hypothesis.inner_test(name, seed, length, seat)


@pytest.mark.parametrize(("seed", "length"), CASES)
def test_a_sample_with_clues_keeps_every_card_and_can_be_played_on(seed, length):
    law = laws.test_a_sample_keeps_every_card_respects_holds_and_can_be_played_on
    law.hypothesis.inner_test("fog-harbour", seed, length, seed % 3)
