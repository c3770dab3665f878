"""The texts that a step of play shows, and who reads each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Wording
from cardlang.dsl.ir.secrecy import is_for_the_mover
from cardlang.dsl.lint.card_flow import CardFlow, Step
from cardlang.dsl.lint.card_values import Bindings, Value
from cardlang.dsl.lint.shared import is_the_whole_table


class Text(NamedTuple):
    wording: Wording
    names: Bindings
    reader: Value | None  # None if everyone reads it


def texts_of(step: Step, flow: CardFlow) -> Iterator[Text]:
    """A line that is said to only some players is left out, since its author has chosen who may know."""
    part, names = step
    match part:
        case st.Say(wording, audience=audience) if not audience or is_the_whole_table(audience):
            yield Text(wording, names, None)
        case st.Routine(is_phase=True, description=Wording() as wording):
            yield Text(wording, names, flow.secret_mover)
        case st.Action(description=description):
            mover = names[part.me]
            if description:
                yield Text(description, names, mover if is_for_the_mover(description) else None)
            reasons = (line.reason for line in part.steps if isinstance(line, st.Requirement))
            yield from (Text(reason, names, mover) for reason in reasons if reason)
        case st.Decision(who, duty="may") if flow.rules.on_pass:
            mover = flow.values.of(who, names)._replace(secrets=())
            yield from (Text(line.reason, {flow.rules.me: mover}, mover) for line in flow.rules.on_pass if line.reason)
