"""Bohnanza's variants together. Each one alone is tested by its own scenarios."""

import itertools
import random

import pytest
from helpers import ROOT

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED

EXAMPLES = ROOT / "examples"
VARIANTS = ["expansion", "duel", "2016", "field-beans", "high-bohn"]

# For each pair, in either order: the player counts that it is for, or the reason that it is refused.
PAIRS = {
    ("expansion", "duel"): "The duel has the expansion's beans already",
    ("expansion", "2016"): [3, 4, 5, 6, 7],
    ("expansion", "field-beans"): "Field beans and the expansion each have their own deck",
    ("expansion", "high-bohn"): "High Bohn has no buildings for the expansion's beans",
    ("duel", "2016"): "The 2016 rules are for three or more players",
    ("duel", "field-beans"): "Field beans are for four or five players",
    ("duel", "high-bohn"): "High Bohn is for three to five players",
    ("2016", "field-beans"): [4, 5],
    ("2016", "high-bohn"): [3, 4, 5],
    ("field-beans", "high-bohn"): "High Bohn has no buildings for wax or field beans",
}


def files(*variants):
    return [f"bohnanza-{variant}" for variant in variants]


def play_out(game, seed):
    state, bot = game.start(seed), cardlang.bot("random", seed)
    while not state.is_over:
        state.apply(bot.choose(state, state.to_move[0]))
    return state


def zones(state, name, seat=cardlang.REFEREE):
    return [zone for zone in state.view(seat).to_dict()["zones"] if zone["name"] == name]


def test_the_table_covers_every_bundled_variant():
    assert sorted(path.stem for path in (EXAMPLES.parent / "games").glob("bohnanza-*.game")) == sorted(files(*VARIANTS))
    assert list(PAIRS) == list(itertools.combinations(VARIANTS, 2))


@pytest.mark.parametrize("pair", list(itertools.permutations(VARIANTS, 2)), ids="+".join)
def test_a_pair_plays_or_is_refused_with_its_reason(pair):
    expected = PAIRS.get(pair) or PAIRS[pair[::-1]]
    stack = FileStack("bohnanza", files(*pair))
    if isinstance(expected, str):
        for players in [None, *stack.player_counts]:
            with pytest.raises(cardlang.GameError, match=expected):
                stack.rules(players)
        return
    assert list(stack.player_counts) == expected
    for players in expected:
        assert not stack.rules(players).warnings
        assert play_out(cardlang.load("bohnanza", players, files(*pair)), players).result.winners


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("other", "players", "fields"), [("expansion", 3, 3), ("expansion", 6, 2), ("high-bohn", 3, 3)]
)
def test_the_2016_rules_sell_no_fields_in_any_company(other, players, fields, order):
    state = cardlang.load("bohnanza", players, files("2016", other)[::order]).start(1)
    assert len(zones(state, "fields")) == players * fields
    assert "buy_field" not in [action["name"] for action in state.view(0).to_dict()["actions"]]


@pytest.mark.parametrize("variant", files(*VARIANTS))
def test_the_example_house_rules_go_with_every_variant(variant):
    house_rules = [EXAMPLES / f"{name}.game" for name in ("no-gifts", "rich-red-beans", "compost")]
    assert play_out(cardlang.load(variant, variants=house_rules), 1).result.winners


@pytest.mark.parametrize(("players", "variant"), [(2, "duel"), (6, "expansion"), (7, "expansion")])
def test_too_few_or_too_many_players_are_told_what_to_play(players, variant):
    with pytest.raises(cardlang.GameError, match=f"For {players}, play bohnanza-{variant}"):
        cardlang.load("bohnanza", players)


@pytest.fixture
def boom_town(tmp_path):
    """High Bohn with coins from the start, since players who move at random earn too few to build."""
    path = tmp_path / "boom-town.game"
    path.write_text('variant "Boom town" of "bohnanza-high-bohn"\nafter setup:\n  deal 15 from deck to coins\n')
    return path


@pytest.mark.parametrize("seed", range(4))
def test_high_bohn_plays_with_buildings_and_no_move_depends_on_a_secret(boom_town, seed):
    state, rng = cardlang.load(boom_town, 3, files("2016")[: seed % 2]).start(seed), random.Random(seed)
    while not state.is_over:
        seat = state.to_move[0]
        moves = state.legal_moves(seat)
        if rng.random() < 0.2:
            assert set(state.sample(seat, seed).legal_moves(seat)) == set(moves)
        state.apply(rng.choice([move for move in moves if move.action not in ("harvest", "buy_field")]))
    assert sum(zone["count"] for zone in zones(state, "buildings")) > 3


def test_high_bohn_players_see_their_own_coins_only(boom_town):
    state = cardlang.load(boom_town, 3).start(1)
    assert [any(zone["cards"]) for zone in zones(state, "coins", 1)] == [False, True, False]


def test_the_bank_shows_the_top_card_to_its_owner_only(tmp_path):
    path = tmp_path / "banker.game"
    path.write_text(
        'variant "Banker" of "bohnanza-high-bohn"\nafter setup:\n  move Building(bank, 2) to active.buildings\n'
    )
    state = cardlang.load(path, 3).start(1)
    top = zones(state, "deck")[0]["cards"][-1]["label"]
    for seat in range(3):
        assert (top if seat in state.to_move else "a card") in state.view(seat).to_dict()["prompt"]


def test_a_variant_names_its_base_with_hyphens_and_no_quotes(write_game):
    assert cardlang.load(write_game('variant "Short" of bohnanza-2016\nset deck_passes = 1')).title == "Short"


def test_variants_that_do_not_combine_say_so_at_any_player_count():
    with pytest.raises(cardlang.GameError) as refused:
        cardlang.load("bohnanza", 2, ["bohnanza-duel", "bohnanza-expansion"])
    assert "3 to 7 players, not 2" not in str(refused.value)


def test_a_copy_of_a_game_takes_the_bundled_variants(write_game):
    copy = write_game((BUNDLED / "bohnanza.game").read_text(encoding="utf-8"), "bohnanza")
    assert cardlang.load(copy, 7, ["bohnanza-expansion"]).players == 7
