"""`--since`, which compares a game with an earlier copy that shares none of its files."""

import pytest
from spreadsheets import GAME, UNITS, written

from cardlang import shell_quoting
from cardlang.dsl.loading.files import BUNDLED

HOOK = "after take:\n  shuffle deck\n"


@pytest.fixture
def since(command):
    def run(*words, units=UNITS, game=GAME + HOOK):
        for folder, cards, rules in ("old", UNITS, GAME + HOOK), ("new", units, game):
            written(f"{folder}/units.csv", cards)
            written(f"{folder}/units.game", rules)
        return command(*words, "new/units.game", "--since", "old/units.game")

    return run


def test_only_the_edited_cells_and_the_new_rows_are_listed(since):
    heading, *rows = UNITS.replace("Red,1,-1", "Red,2,-1").replace("twice", "thrice").splitlines()
    sheet = since("rules", units="\n".join([heading, "Troll,Red,5,3,no,4,Slow", *reversed(rows)]))
    assert "Added: 4 Unit cards" in sheet
    assert "Goblin: cost 2 (was 1)." in sheet
    assert "Throne Room: text “Play a card, thrice.” (was “Play a card, twice.”)." in sheet
    assert "King's Court" not in sheet
    assert "Removed" not in sheet
    assert "How play goes" not in sheet


def test_an_edited_rule_is_listed(since):
    sheet = since("rules", game=GAME.replace("goal highest", "goal lowest"))
    assert "the fewest cards" in sheet.partition("Changed:")[2].partition("It was:")[0]
    assert "Removed: After Take" in sheet
    assert "The cards" not in sheet


def test_a_removed_effect_is_told_and_a_blank_cell_is_not(since, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    since("rules", game=f"{GAME}after take:\n  do effect of card\neffect bite of Unit(goblin):\n  shuffle deck\n")
    written("old/units.csv", UNITS + "Troll,Red,5,3,no,4,\n")
    sheet = " ".join(command("rules", "old/units.game", "--since", "new/units.game").split())
    assert "Shuffle the deck" in sheet.partition("(bite):")[2]
    assert "Name: Troll;" in sheet
    assert "Text:" not in sheet


def test_only_changed_cards_and_extra_copies_are_printed(since):
    units = UNITS.replace("Red,1,-1", "Red,2,-1").replace("no,2,", "no,4,")
    assert "and 5 cards on one sheet" in since("print", "--out", "new.html", units=units)


def test_removing_one_of_several_cards_with_one_name_changes_no_other(command):
    for folder, rows in ("old", "Imp,1\nImp,2\nImp,3\n"), ("new", "Imp,2\nImp,3\n"):
        written(f"{folder}/units.csv", f"Name,Cost\n{rows}")
        written(f"{folder}/units.game", GAME)
    sheet = command("rules", "new/units.game", "--since", "old/units.game")
    assert "Removed: 1 Unit card" in sheet
    assert "Changed" not in sheet


@pytest.mark.parametrize("game", ["terra", "bohnanza", "snow-mail"])
def test_an_unedited_copy_has_no_changes(command, game):
    written("copy.game", (BUNDLED / f"{game}.game").read_text(encoding="utf-8"))
    assert command("rules", "copy.game", "--since", game).startswith("Nothing changes")


def test_the_earlier_copy_must_be_a_game(command):
    written("my units.csv", UNITS)
    said = command("rules", "hearts", "--since", "my units.csv", status=2)
    assert f"--cards {shell_quoting.quote('my units.csv')}" in said
    assert "is a library of parts" in command("rules", "hearts", "--since", "french_deck", status=2)


def test_a_house_rule_that_repeats_a_step_of_its_game_is_a_change(command):
    written("units.csv", UNITS)
    written("units.game", GAME + HOOK)
    written("twice.game", f'variant "Twice" of units\n{HOOK}')
    assert command("rules", "twice.game", "--diff").count("New: After Take") == 1
