"""The scores of a finished game over time, as a spectator could have noted them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from cardlang.interpreter.engine import queries
from cardlang.interpreter.engine.state import State
from cardlang.interpreter.runtime.scoring import for_teams
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.views.events import received
from cardlang.interpreter.views.schema import Highlight, ScoreHistory, ScoresAt
from cardlang.interpreter.visibility.veil import Veil
from cardlang.interpreter.visibility.viewpoint import Viewpoint

MOST_MOMENTS = 80  # Most old positions must be worked out again, so a long game is sampled.
FEWEST_TURNS = 4  # A game with fewer is measured in moves.
MOST_HIGHLIGHTS = 3
_EVENTS_SEARCHED = 600


def score_history(states: Sequence[State]) -> ScoreHistory:
    """`states` are a game's, one after each move, up to its end."""
    last = states[-1]
    end = last._position
    assert end.result
    seen = enumerate(received(end, end.program.layout.spectator), 1)
    turns = [(count, entry.revision) for count, entry in seen if entry.kind == "turn"]
    in_turns, first = len(turns) >= FEWEST_TURNS, end.revision - len(states) + 1
    # For each revision that is worth a look, this has how many turns or moves were over by then.
    times = {r: n for n, (_count, r) in enumerate(turns)} if in_turns else {r: r for r in range(first, end.revision)}
    revisions = [revision for revision in times if first <= revision < end.revision]
    moments: list[ScoresAt] = []
    for revision in revisions[:: len(revisions) // MOST_MOMENTS + 1] if end.program.goal else []:
        if scores := _public_scores(states[revision - first]._position):
            moments.append({"time": times[revision], "scores": scores})
    moments.append({"time": len(turns) if in_turns else end.revision, "scores": list(end.result.scores)})

    events = last.events(None, queries.event_count(last, None) - _EVENTS_SEARCHED)
    starts = [count - 1 for count, _revision in turns]
    highlights: list[Highlight] = [
        {"time": bisect_right(starts, event["index"]) if in_turns else event["revision"], "event": event}
        for event in events
        if event["kind"] == "say" and event.get("banner")
    ]
    return {"unit": "turn" if in_turns else "move", "moments": moments, "highlights": highlights[-MOST_HIGHLIGHTS:]}


def _public_scores(s: Position) -> list[int] | None:
    """It is None if any of the scores rests on something that a spectator cannot see, or cannot be worked out yet."""
    veil = Veil(Viewpoint(s, s.program.layout.spectator))
    try:
        own = [[veil.run(s.program.goal[0], seat)] for seat in range(s.players)]
    except CAUGHT:
        return None
    return [row[0] for row in for_teams(s, own)]
