"""The bots' play. That they never see a secret is among the interpreter's properties."""

from collections import Counter

import pytest

import cardlang
from cardlang.analysis.games import play


def test_random_picks_evenly_among_the_legal_moves(start_game):
    state = start_game("""
        phase main:
          move Card(red, 1) + Card(blue) to active.hand
          active may lay
        action lay:
          choose card from my.hand
        """)
    bot, moves = cardlang.bot("random", seed=1), state.legal_moves(0)
    counts = Counter(moves.index(bot.choose(state, 0)) for _ in range(200 * len(moves)))
    assert sorted(counts) == list(range(len(moves)))
    assert all(150 < count < 250 for count in counts.values())


@pytest.mark.parametrize(("goal", "best"), [("highest", 9), ("lowest", 1)])
def test_normal_follows_the_goal(start_game, goal, best):
    state = start_game(f"""
        track gold per player = 0
        phase main:
          active must grab
        action grab:
          choose amount from 1 to 9
          add amount to my.gold
        goal {goal} my.gold
        """)
    assert cardlang.bot("normal", seed=1).choose(state, 0).to_dict()["args"] == {"amount": best}


def test_normal_would_rather_come_last_than_see_everyone_lose(start_game):
    state = start_game("""
        track gold per player = 0
        phase main:
          active must grab or give_way
        action grab:
          add 9 to my.gold
          everyone loses
        action give_way:
          add 1 to left(me).gold
        goal highest my.gold
        """)
    assert cardlang.bot("normal", seed=1).choose(state, 0).action == "give_way"


def test_normal_takes_fewer_points_than_random_players_at_hearts():
    game = cardlang.load("hearts", settings={"max_deals": 1, "passing": False})
    scores = [play(game, ["normal", "random", "random", "random"], seed).result.scores for seed in range(8)]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    assert totals[0] < sum(totals[1:]) / 3


def test_a_seed_fixes_a_bots_play():
    game = cardlang.load("hearts")
    choices = [cardlang.bot("normal", seed=3).choose(game.start(seed=1), 0) for _ in range(2)]
    assert choices[0] == choices[1]
