import pytest
from sitting import advanced, log_of, started

import cardlang
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import queries
from cardlang.presenter.narration import Narrator
from cardlang.presenter.narration.authored import reworded

FARM = """
    track coins per player = 0 "Coins"
    phase main:
      move Card(red, 1) to seat(1).hand
      move Card(blue, 2) to seat(2).hand
      for player in everyone:
        player must plant
    action plant:
      choose card from my.hand
      do sell(me)
      move card to table
    phase sell(seller: Player):
      add 1 to seller.coins
    """
TELLS = """
    tell plant "{me} plants {card}"
    tell sell "{seller} sells 3 bean(s) for 1 coin(s)"
    """


def played(state, moves=10_000):
    bot = cardlang.bot("random", 1)
    for _move in range(moves):
        if not state.is_over:
            state.apply(bot.choose(state, state.to_move[0]))
    return state


def test_the_tells_of_one_move_make_one_sentence(write_game):
    assert log_of(played(started(write_game(FARM + TELLS), 2)))[:2] == [
        "You sell 3 beans for 1 coin, and plant red 1",
        "Ash sells 3 beans for 1 coin, and plants blue 2",
    ]


@pytest.mark.parametrize("tell", ["", 'tell plant if count(table) > 9 "Never"'])
def test_an_action_with_no_tell_that_fits_has_its_usual_line(write_game, tell):
    assert log_of(played(started(write_game(FARM + tell), 2)))[1] == "Ash plants blue 2 (+1 coin)"


def test_a_preview_is_in_the_words_of_the_tells(write_game):
    state = started(write_game(FARM + TELLS), 2)
    preview = Narrator(state.view(0).to_dict()).preview(queries.preview(state.legal_moves(0)[0]))
    assert "".join(part["text"] for part in preview) == "You sell 3 beans for 1 coin; you: +1 coin; you plant red 1"


@pytest.mark.parametrize(
    ("language", "pieces", "told"),
    [
        ("en", [0, " was cheating, and takes the pile."], "You were cheating, and take the pile."),
        ("en", [0, " also draws and passes"], "You also draw and pass"),
        ("en", [0, " doesn't show their cards and coins"], "You don't show your cards and coins"),
        ("en", [1, " gives ", 0, " beans, and leaves"], "Bo gives you beans, and leaves"),
        ("en", [0, " asks, but ", 1, " refuses, and draws"], "You ask, but Bo refuses, and draws"),
        ("en", [1, " robs ", 0, "'s field"], "Bo robs your field"),
        ("en", [0, " hoards ", "a card", ", ", "a card"], "You hoard 2 cards"),
        ("en", ["21", " coin(s) and ", "1", " card(s)"], "21 coins and 1 card"),
        ("zh-TW", [0, " 給", 1, "2", "枚金幣(s)"], "你給 Bo 2 枚金幣"),
    ],
)
def test_a_games_sentence_suits_its_reader(language, pieces, told):
    names = ["Ann", "Bo"]
    narrator = Narrator(cardlang.load("gin-rummy").start(1, names).view(0).to_dict())
    parts = [{"text": piece} if isinstance(piece, str) else {"text": names[piece], "seat": piece} for piece in pieces]
    with messages.using(language):
        assert "".join(part["text"] for part in reworded(parts, narrator)) == told


def test_passes_are_named_only_until_something_happens(write_game):
    game = write_game("""
        phase main:
          for player in everyone:
            player may wait
          say "Time is up"
          active must wait
        """)
    state = started(game, 3)
    for seat, log in enumerate([["You pass"], ["You and Ash pass"], ["Time is up"]]):
        state.apply({"seat": seat, "action": "pass"})
        assert log_of(state) == log


def test_a_pass_that_is_a_whole_turn_stays(write_game):
    state = started(write_game("phase main:\n  take turns until deck is not empty:\n    active may wait"), 2)
    state.apply({"seat": 0, "action": "pass"})
    assert log_of(state) == ["Your turn", "You pass", "Ash's turn"]


@pytest.mark.parametrize("game", ["terra", "bohnanza", "hearts", "klondike", "fog-harbour", "leduc-poker"])
def test_a_log_has_no_arrows_positions_or_setup(game):
    log = log_of(played(started(game), 150))
    assert len(log) > 5
    assert [line for line in log if set(line) & set("→#_") or "(s)" in line] == []
    assert not log[0].startswith("Shuffled")


def test_few_of_terras_lines_are_about_passing():
    log = log_of(played(started("terra", 4)))
    assert sum("pass" in line for line in log) <= len(log) / 10


def test_two_clues_about_a_card_read_as_what_is_known():
    log = log_of(advanced(started("fog-harbour", 3), lambda view: view["revision"] == 7))
    assert "A clue about Ash's hand: card 1 is a 6; card 2 is a 5; card 3 is 1–4" in log
