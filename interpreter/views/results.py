"""How a game ended, and how each score came about."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.statements import Routine, Say
from cardlang.dsl.values import words
from cardlang.interpreter.runtime.scoring import standings
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import ScoreTerm
from cardlang.interpreter.views.schema import Outcome, ScoreLine
from cardlang.interpreter.visibility.viewpoint import Viewpoint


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
        "why": (triggers[ending].description or s.program.rules.phrasebook.title(ending)) if ending else _why(s),
        "tie_breaks": [row[1:] for row in standings(s)],
        "breakdown": [line for term in s.program.terms for line in _lines(s, term) if any(line["amounts"])],
    }


def _why(s: Position) -> str:
    """Why a game ended that no trigger ended. The name of a phase is no reason, so the game's last words come first."""
    rules = s.program.rules
    is_by_a_line = any(routine.title == s.why for routine in rules.routines)
    if s.why and not is_by_a_line:
        return s.why
    last_lines = [line for routine in rules.routines if routine.name == "main" for line in routine.body[-1:]]
    closing = [line.wording for line in last_lines if isinstance(line, Say)]
    for distance, (kind, data) in enumerate(_last_move(s)):
        is_just_before = is_by_a_line and distance == 0 and kind in ("say", "banner")
        is_closing = kind == "banner" or (kind == "say" and data[1] in closing)
        # A line with values in it is about a round, and not about the game.
        if is_just_before or (not s.why and is_closing and not data[1].values):
            parts = Viewpoint(s, s.program.layout.spectator).filled(*data[1:])
            return "".join(part["text"] for part in parts).replace("(s)", "s")
    frames = [routine.title for routine in rules.routines if routine.name in ("main", "finish")]
    return s.why if s.why and s.why not in frames else _("Play is finished")


def _last_move(s: Position) -> Iterator[tuple[str, Any]]:
    """The kinds and data of the log's entries for the last move, latest first."""
    entry = s.log
    while entry and s.log and entry[2] == s.log[2]:
        entry, _count, _revision, kind, data = entry
        if kind != "end":
            yield kind, data


def _lines(s: Position, term: ScoreTerm) -> list[ScoreLine]:
    """One term of the score, for each seat. A term that is kept on a track gets a line for each cause of change."""
    seats = range(s.program.rules.players)
    rest = [term.sign * term.value.run(s, seat) for seat in seats]
    causes: dict[str | None, list[int]] = {}
    for *_earlier, kind, change in s.entries() if term.track and term.track.per == "player" else []:
        if kind == "track" and change.track is term.track:
            amount = term.sign * (change.after - change.before)
            causes.setdefault(change.cause and _label(change.cause), [0 for _ in seats])[change.holder] += amount
            rest[change.holder] -= amount
    lines = [(term.label, rest), *causes.items()]
    return [{"label": label or term.label, "amounts": amounts} for label, amounts in lines]


def _label(cause: Routine) -> str:
    """A description with values in it fits one move, and not the sum of many, so the name stands for it."""
    if cause.description and cause.description.values:
        return cause.label or words(cause.name).capitalize()
    return cause.title.replace("(s)", "s")
