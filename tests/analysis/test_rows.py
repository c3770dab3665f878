"""The engine's rows, against the same games played move by move."""

from pathlib import Path

import pytest

import cardlang
from cardlang.analysis.play_game import play
from cardlang.interpreter.engine.rule_usage import UsageRecorder
from cardlang.interpreter.engine.simulation import game_seed, opening_seat
from cardlang.interpreter.engine.whole_games import RowLayout, usage_of_game, whole_games

GAME = Path(__file__).with_name("high-cards.game")


@pytest.mark.parametrize("name", [GAME, "terra", "goofspiel"], ids=lambda name: Path(name).stem)
def test_a_row_and_a_usage_describe_the_game_that_the_bots_play(name):
    game = cardlang.load(name)
    # One machine plays them all, so none may leave anything behind.
    for first, others in (("quick", "quick"), ("random", "random"), ("random", "quick")):
        assert_rows_describe_games(game, [first] + [others] * (game.players - 1))


def assert_rows_describe_games(game, seats):
    layout, rows = RowLayout(game), whole_games(game, seats, 7, range(5, 8), 100_000)
    assert (rows.typecode, len(rows)) == ("q", 3 * layout.width)
    for place, index in enumerate(range(5, 8)):
        seed, recorder = game_seed(7, index), UsageRecorder()
        _, (scores, winners, ending), actions, _ = play(game, seats, seed, watch=recorder.watch)
        assert list(rows[place * layout.width : (place + 1) * layout.width]) == [
            seed,
            1,
            opening_seat(game, seed)[0],
            layout.endings.index(ending) if ending else -1,
            *scores,
            *(seat in winners for seat in range(game.players)),
            *(actions[action] for action in layout.actions),
        ]
        assert usage_of_game(game, seats, seed) == recorder.findings()


def test_a_game_that_goes_on_too_long_is_not_finished():
    row = whole_games(cardlang.load("hearts"), ["random"] * 4, 7, range(1), 10)
    assert (row[RowLayout.SEED], row[RowLayout.FINISHED]) == (game_seed(7, 0), 0)
