"""Warns of cards in `give from` that the trader cannot see, and so can never give."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Trade
from cardlang.dsl.lint.card_flow import CardFlow


def hidden_trade_cards(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    found = []
    for part, names in flow.steps():
        if isinstance(part, Trade):
            trader = flow.values.unknown()
            goods = flow.values.of(part.goods, names | {part.me: trader})
            found += [group for group in goods.groups if flow.is_hidden(group, trader)]
    # Cards that any line reveals are not reported, since they may be revealed in time for a later trade.
    shown = {shown.cards for shown in flow.ever_shown if not shown.column}
    for group in found:
        zone = group.zone
        if zone not in shown and zone.sight != "top visible":
            message = f"These cards in `{zone.name}` can never be given in a trade, since the trader cannot see them."
            hint = "Leave them out of `give from`, or `reveal` them to the trader first."
            if zone.sight == "hidden":
                hint += f" Or make the zone `{'private' if zone.per in ('player', 'team') else 'public'}`."
            yield Diagnostic(group.span, message, hint, "warning", ((zone.span, f"The zone is `{zone.sight}`."),))
