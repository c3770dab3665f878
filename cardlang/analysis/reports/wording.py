"""Measures and numbers, as people read them."""

from __future__ import annotations

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.intervals import Estimate
from cardlang.analysis.measures import Measure
from cardlang.analysis.reports.blocks import Line, Paragraph
from cardlang.dsl.i18n.messages import _, _n


def number(value: float, sign: str = "") -> str:
    return f"{value:{sign}z,.{2 if 0 < abs(value) < 1 else 1}f}"


def amount(measure: Measure, value: float, sign: str = "") -> str:
    return f"{value:{sign}z.1%}" if measure.is_share else number(value, sign)


def interval(measure: Measure, figure: Estimate, sign: str = "") -> str:
    if figure.low is None or figure.high is None:
        return _("too few games")
    return _("{least} to {most}", least=amount(measure, figure.low, sign), most=amount(measure, figure.high, sign))


def line(label: str, measure: Measure, figure: Estimate) -> Line:
    return Line((label, amount(measure, figure.value), interval(measure, figure)), figure)


def side_name(side: tuple[int, ...]) -> str:
    seats = "+".join(str(seat + 1) for seat in side)
    return _n(len(side), "Seat {numbers}", "Seats {numbers}", numbers=seats)


def label(measure: Measure, name: str = "") -> str:
    side = side_name(measure.side)
    return {
        "errors": _("Games that fault"),
        "length": _("Moves in a game"),
        "margin": _("Winning margin"),
        "all_lost": _("Games that nobody wins"),
        "first_player_wins": _("First player's share of wins"),
        "normal_ending": _("Played to the end"),
        "wins": _("{side}: wins", side=side),
        "score": _("{side}: score", side=side),
        "ending": _("Ended by “{name}”", name=name),
        "action": _("Uses of “{name}”", name=name),
        "rule": _("Bites of “{name}”", name=name),
        "trigger": _("Times that “{name}” happens", name=name),
    }[measure.kind]


def about_the_bots(records: GameRecords) -> Paragraph:
    if records.series.is_random:
        return Paragraph(_("These bots move at random. With --seats normal they play sensibly, but take longer."), True)
    return Paragraph(_("Thinking bots are slow. For narrower ranges, ask for more games with --games."), True)


def about_the_study(games: int) -> Paragraph:
    text = _n(
        games,
        "A rule bites when it rules out a move. Bites and events are counted in {n} game of each.",
        "A rule bites when it rules out a move. Bites and events are counted in the first {n} games of each.",
    )
    return Paragraph(text, True)
