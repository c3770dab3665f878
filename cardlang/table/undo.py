"""How far an undo goes back, and whether it takes back something that has been seen."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.engine import queries
from cardlang.table.interface import Refused
from cardlang.table.session import Session


def is_allowed(session: Session) -> bool:
    return len(session.people) < 2 or bool(session.setup and session.setup.undo)


def last_decision(session: Session, seats: Sequence[int]) -> int:
    """The number of moves before the last one that one of these seats chose itself."""
    if not is_allowed(session):
        raise Refused(_("With several people, undo is off unless you choose it in the lobby."))
    for index in reversed(range(len(session.steps))):
        if session.steps[index].move["seat"] in seats and not session.steps[index].automatic:
            return index
    raise Refused(_("You have made no move to take back."))


def warning(session: Session, kept: int) -> str | None:
    seat, taken_back = session.steps[kept].move["seat"], session.steps[kept:]
    others = sum(step.move["seat"] != seat for step in taken_back)
    if len(session.people) > 1:
        return _n(
            len(taken_back),
            "This takes back the last move, which was {name}'s. What it showed cannot be unseen.",
            "This takes back {n} moves, to {name}'s last decision. What they showed cannot be unseen.",
            name=queries.names(session.state)[seat],
        )
    if others:
        return _n(
            others,
            "This also takes back a move by another player. You will still know what you have seen since.",
            "This also takes back {n} moves by the others. You will still know what you have seen since.",
        )
    states = [session.state_after(moves) for moves in range(kept, len(session.steps) + 1)]
    if any(map(queries.reveals_something, states, states[1:], (step.move for step in taken_back))):
        return _("Your move showed you something that was hidden or left to luck. You will still know it.")
    return None
