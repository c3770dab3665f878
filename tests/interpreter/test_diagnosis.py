"""What an author is told of a game in which players go out or move secretly."""

import pytest

from cardlang.interpreter.diagnosis.author_reports import table_in_words
from cardlang.interpreter.diagnosis.endless_games import surely_endless


@pytest.mark.parametrize(
    ("loop", "effect", "is_endless"),
    [
        ("take turns", "shuffle deck", True),
        ("take turns", "eliminate me", False),
        ("take turns", "bring back everyone", True),
        ("take turns until count(remaining) == 1", "shuffle deck", True),
        ("repeat until count(remaining) == 1", "eliminate me", False),
        ("repeat until no", "eliminate me", True),
    ],
)
def test_a_loop_can_end_by_players_going_out(start_game, loop, effect, is_endless):
    state = start_game(f"""
        phase main:
          {loop}:
            active must wait
        effect act of Card:
          {effect}
        after wait:
          do effect of top(deck)
    """)
    assert bool(surely_endless(state._position)) == is_endless


def test_the_table_in_words_says_who_is_out_and_who_is_really_asked(start_game):
    text = """
        game "Night"
        players 3
        action prowl
        phase main:
          eliminate seat(3)
          seat(2) must prowl secretly
    """
    state = start_game(text, players=3)
    assert table_in_words(state._position)[-3:] == [
        "  Out of the game: Player 3.",
        "  Asked now: Player 2 must prowl secretly (line 6).",
        "  Not asked, and yet to pass: Player 1.",
    ]
