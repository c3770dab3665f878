"""How a game ended, and how each score came about."""

from __future__ import annotations

from copy import deepcopy

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.runtime.scoring import standings
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import ScoreTerm
from cardlang.interpreter.views.schema import Outcome, ScoreLine


def outcome(s: Position) -> Outcome | None:
    if s.result is None:
        return None
    if s.past.outcome:
        return deepcopy(s.past.outcome)
    scores, winners, ending = s.result
    triggers = {trigger.name: trigger for trigger in s.program.rules.triggers}
    return {
        "scores": list(scores),
        "winners": list(winners),
        "ending": ending,
        "why": (triggers[ending].description or s.program.rules.phrasebook.title(ending))
        if ending
        else s.why or _("Play is finished"),
        "tie_breaks": [row[1:] for row in standings(s)],
        "breakdown": [line for term in s.program.terms for line in _lines(s, term) if any(line["amounts"])],
    }


def _lines(s: Position, term: ScoreTerm) -> list[ScoreLine]:
    """One term of the score, for each seat. A term that is kept on a track gets a line for each cause of change."""
    seats = range(s.program.rules.players)
    rest = [term.sign * term.value.run(s, seat) for seat in seats]
    causes: dict[str | None, list[int]] = {}
    for *_earlier, kind, change in s.entries() if term.track and term.track.per == "player" else []:
        if kind == "track" and change.track is term.track:
            amount = term.sign * (change.after - change.before)
            causes.setdefault(change.cause and change.cause.title, [0 for _ in seats])[change.holder] += amount
            rest[change.holder] -= amount
    lines = [(term.label, rest), *causes.items()]
    return [{"label": label or term.label, "amounts": amounts} for label, amounts in lines]
