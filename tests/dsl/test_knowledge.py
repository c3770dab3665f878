"""What a player can work out from their own seat. Bots rely on this never to claim too much."""

import pytest

import cardlang
from cardlang.dsl.ir.knowledge import Knowledge, Known, shows_choice

ZONES = """
zone heap: top visible
track marked: Card = none
track shown: Card = none
define held(player: Player) = sum(player.hand.value)
define in_pile(pile: Pile) = sum(pile.value)
phase setup:
  set marked = top(deck)
  set shown = top(heap)
"""


def rules_of(write_game, text):
    return cardlang.load(write_game(ZONES + text), 2)._program.rules


@pytest.mark.parametrize(
    ("value", "to_oneself", "to_others"),
    [
        ("my.score + count(deck) + count(left(me).hand)", True, True),
        ("sum(table.value)", True, True),
        ("top(heap).value + shown.value", True, True),
        ("sum(my.hand.value)", True, False),
        ("held(me) + in_pile(my.hand)", True, False),
        ("held(left(me))", False, False),
        ("sum(held(player) for player in everyone)", False, False),
        ("in_pile(if my.score > 0 then my.hand else deck)", False, False),
        ("top(deck).value", False, False),
        ("first(heap).value", False, False),
        ("count(deck where it.value > 1)", False, False),
        ("marked.value", False, False),
    ],
)
def test_which_values_are_known(write_game, value, to_oneself, to_others):
    rules = rules_of(write_game, f"hint {value}")
    known = [Knowledge(rules).of(rules.hint, {rules.me: who}) > Known.NOT for who in (Known.AS_ONESELF, Known.FULLY)]
    assert known == [to_oneself, to_others]


@pytest.mark.parametrize(
    ("effect", "is_foreseeable", "is_shown"),
    [
        ("move card to table", True, True),
        ("move card to heap", True, True),
        ("move card to left(me).hand", True, False),
        ("if card.value > 1:\n    move card to table", True, False),
        ("move top(heap) to my.hand", True, False),
        ("move 1 from deck to left(me).hand", True, False),
        ("move 1 from deck to my.hand", False, False),
        ("add top(deck).value to my.score", False, False),
        ("if held(left(me)) > card.value:\n    add 1 to my.score", False, False),
        ("add random(1 to 6) to my.score", False, False),
        ("shuffle deck", False, False),
        ("left(me) must wait", False, False),
    ],
)
def test_which_actions_can_be_foreseen_and_which_show_their_card(write_game, effect, is_foreseeable, is_shown):
    rules = rules_of(write_game, f"action act:\n  choose card from my.hand\n  {effect}\nphase main:\n  active may act")
    action = rules.actions["act"]
    assert (Knowledge(rules).is_foreseeable(action), shows_choice(action, *action.choices)) == (
        is_foreseeable,
        is_shown,
    )
