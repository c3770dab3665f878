"""Endings, prompts, help and log lines that a game's file does not word itself."""

import pytest
from helpers import move
from sitting import advanced, can, started

from cardlang.dsl.i18n import messages
from cardlang.presenter import reference
from cardlang.presenter.narration import Narrator
from cardlang.presenter.presenter import Presenter
from cardlang.table.hot_seat import table_for
from cardlang.table.session import NO_WAITING, Session


def why(state):
    return advanced(state, lambda view: view["result"]).view(0).to_dict()["result"]["why"]


@pytest.mark.parametrize(
    ("game", "settings", "expected"),
    [
        ("goofspiel", {}, "The prizes have run out"),
        ("fog-harbour", {}, "The crew needed 75 points, and has "),
        ("hearts", {"target": 10}, "The match ends when someone has 10 points"),
        ("cheat", {"rounds": 1}, "The last round has been played"),
        ("kuhn-poker", {"deals": 1}, "The last deal has been played"),
        ("leduc-poker", {"deals": 1}, "The last deal has been played"),
        ("oh-hell", {"most_cards": 1}, "The last deal has been played"),
        ("president", {"deals": 1}, "The last deal has been played"),
        ("tall-poppies", {"seasons": 1}, "The last season has been judged"),
    ],
)
def test_a_bundled_game_says_why_it_ended(game, settings, expected):
    assert why(started(game, settings=settings)).startswith(expected)


def test_cheat_says_that_a_player_is_out():
    state = started("cheat", 3)
    while state.to_move:
        moves = state.legal_moves(state.to_move[0])
        state.apply([one for one in moves if one.action != "challenge"][-1])
    assert why(state) == "A player has no cards left"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (['say "There is no move left."', "everyone loses"], "There is no move left."),
        (["everyone loses"], "Play is finished"),
        (['announce "The rest go home."', "move Card to table"], "The rest go home."),
        (['announce "{active} takes the pot."'], "Play is finished"),
        (['say "Night falls."'], "Night falls."),
        (['say "Nobody scores."', "move Card to table"], "Play is finished"),
    ],
)
def test_the_games_last_words_are_the_reason_and_not_the_prompt_of_main(write_game, lines, expected):
    path = write_game('phase main "Make a move":\n  active must wait\n' + "".join(f"  {line}\n" for line in lines))
    assert why(started(path, 2)) == expected


@pytest.mark.parametrize(
    ("name", "description", "expected"),
    [
        ("income", "Take 1 coin", ["You choose Income", "Ash chooses Income"]),
        ("knock", "End the deal", ["You knock", "Ash knocks"]),
        ("whistle", "Whistle for luck", ["You whistle", "Ash whistles"]),
    ],
)
def test_an_action_is_conjugated_only_if_it_is_a_verb(write_game, name, description, expected):
    rules = f'phase main:\n  seat(1) must {name}\n  seat(2) must {name}\naction {name} "{description}":\n  require yes'
    state = started(write_game(rules), 2)
    for seat in 0, 1:
        state.apply(move(seat, name))
    narrator = Narrator(state.view(0).to_dict())
    narrator.tell(state.events(0))
    assert [line.text for line in narrator.lines][:2] == expected


def test_help_shows_no_formulas(write_game):
    path = write_game("""
        setting least_raise = 2
        action call "Call {count(deck)}":
          require yes
        action raise "Pay {count(deck) + 1}, and at least {least_raise}":
          require yes
        """)
    actions = reference.rules(started(path, 2).view(0).to_dict()).actions.entries
    described = {entry.term: entry.description for entry in actions}
    assert (described["Call"], described["Raise"]) == ("", "Pay …, and at least ‹least raise›")


def test_a_prompt_names_the_type_of_card_that_is_picked_from_the_table():
    def has_a_choice(view):
        return can(view, "relieve") and sum(item["allowed"] for item in state.options(0, "relieve", {})["items"]) > 1

    state = started("terra", 4)
    table = table_for(Session(advanced(state, has_a_choice), ["human"] + ["random"] * 3, 1, NO_WAITING))
    presenter = Presenter(table, messages.current(), 0)
    presenter.update(table.sit(lambda update: None))
    assert presenter.scene().prompt.instruction == "Relieve: pick a crisis on the table"
