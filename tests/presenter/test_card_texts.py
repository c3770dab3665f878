"""What a face says, when its table has columns of texts and the card has effects too."""

import pytest
from sitting import log_of, started

from cardlang.cli.main import main
from cardlang.presenter.board import BoardBuilder
from cardlang.presenter.changes import Changes
from cardlang.presenter.faces import looks_of

SHIPS = """game "Ships"
players 2
cards Ship:
  | name  | cost | victory_points | rules_text      | flavour_text          |
  | smack | 2    | 1              | "Gain 2 coins." | "It smells of fish."  |
  | raft  | 1    | 0              | ""              | "It floats, mostly."  |
zone dock: public
track coins per player = 0
phase main:
  move Ship to dock
  take turns until dock is empty:
    active must sail
action sail:
  choose ship from dock
  move ship to sea
  do effect of ship
zone sea: public
goal highest my.coins
"""
BODY = ":\n  add 2 to my.coins\n"


def faces(path):
    return {look.label: look for look in looks_of(started(path, 2).view(0).to_dict()["game"]).faces.values()}


def warnings(path, capsys):
    assert main(["check", str(path)]) == 0
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("description", "printed"),
    [("", "Gain 2 coins."), (' "Gain 2 coins."', "Gain 2 coins."), (' "Then rest."', "Then rest. Gain 2 coins.")],
)
def test_an_effect_does_not_hide_the_rules_in_a_column(write_game, capsys, description, printed):
    path = write_game(f"{SHIPS}effect fish of Ship(smack){description}{BODY}")
    assert faces(path)["smack"].text == printed
    assert not warnings(path, capsys)


@pytest.mark.parametrize("words", [["check"], ["print", "--out", "ships.html"]])
def test_a_card_that_says_nearly_the_same_twice_earns_a_warning(write_game, capsys, monkeypatch, words):
    path = write_game(f'{SHIPS}effect fish of Ship(smack) "Gain 3 coins."{BODY}')
    monkeypatch.chdir(path.parent)
    assert main([*words, str(path)]) == 0
    assert 'and also with its own text "Gain 2 coins."' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("lines", "printed", "is_warned_of"),
    [
        (f'replace effect fish of Ship(smack) "Lose your turn."{BODY}', "Lose your turn.", False),
        (f"replace effect fish of Ship(smack){BODY}", "Gain 2 coins.", True),
        ("replace effect fish of Ship(smack):\n  do original\n", "Gain 2 coins.", False),
        (f'set Ship(smack).rules_text = "Be rich."\nreplace effect fish of Ship(smack){BODY}', "Be rich.", False),
        (
            f'set Ship(smack).rules_text = "It never sinks."\nreplace effect fish of Ship(smack) "Be rich."{BODY}',
            "Be rich. It never sinks.",
            False,
        ),
    ],
)
def test_a_replaced_effect_leaves_no_old_text_unnoticed(write_game, capsys, lines, printed, is_warned_of):
    write_game(f"{SHIPS}effect fish of Ship(smack){BODY}", "base")
    rule = write_game(f'variant "Other" of base\n{lines}')
    assert faces(rule)["smack"].text == printed
    assert ('smack still says "Gain 2 coins."' in warnings(rule, capsys)) == is_warned_of
    assert main(["rules", str(rule)]) == 0
    assert ("Gain 2 coins" in capsys.readouterr().out) == ("Gain 2 coins" in printed)


@pytest.mark.parametrize("look", ["", "look of Ship: corner it.cost"])
def test_flavour_is_kept_apart_from_rules(write_game, look):
    found = faces(write_game(SHIPS + look))
    assert (found["smack"].text, found["smack"].flavour) == ("Gain 2 coins.", "It smells of fish.")
    assert (found["raft"].text, found["raft"].flavour) == ("", "It floats, mostly.")


@pytest.mark.parametrize(
    ("lines", "short"),
    [
        ("", "cost 2 · VP 1"),
        ('look of Ship: footer "worth {it.cost}"', ""),
        ("add column vile_pests = 3 to Ship", ""),
        ("add column attack = 3 to Ship", "cost 2 · VP 1 · A 3"),
    ],
)
def test_a_footer_has_initials_for_a_small_card_if_they_are_clear(write_game, lines, short):
    assert faces(write_game(SHIPS + lines))["smack"].short_footer == short


def test_the_log_and_the_report_name_an_effect_by_its_card(write_game, capsys):
    path = write_game(f"{SHIPS}effect steal of Ship(smack):\n  choose loot from 1 to 2\n  add loot to my.coins")
    state = started(path, 2)
    state.apply(state.legal_moves(0)[0])
    state.apply(state.legal_moves(0)[0])
    assert any("You choose 1 for smack" in line for line in log_of(state))
    assert main(["simulate", str(path), "--games", "4", "--seats", "random"]) == 0
    assert "Smack: steal" in capsys.readouterr().out


def test_a_zero_is_printed_unless_all_the_cards_of_a_sort_have_it(write_game):
    found = faces(
        write_game("""game "Duel"
players 2
cards Card:
  | name   | sort       | cost | attack | health |
  | turtle | "Creature" | 1    | 0      | 4      |
  | troll  | "Creature" | 4    | 4      | 5      |
  | bloom  | "Spell"    | 0    | 0      | 0      |
  | spark  | "Spell"    | 1    | 0      | 0      |
add column text = "It does what it says." to Card
phase main:
  end game
""")
    )
    assert found["turtle"].footer == "cost 1 · attack 0 · health 4 · Creature"
    assert found["bloom"].footer == "cost 0 · Spell"


def test_a_cards_track_takes_no_room_while_it_is_zero(write_game):
    game = SHIPS.replace("  move Ship to dock\n", "  move Ship to dock\n  add 2 to Ship(raft).damage\n")
    view = started(write_game(game + 'track damage per Ship = 0 "Damage"'), 2).view(0).to_dict()
    dock = BoardBuilder(view, Changes()).build().shared.zones[0].piles[0]
    shown = {card.face["label"]: card.attached and card.attached.tracks[0].text for card in dock.cards}
    assert shown == {"smack": None, "raft": "2"}


def test_a_replaced_effect_takes_no_column_from_the_rule_sheet(write_game, capsys):
    write_game(f'{SHIPS}add column rarity = "Rare" to Ship\neffect fish of Ship(smack){BODY}', "base")
    assert (
        main(["rules", str(write_game(f'variant "Other" of base\nreplace effect fish of Ship(smack) "Rest."{BODY}'))])
        == 0
    )
    assert "Rarity" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("lines", "footer"),
    [
        ("corner it.cost", "victory points 1"),
        ("corner it.victory_points", "cost 2"),
        ('title "Boat"', "cost 2 · victory points 1"),
        ('corner if it.cost > 1 then "dear" else "cheap"', "cost 2 · victory points 1"),
        ('corner "{it.cost}/{it.victory_points}"', ""),
    ],
)
def test_a_face_shows_each_column_that_its_look_does_not(write_game, lines, footer):
    assert faces(write_game(f"{SHIPS}look of Ship: {lines}"))["smack"].footer == footer


def test_an_effect_without_a_description_asks_in_the_words_of_its_card(write_game):
    path = write_game(f"{SHIPS}effect steal of Ship(smack):\n  choose loot from 1 to 2\n  add loot to my.coins")
    state = started(path, 2)
    state.apply(state.legal_moves(0)[0])
    view = state.view(0).to_dict()
    assert view["prompt"] == view["actions"][0]["description"] == "Gain 2 coins."


def test_an_abbreviation_keeps_its_capitals_in_the_log(write_game):
    game = SHIPS.replace("coins per player = 0", 'coins per player = 0 "VP"')
    state = started(write_game(f"{game}after sail{BODY}"), 2)
    state.apply(state.legal_moves(0)[0])
    assert any("+2 VP" in line for line in log_of(state))
