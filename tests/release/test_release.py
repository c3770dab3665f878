"""Nothing that people made with a release breaks."""

import json
from itertools import islice

import corpus
import pytest
import yaml
from hosts import Party

import cardlang
from cardlang.cli.main import main
from cardlang.dsl.loading.files import BUNDLED
from cardlang.saves.reading import open_save


def assert_kept(then, now):
    assert list(islice(corpus.differences(then, now), 5)) == []


def test_a_lost_or_changed_field_is_a_difference_and_a_new_one_is_not():
    then = {"cards": [{"value": 1}], "reason": "No."}
    assert not list(corpus.differences(then, {"cards": [{"value": 1, "icon": "*"}], "reason": "Not now."}))
    for now in ({"cards": [{}]}, {"cards": [{"value": True}]}, {"cards": []}, {"reason": None}):
        assert len(list(corpus.differences(then, then | now))) == 1


@pytest.mark.parametrize(("release", "name"), corpus.names_in("saves"))
def test_a_save_opens_whole(release, name, tmp_path):
    data = corpus.files_of(release)[f"saves/{name}"]
    (tmp_path / name).write_bytes(data)
    saved = open_save(tmp_path / name)
    assert saved.damage is None
    assert len(saved.steps) == len(yaml.safe_load(data[data.rindex(b"\nmoves:") :])["moves"])


@pytest.mark.parametrize(("release", "name"), corpus.names_in("api"))
def test_the_api_gives_the_same_results_for_the_same_files(release, name, tmp_path):
    corpus.unpack(release, "games", tmp_path)
    state = cardlang.load((tmp_path / name).with_suffix(".game")).start(seed=11)
    for step in corpus.recorded(release, f"api/{name}"):
        assert_kept(step, step | {"result": corpus.call(state, *step["call"])})


@pytest.mark.parametrize(("release", "name"), corpus.names_in("bundled"))
def test_a_bundled_game_keeps_its_public_names_and_its_deals(release, name):
    then, game = corpus.recorded(release, f"bundled/{name}"), name.removesuffix(".json")
    assert set(then["names"]) <= set(corpus.public_names((BUNDLED / f"{game}.game").read_text(encoding="utf-8")))
    for players, deal in then["deals"].items():
        assert_kept(deal, corpus.first_deal(game, int(players), seed=int(players)))


@pytest.mark.parametrize(("release", "name"), [one for one in corpus.names_in("examples") if one[1].endswith(".game")])
def test_a_house_rule_passes_its_scenarios_on_todays_games_with_no_warning(release, name, tmp_path, capsys):
    corpus.unpack(release, "examples", tmp_path)
    assert main(["check", "--json", str(tmp_path / name)]) == 0
    assert json.loads(capsys.readouterr().out)["diagnostics"] == []
    assert main(["test", str(tmp_path / name)]) == 0
    assert "  ok  " in capsys.readouterr().out


@pytest.mark.parametrize(("release", "name"), corpus.names_in("protocol"))
def test_a_guest_hears_the_same(release, name, tmp_path):
    session = corpus.recorded(release, f"protocol/{name}")
    corpus.unpack(release, "games", tmp_path)
    with Party(tmp_path / session["game"], ",".join(["human"] * session["seats"]), seed=5, undo=True) as party:
        guests = corpus.seated(party, session["seats"])
        assert_kept(session["greeting"], corpus.without_random_texts(guests[-1].recording))
        for step in session["exchanges"]:
            assert_kept(step, step | {"heard": corpus.exchange(guests[step["seat"]], step["request"])})
