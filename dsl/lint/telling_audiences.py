"""Warns of a `reveal` whose audience is picked by hidden cards, since the log names that audience to everyone."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Zone
from cardlang.dsl.ir.knowledge import Knowledge, Known
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.types import PLAYER


def telling_audiences(rules: Rules) -> Iterator[Diagnostic]:
    knowledge = Knowledge(rules)
    for line in rules.statements():
        if isinstance(line, st.Reveal | st.Clue) and line.audience:
            picks = (part for part in parts_of(line.audience, through_names=True) if isinstance(part, ex.Filter))
            zones = (_zone_read(pick, knowledge) for pick in picks if pick.item.type == PLAYER)
            if zone := next(filter(None, zones), None):
                message = f"Everyone is told who is shown this, and that gives away their cards in `{zone.name}`."
                hint = 'Put the `reveal` in a move that is made `secretly`, or tell them with `say "…" to`.'
                related = ((zone.span, f"The zone is `{zone.sight}`."),)
                yield Diagnostic(line.audience.span, message, hint, "warning", related)


def _zone_read(pick: ex.Filter, knowledge: Knowledge) -> Zone | None:
    """The private zone by whose faces the players are picked, if there is one."""
    if knowledge.of(pick.condition, {}) is not Known.NOT:
        return None
    zones = (part.zone for part in parts_of(pick.condition) if isinstance(part, ex.PileOf))
    return next((zone for zone in zones if zone.sight == "private"), None)
