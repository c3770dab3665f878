"""A random player picks an action first where one has a wide range of numbers, and otherwise a move evenly."""

from collections import Counter

import pytest
from agreement import assert_agree

import cardlang
from cardlang.analysis.play_game import bots_moves

BETTING = """game "Betting"
players 2
setting most = 100
track chips per player = 0
phase main:
  repeat 600 times:
    {decision}
action check
action fold:
  require my.chips < 0
action raise:
  choose loud from [yes, no]
  choose amount from 1 to most
  set my.chips = amount
goal highest 0
"""


def betting(tmp_path, decision="active may check or fold or raise", most=100, more=""):
    path = tmp_path / "betting.game"
    path.write_text(BETTING.format(decision=decision) + more, encoding="utf-8")
    return cardlang.load(path, settings={"most": most})


def moves_of(game, bot):
    state, made = game.start(1), []
    for move in bots_moves(state, [bot] * 2, 1):
        state.apply(move)
        made.append(move.to_dict())
    return made


@pytest.mark.parametrize(("most", "share"), [(100, 1 / 3), (7, 1 / 3), (6, 12 / 14)])
def test_the_share_of_raises(tmp_path, most, share):
    made = moves_of(betting(tmp_path, most=most), "random")
    counts = Counter(move["action"] for move in made)
    assert counts["raise"] / 600 == pytest.approx(share, abs=0.06)
    assert counts["check"] / 600 == pytest.approx((1 - share) / 2, abs=0.06)
    assert len({move["args"].get("amount") for move in made}) > 0.7 * most


@pytest.mark.parametrize("most", [6, 7, 40])
@pytest.mark.parametrize(
    ("decision", "more"),
    [
        ("active may check or fold or raise", ""),
        ("active must fold or raise", ""),
        ("everyone may raise at once", ""),
        ("active must raise or check", "anytime action nod\nanytime action shout:\n  choose n from 1 to most\n"),
    ],
)
def test_both_back_ends_pick_alike(tmp_path, decision, more, most):
    assert assert_agree(betting(tmp_path, decision, most, more), 3, 60) == (60, False)


def test_the_policy_does_not_favour_the_action_with_a_wide_range(tmp_path):
    counts = Counter(move["action"] for move in moves_of(betting(tmp_path), "quick"))
    assert counts["raise"] / 600 == pytest.approx(1 / 3, abs=0.08)
