"""How `--set` reads what people type."""

import pytest

import cardlang
from cardlang.cli.arguments import parser
from cardlang.cli.main import main
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.saves.setup import Seat, Setup


@pytest.fixture
def said(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.game").write_text('variant "More" of hearts\nsetting motto = "hi"\nsetting lucky = [1, 2]\n')

    def said(*words, status=2):
        try:
            ended = main(words)
        except SystemExit as stop:
            ended = stop.code
        text = " ".join("".join(capsys.readouterr()).split())
        assert ended == status, text
        return text

    return said


@pytest.mark.parametrize("command", ["run", "check", "test", "rules", "simulate", "compare", "host"])
def test_every_command_refuses_a_range_with_a_dash(said, command):
    rest = ["passing=no"] if command == "compare" else []
    assert "--set target=50..100" in said(command, "hearts", *rest, "--set", "target=50-100")


def test_the_change_to_compare_is_read_in_the_same_way(said):
    assert "--set target=50..100" in said("compare", "hearts", "target＝50-100")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        *((f"target={text}", "target=50..100") for text in ("100-50", "50 - 100", "50–100", "50～100", "50 to 100")),
        ("target=50..100", "give `simulate` or `compare` this"),
        ("target=-9--5", "target=-9..-5"),
        ("lucky=[1-5]", '"lucky=1 to 5"'),
        ("target=1/2", "must be a whole number"),
        ("target=2.5", "must be a whole number"),
        ("target=1,000", "plain digits"),
        ("target=1/0", "divides by zero"),
        ("target=9999999999999", "Numbers go up to 1,000,000,000,000"),
        ("target=-9999999*9999999", "Numbers go up to"),
        ("lucky=[9999999999999]", "Numbers go up to"),
        ("lucky=1 to 99999", "at most 10,000 items"),
        ("passing=9999999999999", "must be yes or no"),
        ("target:50", "such as target=50"),
        ("max_deals 3", "such as max_deals=3"),
        ("=3", "such as target=3"),
    ],
)
def test_a_slip_gets_advice_that_fits(said, typed, advice):
    assert advice in said("rules", "more.game", "--set", typed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("target＝7", " 7 target"),
        ("target＝－７", " -7 target"),
        ("passing＝ｎｏ", " no passing"),
        ("target=(100-30)", " 70 target"),
        ("target=players-1", " 3 target"),
        ("target=100/2", " 50 target"),
        ("motto=1-2", " 1-2 motto"),
        ("motto=a＝b", " a＝b motto"),
        ("lucky=1 to 3", " 1, 2, 3 lucky"),
    ],
)
def test_what_is_clear_is_taken(said, typed, shown):
    assert shown in said("rules", "more.game", "--full", "--set", typed, status=0)


def test_saves_and_the_api_keep_a_subtraction():
    seats = tuple(Seat(name, "random") for name in "ABCD")
    saved = Setup(Bundle.of(FileStack("hearts", [], FileLoader())), {"target": "100-30"}, seats, 1).start()
    for state in (saved, cardlang.load("hearts", settings={"target": "100-30"}).start(seed=1)):
        assert [one.value for one in state._position.program.rules.settings if one.name == "target"] == [70]


def test_a_dash_between_player_counts_is_a_range():
    assert list(parser().parse_args(["simulate", "terra", "--players", "3-5"]).players) == [3, 4, 5]
