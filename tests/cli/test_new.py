"""`cardlang new`: the files that it writes, and those that it refuses to."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import TESTS, some_of

from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, FileLoader, bundled_names
from cardlang.dsl.validation import validate

GAMES = [name for name in bundled_names() if not FileStack(name, loader=FileLoader(scenarios=False)).is_library]


def test_a_new_game_works(command):
    assert "cardlang run my-game.game" in command("new", "my-game")
    assert command("check", "my-game.game") == "my-game.game: no faults with 2, 3, 4 or 5 players\n"
    assert "1 passed" in command("test", "my-game.game")
    assert command("rules", "my-game.game").startswith("My game\n")
    command("fmt", "--check", "my-game.game")


@pytest.mark.parametrize("game", GAMES)
def test_a_house_rule_works_and_so_does_each_example(command, game):
    command("new", "mine", "--of", game)
    assert command("rules", "mine.game", "--diff").startswith("Nothing changes")
    command("fmt", "--check", "mine.game")
    text = Path("mine.game").read_text("utf-8")
    assert not re.search(r"\W_\w", text)
    examples = re.findall(r"^# \S.*\n(?:#  .*\n)*", text, re.MULTILINE)
    assert len(examples) > 10
    loader = FileLoader(scenarios=False)
    for number, example in enumerate(some_of(examples, 8)):
        path = Path(f"{number}.game")
        path.write_text(text.replace(example, re.sub(r"(?m)^# ", "", example)), "utf-8")
        loaded, found = validate(FileStack(path, loader=loader), None, {})
        assert loaded, example
        assert not [fault for fault in found if fault.severity == "error"], example


def test_the_comments_list_what_can_be_changed(command):
    command("new", "mine", "--of", "terra")
    assert "no faults" in command("check", "mine.game", "--players", "3")
    text = Path("mine.game").read_text("utf-8")
    assert re.search(r"# set hand_limit = 8 +# Cards a player may keep", text)
    for name in ("Solution", "region", "true_set", "relieve", "hoarding", "solved", "world_lost", "hoards"):
        assert name in text
    assert '# replace trigger world_lost when count(crises) >= 7 "Seven crises rage":' in text
    assert "# before contribute:" in text
    assert "accept" not in text


@pytest.mark.parametrize(
    ("game", "starts"),
    [
        ("hearts", "effect my_effect|after play:\n#   do effect"),
        (TESTS / "interpreter/games/skirmish.game", "effect my_effect|replace effect knock_out|rule my_passing_rule"),
    ],
    ids=["a game without effects", "a game with effects"],
)
def test_the_examples_of_effects_work_together(command, game, starts):
    command("new", "mine", "--of", str(game))
    path = Path("mine.game")
    example = rf"^# (?:{starts}).*\n(?:#  .*\n)*"
    text, used = re.subn(example, lambda found: re.sub(r"(?m)^# ", "", found[0]), path.read_text("utf-8"), flags=re.M)
    assert used == starts.count("|") + 1
    path.write_text(text, "utf-8")
    assert "no faults" in command("check", "mine.game", "--players", "4")
    assert ": Everyone applauds." in command("rules", "mine.game")


def test_the_comments_say_which_tracks_are_secret(command):
    command("new", "mine", "--of", str(TESTS / "interpreter/games/masquerade.game"))
    assert "cash (private, per player), bid (private, per player), lucky (hidden)" in Path("mine.game").read_text(
        "utf-8"
    )


def test_a_trading_game_lists_the_moves_of_trading(command):
    command("new", "mine", "--of", "bohnanza")
    text = Path("mine.game").read_text("utf-8")
    assert "##   offer" in text
    assert "##   accept" in text


@pytest.mark.parametrize("name", ['say "hi"', "{x}", "夜市", "two words.game", "a\\b", "“curly”", "#1", "__"])
@pytest.mark.parametrize("of", [[], ["--of", "hearts"]])
def test_odd_names_work(command, name, of):
    command("new", name, *of)
    assert FileStack(name).rules().title


def test_a_base_is_found_from_where_the_new_file_lies(command):
    for folder in ("their {games}", "mine"):
        Path(folder).mkdir()
    command("new", "their {games}/base")
    command("new", "mine/base", "--of", "their {games}/base.game")
    assert FileStack("mine/base.game").game.base.source.path.resolve() == Path("their {games}/base.game").resolve()


def test_a_bundled_base_is_not_mistaken_for_a_file_beside(command):
    Path("mine").mkdir()
    assert "not the bundled one" in command("new", "mine/terra")
    command("new", "mine/rule", "--of", "terra")
    assert "hand_limit" in [setting.name for setting in FileStack("mine/rule.game").rules().settings]


def test_it_never_overwrites(command):
    shutil.copy(BUNDLED / "hearts.game", "mine.game")
    Path("link.game").symlink_to("nowhere")
    for name in ("mine", "mine.game", "link"):
        assert "is there already" in command("new", name, status=2)
    assert Path("mine.game").read_bytes() == (BUNDLED / "hearts.game").read_bytes()
    assert not Path("nowhere").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "needs a name"),
        ([".game"], "needs a name"),
        (["a\x1bb"], "cannot be shown"),
        (["x" * 300], "cannot be made"),
        (["missing/mine"], "no folder called missing"),
        (["terra", "--of", "terra"], "would hide"),
        (["terra", "--of", "terra-gentle"], "would hide"),
        (["french_deck", "--of", "hearts"], "would hide"),
        (["mine", "--of", "french_deck"], "is a library"),
        (["mine", "--of", "tera"], "Did you mean `terra`?"),
    ],
)
def test_a_refusal_is_plain_and_leaves_nothing(command, arguments, message):
    assert message in command("new", *arguments, status=2)
    assert not list(Path().iterdir())


def test_a_read_only_folder(command, monkeypatch):
    def refuse(path, mode="r", *, opened=Path.open, **options):
        if mode == "x":
            raise PermissionError
        return opened(path, mode, **options)

    # Permissions would not stop the root user, who may be running these tests.
    monkeypatch.setattr(Path, "open", refuse)
    assert "You may not make files in" in command("new", "mine", status=2)
