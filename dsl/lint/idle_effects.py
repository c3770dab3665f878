"""Warns of an `effect` that can never happen: no card has it, or no `do effect of` can run it."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import called_routines
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.unused import declaration, names_in, words_in
from cardlang.dsl.loading.changes import Change
from cardlang.dsl.source import Source
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


def idle_effects(changes: list[Change], own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    """An effect is reported only if it is idle at every player count, and other settings could not change that."""
    effects = [c.node for c in changes if isinstance(c.node, d.Effect) and c.node.span.source in own]
    if not effects:
        return
    settings = {"playing", *(setting.name for setting in loaded[0].settings)}
    optional = [declaration(c) for c in changes if names_in([condition for condition, _ in c.guards]) & settings]
    tables = [node for node in map(declaration, changes) if isinstance(node, d.Cards | d.RemoveCards | d.SetConstant)]
    cards_vary = any(
        node in optional or names_in(node) & settings
        for node in tables
        if not (isinstance(node, d.SetConstant) and isinstance(node.target, n.Name))
    )
    may_be_run = any(isinstance(part, n.DoEffect) for part in n.walk(optional))
    run = set[str]().union(*map(_actions_run, loaded))
    for node in effects:
        name, cards = node.name.text, node.cards.span
        versions = [(rules, rules.actions[name].cards) for rules in loaded if name in rules.actions]
        patterns = [(rules, pattern) for rules, pattern in versions if pattern and pattern.span == cards]
        if not patterns:
            continue
        has_cards = any(face in pattern.faces.get((), ()) for rules, pattern in patterns for face in set(rules.cards))
        if not (has_cards or cards_vary or settings.intersection(words_in(cards))):
            hint = "Check the values in its brackets against the table of cards."
            yield Diagnostic(cards, f"No card has the effect `{name}`, since none matches this.", hint, "warning")
        elif name not in run and not may_be_run:
            card_type = patterns[0][1].type.innermost.name
            hint = f"Write `do effect of card` where a {card_type} card is played, such as in `after play:`."
            yield Diagnostic(node.name.span, f"The effect `{name}` never happens: nothing runs it.", hint, "warning")


def _actions_run(rules: Rules) -> set[str]:
    """Effects that only run each other do not count."""
    effects = {action.name for action in rules.actions.values() if action.cards}
    # An effect's hooks and earlier versions are reached through the effect itself.
    pending = [routine for routine in rules.routines if routine.name.split()[-1] not in effects]
    seen = set(pending)
    while pending:
        fresh = {called for line in st.walk(pending.pop().body) for called in called_routines(line)} - seen
        seen |= fresh
        pending += fresh
    return {action.name for action in rules.actions.values() if action.effect in seen}
