"""The house rules in examples/ are short, proved by their scenarios, and between them show every kind of change."""

import re

import pytest
from helpers import ROOT

import cardlang
from cardlang.analysis.play_game import play
from cardlang.dsl.load import FileStack
from cardlang.dsl.validation import validate
from cardlang.interpreter.scenarios.runner import run_scenario

TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted((ROOT / "examples").glob("*.game"))}
HOUSE_RULES = {name: text.partition("\nscenario ")[0] for name, text in TEXTS.items() if text.startswith("variant ")}

KINDS_OF_CHANGE = {
    "a setting": r"^set \w+ =",
    "by player count": r"^if players ",
    "a card's column": r"^set \w+\(.*\)\.\w+ =",
    "more cards": r"^cards ",
    "fewer cards": r"^remove cards ",
    "a new column": r"^add column ",
    "a rule": r"^rule ",
    "a rule less": r"^remove rule ",
    "an action": r'^action \w+ "',
    "alongside": r"^action \w+ alongside ",
    "anytime": r"^anytime action ",
    "a free action": r"^free action ",
    "a rule on passing": r"^rule \w+ on .*\bpass ",
    "an effect": r"^effect ",
    "before": r"^before ",
    "after": r"^after ",
    "a define's original": r"^replace define .*original\(",
    "a phase's original": r"^ +do original",
    "a trigger": r"^trigger ",
    "the goal": r"^replace goal ",
}

# House rules as an author first writes them, with nothing optional, and the file whose scenarios each must pass.
BARE = {
    "examples/small-hands.game": """\
variant "Small hands" of terra
set hand_limit = 6
""",
    "games/terra-gentle.game": """\
variant "Gentle crises" of terra
if players == 3:
  remove cards Crisis where it.value > 13
if players == 4:
  remove cards Crisis where it.value > 14
""",
    "examples/no-gifts.game": """\
variant "No gifts" of bohnanza
rule no_gifts on offer "Both sides must give something":
  require give is not empty and want is not empty
""",
    "examples/rich-red-beans.game": """\
variant "Rich red beans" of bohnanza
set Bean(red).pays = {1: 1, 2: 2, 3: 3, 4: 4}
""",
    "examples/compost.game": """\
variant "Compost" of bohnanza
action compost alongside plant "Pay a coin to discard a bean instead of planting it":
  require my.coins is not empty
  choose bean from beans
  move 1 from my.coins to discard
  move bean to discard
""",
    "examples/omnibus.game": """\
variant "Omnibus" of hearts
after scoring:
  add -10 to Card(jack, diamonds).owner.score
""",
    "examples/only-hearts-break-hearts.game": """\
variant "Only hearts break hearts" of hearts
replace define breaks_hearts(card: Card) = original(card) and card.suit == hearts
""",
}


def scenarios_of(text):
    return text[text.index("\nscenario ") :]


def failures(path):
    stack = FileStack(path)
    assert stack.scenarios
    found = (run_scenario(stack.scenario_rules(scenario)) for scenario in stack.scenarios)
    return [failure.render() for failure in found if failure]


def assert_plays_to_the_end(path, variants=()):
    game = cardlang.load(path, variants=variants)
    played = play(game, ["random"] * game.players, seed=1)
    assert played.result, played.fault and played.fault.render()


def test_there_are_fifteen_across_the_three_games():
    assert len(HOUSE_RULES) >= 15
    assert {text.splitlines()[0].split()[-1] for text in HOUSE_RULES.values()} >= {"terra", "bohnanza", "hearts"}


@pytest.mark.parametrize("kind", KINDS_OF_CHANGE)
def test_every_kind_of_change_is_shown(kind):
    assert any(re.search(KINDS_OF_CHANGE[kind], text, re.MULTILINE) for text in HOUSE_RULES.values())


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_house_rule_has_ten_lines_or_fewer(name):
    assert sum(bool(line.strip()) for line in HOUSE_RULES[name].splitlines()) <= 10
    assert not re.search(r"^(?!scenario )\S", scenarios_of(TEXTS[name]), re.MULTILINE), "Scenarios come last."


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_scenario_fails_without_the_house_rule(name, write_game):
    """It must fail in play, not for want of a name. Only a new action cannot even be tried without its rule."""
    header = HOUSE_RULES[name].splitlines()[0]
    path = write_game(header + re.sub(r" because \w+", "", scenarios_of(TEXTS[name])))
    if action := re.search(r"^(?:(?:anytime |free )?action|effect) (\w+)", HOUSE_RULES[name], re.MULTILINE):
        with pytest.raises(cardlang.GameError, match=action[1]):
            failures(path)
    else:
        assert failures(path)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_house_rule_plays_to_the_end(name):
    assert_plays_to_the_end(ROOT / "examples" / f"{name}.game")


@pytest.mark.parametrize("game", ["terra", "bohnanza", "hearts"])
def test_a_games_house_rules_all_go_together(game):
    paths = [ROOT / "examples" / f"{name}.game" for name, text in HOUSE_RULES.items() if f'" of {game}\n' in text]
    assert [diagnostic.render() for diagnostic in validate(FileStack(game, paths), None, {})[1]] == []
    assert_plays_to_the_end(game, paths)


def test_the_cookbook_has_every_house_rule():
    cookbook = (ROOT / "docs/authors/cookbook.md").read_text(encoding="utf-8")
    shown_or_linked = re.findall(r"(?:<!-- house rule |\(\.\./\.\./)examples/(\S+)\.game", cookbook)
    assert sorted(shown_or_linked) == sorted(HOUSE_RULES)


@pytest.mark.parametrize("proof", BARE)
def test_bare_house_rule_works_as_written(proof, write_game):
    path = write_game(BARE[proof])
    assert [diagnostic.render() for diagnostic in validate(FileStack(path), None, {})[1]] == []
    assert_plays_to_the_end(path)
    assert failures(write_game(BARE[proof] + scenarios_of((ROOT / proof).read_text(encoding="utf-8")))) == []
