"""Rulings of the bundled games that a scenario cannot check: what a player sees and reads."""

import json
import random

import pytest

import cardlang
from cardlang.cli.main import main
from cardlang.dsl.i18n import messages
from cardlang.plain import table_text
from cardlang.presenter.sentences import who_wins

BOHNANZAS = ["bohnanza", *(f"bohnanza-{name}" for name in ("2016", "duel", "expansion", "field-beans", "high-bohn"))]


def play(state, action):
    state.apply(next(move for move in state.legal_moves(0) if move.to_dict()["action"] == action))


def pile(state, viewer, name):
    return next(zone for zone in state.view(viewer).to_dict()["zones"] if zone["name"] == name)


def labels(state, viewer, name):
    return [face and face["label"] for face in pile(state, viewer, name)["cards"]]


def test_klondike_shows_the_last_three_drawn_and_no_more():
    state = cardlang.load("klondike", 1, settings={"cards_drawn": 3}).start(3)
    for earlier in range(0, 24, 3):
        play(state, "draw")
        drawn = labels(state, cardlang.REFEREE, "waste")[-3:]
        assert labels(state, 0, "waste") == [None] * earlier + drawn
        assert [figure["text"] for figure in pile(state, 0, "waste")["figures"]] == [", ".join(drawn)]
    play(state, "redeal")
    assert labels(state, 0, "stock") == [None] * 24


def test_klondike_without_the_fan_never_tells_the_cards_under_the_top():
    state = cardlang.load("klondike", 1, settings={"cards_drawn": 3, "fan_waste": False}).start(3)
    for _ in range(8):
        play(state, "draw")
    waste = labels(state, cardlang.REFEREE, "waste")
    play(state, "redeal")
    told = json.dumps(state.events(0), ensure_ascii=False)
    assert [label for label in waste if f'"{label}"' in told] == waste[2::3]


@pytest.mark.parametrize("name", BOHNANZAS)
def test_the_chinese_sheet_counts_fields_as_strips_and_sells_their_beans(name, capsys):
    main(["rules", name, "--full", "--lang", "zh-TW"])
    sheet = "".join(capsys.readouterr().out.split())
    assert "這條豆田" in sheet and "賣掉一整條田的豆子" in sheet
    assert "塊" not in sheet and "個豆田" not in sheet


@pytest.mark.parametrize(
    ("name", "language", "line"),
    [
        ("bohnanza", "zh-TW", "金幣最多者獲勝。"),
        ("bohnanza-duel", "zh-TW", "金幣最多者獲勝。"),
        ("bohnanza-high-bohn", "zh-TW", "分數最高者獲勝。"),
        ("hearts", "zh-TW", "分數最低者獲勝。"),
        ("cheat", "zh-TW", "手牌最少者獲勝。"),
        ("bohnanza", "en", "The highest score wins."),
    ],
)
def test_the_winning_line_names_what_is_counted(name, language, line):
    messages.set_default(language)
    assert who_wins(cardlang.load(name).start(1).view(0).to_dict()["game"]) == line


def test_bohnanza_ends_with_a_count_of_coins_in_chinese():
    messages.set_default("zh-TW")
    state, rng = cardlang.load("bohnanza-duel").start(1), random.Random(1)
    while not state.is_over:
        state.apply(rng.choice(state.legal_moves(state.to_move[0])))
    result = "".join(table_text.result(state.view(0).to_dict() | {"names": ["甲", "乙"]}))
    assert "金幣" in result and "分數" not in result
