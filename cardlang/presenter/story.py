"""The story of a finished game: each side's score over time, and the turning points in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Part, ScoreHistory, View
from cardlang.presenter.motion import banners
from cardlang.presenter.naming import Namer, team_name
from cardlang.presenter.sentences import fill, text_of

MOST_LEAD_CHANGES = 2
MOST_TURNING_POINTS = 5
MOST_SCORES_IN_WORDS = 5


class Series(NamedTuple):
    """The scores of one player or team."""

    name: str
    seat: int  # a team's first
    scores: list[int]  # one for each of the story's times


class TurningPoint(NamedTuple):
    time: int
    when: str
    parts: list[Part]


class Story(NamedTuple):
    heading: str  # of the scores over time
    times: list[int]  # how many turns or moves were over
    series: list[Series]  # with the best first. It is empty if there was nothing to see before the end.
    turning_points: list[TurningPoint]  # in order of time
    end: str  # the last of the times, in words


def story(view: View) -> Story | None:
    """It is None until the game is over, and at a table that keeps no history."""
    history = view["result"] and view["result"].get("history")
    if not history:
        return None
    times = [moment["time"] for moment in history["moments"]]
    series = _series(view, history)
    of_scores, points = [*_largest_change(history, series), *_lead_changes(view, history, series)], []
    for highlight in history["highlights"][len(of_scores) - MOST_TURNING_POINTS :]:
        time = highlight["time"]
        points += [TurningPoint(time, _when(history, time), parts) for parts in banners(view, [highlight["event"]])]
    points = sorted(points + of_scores, key=lambda point: point.time)  # Within a turn, a cause comes first.
    return Story(_("Scores over time"), times, series, points, _when(history, times[-1]))


def in_words(view: View) -> Iterator[str]:
    """The story for a screen that has no chart: a few evenly spaced scores of each side, and the turning points."""
    if not (told := story(view)):
        return
    last, amount = len(told.times) - 1, min(MOST_SCORES_IN_WORDS, len(told.times))
    if told.series:
        yield told.heading
    for name, _seat, scores in told.series:
        sampled = (str(scores[last * step // (amount - 1)]) for step in range(amount))
        yield "  " + _("{what}: {which}", what=name, which=_(", ").join(sampled))
    for point in told.turning_points:
        yield _("{what}: {which}", what=point.when, which=text_of(point.parts))


def _sign(view: View) -> int:
    return 1 if view["game"]["goal"][:1] == ["highest"] else -1


def _series(view: View, history: ScoreHistory) -> list[Series]:
    moments, teams = history["moments"], view["game"]["teams"]
    if len({tuple(moment["scores"]) for moment in moments[:-1]}) < 2:
        return []
    names = {teams.index(team): team_name(team) for team in teams} if teams else dict(enumerate(view["names"]))
    series = [Series(name, seat, [moment["scores"][seat] for moment in moments]) for seat, name in names.items()]
    return sorted(series, key=lambda one: -_sign(view) * one.scores[-1])


def _when(history: ScoreHistory, last: int, first: int | None = None) -> str:
    is_in_turns = history["unit"] == "turn"
    if first is None or first >= last:
        return _("Turn {number}", number=last) if is_in_turns else _("Move {number}", number=last)
    if is_in_turns:
        return _("Turns {first}–{last}", first=first, last=last)
    return _("Moves {first}–{last}", first=first, last=last)


def _point(history: ScoreHistory, index: int, parts: list[Part]) -> TurningPoint:
    """For something that happened between this moment and the one before."""
    before, time = (moment["time"] for moment in history["moments"][index - 1 : index + 1])
    return TurningPoint(time, _when(history, time, before + 1), parts)


def _lead_changes(view: View, history: ScoreHistory, series: list[Series]) -> list[TurningPoint]:
    """The last times that a side came to lead alone. A tie that the leader breaks again is no change."""
    changes: list[tuple[int, Series]] = []
    unbroken_since = None
    for index in range(1, len(history["moments"])) if len(series) > 1 else []:
        best = max(_sign(view) * one.scores[index] for one in series)
        leader, *tied = (one for one in series if _sign(view) * one.scores[index] == best)
        if tied:
            unbroken_since = None
        elif not changes or changes[-1][1] is not leader:
            changes.append((index, leader))
            unbroken_since = index
    winners, points = view["result"]["winners"] if view["result"] else [], []
    for index, leader in changes[-MOST_LEAD_CHANGES:]:
        is_for_good = index == unbroken_since and leader.seat in winners
        template = _("{who} take the lead for good") if is_for_good else _("{who} take the lead")
        parts = fill(template, who=_who(leader)) if view["game"]["teams"] else Namer(view).says(leader.seat, template)
        points.append(_point(history, index, parts))
    return points


def _largest_change(history: ScoreHistory, series: list[Series]) -> list[TurningPoint]:
    changes = [
        (after - before, index, one) for one in series for index, (before, after) in enumerate(pairwise(one.scores), 1)
    ]
    if len({abs(change) for change, _index, _one in changes} - {0}) < 2:
        return []  # None stands out.
    change, index, one = max(changes, key=lambda found: (abs(found[0]), found[1]))
    parts = fill(_("The largest change: {who} {change}"), who=_who(one), change=f"{change:+}")
    return [_point(history, index, parts)]


def _who(series: Series) -> Part:
    return {"text": series.name, "seat": series.seat}
