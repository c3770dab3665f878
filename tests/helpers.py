"""Tiny games from inline text, and short ways to play and read them."""

import os
import random
import re
from functools import cache
from pathlib import Path
from textwrap import dedent

import cardlang

TESTS = Path(__file__).parent
ROOT = TESTS.parent
KIT = TESTS / "interpreter" / "programs" / "kit.game"
THOROUGH = bool(os.environ.get("THOROUGH"))


def so_many(usual, thorough):
    return thorough if THOROUGH else usual


def some_of(items, one_in):
    """The usual run takes a share of the cases that are alike and slow, and THOROUGH=1 takes all."""
    return list(items)[:: so_many(one_in, 1)]


def whole(text):
    """A fragment as a game for two to four that uses the kit. A whole file stays as it is."""
    text = dedent(text).lstrip("\n")
    if re.match(r"\ufeff?(game|variant|library) ", text):
        return text
    main = "" if re.search(r"^phase main\b", text, re.MULTILINE) else "phase main:\n  active must wait\n"
    return f'game "Test"\nplayers 2 to 4\nuse kit\n{text}\n{main}'


@cache
def loaded(name, players=None, **settings):
    """A bundled game, or one from tests/interpreter/games."""
    path = TESTS / "interpreter" / "games" / f"{name}.game"
    return cardlang.load(path if path.exists() else name, players, settings=settings)


def move(seat, action, **args):
    return {"seat": seat, "action": action, "args": args}


def face(colour, value):
    """A card of the kit."""
    return {"type": "Card", "values": {"colour": colour, "value": value}}


def card(colour, value):
    return {"face": face(colour, value)}


def view(state, seat=cardlang.REFEREE):
    return state.view(seat).to_dict()


def zone(state, name, owner=None, *, seat=cardlang.REFEREE):
    (found,) = (entry for entry in view(state, seat)["zones"] if (entry["name"], entry["owner"]) == (name, owner))
    return found


def labels(faces):
    return [item and item["label"] for item in faces]


def cards_in(state, name, owner=None, *, seat=cardlang.REFEREE):
    return labels(zone(state, name, owner, seat=seat)["cards"])


def track(state, name, owner=None):
    (found,) = (entry for entry in view(state)["tracks"] if (entry["name"], entry["owner"]) == (name, owner))
    return found["value"]


def events_of(state, kind, seat=cardlang.REFEREE):
    return [event for event in state.events(seat) if event["kind"] == kind]


def said(state, seat=cardlang.REFEREE):
    return [event["text"] for event in events_of(state, "say", seat)]


def legal(state, seat):
    return [item.to_dict() for item in state.legal_moves(seat)]


def random_move(state, rng):
    """A legal move of a seat that is to move; now and then an offer, or someone else's move out of turn."""
    seat = rng.choice(state.to_move)
    if rng.random() < 0.1:
        others = state.legal_moves(rng.randrange(state._position.program.rules.players))
        if others:
            return rng.choice(others)
    market = state._position.pending.market
    if market and market.offers_left[seat] and market.partners(seat) and rng.random() < 0.5:
        args = {}
        for name in ("partner", "give", "want"):
            values = [item["value"] for item in state.options(seat, "offer", args)["items"]]
            args[name] = rng.choice(values) if name == "partner" else rng.sample(values, min(len(values), 1))
        return move(seat, "offer", **args)
    return rng.choice(state.legal_moves(seat))


def played(game, seed, length):
    """The state after so many random moves, or at the end if that comes first, and those moves."""
    state, rng, made = game.start(seed=seed), random.Random(seed), []
    while len(made) < length and not state.is_over:
        made.append(random_move(state, rng))
        state.apply(made[-1])
    return state, made


def as_dict(made):
    return made if isinstance(made, dict) else made.to_dict()


def assert_every_card_is_in_one_place(s):
    lying, where = 0, [None] * len(s.program.rules.cards)
    for pile, cards in enumerate(s.piles):
        lying += len(cards)
        for number in cards:
            where[number] = pile
    assert lying == len(where)
    assert where == s.where
