"""What Terra and Bohnanza show. A variant drops an inherited line that does not fit, so each one is looked at."""

import pytest
from helpers import view

import cardlang
from cardlang.dsl.loading.files import bundled_names


def set_up(tmp_path, game, lines, **settings):
    """Starts a game for three, with these statements after its setup."""
    path = tmp_path / "house.game"
    body = "".join(f"  {line}\n" for line in lines)
    path.write_text(f'variant "House" of {game}\nafter setup:\n{body}', encoding="utf-8")
    return cardlang.load(path, 3, settings=settings).start(seed=1)


def figures(state, name):
    """The figures, by label, on the zone's first pile that holds any cards."""
    pile = next(pile for pile in view(state)["zones"] if pile["name"] == name and pile["count"])
    return {figure["label"]: figure for figure in pile["figures"]}


@pytest.mark.parametrize("name", [name for name in bundled_names() if name.startswith(("terra", "bohnanza"))])
def test_every_card_has_an_icon_and_the_game_a_guide(name):
    game = view(cardlang.load(name).start(seed=1))["game"]
    assert all(face["look"]["icon"] for face in game["faces"])
    assert 3 <= len(game["guide"]) <= 5


@pytest.mark.parametrize(("must_exceed", "needed"), [(False, 10), (True, 11)])
def test_a_crisis_shows_what_it_really_needs(tmp_path, must_exceed, needed):
    lines = ["move Crisis(green, 10) to crises", "move first(Solution(green, 4)) to Crisis(green, 10).efforts"]
    bar = figures(set_up(tmp_path, "terra", lines, must_exceed=must_exceed), "efforts")["So far"]
    assert (bar["value"], bar["limit"]) == (4, needed)


def test_a_hand_shows_each_set_once(tmp_path):
    lines = ["move Solution to discard", "move Solution(red, 5) to seat(1).hand", "move Crisis(green, 10) to deck"]
    (trio,) = figures(set_up(tmp_path, "terra", lines), "hand")["Could hoard"]["value"]
    assert [face["label"] for face in trio] == ["red 5"] * 3


def test_a_huge_hand_is_not_searched_for_sets(tmp_path):
    lines = ["move Solution to seat(1).hand", "move Crisis(green, 10) to deck"]
    assert "Could hoard" not in figures(set_up(tmp_path, "terra", lines), "hand")


@pytest.mark.parametrize(("beans", "pays", "next_step"), [(1, 0, 4), (4, 1, 6), (9, 3, 10), (10, 4, None)])
def test_a_field_shows_what_it_pays_and_when_it_pays_more(tmp_path, beans, pays, next_step):
    lines = [f"for place in 1 to {beans}:", "  move item(Bean(blue), place) to first(seat(1).fields)"]
    found = figures(set_up(tmp_path, "bohnanza", lines), "fields")
    assert found["Pays"]["value"] == pays
    assert found.get("Next coin", {}).get("limit") == next_step
