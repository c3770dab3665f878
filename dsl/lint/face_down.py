"""Warns of turning a card face down where everyone sees it all the same."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.card_flow import CardFlow, moves_of
from cardlang.dsl.lint.card_values import Group


def face_down_in_view(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    # A turned card may still move, so what counts is where it lies at the next decision.
    turned: dict[tuple[st.Turn, Group], Zone | None] = {}
    for part, names in flow.steps():
        if part == "wait":
            yield from (_warning(statement, zone) for (statement, _), zone in turned.items() if zone)
            turned = {}
        elif isinstance(part, st.Turn) and not part.face_up:
            groups = flow.track_cards(flow.values.of(part.cards, names)).groups
            zones = [_in_view(flow.zones_of(group), group.is_top) for group in groups]
            turned |= {(part, group): zone if all(zones) else None for group, zone in zip(groups, zones, strict=True)}
        for move in moves_of(part) if turned else ():
            cards, target = flow.moved(move, names)
            zone, affected = _in_view([pile.zone for pile in target.groups], True), flow.affected(cards)
            turned |= {key: zone for key in turned if key[1] in (cards.groups if zone else affected)}


def _in_view(zones: Collection[Zone | None], is_top: bool) -> Zone | None:
    """Returns one of the zones if everyone would see the card in each of them, or else None."""
    sights = ("public", "top visible") if is_top else ("public",)
    open_zones = [zone for zone in zones if zone and zone.sight in sights]
    return min(open_zones, key=lambda zone: zone.name) if zones and len(open_zones) == len(zones) else None


def _warning(statement: st.Turn, zone: Zone) -> Diagnostic:
    message = f"Turning a card face down hides nothing in `{zone.name}`, since that zone is `{zone.sight}`."
    hint = "Keep such cards in a `hidden` zone, and `turn` them `face up` to show them. To mark a card, use a track."
    return Diagnostic(statement.span, message, hint, "warning", ((zone.span, "The zone is declared here."),))
