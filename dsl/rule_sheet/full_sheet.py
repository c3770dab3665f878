"""The sheet for `rules --full`, which works through every step."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _, _n, translated
from cardlang.dsl.ir.statements import TRADE_ACTIONS
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Heading, Items, section
from cardlang.dsl.rule_sheet.language.text import clipped
from cardlang.dsl.rule_sheet.language.vocabulary import titled, written
from cardlang.dsl.rule_sheet.sections import components, glossary, passages
from cardlang.dsl.rule_sheet.sections.actions import action_item, pass_items
from cardlang.dsl.rule_sheet.steps.statements import Steps


def full_sheet(steps: Steps, merged: MergedGame) -> list[Block]:
    rules, words, actions = steps.rules, steps.words, passages.offered(steps)
    asked = [action for action in actions if not (action.anytime or action.cards or action.name in TRADE_ACTIONS)]
    players = _n(rules.players, "{n} player", "{n} players")
    blocks: list[Block] = [Heading(1, passages.title(rules)), _("The rules for {players}.", players=players)]

    def add(heading: str, *content: Block) -> None:
        blocks.extend([*section(heading, content), *passages.separate_phases(steps)])

    add(_("The aim"), *passages.abouts(merged, merged.files), *passages.goal(steps), passages.teams(rules))
    add(_("The cards"), *components.cards(rules))
    add(_("The table"), *components.table(words))
    add(_("Setting up"), *passages.phase(steps, rules.phases["setup"]))
    play = passages.phase(steps, rules.phases["main"])
    add(_("How play goes"), passages.direction(steps), *play, *passages.conventions(steps))
    moves = [action_item(steps, action) for action in asked] + pass_items(steps)
    add(_("What players can do"), Items(moves), passages.if_possible(steps))
    effects = [action_item(steps, action) for action in actions if action.cards]
    add(_("What the cards do"), translated(passages.EFFECTS) * bool(effects), Items(effects))
    add(_("Trading"), *passages.trading(steps))
    anytime = [action_item(steps, action) for action in actions if action.anytime]
    lead = _("Whenever the game is waiting for someone, any player may do these:")
    add(_("At any time"), lead * bool(anytime), Items(anytime))
    events, endings = passages.triggers(steps, steps.triggers)
    add(_("What happens by itself"), Items(events))
    add(_("How it ends"), Items(endings))
    add(_("Scoring"), *passages.phase(steps, rules.phases["finish"]), *passages.goal(steps))
    add(_("Terms"), Items(glossary.glossary(words)))
    if rows := [[clipped(s.description or titled(s.name)), written(s.value), clipped(s.name)] for s in rules.settings]:
        add(_("Settings in force"), Grid([_("Setting"), _("Value"), _("Name for --set")], rows))
    return blocks
