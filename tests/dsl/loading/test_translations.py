"""A game's translation changes what players read, and nothing else."""

import random
import re
import subprocess
import sys
from argparse import Namespace

import pytest

import cardlang
from cardlang.cli import list_command, rules_command
from cardlang.dsl.i18n import messages
from cardlang.dsl.lint.translations import translation_faults
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader, bundled_names
from cardlang.dsl.loading.translation_lookup import title_and_about, translations_of
from cardlang.dsl.rule_sheet.printing import columns

GAMES = [name for name in bundled_names() if name.startswith(("terra", "bohnanza", "hearts"))]
READ = {"label", "description", "prompt", "reason", "text", "why", "title", "about", "effect", "cause"}
GAME = """game "Orchard"
players 2 to 3
setting aim = 2 "Aim"
cards Fruit:
  | label   | taste   | copies |
  | "apple" | "sweet" | 3      |
  | "lemon" | "sour"  | 3      |
zone deck: public
track score per player = 0 "Points (of {aim})"
phase setup:
  move Fruit to deck
  shuffle deck
phase main:
  take turns until count(deck) < 3:
    active must eat
action eat:
  choose fruit from deck
  say "{me} eats {fruit.label}, which is {fruit.taste}."
  if fruit.label == "apple" and fruit.taste != "sour":
    add 1 to my.score
  move fruit to my.eaten
zone eaten per player: public
if players == 3:
  after eat:
    say "Three is a crowd."
goal highest my.score
"""
CHINESE = """texts:
  Orchard: 果園
  apple: 水果
  lemon: 水果
  sweet: 酸
  sour: 酸
  "Points (of {aim})": "分數（目標 {aim}）"
  "{me} eats {fruit.label}, which is {fruit.taste}.": "{fruit.taste}的{fruit.label}，被吃了！"
names:
  eat: 吃
"""


@pytest.fixture(autouse=True)
def chinese():
    messages.set_default("zh-TW")


@pytest.fixture
def orchard(write_game):
    def write(translation, encoding="utf-8"):
        path = write_game(GAME)
        path.with_suffix(".zh-TW.yaml").write_bytes(translation.encode(encoding))
        return path

    return write


def faults(path):
    return list(translation_faults(FileStack(path).files))


def what_is_read(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from what_is_read(value)
        elif key in READ and isinstance(value, str):
            yield value


def played_in_both(game, first, second, most=60):
    states = []
    for language in (first, second):
        messages.set_default(language)
        states.append(cardlang.load(game).start(seed=3))
    luck = random.Random(1)
    while not states[0].is_over and (most := most - 1):
        move = luck.choice(states[0].legal_moves(states[0].to_move[0])).to_dict()
        for state in states:
            state.apply(move)
    assert states[0].result == states[1].result
    one, other = ([(event["kind"], event.get("seat")) for event in state.events(None)] for state in states)
    assert one == other
    return states[1]


def sheet(capsys, game, **options):
    usual = {"variants": [], "players": None, "settings": [], "diff": False, "full": False, "markdown": False}
    rules_command.main(Namespace(game=game, since=None, **usual | options))
    return capsys.readouterr().out


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_is_wholly_translated(name, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    assert [
        fault.render() for fault in translation_faults(FileStack(name, loader=FileLoader(scenarios=False)).files)
    ] == []
    settings = {setting["name"] for setting in cardlang.load(name).start().view(0).to_dict()["game"]["settings"]}
    text = sheet(capsys, name) + sheet(capsys, name, full=True) + sheet(capsys, name, diff=True)
    assert set(re.findall(r"[A-Za-z_]{2,}", text)) <= settings | {"set", "since", "with"}
    for line in text.splitlines():
        assert columns(line) <= 60
        assert not re.search(r"^\s*[，。、；：）」]|[（「]$|[\u4e00-\u9fff」）][,.;:]", line)


@pytest.mark.parametrize("name", ["terra", "bohnanza-high-bohn", "hearts"])
def test_the_table_has_no_english_left(name):
    state = played_in_both(name, "en", "zh-TW")
    views = [state.view(seat).to_dict() for seat in range(4)]
    assert [text for text in what_is_read([views, state.events(0)]) if re.search("[A-Za-z]{2}", text)] == []


@pytest.mark.parametrize("languages", [("en", "zh-TW"), ("zh-TW", "en")])
def test_play_goes_by_the_originals(orchard, languages):
    assert sum(played_in_both(orchard(CHINESE), *languages).result.scores) > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_texts_are_translated_or_fall_back(orchard, encoding):
    state = played_in_both(orchard(CHINESE.replace("\n", "\r\n"), encoding), "en", "zh-TW")
    game = state.view(0).to_dict()["game"]
    assert "酸的水果，被吃了！" in [event.get("text") for event in state.events(0)]
    assert (game["title"], game["labels"]["eat"], game["tracks"][0]["label"]) == ("果園", "吃", "分數（目標 2）")
    assert game["zones"][0]["label"] == "Deck"


def test_a_variant_may_override_its_base(write_game):
    path = write_game('variant "Mine" of terra\nabout "With {hand_limit} cards."\n')
    path.with_suffix(".zh-TW.yaml").write_text("names:\n  green: 青\ntexts:\n  Mine: 我的\n", encoding="utf-8")
    labels = [face["label"] for face in cardlang.load(path).start().view(0).to_dict()["game"]["faces"]]
    assert {"青 11 北美洲", "藍色 1"} <= set(labels)
    assert title_and_about(FileStack(path).game) == ("我的", "With ‹hand limit› cards.")
    assert [fault.notes for fault in faults(path)] == [('"With {hand_limit} cards.": ""',)]


def test_what_check_prints_can_be_pasted(write_game, orchard):
    (start,) = faults(write_game(GAME))
    pasted = "\n".join(start.render().splitlines()[3:])
    assert "test.zh-TW.yaml" in start.message
    assert '"Three is a crowd.": ""' in pasted
    assert faults(orchard(pasted.replace('""', '"字"'))) == []


def test_a_stale_entry_is_a_warning(orchard):
    (stale,) = (fault for fault in faults(orchard("texts:\n  Orchards: 果園\n")) if not fault.notes)
    assert (stale.severity, stale.span.line, stale.hint) == ("warning", 2, "Did you mean `Orchard`?")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('texts:\n  Orchard: "果園\n  Aim: 目標\n', "2:12"),
        ("texts:\n  Orchard：果園\n", "2:3"),
        ("texts:\n  Orchard: &a 果園\n  Aim: *a\n", "2:12"),
        ("texts:\n  Orchard: !!python/name:os.getcwd\n", "2:12"),
        ("texts:\n  Orchard: " + "[" * 5_000, "2:12"),
        ('texts:\n  Orchard: "\\e[2J"\n', "2:12"),
        ("texts:\n  Orchard: 果\x1b園\n", "2:13"),
        ('texts:\n  Orchard: "{deck}"\n', "2:12"),
        ("texts:\n  Orchard: " + "果" * 200, "2:12"),
        ("- Orchard\n", "1:1"),
        ("#" * 200_001, "1:1"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_broken_translation_is_placed_and_stops_nothing(orchard, text, place):
    path = orchard(text)
    assert cardlang.load(path).title == "Orchard"
    assert [f.span.place.split(".yaml:")[1] for f in faults(path) if f.severity == "error"] == [place]


def test_an_unreadable_file_is_skipped(orchard):
    path = orchard(CHINESE, "big5")
    assert translations_of(FileStack(path).game.source) == {}
    assert "UTF-8" in faults(path)[0].message


def test_translations_may_come_without_a_file(monkeypatch):
    stack = FileStack("terra")
    monkeypatch.setattr(stack.game.source, "translations", {"zh-TW": "texts: {Terra: 地球}"})
    assert stack.rules().title == "地球"


def test_a_refusal_to_start_is_translated():
    with pytest.raises(cardlang.GameError, match="分隊需要 4 或 6 位玩家"):
        cardlang.load("terra-partners", 3)


def test_the_list_and_markdown(capsys):
    list_command.main(Namespace())
    assert "親親地球，3～6 人" in capsys.readouterr().out
    assert "| 綠色 | 11 | 北美洲 |" in sheet(capsys, "terra", markdown=True, full=True)


def test_english_reads_no_yaml():
    code = "import cardlang, sys; assert not cardlang.load('terra').start().view(0).to_dict()['game']['labels']; "
    subprocess.run([sys.executable, "-c", code + "assert 'yaml' not in sys.modules"], check=True)
