"""What an author is told of a game with elimination, secrets or rules on passing."""

import json

import pytest

import cardlang
from cardlang.analysis.play_game import play
from cardlang.cli.main import main
from cardlang.interpreter.diagnosis.author_reports import table_in_words
from cardlang.interpreter.diagnosis.endless_games import surely_endless
from cardlang.interpreter.diagnosis.source_lines import of_a_refusal
from cardlang.interpreter.engine.rule_usage import UsageRecorder
from cardlang.interpreter.engine.whole_games import usage_of_game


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


PASSING = """
    phase main:
      repeat 3 times:
        active may wait
        add 1 to active.score
      active may play
      active must wait
    rule start on pass "Make a start":
      require my.score == 2
    rule idle on pass "Never":
      require my.score >= 0
"""


def test_a_rule_on_passing_is_counted_only_where_it_forbids_a_pass(write_game, capsys):
    game, recorder = cardlang.load(path := write_game(PASSING), 2), UsageRecorder()
    play(game, ["random"] * 2, 1, watch=recorder.watch)
    assert +recorder.findings().refusals == {"start": 2}
    assert usage_of_game(game, ["random"] * 2, 1) == recorder.findings()
    assert main(["simulate", str(path), "--games", "2", "--seats", "random", "--jobs", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["never"]["rules"] == ["idle"]


def test_a_refused_pass_is_traced_to_its_line(start_game):
    assert of_a_refusal(start_game(PASSING)._position, 0, "Make a start").text == "my.score == 2"


def test_a_requirement_that_gives_away_a_track_is_found_in_trial_games(write_game, capsys):
    path = write_game("""
        hidden track answer = 0
        phase main:
          set answer = random(1 to 50)
          active must guess
        action guess:
          choose number from 1 to 50 where it >= answer
        goal highest my.score
    """)
    main(["check", str(path), "--players", "2"])
    assert "This looks at a secret, `answer`, so" in capsys.readouterr().err
