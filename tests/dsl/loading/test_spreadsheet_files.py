"""`cards … from`: files as people save them give the same cards, or a message that names the cell and the cause."""

import datetime
import os
import subprocess
import sys

import pytest
from spreadsheets import GAME, ROWS, UNITS, with_xml, workbook, written

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.validation import validate
from cardlang.dsl.values import written as as_written

COLUMNS = ["name", "faction", "cost", "victory_points", "flying", "text"]
CARDS = [
    ("Throne Room", 2, ["throne_room", "red", "4", "2", "no", '"Play a card, twice."']),
    ("King's Court", 1, ["kings_court", "deep_blue", "7", "0", "yes", '""']),
    ("Goblin", 3, ["goblin", "red", "1", "-1", "no", '"Sneaky"']),
]
PLAIN = workbook(Sheet=ROWS)
FORMULA = workbook(Sheet=[*ROWS[:3], ["Goblin", "Red", "=0.1*10", -1, '=""', 3, "Sneaky"]])
CALCULATED = with_xml(
    with_xml(FORMULA, "0.1*10</f><v/>", "0.1*10</f><v>0.99999999999999989</v>"), '<c r="E4"', '<c r="E4" t="str"'
)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stack_of(content, name=None, lines=""):
    name = name or ("units.xlsx" if content[:2] == b"PK" else "units.csv")
    written(name, content)
    return FileStack(written("units.game", GAME.replace("units.csv", name) + lines))


def cards(stack):
    return [(face.label, face.copies, list(map(as_written, face.columns.values()))) for face in stack.rules().faces]


def report(content, name=None, lines=""):
    try:
        return "\n".join(found.render() for found in validate(stack_of(content, name, lines), None, {})[1])
    except GameError as error:
        return str(error)


SAME = {
    "plain": UNITS,
    "semicolons": UNITS.replace(",", ";").replace('"Play a card; twice."', "Play a card, twice."),
    "tabs": UNITS.replace(",", "\t").replace("\t twice", ", twice"),
    "Windows": "\ufeffsep=,\r\n" + UNITS.replace("\n", "\r\n"),
    "a title": "My cards,,,,,,\nVersion,3\n\n" + UNITS,
    "empty rows and columns": "".join(f",{line},\n,,,\n" for line in UNITS.splitlines()),
    "spaces": UNITS.replace(",", " , ").replace("card ,  twice", "card, twice").replace("Goblin", "\u00a0Goblin"),
    "numbers as they are shown": UNITS.replace(",4,", ",$4.00,").replace("-1", "−1").replace(",7,,", ",+7,-,"),
    "capitals": UNITS.replace("no", "FALSE").replace("yes", "TRUE").replace("Qty", "COUNT").replace("Red", "RED"),
    "Card Name": UNITS.replace("Name", "Card Name"),
    "a line break": UNITS.replace("card, twice", "card,\ntwice"),
    "a total": UNITS + "Total:,,12,,,6,\n",
    "a total with no word": UNITS + ",,12,,,,\n",
    "a total with no result": workbook(Sheet=[*ROWS, [], ["TOTAL", None, None, None, None, "=SUM(F2:F4)"]]),
    "a total with no word or result": workbook(Sheet=[*ROWS, [None, None, "=SUM(C2:C4)"]]),
    "a title with no result": workbook(Sheet=[["=TODAY()"], *ROWS]),
    "remarks": workbook(Sheet=[[*ROWS[0], "Notes"], [*ROWS[1], "too good?"], [*ROWS[2], "=A1"], [*ROWS[3], 3]]),
    "a row with only a remark": UNITS.replace("Text", "Text,Designer's notes") + ",,,,,,,Add a dragon\n",
    "remarks in Chinese": UNITS.replace("Text", "Text,備註").replace("Sneaky", "Sneaky,太強"),
    "no remarks yet": UNITS.replace("Text", "Text,TO DO"),
    "the headings again": UNITS.replace("Goblin", UNITS.split("\n")[0] + "\nGoblin"),
    "xlsx": PLAIN,
    "floats": with_xml(PLAIN, "<v>4</v>", "<v>4.0</v>"),
    "formulas": CALCULATED,
    "a merged title": workbook(["A1:G2"], Sheet=[["My cards"], [], *ROWS]),
    "a sheet of notes": workbook(Notes=[["To do", "Draw the art"]], Empty=[], Cards=ROWS),
    "a sheet named after the type": workbook(Spells=[["Name"], ["Fire"]], Units=ROWS),
    "too small a size claimed": with_xml(PLAIN, 'ref="A1:G4"', 'ref="A1"'),
    "a million rows claimed": with_xml(
        with_xml(PLAIN, 'ref="A1:G4"', 'ref="A1:XFD1048576"'), "</sheetData>", '<row r="99999999999"/></sheetData>'
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_cards(form):
    stack = stack_of(SAME[form])
    assert (cards(stack), list(stack.rules().faces[0].columns)) == (CARDS, COLUMNS)
    assert validate(stack, None, {})[1] == []


SAID = {
    "3?": (UNITS.replace(",7,", ",3?,"), "units.csv, row 3, column C: warning: `3?` is not a whole number"),
    "a fraction": ("Name,Cost\nA,1.5\nB,2.5\n", "row 2, column B: warning: `1.5` is not a whole number"),
    "too large": (UNITS.replace(",7,", f",{'9' * 5000},"), "row 3, column C: warning: `999"),
    "a near flag": (UNITS.replace("yes", "ye"), "row 3, column E: warning: `ye` is not yes or no"),
    "a near value": (UNITS.replace("Deep Blue", "Deep Blu"), "Did you mean `deep_blue`?"),
    "a date": (
        workbook(Sheet=[["Name", "Range"], ["Bow", datetime.date(2025, 1, 2)]]),
        "units.xlsx, row 2, column B: warning: `2025-01-02` is a date",
    ),
    "a date in a CSV file": ("Name,Range\nBow,2-Jan\n", "row 2, column B: warning: `2-Jan` is a date"),
    "a row after a line break": ('Name,Qty\n"A\nB",1\nC,lots\n', "row 3, column B: error: `lots` does not say how"),
    "no result": (FORMULA, "units.xlsx, row 4, column C: error: This formula was saved without its result"),
    "a heading with no result": (workbook(Sheet=[["Name", "=A9"], ["A", 1]]), "row 1, column B: error: This formula"),
    "a failed total": (UNITS + "Total,,#REF!\n", "row 5, column A: warning: This row looks like a total"),
    "a failed formula": (UNITS.replace("Sneaky", "#NAME?"), "row 4, column G: error: `#NAME?` is what"),
    "no name": (UNITS.replace("Goblin", ""), "row 4, column A: error: This card has no name"),
    "names that clash": (UNITS.replace("Goblin", "Kings Court!"), "would both have the name `kings_court`"),
    "a name of the game's": (UNITS.replace("Goblin", "Deck"), "row 4, column A: error: `deck` is already declared"),
    "headings that clash": (UNITS.replace("Cost", "victory-points"), "row 1, column D: error: This heading and"),
    "two columns of copies": (UNITS.replace("Cost", "Count"), "would both be the column `copies`"),
    "a stray comma": (UNITS.replace("Sneaky", "Small, green"), "row 4, column H: warning: This column has no heading"),
    "an open quote": (UNITS.replace("Sneaky", '"Sneaky'), "in row 4 that is too long, or whose opening quotation"),
    "an open quote above another": ('Name,Text\nA,"one\nB,"two"\n', "in row 2 that is too long, or whose opening"),
    "a note": (UNITS + "\nAsk Jo about these\n", "row 6, column A: warning: This row has only one cell"),
    "a wrong total": (UNITS + "Total,,99\n", "row 5, column A: warning: This row looks like a total"),
    "no ink": ("Name,Ink\nA,Dark Green\nB,bleu\n", "row 3, column B: error: `bleu` is not a colour"),
    "no headings": ("Goblin,1\nDrake,2\n", "row 1, column A: error: The table starts without headings"),
    "no cards": ("Name,Cost\n", "There are no cards under these headings"),
    "empty": ("\n,,\n", "units.game:4:17: error: units.csv is empty"),
    "an empty workbook": (workbook(Sheet=[]), "units.xlsx is empty"),
    "another encoding": ("Name\n哥布林\n".encode("big5"), "is not saved as UTF-8, so its line 2 cannot be read"),
    "several sheets": (workbook(Spells=ROWS, Items=ROWS), "has the sheets `Spells` and `Items`"),
    "cut short": (PLAIN[:900], "cannot be read as an .xlsx file"),
    "damaged": (with_xml(PLAIN, "</sheetData>", "<"), "cannot be read as an .xlsx file"),
    "entities": (with_xml(PLAIN, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "cannot be read as"),
    "too many bytes": ("Name\n" + "a" * 1_000_000, "at most 1,000,000 bytes"),
    "too many rows": ("Cost\n" + "1\n" * 5001, "row 5002, column A: error: A table may hold at most 5,000 rows"),
    "too many cells": (",".join("abcdefghijklm") + "\n" + ("1," * 13 + "\n") * 4999, "at most 60,000 cells"),
    "too many cards": ("Name,Qty\nA,5001\n", "row 2, column A: error: A game may have at most 5,000 cards"),
    "too much unpacked": (with_xml(PLAIN, "</sheetData>", " " * 10_000_000 + "</sheetData>"), "unpacks to more"),
    "a vast merge": (
        with_xml(
            PLAIN, "</sheetData>", "</sheetData><mergeCells>" + '<mergeCell ref="H9:H99999"/>' * 50 + "</mergeCells>"
        ),
        "has millions of cells",
    ),
    "a far cell": (
        with_xml(PLAIN, "</sheetData>", '<row r="20000"><c r="A20000"><v>1</v></c></row></sheetData>'),
        "has something in row 20,000",
    ),
}


@pytest.mark.parametrize("form", SAID)
def test_the_cell_and_the_cause_are_named(form):
    content, expected = SAID[form]
    assert expected in report(content)


@pytest.mark.parametrize("name", ["units.xls", "units.ods", "units.numbers"])
def test_another_format_says_how_to_save_it(name):
    assert 'save or export it as "CSV UTF-8" or as .xlsx' in report(b"\xd0\xcf", name)


def test_an_error_comes_with_the_cell_that_caused_it():
    stack = stack_of(
        UNITS.replace(",7,", ",3?,"), lines="track score per player = 0\nafter take:\n  add card.cost to my.score\n"
    )
    with pytest.raises(GameError) as caught:
        stack.rules()
    error, warning = (found.to_dict() for found in caught.value.diagnostics)
    assert (error["file"], warning["file"], warning["line"], warning["column"]) == ("units.game", "units.csv", 3, 3)


@pytest.mark.parametrize("heading", ["# in deck", "Amount", "No. of cards", "# of cards", "枚數"])
def test_a_heading_that_may_mean_copies_is_warned_of_until_a_line_reads_it(heading):
    content = UNITS.replace("Qty", heading)
    assert f"`{heading}` is not read as the number of copies" in report(content)
    assert report(content, lines=f"set Unit.copies = it.{name_of(heading)}\n") == ""
    assert report(UNITS.replace("Cost", heading)) == report(f"Name,{heading}\nA,yes\nB,no\n") == ""


@pytest.mark.parametrize("cells", ["1,2,3", "Red,Deep Blue,", "C,F#,B♭", "5,10,2O?"])
def test_a_note_of_music_or_money_is_kept(cells):
    rows = "".join(f"{name},{cell}\n" for name, cell in zip("XYZ", cells.split(","), strict=True))
    assert list(stack_of("Name,Note\n" + rows).rules().faces[0].columns) == ["name", "note"]


def test_remarks_are_kept_if_the_cards_have_nothing_else_or_the_table_has_the_column():
    assert [card[2] for card in cards(stack_of("Comment,Qty\nWell done,2\n"))] == [['"Well done"']]
    written("more.csv", "Name,Notes\nB,Flies high\n")
    lines = 'add column notes = "" to Unit\ncards Unit from "more.csv"\n'
    assert stack_of("Name\nA\n", lines=lines).rules().faces[-1].columns["notes"] == "Flies high"


@pytest.mark.parametrize(
    "lines",
    [
        'after take:\n  say "{card.notes}"',
        "look of Unit: text it.notes",
        'set Unit(goblin).notes = "x"',
        'remove cards Unit(notes = "weak")',
        'replace cards Unit "{notes}" from "units.csv"',
    ],
)
def test_a_line_that_names_the_remarks_is_told_why_they_are_missing(lines):
    said = report("Name,Notes\nGoblin,weak\n", lines=lines + "\n")
    assert "units.csv, row 1, column B: This column is taken for private remarks" in said
    assert "give it another heading" in said


def test_ranks_are_text_without_a_warning():
    stack = stack_of("Rank\n" + "\n".join([*map(str, range(2, 11)), *"JQKA"]))
    assert (cards(stack)[0][2], stack.sheet_warnings) == (['"2"'], [])


def test_a_kinds_values_are_known_by_their_labels_too():
    written("units.csv", "Rank,Suit\n2,Hearts\nQ,♠\nace,\n")
    stack = FileStack(written("units.game", GAME.replace("kind Faction: red, deep_blue", "use french_deck")))
    assert [card[2] for card in cards(stack)[-3:]] == [["two", "hearts"], ["queen", "spades"], ["ace", "none"]]


def test_a_cell_that_is_merged_downwards_holds_for_each_row():
    stack = stack_of(workbook(["B2:B3"], Sheet=[["Name", "Cost"], ["A", 3], ["B"], ["C"]]))
    assert [card[2][1] for card in cards(stack)] == ["3", "3", "0"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("King’s  Court", "kings_court"),
        ("7 Seas", "n7_seas"),
        ("Players", "players_"),
        ("Strike+", "strike_plus"),
        ("-1 Card", "minus_1_card"),
        ("A♠", "a_spades"),
        ("_Secret", "secret"),
        ("Cost (gold)", "cost_gold"),
        ("★", "black_star"),
        ("火球術", "火球術"),
        ("ＨＰ", "hp"),
    ],
)
def test_a_name_can_be_written_in_the_rules(text, name):
    assert name_of(text) == name
    stack = stack_of(f"Name,{text}\n{text},1\n", lines=f"set Unit({name}).{name} = 5\n")
    assert cards(stack) == [(" ".join(text.split()), 1, [name, "5"])]


def test_chinese_headings_and_those_that_the_language_uses():
    (face,) = stack_of("名稱,張數,Owner,If,From,飛行\n火龍，王,2,Jo,1,2,是\n").rules().faces
    assert (face.label, face.copies) == ("火龍，王", 2)
    assert list(face.columns.items())[1:] == [("owner_", "Jo"), ("if_", 1), ("from", 2), ("飛行", True)]


def test_text_stays_text():
    text = '{players} \\ " | “each” # x" | zone stolen: public'
    cell = '"' + text.replace('"', '""').replace("| zone", "|\nzone") + '"'
    written("units.csv", f"Name,Text\n{cell},{cell}\n")
    rules = FileStack(written("units.game", GAME.replace("Unit from", 'Unit "{name}: {text}" from'))).rules()
    assert (rules.faces[0].label, [zone.name for zone in rules.zones]) == (f"{text}: {text}", ["deck", "hand"])


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("../units.csv", "cannot have `..`"),
        ("data\\\\..\\\\..\\\\units.csv", "cannot have `..`"),
        ("FOLDER/units.csv", "cannot be absolute"),
        ("C:/units.csv", "cannot be absolute"),
        ("link.csv", "symbolic link"),
        ("above/units.csv", "symbolic link"),
        ("data", "is not a file"),
        ("data/unit.csv", "Did you mean `units.csv`?"),
        ("{players}.csv", "cannot show a value"),
        ("x" * 300 + ".csv", "There is no spreadsheet"),
    ],
    ids=lambda value: value[:20],
)
def test_only_a_file_in_the_games_folder_is_read(reference, expected, tmp_path):
    written("units.csv", UNITS)
    written("game/data/units.csv", UNITS)
    os.symlink(tmp_path / "units.csv", "game/link.csv")
    os.symlink(tmp_path, "game/above")
    assert cards(FileStack(written("game/good.game", GAME.replace("units.csv", "data/units.csv")))) == CARDS
    with pytest.raises(GameError) as caught:
        FileStack(written("game/bad.game", GAME.replace("units.csv", reference.replace("FOLDER", str(tmp_path)))))
    assert expected in str(caught.value)
    assert caught.value.diagnostics[0].span.line == 4


@pytest.mark.parametrize(
    "line",
    [
        "cards Card from my units.csv",
        'cards Card from "my units.csv":',
        'cards Card from "my units.csv" "{name}"',
        'cards Card: "my units.csv"',
        'cards from "my units.csv"',
        'use "my units.csv"',
    ],
)
def test_a_slip_in_the_line_is_told_the_right_form(line):
    with pytest.raises(GameError, match=r'Write `cards Card from "my units\.csv"`'):
        FileStack(written("units.game", GAME.replace('cards Unit from "units.csv"', line)))


def test_a_spreadsheet_is_not_taken_for_a_game():
    with pytest.raises(GameError, match=r"cardlang new NAME --cards units\.xlsx"):
        FileStack(written("units.xlsx", PLAIN))


def test_openpyxl_is_not_imported_for_a_csv_file():
    stack_of(UNITS)
    code = "import cardlang, sys; cardlang.load('units.game'); sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_text_that_is_typed_in_other_capitals_is_warned_of():
    said = report("Name,Sort\nCup,china\nJug,China\nPot,China\nTop,Toys\n")
    assert "row 2, column B" in said
    assert "`china` and `China` differ only in their capitals." in said
    assert report("Name,Sort\nCup,China\nJug,China\nTop,Toys\n") == ""
