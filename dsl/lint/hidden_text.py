"""Warns of text that shows a column of a card which its reader cannot see. `{card}` alone reads "a card"."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.expressions import Expr, Wording
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import is_for_the_mover
from cardlang.dsl.ir.statements import Action, Requirement, Routine, Say
from cardlang.dsl.lint.card_flow import CardFlow, Step
from cardlang.dsl.lint.card_values import ColumnRead, Value


def hidden_text(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    for step in flow.steps():
        # A card that is revealed before the next decision is no secret, so most texts are reported only then.
        if step.part == "wait":
            leaks = sorted(flow.facts.leaks, key=lambda one: (one[1].span.start, one[1].cards.zone.name))
            yield from (_warning(part, read, None) for part, read in leaks)
            flow.facts = flow.facts._replace(leaks=frozenset())
        for wording, reader in _texts(step):
            for part in wording.values:
                for read in flow.values.of(part, step.names).reads:
                    if not flow.is_hidden(read.cards, reader, read.column):
                        continue
                    if isinstance(step.part, Action):
                        yield _warning(part, read, reader)
                    else:
                        flow.track_cards(Value(0, (read.cards,)))
                        flow.facts = flow.facts._replace(leaks=flow.facts.leaks | {(part, read)})


def _texts(step: Step) -> Iterator[tuple[Wording, Value | None]]:
    """The texts that a step shows, each with its only reader, or with None if everyone reads it."""
    match step.part:
        case Say(wording):
            yield wording, None
        case Routine(is_phase=True, description=Wording() as wording):
            yield wording, None
        case Action() as action:
            mover = step.names[action.me]
            if action.description:
                yield action.description, mover if is_for_the_mover(action.description) else None
            yield from ((line.reason, mover) for line in action.steps if isinstance(line, Requirement) and line.reason)


def _warning(part: Expr, read: ColumnRead, reader: Value | None) -> Diagnostic:
    zone = read.cards.zone
    who = "the player who is moving" if reader else "everyone"
    message = f"This gives away a hidden card: it tells {who} the `{read.column}` of a card from `{zone.name}`."
    hint = 'Put the card itself in the braces: it reads "a card" to those who cannot see it. Or `reveal` it first.'
    related = [(zone.span, f"The zone is `{zone.sight}`.")]
    if read.span.line_text != part.span.line_text:
        related.insert(0, (read.span, "The card is read here."))
    return Diagnostic(part.span, message, hint, "warning", tuple(related))
