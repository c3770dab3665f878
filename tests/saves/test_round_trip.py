"""Random games give the same result through a save and a load.

Opening a save plays all its moves, so to do it at every move is quadratic. `REOPEN=always` asks for that.
"""

import os
import random
from itertools import islice
from pathlib import Path

import pytest
import yaml
from helpers import TESTS, so_many
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import moves_of, random_steps, saved_to, setup_of, short_game

from cardlang import REFEREE
from cardlang.dsl.i18n import messages
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader, bundled_names
from cardlang.saves import checksums, writing, yaml_document
from cardlang.saves.autosave import Autosave
from cardlang.saves.reading import open_save
from cardlang.saves.setup import Seat, Step

FIXTURES = Path(__file__).with_name("fixtures")
WITH_SECRETS_AND_EFFECTS = [
    str(TESTS / "interpreter" / "games" / f"{name}.game") for name in ("masquerade", "skirmish")
]
ALWAYS = os.environ.get("REOPEN") == "always"
MOST_MOVES = so_many(80, None)


@pytest.mark.parametrize("name", [*bundled_names(), *WITH_SECRETS_AND_EFFECTS], ids=lambda name: Path(name).stem)
def test_a_random_game_goes_the_same_through_its_save(name, monkeypatch):
    if FileStack(name, loader=FileLoader(scenarios=False)).is_library:
        pytest.skip("a library")
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    setup = setup_of(name, seed=7)
    straight = list(islice(random_steps(setup), None if ALWAYS else MOST_MOVES))
    reopened_at = {*range(1, 7), random.Random(name).randrange(len(straight) // 3 + 1), len(straight)}
    autosave, state, steps = Autosave(setup), setup.start(), []
    for number, step in enumerate(straight, 1):
        assert autosave.keep([*steps, step]) is None
        if ALWAYS or number in reopened_at:
            saved = open_save(autosave.path)
            assert (saved.damage, saved.setup, len(saved.steps)) == (None, setup, number)
            autosave, steps, state = saved.autosave(), saved.steps, saved.steps[-1].state.clone()
            assert state.view(REFEREE) == step.state.view(REFEREE)
        else:
            # In between, the game goes on by the newest move as it is read back from the file.
            last_line = autosave.path.read_bytes().rsplit(b"\n", 3)[1]
            (record,) = yaml_document.parse(b"moves:\n" + last_line).keys["moves"]
            state.apply(record)
            steps.append(step)
            if number + 1 in reopened_at:
                assert checksums.of_position(state) == record["check"]
    assert state.result == straight[-1].state.result
    assert moves_of(steps) == moves_of(straight)


@pytest.mark.parametrize("kind", ["quick", "normal"])
def test_all_of_a_setup_comes_back(kind):
    seats = (Seat("no", "human"), Seat('"a": [b] #\\', "strong"), Seat("小明 😀", kind), Seat("007", "random"))
    setup = setup_of("terra", ["terra-gentle"], {"hand_limit": "7"}, seed=-(2**70))._replace(seats=seats, undo=False)
    first = next(random_steps(setup))
    path = saved_to(None, setup, [first._replace(automatic=True)])
    saved = open_save(path)
    assert (saved.setup, saved.damage, saved.steps[0].automatic) == (setup, None, True)
    assert saved.first.view(REFEREE) == setup.start().view(REFEREE)
    assert yaml.safe_load(path.read_bytes())["seats"] == [seat._asdict() for seat in seats]


@settings(max_examples=150, deadline=None)
@given(st.text(st.sampled_from(" \t\n\r#:-\"'\\a\x85\u2028") | st.characters(exclude_categories=["Cs"])))
def test_any_text_is_written_so_that_it_reads_the_same(text):
    written = f"a: {writing._block(text, 2)}b: {writing._flow([text])}\n".encode()
    assert yaml_document.parse(written).keys == yaml.safe_load(written) == {"a": text, "b": [text]}


def test_moves_stand_one_to_a_line_with_nothing_idle():
    setup, steps = short_game()
    moves = saved_to(None, setup, steps).read_text(encoding="utf-8").partition("\nmoves:\n")[2]
    assert [line[:11] for line in moves.splitlines()[:-1]] == ["  - {seat: "] * len(steps)
    assert not any(word in moves for word in ("label", "ink", "null", "{}"))


def test_a_move_may_be_given_loosely():
    setup, steps = short_game()
    saved = open_save(saved_to(None, setup, [Step(steps[0].move | {"revision": 0}, steps[0].state)]))
    assert (saved.damage, moves_of(saved.steps)) == (None, [steps[0].move])


@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_format_1_a_finished_game(language):
    messages.set_default(language)
    saved = open_save(FIXTURES / "format-1-terra.yaml")
    assert (saved.damage, len(saved.steps)) == (None, 184)
    assert saved.steps[-1].state.result == ([0, 5, 0, 5], [], "region_lost")


@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_format_1_an_unfinished_variant_with_trades(language):
    messages.set_default(language)
    saved = open_save(FIXTURES / "format-1-bohnanza-variant.yaml")
    state = saved.steps[-1].state
    view = state.view(REFEREE).to_dict()
    assert (saved.damage, len(saved.steps), state.result, state.to_move) == (None, 312, None, [0, 1, 2])
    assert saved.setup.seats == (("Ann", "human"), ("小明", "normal"), ("Cy", "random"), ("Di", "strong"))
    assert sum(event["kind"] == "deal" for event in state.events(None)) == 14
    assert [offer["id"] for offer in view["offers"]] == [84]
    hand = next(zone["cards"] for zone in view["zones"] if (zone["name"], zone["owner"]) == ("hand", 0))
    assert [face["values"]["name"] for face in hand] == ["green", "chili", "chili", "blue", "blue", "red"]


@pytest.mark.parametrize("name", ["format-1-peeks.yaml", "format-2-peeks.yaml"])
def test_picks_from_a_hand_that_was_peeked_at_keep_their_meaning(name, tmp_path):
    """Each was saved with the views of its own release. The next move writes either in today's format."""
    path = tmp_path / name
    path.write_bytes((FIXTURES / name).read_bytes())
    assert writing.is_as_written(path.read_bytes())
    saved = open_save(path)
    assert (saved.damage, len(saved.steps)) == (None, 72)
    assert saved.autosave().keep(saved.steps) is None
    assert f"format: {writing.FORMAT}" in path.read_text()
    again = open_save(path)
    assert (again.damage, again.steps[-1].state.events(REFEREE)) == (None, saved.steps[-1].state.events(REFEREE))
