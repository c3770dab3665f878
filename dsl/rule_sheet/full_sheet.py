"""The sheet for `rules --full`, which works through every step."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _, _n, translated
from cardlang.dsl.ir.statements import TRADE_ACTIONS
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet import components, glossary, sections
from cardlang.dsl.rule_sheet.actions import action_item, pass_items
from cardlang.dsl.rule_sheet.blocks import Block, Grid, Heading, Items, section
from cardlang.dsl.rule_sheet.statements import Steps
from cardlang.dsl.rule_sheet.text import (
    clipped,
)
from cardlang.dsl.rule_sheet.vocabulary import titled, written


def full_sheet(steps: Steps, merged: MergedGame) -> list[Block]:
    rules, words, actions = steps.rules, steps.words, sections.offered(steps)
    asked = [action for action in actions if not (action.anytime or action.cards or action.name in TRADE_ACTIONS)]
    players = _n(rules.players, "{n} player", "{n} players")
    blocks: list[Block] = [Heading(1, sections.title(rules)), _("The rules for {players}.", players=players)]

    def add(heading: str, *content: Block) -> None:
        blocks.extend([*section(heading, content), *sections.separate_phases(steps)])

    add(_("The aim"), *sections.abouts(merged, merged.files), *sections.goal(steps), sections.teams(rules))
    add(_("The cards"), *components.cards(rules))
    add(_("The table"), *components.table(words))
    add(_("Setting up"), *sections.phase(steps, rules.phases["setup"]))
    play = sections.phase(steps, rules.phases["main"])
    add(_("How play goes"), sections.direction(steps), *play, *sections.conventions(steps))
    moves = [action_item(steps, action) for action in asked] + pass_items(steps)
    add(_("What players can do"), Items(moves), sections.if_possible(steps))
    effects = [action_item(steps, action) for action in actions if action.cards]
    add(_("What the cards do"), translated(sections.EFFECTS) * bool(effects), Items(effects))
    add(_("Trading"), *sections.trading(steps))
    anytime = [action_item(steps, action) for action in actions if action.anytime]
    lead = _("Whenever the game is waiting for someone, any player may do these:")
    add(_("At any time"), lead * bool(anytime), Items(anytime))
    events, endings = sections.triggers(steps, steps.triggers)
    add(_("What happens by itself"), Items(events))
    add(_("How it ends"), Items(endings))
    add(_("Scoring"), *sections.phase(steps, rules.phases["finish"]), *sections.goal(steps))
    add(_("Terms"), Items(glossary.glossary(words)))
    if rows := [[clipped(s.description or titled(s.name)), written(s.value), clipped(s.name)] for s in rules.settings]:
        add(_("Settings in force"), Grid([_("Setting"), _("Value"), _("Name for --set")], rows))
    return blocks
