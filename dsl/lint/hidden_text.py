"""Warns of text that shows a column of a card which its reader cannot see. `{card}` alone reads "a card"."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action
from cardlang.dsl.lint.card_flow import CardFlow
from cardlang.dsl.lint.card_values import ColumnRead, Value
from cardlang.dsl.lint.texts import texts_of


def hidden_text(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    for step in flow.steps():
        # A card that is revealed before the next decision is no secret, so most texts are reported only then.
        if step.part == "wait":
            leaks = sorted(flow.facts.leaks, key=lambda one: (one[1].span.start, one[1].cards.zone.name))
            yield from (_warning(part, read, None) for part, read in leaks)
            flow.facts = flow.facts._replace(leaks=frozenset())
        for wording, names, reader in texts_of(step, flow):
            for part in wording.values:
                for read in flow.values.of(part, names).reads:
                    if not flow.is_hidden(read.cards, reader, read.column):
                        continue
                    if reader or isinstance(step.part, Action):
                        yield _warning(part, read, reader)
                    else:
                        flow.track_cards(Value(0, (read.cards,)))
                        flow.facts = flow.facts._replace(leaks=flow.facts.leaks | {(part, read)})


def _warning(part: Expr, read: ColumnRead, reader: Value | None) -> Diagnostic:
    zone = read.cards.zone
    who = "the player who is moving" if reader else "everyone"
    message = f"This gives away a hidden card: it tells {who} the `{read.column}` of a card from `{zone.name}`."
    hint = 'Put the card itself in the braces: it reads "a card" to those who cannot see it. Or `reveal` it first.'
    related = [(zone.span, f"The zone is `{zone.sight}`.")]
    if read.span.line_text != part.span.line_text:
        related.insert(0, (read.span, "The card is read here."))
    return Diagnostic(part.span, message, hint, "warning", tuple(related))
