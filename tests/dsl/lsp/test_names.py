"""Completion, and what names refer to, without a client in between."""

import random
import shutil

import pytest
from helpers import TESTS, some_of
from lsprotocol.types import Position

import cardlang
from cardlang.analysis.play_game import play
from cardlang.dsl.check.routines import RUN_BY_THE_GAME, TRADE_VALUES
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir.operators import OFFER_PARTS
from cardlang.dsl.loading.files import BUNDLED, bundled_names
from cardlang.dsl.lsp import hover, navigation, rename
from cardlang.dsl.lsp.analysis import Analysis
from cardlang.dsl.lsp.completion import suggestions
from cardlang.dsl.lsp.outline import outline
from cardlang.dsl.lsp.partial_line import PartialLine
from cardlang.dsl.lsp.positions import PositionMap
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Source
from cardlang.dsl.types import BUILT_IN

TEST_GAMES = TESTS / "interpreter" / "games"
HEAD = 'variant "Mine" of hearts\n'


def offered(folder, text):
    """Lists the completions that are offered where the text has a `¦`."""
    path, offset = folder.resolve() / "mine.game", text.index("¦")
    known = Analysis(path, {path: HEAD})
    now = Analysis(path, {path: text.replace("¦", "")})
    partial = PartialLine(*navigation.word_at(now.source, offset))
    return [
        one.text for one in suggestions(partial, now if now.stack else known, lambda text: Analysis(path, {path: text}))
    ]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("se¦", "set setting replace after rule", "target move"),
        ("set ¦", "target passing", "score hand play"),
        ("if players > 3:\n  set ta¦", "target", "deck"),
        ("remove rule ¦", "follow_suit", "play target"),
        ("replace phase ¦", "one_trick main", "play follow_suit"),
        ("replace action p¦", "play", "one_trick"),
        ("remove ¦", "rule phase goal", "play"),
        ("after ¦", "play one_trick setup", "follow_suit target"),
        ("rule mine on ¦", "play", "one_trick"),
        ("rule ¦", "", "follow_suit play"),
        ("zone spare per ¦", "player team Card", "deck"),
        ("zone spare: ¦", "public hidden", ""),
        ("define mine(card: ¦", "Card Player Suit", "target"),
        ('rule mine on play "No":\n  require card.¦', "rank suit owner", "hand score number"),
        ('rule mine on play "No":\n  require card.rank.¦ > 3', "number label", "suit owner"),
        ('rule mine on play "No {my.¦', "hand score", "rank deck"),
        ("after play:\n  if any(trick where it.s¦", "suit", "score"),
        ("after play:\n  for who in everyone:\n    add who.¦", "score hand", "rank"),
        ("after play:\n  move my.hand.¦", "rank", "score"),
        ("after play:\n  let best = 1\n  add ¦", "best card target trick count my", "score hand play"),
        ("after play:\n  ¦", "move if say active", "setting"),
        ("after play:\n  active must play or ¦", "play", "one_trick trick"),
        ("after play:\n  do ¦", "one_trick play", "follow_suit"),
        ("phase mine:\n  do ¦", "one_trick", "play"),
        ("effect ¦", "", "play Card"),
        ("effect mine of ¦", "Card", "play deck"),
        ("effect mine of Card:\n  add ¦", "this remaining", "card"),
        ("effect mine of Card:\n  add this.¦", "rank suit", "score"),
        ('effect mine of Card\nrule why on mine "No":\n  require this.¦', "rank", "score"),
        ("effect mine of Card\nremove effect ¦", "mine", "play"),
        ("effect mine of Card\nafter ¦", "mine play", "target"),
        ("effect mine of Card\nafter play:\n  me must ¦", "play", "mine"),
        ("rule mine on ¦", "pass", "target"),
        ("free action ¦", "", "play"),
        ("private track mine per player: ¦", "Player", "target"),
        ("after play:\n  swap ¦", "deck my", "play"),
        ("after play:\n  swap my.¦", "hand", "rank"),
        ("after play:\n  everyone must play ¦", "secretly", "target"),
        ("after play:\n  move card ¦", "to where", "target"),
        ('scenario "S" for 4 players with ¦', "target", "deck"),
        ('scenario "S" for 4 players:\n  expect ¦', "game_over deck", "card"),
        ('scenario "S" for 4 players:\n  seat(1) cannot play because ¦', "follow_suit", "play"),
        ("use ¦", "trumps", "terra"),
        ("# set ¦", "", "target"),
        ('about "set ¦', "", "target"),
    ],
)
def test_completion_knows_the_place(tmp_path, text, wanted, unwanted):
    found = offered(tmp_path, HEAD + text)
    assert (set(wanted.split()) - set(found), set(unwanted.split()) & set(found)) == (set(), set())


def test_the_first_line_offers_games(tmp_path):
    found = offered(tmp_path, 'variant "Mine" of ¦')
    assert "terra" in found and "french_deck" not in found


def test_no_moment_of_typing_breaks_the_server(tmp_path):
    text, rng = (BUNDLED / "kuhn-poker.game").read_text(encoding="utf-8"), random.Random(1)
    for cut in [0, *rng.sample(range(len(text)), 40)]:
        typed = text[:cut] + "¦" + rng.choice(["", text[text.find("\n", cut) :]])
        assert all(offered(tmp_path, typed))
        source = Source("", typed.replace("¦", ""))
        assert all(item.whole.start <= item.name.start < item.name.end <= item.whole.end for item in outline(source))


@pytest.mark.parametrize("name", bundled_names())
def test_every_name_in_a_bundled_game_is_traced(name):
    index = Analysis((BUNDLED / f"{name}.game").resolve(), {}).index
    own = {*builtins.FUNCTIONS, *builtins.SCENARIO_FUNCTIONS, *BUILT_IN, *OFFER_PARTS, *RUN_BY_THE_GAME, *TRADE_VALUES}
    own |= {"list", "name", "label", "ink", "copies", "player", "team", "pass", "playing", "this", "remaining"}
    assert {
        one.span.place for one in index.references if one.key not in index.declared and one.key.name not in own
    } == set()


@pytest.mark.parametrize("name", [*some_of(["terra", "bohnanza-high-bohn", "spades"], 2), "skirmish", "masquerade"])
def test_a_game_with_every_name_changed_plays_the_same(tmp_path, name):
    for folder in (BUNDLED, TEST_GAMES):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.yaml"))
    path = tmp_path.resolve() / f"{name}.game"
    original = cardlang.load(path, 4)
    analysis = Analysis(path, {})
    numbers = {key: number for number, key in enumerate(analysis.index.declared)}
    fixed = {*RUN_BY_THE_GAME, "name", "label", "ink", "copies"}
    texts = {file.source: file.source.text for file in analysis.stack.files}
    for key, span, _scope, _node in sorted(analysis.index.references, key=lambda one: -one.span.start):
        if key in numbers and (key.name not in fixed or key.namespace == "local"):
            text = texts[span.source]
            texts[span.source] = f"{text[: span.end]}_{numbers[key]}{text[span.end :]}"
    for source, text in texts.items():
        source.path.write_text(text, encoding="utf-8")
    assert [error.render() for error in Analysis(path, {}).errors] == []
    before, after = (play(game, ["random"] * 4, 1) for game in (original, cardlang.load(path, 4)))
    assert (before.result[:2], list(before.actions.values())) == (after.result[:2], list(after.actions.values()))


def test_a_local_name_may_not_hide_one_that_is_used_beside_it(tmp_path):
    workspace, text = Workspace(), HEAD + "after play:\n  let points = 1\n  add points + target to my.score\n"
    workspace.put((tmp_path / "mine.game").as_uri(), text)
    (path,) = workspace.texts
    for name in ("target", "card"):
        with pytest.raises(rename.CannotRename, match="already"):
            rename.rename_spans(workspace, path, text.index("points"), name)


EFFECTS = f"""{HEAD}private track cash per player = 3
hidden track answer = 0
free action peek alongside play
effect gain of Card(hearts) "Gain {{this.rank}}":
  add this.rank.number to my.cash
after gain:
  reveal this
"""


def test_effects_free_actions_and_secret_tracks_are_outlined_and_described(tmp_path):
    path = tmp_path.resolve() / "mine.game"
    analysis = Analysis(path, {path: EFFECTS})
    assert [(item.sort, item.name.text) for item in outline(analysis.source)][:4] == [
        ("track", "cash"),
        ("track", "answer"),
        ("action", "peek"),
        ("effect", "gain"),
    ]
    own = [one for one in analysis.index.named("track", "action", "effect") if one.span.source is analysis.source]
    assert [hover.heading(one, analysis.index, analysis.loaded) for one in own] == [
        "private track cash per player: Number",
        "hidden track answer: Number",
        "free action peek",
        "effect gain of Card(hearts)",
    ]


def test_an_effect_is_renamed_everywhere_and_its_this_leads_to_its_cards(tmp_path):
    workspace = Workspace()
    workspace.put((tmp_path / "mine.game").as_uri(), EFFECTS)
    (path,) = workspace.texts
    assert [span.line for span in rename.rename_spans(workspace, path, EFFECTS.index("gain"), "earn")] == [5, 7]
    for offset in (EFFECTS.index("this"), EFFECTS.rindex("this")):
        assert [span.text for span in navigation.definitions(workspace, path, offset)] == ["Card(hearts)"]
        with pytest.raises(rename.CannotRename):
            rename.rename_spans(workspace, path, offset, "card")


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 17), ("utf-16", 11), ("utf-32", 10)])
def test_columns_are_counted_as_the_editor_counts_them(encoding, column):
    written = '\r\nsay "🎴好"\u200b x'
    source = Source("", written)
    positions = PositionMap(written, source, encoding)
    assert positions.position(source.text.index("x")) == Position(1, column)
    assert positions.offset(Position(1, column)) == source.text.index("x")
