"""Every bundled game teaches itself, has a look of its own and is translated, and its log keeps its secrets."""

import random
import unicodedata

import pytest

import cardlang
from cardlang.dsl.i18n import messages
from cardlang.dsl.lint.translations import translation_faults
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names

GAMES = [name for name in bundled_names() if not FileStack(name).is_library]


def said(state, viewer):
    return [event["text"] for event in state.events(viewer) if event["kind"] == "say"]


def play_at_random(state, moves):
    rng = random.Random(1)
    for _ in range(moves):
        state.apply(rng.choice(state.legal_moves(state.to_move[0])))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_a_guide_a_length_and_a_table_look(name):
    shown = FileStack(name).rules().presentation
    assert shown.minutes
    assert len(shown.guide) >= 2
    assert shown.table_look["ink"]
    # Terminals disagree about the width of an ambiguous character, which would shift its row.
    assert unicodedata.east_asian_width(shown.table_look["icon"]) != "A"


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.parametrize("language", messages.LANGUAGES[1:])
def test_a_file_has_a_complete_translation(name, language):
    with messages.using(language):
        assert [fault.render() for fault in translation_faults(FileStack(name).files)] == []


def test_gin_groups_a_hand_by_its_melds_with_aces_low(tmp_path):
    (tmp_path / "fixed.game").write_text(
        'variant "Fixed" of gin-rummy\n'
        "after dealing:\n"
        "  move Card to deck\n"
        "  move (Card(clubs) where it.rank.number <= 3) + Card(nine) to seat(1).hand\n"
        "  move [Card(king, diamonds), Card(ace, spades), Card(five, hearts)] to seat(1).hand\n"
    )
    zones = cardlang.load(tmp_path / "fixed.game").start(1).view(0).to_dict()["zones"]
    hand = next(zone for zone in zones if zone["name"] == "hand" and zone["owner"] == 0)
    groups = [" ".join(hand["cards"][place]["label"] for place in group["positions"]) for group in hand["groups"]]
    assert groups == ["A♣ 2♣ 3♣", "9♣ 9♦ 9♥ 9♠", "A♠ 5♥ K♦"]


def one_deal_of_hearts(seed):
    state = cardlang.load("hearts", settings={"max_deals": 1, "passing": False}).start(seed)
    play_at_random(state, 52)
    return state


def test_hearts_counts_the_points_of_a_deal_as_they_are_taken():
    state = cardlang.load("hearts", settings={"passing": False}).start(2)
    play_at_random(state, 44)
    referee, spectator = (state.view(seat).to_dict() for seat in (cardlang.REFEREE, None))
    won = [[face["label"] for face in pile["cards"]] for pile in referee["zones"] if pile["name"] == "won"]
    points = [sum(("♥" in label) + 13 * (label == "Q♠") for label in labels) for labels in won]
    assert sum(points) > 0
    assert [figure["value"] for figure in spectator["figures"]] == points


def test_hearts_has_banners_for_the_queen_and_the_moon():
    state = one_deal_of_hearts(seed=1)
    shooter = list(state.result.scores).index(0) + 1
    banners = [event["text"] for event in state.events(0) if event.get("banner")]
    assert banners == ["The queen of spades is out!", f"Player {shooter} shoots the moon!"]


@pytest.mark.parametrize(("name", "players"), [("cheat", 3), ("kuhn-poker", 2), ("leduc-poker", 2)])
def test_no_line_of_a_bluffing_game_names_a_card(name, players):
    state = cardlang.load(name, players).start(1)
    play_at_random(state, 20)
    lines = said(state, 0)
    assert len(lines) > 5
    assert not set("♣♦♥♠") & set("".join(lines))
