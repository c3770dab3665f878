"""The result of a finished game: who won, why, and the table of scores."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Outcome, View
from cardlang.presenter.naming import Namer, team_name
from cardlang.presenter.sentences import counted_for_score, fill, joined, text_of, who_wins
from cardlang.presenter.story import Story, story


class Row(NamedTuple):
    kind: Literal["part", "score", "tie-break"]
    label: str
    amounts: list[int]  # by seat


class Player(NamedTuple):
    seat: int
    name: str
    team: str
    has_won: bool
    is_out: bool = False


class Result(NamedTuple):
    headline: str
    why: str
    players: list[Player]  # with the best first
    rows: list[Row]  # It is empty in a game that has no scores.
    note: str
    summary: str  # the whole result in one line
    story: Story | None


def result(view: View, outcome: Outcome) -> Result:
    game, names, teams = view["game"], view["names"], view["game"]["teams"]
    winners, scores, sign = outcome["winners"], outcome["scores"], -1 if game["goal"][:1] == ["highest"] else 1
    if len(winners) == len(names) > 1:
        headline = _("Everyone wins")
    else:
        headline = verdict(view, sorted(winners, key=lambda seat: seat != view["seat"]))
        headline += _("!") if view["seat"] in winners else ""
    players = [
        Player(n, name, team_name(teams[n]) if teams else "", n in winners, n in view.get("out", ()))
        for n, name in enumerate(names)
    ]
    if not game["goal"]:
        return Result(headline, why(outcome), players, [], "", f"{game['title']}: {headline}", story(view))
    players.sort(key=lambda player: (not player.has_won, sign * scores[player.seat], player.team))
    parts, score, tie_breaks = score_rows(view, outcome)
    own = [sum(row.amounts[seat] for row in parts) for seat in range(len(names))]
    parts += [Row("part", _("Own score"), own)] if teams and own != scores else []
    best = players[0].seat
    is_tied = scores.count(scores[best]) > (teams.count(teams[best]) if teams else 1)
    rows = [*(parts if len(parts) > 1 else []), score, *(tie_breaks if is_tied else [])]  # One part is the score.
    note = who_wins(game) if winners else _("The scores as they stood do not count.")
    listed = ", ".join(f"{name} {amount}" for name, amount in zip(names, scores, strict=True))
    return Result(headline, why(outcome), players, rows, note, f"{game['title']}: {headline} ({listed})", story(view))


def why(outcome: Outcome) -> str:
    return outcome["why"].rstrip(".。") + _(".")


def verdict(view: View, winners: list[int]) -> str:
    namer = Namer(view)
    if not winners:
        return _("Everyone loses") if len(view["names"]) > 1 else _("The game is lost")
    if len(winners) == 1:
        return text_of(namer.says(winners[0], _("{who} win")))
    return text_of(fill(_("{who} win"), who=joined([namer.who(seat) for seat in winners], with_and=True)))


def score_rows(view: View, outcome: Outcome) -> tuple[list[Row], Row, list[Row]]:
    """The parts of the score, the score, and the tie-breaks."""
    heading = _("Team score") if view["game"]["teams"] else counted_for_score(view["game"]) or _("Score")
    parts = [Row("part", line["label"].rstrip(".。"), line["amounts"]) for line in outcome["breakdown"]]
    tie_breaks = [Row("tie-break", _("Tie-break"), list(row)) for row in zip(*outcome["tie_breaks"], strict=True)]
    return parts, Row("score", heading, outcome["scores"]), tie_breaks
