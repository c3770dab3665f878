"""A game with a spreadsheet in each of cardlang's tools, and `cardlang new --cards`."""

import json
import pickle
import shutil
from itertools import count, islice
from pathlib import Path

import pytest
from helpers import ROOT, TESTS
from spreadsheets import GAME, ROWS, UNITS, workbook, written

import cardlang
from cardlang.analysis.batches import load_bundle
from cardlang.analysis.play_game import bots_moves, play
from cardlang.cli.main import main
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n import messages
from cardlang.dsl.load import FileStack
from cardlang.dsl.lsp import navigation, rename
from cardlang.dsl.lsp.diagnostics import diagnostics
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.presenter.faces import looks_of
from cardlang.saves.autosave import Autosave
from cardlang.saves.reading import open_save
from cardlang.saves.setup import Seat, Setup, Step
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.workshop.file_watcher import WatchedFiles
from cardlang.workshop.workshop_table import WorkshopTable


@pytest.fixture(autouse=True)
def game_with_a_spreadsheet(command):
    written("units.csv", UNITS)
    written("units.game", GAME)


def costs(stack):
    return {face.label: face.columns["cost"] for face in stack.rules().faces}


def house_rule(lines):
    return written("house/rule.game", f'variant "House" of "../units.game"\n{lines}\n')


def test_a_variant_changes_adds_and_removes_rows():
    # By themselves, these cells would make a column of text, one of numbers, and one with no type.
    written("house/more.csv", "Text,Name,Faction,Cost,Victory Points,Flying,Rare\n100,Drake,,5,,,\n")
    lines = "set Unit(goblin).cost = 9\nremove cards Unit(throne_room)\nadd column rare = yes to Unit\nif players == 2:"
    stack = FileStack(house_rule(lines + '\n  cards Unit from "more.csv"'))
    assert costs(stack) == {"King's Court": 7, "Goblin": 9, "Drake": 5}
    columns = stack.rules().faces[-1].columns
    assert [columns[name] for name in ("text", "faction", "victory_points", "flying", "rare")] == [
        "100",
        None,
        0,
        False,
        True,
    ]


def test_a_variant_replaces_the_table_and_is_told_what_does_not_fit(command):
    written("house/more.csv", "Name,Cost\nDrake,5\n")
    assert costs(FileStack(house_rule('replace cards Unit "{name}!" from "more.csv"'))) == {"Drake!": 5}
    said = command("check", str(house_rule('cards Unit from "more.csv"')), status=1)
    assert "more.csv, row 1, column A: error: These rows of Unit also need `faction`" in said
    said = command("check", str(house_rule("zone goblin: public")), status=1)
    assert "units.csv, row 4, column A: It is first declared here." in said


def test_from_is_still_a_name_and_the_line_is_tidied(command):
    path = written("from.game", GAME.replace("Unit", "from").replace(' from "', '   "{name}"from"'))
    command("fmt", "from.game")
    assert 'cards from "{name}" from "units.csv"\n' in path.read_text()
    assert len(costs(FileStack(path))) == 3


def test_a_save_and_a_worker_do_not_need_the_spreadsheet():
    written("house/more.xlsx", workbook(Sheet=[[], ["# Title"], [None, "Name", "Text"], [None, "火", 'a, "b"\n{c}']]))
    stack = FileStack(house_rule('cards Spell from "more.xlsx"'))
    setup = Setup(Bundle.of(stack), {}, (Seat("A", "human"), Seat("B", "random")), 1)
    state, steps = setup.start(), []
    for move in islice(bots_moves(state, ["random"] * 2, 1), 3):
        state.apply(move)
        steps.append(Step(move.to_dict(), state.clone()))
    path = Path("game.yaml")
    assert Autosave(setup, path).keep(steps) is None
    Path("units.csv").unlink()
    shutil.rmtree("house")
    saved = open_save(path)
    assert (saved.damage, saved.setup, len(saved.steps)) == (None, setup, 3)
    assert saved.setup.bundle.stack().rules().faces[-1].columns["text"] == 'a, "b" {c}'
    game = load_bundle(pickle.loads(pickle.dumps(setup.bundle)), 2, {})
    assert game.start(seed=1).view(0).to_dict()["game"] == setup.start().view(0).to_dict()["game"]
    written(path, path.read_text(encoding="utf-8").replace("Sneaky", "Strong"))
    assert "`sources`" in str(open_save(path).damage)


def test_a_stored_save_with_a_spreadsheet_opens():
    saved = open_save(TESTS / "saves" / "fixtures" / "format-2-spreadsheet.yaml")
    assert (saved.damage, len(saved.steps)) == (None, 12)


def test_a_changed_spreadsheet_is_watched_and_read_again(monkeypatch):
    monkeypatch.setattr("cardlang.workshop.file_watcher.POLL_SECONDS", 0)
    files = WatchedFiles()

    def has_changed():
        polls = count()
        return files.wait_for_a_change(is_broken=False, has_stopped=lambda: next(polls) > 3)

    Path("units.csv").unlink()
    with pytest.raises(cardlang.GameError, match="no spreadsheet"):
        FileStack("units.game", loader=files.loader())
    for cost in (1, 20):
        assert not has_changed()
        written("units.csv", UNITS.replace("Red,1", f"Red,{cost}"))
        assert has_changed()
        assert costs(FileStack("units.game", loader=files.loader()))["Goblin"] == cost


def test_the_editor_follows_the_spreadsheet(tmp_path):
    workspace, text = Workspace(), GAME + "set Unit(goblin).cost = 2\nset Unit(red).flying = yes\n"
    workspace.put((tmp_path / "units.game").as_uri(), text)
    (path,) = workspace.texts
    assert diagnostics(workspace, path) == []
    (place,) = map(workspace.location, navigation.definitions(workspace, path, text.index("goblin")))
    assert (Path(place.uri).name, place.range.start.line) == ("units.csv", 3)
    for name in ("goblin", "cost", "red"):
        with pytest.raises(rename.CannotRename, match=r"units\.csv"):
            rename.rename_spans(workspace, path, text.index(name), "other")
    written("units.csv", UNITS.replace(",3,", ",many,"))
    workspace.forget()
    ((found, _fix),) = diagnostics(workspace, path)
    assert found.message.startswith("In units.csv, row 4, column F: `many`")


def test_names_and_texts_are_translated(command):
    written("units.zh-TW.yaml", 'names:\n  goblin: 哥布林\ntexts:\n  "Sneaky": 鬼祟\n')
    said = command("check", "units.game")
    assert ('kings_court: ""' in said, '"Play a card, twice.": ""' in said, "no such" in said) == (True, True, False)
    with messages.using("zh-TW"):
        rules = FileStack("units.game").rules()
    assert [face.label for face in rules.faces] == ["Throne Room", "King's Court", "哥布林"]
    assert rules.phrasebook.text(rules.faces[-1].columns["text"]) == "鬼祟"


def test_compare_sees_a_copy_that_differs_only_in_its_spreadsheet(command):
    written("copy/units.game", GAME)
    written("copy/units.csv", UNITS.replace(",3,", ",4,"))
    said = command("compare", "units.game", "copy/units.game", "--games", "4", "--seats", "random", "--jobs", "1")
    assert "1 card added: Goblin" in said


def test_compare_gives_a_few_changed_values_and_only_the_columns_of_many(command):
    def said(lines):
        return command("compare", "units.game", str(house_rule(lines)), "--games=2", "--seats=random", "--jobs=1")

    assert "• “cost” of Goblin: 2 instead of 1\n" in said("set Unit(goblin).cost = 2")
    many = said('set Unit.cost = 0\nset Unit.victory_points = 9\nset Unit.text = "x"')
    assert "• New values on cards: “cost”, “victory points”, “text”\n" in many


def test_a_report_does_not_overwrite_the_spreadsheet(command):
    command("simulate", "units.game", "--games", "2", "--csv", "units.csv", status=2)
    assert Path("units.csv").read_text() == UNITS


SHAPES = {
    "usual": (ROOT / "examples" / "caravan.csv").read_text(encoding="utf-8"),
    "five names": "Name\nAnt\nBee\nCat\nDog\nEel\n",
    "one card": "Cost\n3\n",
    "no names": "Colour,Value\nRed,1\nRed,2\nBlue,1\n",
    "the game's own words": "Name,Coins,Text\n"
    + "".join(f"{name},x,{'y' * 500}\n" for name in ["Deck", "Market", "Score", "Card", "Player", "Rounds", "Count"]),
    "its other words": "Name,Contest\n"
    + "".join(
        f"{name},{len(name)}\n" for name in ["Hand", "Trick", "Best", "Called", "Highest Contest", "Sets", "Min"]
    ),
    "300 cards": "ID,名稱,費用,攻擊\n" + "".join(f"{n},卡{n},{n % 7},{n % 11}\n" for n in range(300)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_new_game_fits_its_table(command, shape):
    written("my cards.csv", SHAPES[shape])
    said = command("new", "mine", "--cards", "my cards.csv")
    assert command("check", "mine.game") == "mine.game: no faults with 2, 3 or 4 players\n"
    command("fmt", "--check", "mine.game")
    setting, value = said.partition("compare mine.game ")[2].split()[0].split("=")
    game = cardlang.load("mine.game", 4, settings={setting: int(value)})
    assert sum(play(game, ["random"] * 4, 1).result[0]) > 0


def test_a_new_games_faces_show_the_name_the_numbers_and_the_text(command):
    command("new", "mine", "--cards", "units.csv")
    face = looks_of(cardlang.load("mine.game").start(seed=1).view(0).to_dict()["game"]).types["Unit"][0]
    shown = " ".join([face.title, face.text, face.footer])
    assert [part for part in ("Throne Room", "cost 4", "victory points 2", "a card, twice.") if part not in shown] == []


def test_a_file_from_elsewhere_is_copied_and_overwrites_nothing(command):
    other = written("game/units.csv", "Name\nOther\n")
    for name in ("one", "two"):
        assert "reads units-2.csv in its own folder" in command("new", f"game/{name}", "--cards", "units.csv")
    assert sorted(path.name for path in other.parent.iterdir()) == ["one.game", "two.game", "units-2.csv", "units.csv"]
    assert (other.read_text(), Path("units.csv").read_text()) == ("Name\nOther\n", UNITS)
    assert costs(FileStack("game/two.game"))["Goblin"] == 1
    assert "copy" not in command("new", "three", "--cards", "game/units-2.csv")
    assert 'from "game/units-2.csv"' in Path("three.game").read_text()


def test_a_new_game_takes_the_first_of_several_sheets(command):
    written("book.xlsx", workbook(Heroes=ROWS, Spells=[["Name"], ["Fire"]]))
    assert 'cards Spell from "book.xlsx"' in command("new", "mine", "--cards", "book.xlsx")
    assert 'cards Hero from "book.xlsx"' in Path("mine.game").read_text()


@pytest.mark.parametrize(
    ("content", "more", "expected"),
    [
        ("Name,Qty\nA,few\n", [], "row 2, column B"),
        ("Name,Qty\nA,0\n", [], "makes 0 cards"),
        ("Name,Ink\nA,bleu\n", [], "row 2, column B"),
        (UNITS, ["--of", "hearts"], "cannot go with --of"),
    ],
)
def test_a_refused_game_leaves_nothing_behind(command, content, more, expected):
    written("units.csv", content)
    Path("game").mkdir()
    assert expected in command("new", "game/mine", "--cards", "units.csv", *more, status=2)
    assert list(Path("game").iterdir()) == []


def test_a_column_of_image_files_gives_the_pictures_and_is_not_printed_as_text(command):
    written("art.csv", "Name,Power,Art\nImp,1,art/imp.png\nOgre,5,\nMonk,3,art/monk.JPG\n")
    command("new", "painted", "--cards", "art.csv")
    game = cardlang.load("painted.game").start(seed=1).view(0).to_dict()["game"]
    assert [face["look"].get("picture") or None for face in game["faces"]] == ["art/imp.png", None, "art/monk.JPG"]
    assert {(look.text, look.footer) for look in looks_of(game).faces.values()} == {("", "")}


def test_print_warns_of_a_slip_in_the_spreadsheet(command):
    written("slip.csv", "Name,Cost,Power\nImp,1,1\nOgre,5,3?\nMonk,3,2\nElf,2,4\n")
    command("new", "slip", "--cards", "slip.csv")
    assert "`3?` is not a whole number" in command("print", "slip.game", "--out", "slip.html")


def test_new_says_what_it_read(command):
    said = command("new", "counted", "--cards", "units.csv")
    assert "units.csv has 3 sorts of card, and 6 cards in all.\nThe column `Qty` gives the copies" in said
    written("stalls.csv", "Name,Fame,# in deck,Notes\nTea,1,4,too good?\nNoodles,2,3,\n")
    said = command("new", "stalls", "--cards", "stalls.csv")
    for part in ("2 cards in all", "No column gives the copies", "`# in deck` is not read as", "`Notes` is left out"):
        assert part in said
    assert "kind Contest: highest_fame, lowest_fame\n" in Path("stalls.game").read_text()
    command("print", "stalls.game", "--out", "stalls.html")
    assert "too good" not in Path("stalls.html").read_text(encoding="utf-8")


def pictures_of(path):
    game = cardlang.load(path).start(seed=1).view(0).to_dict()["game"]
    return [face["look"].get("picture") or None for face in game["faces"]]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("imp.png", '"art/{it.art}"'),
        ("imp", '"art/{it.art}.png"'),
        ("imp.png", 'if it.art == "" then "" else "art/{it.art}"'),
    ],
)
def test_a_blank_cell_is_no_picture(command, cell, value):
    written("art/imp.png", b"\x89PNG\r\n\x1a\n")
    written("units.csv", f"Name,Faction,Art\nImp,Red,{cell}\nOgre,Deep Blue,\n")
    written("units.game", f"{GAME}look of Unit: picture {value}\n")
    assert pictures_of("units.game") == ["art/imp.png", None]
    assert "warning" not in command("check", "units.game") + command("print", "units.game", "--out", "units.html")


def test_new_finds_the_folder_of_the_pictures_or_says_where_they_belong(command):
    written("data/art.csv", "Name,Power,Art\nImp,1,imp.png\nOgre,5,\nMonk,3,monk.png\n")
    assert "No picture was found" in command("new", "none", "--cards", "data/art.csv")
    written("data/{my} art/imp.png", b"")
    assert "monk.png." in command("new", "near", "--cards", "data/art.csv")
    assert pictures_of("near.game") == ["data/{my} art/imp.png", None, "data/{my} art/monk.png"]
    Path("away").mkdir()
    said = command("new", "away/far", "--cards", "data/art.csv")
    assert f"not copied with it. Copy {Path('data/{my} art/imp.png')} to {Path('away/{my} art/imp.png')}" in said
    assert pictures_of("away/far.game")[0] == "{my} art/imp.png"


@pytest.mark.parametrize("field", ['ink "darkorange"', "colour darkorange"])
def test_a_colour_in_a_look_is_told_the_line_that_works(command, field):
    line = 'set Unit(cost = 1).ink = "darkorange"'
    assert f"`{line}`" in command("check", str(house_rule(f"look of Unit(cost = 1): {field}")), status=1)
    assert FileStack(house_rule(line)).rules().faces[-1].ink == "darkorange"


SLIP = UNITS.replace(",7,", ",3?,")
SLIP_WARNING = "units.csv, row 3, column C: warning: `3?` is not a whole number"


@pytest.mark.parametrize("words", [["simulate", "units.game"], ["compare", "units.game", "house/rule.game"]])
def test_a_report_warns_of_a_slip_once_and_apart_from_its_json(capsys, words):
    written("units.csv", SLIP)
    house_rule("set Unit(goblin).copies = 1")
    assert main([*words, "--games=2", "--jobs=1", "--json"]) == 0
    out, err = capsys.readouterr()
    assert ("format" in json.loads(out), err.count(SLIP_WARNING)) == (True, 1)


def test_run_warns_of_the_first_few_slips(command):
    written("units.csv", "Name,A,B,C,D\nImp,1,1,1,1\nOgre,3?,3?,3?,3?\n")
    said = command("run", "units.game", "--plain", "--seats", "random,random")
    assert (said.count("`3?` is not a whole number"), "`cardlang check` shows 1 more warning." in said) == (3, True)


def test_a_reload_tells_of_a_new_slip_once():
    table = WorkshopTable(Plan("units.game", seats=(PlannedSeat("human"),) * 2), 1, WatchedFiles())
    written("units.csv", SLIP)
    table.reload()
    table.reload()
    table.leave()
    assert [SLIP_WARNING in reload.summary for reload in table.reloads] == [True, False]


def test_a_new_game_colours_its_cards_by_their_group(command):
    written("clans.csv", "Name,Clan,Power\nImp,Red,1\nOgre,Hill,5\nMonk,Hill,3\nElf,Red,2\n")
    command("new", "clans", "--cards", "clans.csv")
    written("clans.csv", "Name,Clan,Power\nImp,Red,1\nOgre,Hill,5\nMonk,Sea,3\n")
    assert [face.ink for face in FileStack("clans.game").rules().faces] == ["red", "chocolate", "gray"]


@pytest.mark.parametrize(("name", "hint"), [("take", "If it was deleted"), ("gobblin", "Did you mean `goblin`?")])
@pytest.mark.parametrize(
    "lines",
    [
        "effect bite of Unit(NAME):\n  shuffle deck",
        "after take:\n  move Unit(NAME) to deck",
        "set Unit(NAME).cost = 2",
        'look of Unit(NAME): icon "x"',
        "remove cards Unit(NAME)",
    ],
)
def test_a_card_that_the_spreadsheet_lacks_is_named_with_its_file(command, lines, name, hint):
    written("units.game", f"{GAME}{lines.replace('NAME', name)}\n")
    report = command("check", "units.game", status=1)
    assert f"units.csv has no card called `{name}`." in report
    assert hint in report


@pytest.mark.parametrize("heading", ["# of Copies", "No. of copies", "Number of Copies", "Copies in deck"])
def test_a_heading_that_spells_out_copies_gives_them(heading):
    written("units.csv", UNITS.replace("Qty", heading))
    assert [face.copies for face in FileStack("units.game").rules().faces] == [2, 1, 3]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_a_heading_keeps_the_capitals_of_an_abbreviation(command, language):
    written("units.csv", "Name,COST,VP,Max HP\nImp,1,2,3\nOrc,4,5,6\n")
    assert "Cost VP Max HP" in " ".join(command("rules", "units.game", "--lang", language).split())
    command("print", "units.game", "--out", "units.html", "--lang", language)
    assert "VP 2" in Path("units.html").read_text(encoding="utf-8")
