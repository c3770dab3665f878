"""A program that passes the checker never fails with a Python error. FUZZ_PROGRAMS=5000 makes a long run."""

import json
import os
import random
import re
from contextlib import suppress
from itertools import pairwise

import pytest
from helpers import assert_every_card_is_in_one_place, random_move, so_many
from random_programs import generated

import cardlang
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.loading.files import BUNDLED
from cardlang.interpreter.diagnosis.author_reports import for_the_author, table_in_words
from cardlang.interpreter.diagnosis.endless_games import endless
from cardlang.interpreter.diagnosis.secret_leaks import leaks
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.sampling.preview import preview
from cardlang.interpreter.state.line_table import OWN_FAULT, is_about_none

PROGRAMS = int(os.environ.get("FUZZ_PROGRAMS", so_many(20, 60)))
FIRST = int(os.environ.get("FUZZ_FIRST", "0"))
# What Python says when a message's words are true, where the cause is not a none.
CAUSES = {
    "divides by zero": ZeroDivisionError,
    "is empty here": (IndexError, ValueError, ZeroDivisionError),
    "that has no": KeyError,
    "only a face": IndexError,
    "matches several": ValueError,
    "deep here": RecursionError,
}


def assert_is_the_games_fault(error):
    cause, fault = error.__context__, error.diagnostic
    assert fault.span and fault.hint and fault.message != OWN_FAULT, repr(cause)
    is_explained = any(words in fault.message and isinstance(cause, kind) for words, kind in CAUSES.items())
    assert isinstance(cause, Fault) or is_about_none(cause) or is_explained, repr(cause)
    assert for_the_author(error).render()


def look_around(state, rng, players):
    s = state._position
    assert_every_card_is_in_one_place(s)
    seat = rng.choice(state.to_move or range(players))
    for viewer in (seat, rng.choice([None, cardlang.REFEREE, rng.randrange(players)])):
        json.dumps([state.view(viewer).to_dict(), state.events(viewer, max(0, s.log[1] - 30))])
    table_in_words(s)
    sample = state.sample(seat, rng.randrange(100))
    assert_every_card_is_in_one_place(sample._position)
    with suppress(cardlang.RuleError):
        sample.view(seat).to_dict()
    if state.is_over:
        return
    list(leaks(s, seat, 1))
    endless(s, 1)
    legal_move = rng.choice(make_move.legal(s, seat))
    preview(s, legal_move)
    chosen = {}
    for name, value in cardlang.Move(s, legal_move).to_dict()["args"].items():
        assert state.options(seat, legal_move.name, chosen)["choice"] == name
        chosen[name] = value
    assert state.options(seat, legal_move.name, chosen)["choice"] is None


def exercise(path, seed, length):
    """How far a file got: 0 if it was refused, and otherwise one more than the moves made."""
    rng, made = random.Random(seed), 0
    try:
        game = cardlang.load(path, rng.choice([None, 3]))
    except cardlang.GameError as error:
        assert "error: " in str(error)
        return 0
    try:
        state = game.start(seed)
        while made < length and not state.is_over:
            if rng.random() < 0.4:
                look_around(state, rng, game.players)
            kind = rng.choices(["person", "random", "normal"], [30, 30, 1])[0]
            if kind == "person":
                with suppress(cardlang.IllegalMove):  # An offer is made at a guess.
                    move = random_move(state, rng)
                    state.apply(move if isinstance(move, dict) else move.to_dict())
            else:
                state.apply(cardlang.bot(kind, seed).choose(state, rng.choice(state.to_move)))
            made += 1
        look_around(state, rng, game.players)
    except cardlang.RuleError as error:
        assert_is_the_games_fault(error)
    return 1 + made


def mutated(text, rng):
    """Swaps a word or two for others that follow the same word elsewhere, which often passes the checker."""
    pieces = re.findall(r"\w+|\s+|.", re.sub(r"#.*", "", text.split("\nscenario ")[0]))
    solid = [index for index, piece in enumerate(pieces) if piece.strip()]
    words = [(pieces[before], index) for before, index in pairwise(solid) if pieces[index].isalnum()]
    for _ in range(rng.choice([1, 1, 2])):
        before, index = rng.choice(words)
        others = [pieces[other] for same, other in words if same == before]
        pieces[index] = rng.choice(["0", "1", "40", "-1"] if pieces[index].isdigit() else [*others, "none"])
    return "".join(pieces)


def run(texts, path, length):
    reached = []
    for seed, text in texts:
        path.write_text(text, encoding="utf-8")
        try:
            reached.append(exercise(path, seed, length))
        except Exception as error:
            error.add_note(f"With the seed {seed}, in {path}")
            raise
    print(f"{len(reached)} programs, {sum(map(bool, reached))} passed the checker, {sum(reached)} positions")
    return reached


def test_generated_programs(tmp_path):
    reached = run(((seed, generated(seed)) for seed in range(FIRST, FIRST + PROGRAMS)), tmp_path / "made.game", 20)
    assert sum(count > 3 for count in reached) > PROGRAMS // 5


@pytest.mark.parametrize("name", ["terra", "hearts", "bohnanza"])
def test_mutated_games(tmp_path, name):
    text = (BUNDLED / f"{name}.game").read_text(encoding="utf-8")
    seeds = range(FIRST, FIRST + PROGRAMS // 5)
    assert any(run(((seed, mutated(text, random.Random(seed))) for seed in seeds), tmp_path / "slip.game", 30))
