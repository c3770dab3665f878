"""Measures and numbers, as people read them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.intervals import Estimate
from cardlang.analysis.measures import Measure
from cardlang.analysis.reports.blocks import Line, Paragraph
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import comma
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.language.text import clipped
from cardlang.dsl.rule_sheet.language.vocabulary import speaking
from cardlang.dsl.rule_sheet.sections.passages import title
from cardlang.dsl.values import upper_first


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
        "score_per_player": _("Score per player"),
        "score_per_team": _("Score per team"),
        "normal_ending": _("Played to the end"),
        "wins": _("{side}: wins", side=side),
        "score": _("{side}: score", side=side),
        "ending": _("Ended by “{name}”", name=name),
        "action": _("Uses of “{name}”", name=name),
        "rule": _("Bites of “{name}”", name=name),
        "trigger": _("Times that “{name}” happens", name=name),
    }[measure.kind]


def reported_name(rules: Rules, name: str) -> str:
    """A reader knows an effect by its card, so the card's name comes first if only one has the effect."""
    action, own = rules.actions.get(name), rules.phrasebook.name(name)
    labels = {rules.faces[face].label for face in action.cards.faces.get((), ())} if action and action.cards else set()
    if len(labels) != 1:
        return own
    card = clipped(labels.pop())
    return card if own.casefold() in card.casefold() else _("{what}: {which}", what=card, which=own)


def game_title(records: GameRecords) -> str:
    with speaking(records.rules.phrasebook):
        return title(records.rules)


def sentence(clauses: str) -> str:
    return _("{clauses}.", clauses=upper_first(clauses))


def joined(clauses: Sequence[str]) -> str:
    """Chinese joins clauses with other signs than it joins nouns with, so `listing` will not do."""
    if len(clauses) == 1:
        return clauses[0]
    others = reduce(lambda first, second: _("{clauses}, {next}", clauses=first, next=second), clauses[:-1])
    return _("{clauses}, and {last}", clauses=others, last=clauses[-1])


def paragraph(sentences: Sequence[str]) -> str:
    return reduce(lambda first, second: _("{sentence} {next}", sentence=first, next=second), sentences)


def some_of(names: Sequence[str], most: int) -> str:
    if len(names) > most + 1:
        names = [*names[:most], _("and {count} others", count=len(names) - most)]
    return comma().join(names)


def about_the_study(games: int) -> Paragraph:
    text = _n(
        games,
        "A rule bites when it rules out a move. Bites and events are counted in {n} game of each.",
        "A rule bites when it rules out a move. Bites and events are counted in the first {n} games of each.",
    )
    return Paragraph(text, True)
