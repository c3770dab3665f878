"""A comparison's effects, in sentences."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.analysis.comparison import Comparison, Difference
from cardlang.analysis.measures import ALL_LOST, FIRST_WINS, LENGTH, MAIN, MARGIN, PLAYER_SCORE, TEAM_SCORE
from cardlang.analysis.reports.effects import Effects, size
from cardlang.analysis.reports.wording import amount, joined, label, reported_name, sentence, side_name
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import listing


def verdict(effects: Effects) -> str:
    comparison = effects.comparison
    if not comparison.has_games:
        return _("There are no finished games to compare.")
    if effects.clear:
        if size(effects.leading[0]) < 1:
            return _("Only small changes are clear: {changes}.", changes=biggest_changes(effects))
        return sentence(biggest_changes(effects))
    if not effects.has_enough_games:
        return too_few(comparison.games, effects.games_needed())
    if comparison.is_identical:
        return _("With these bots nothing changed: every game came out exactly the same.")
    return _("Any change in {aspects} is too small for a player to notice.", aspects=aspects(effects.slight))


def too_few(games: int, needed: int) -> str:
    return _n(
        games,
        "{n} game is too few to tell what changes: it would take about {needed}.",
        "{n} games are too few to tell what changes: it would take about {needed}.",
        needed=f"{needed:,}",
    )


def aspects(differences: Iterable[Difference]) -> str:
    """Names those that are main measures."""
    names = {
        LENGTH: _("length"),
        ALL_LOST: _("difficulty"),
        FIRST_WINS: _("fairness"),
        MARGIN: _("closeness"),
        PLAYER_SCORE: _("scores"),
        TEAM_SCORE: _("scores"),
    }
    measures = {one.measure for one in differences}
    return listing([names[measure] for measure in MAIN if measure in measures])


def biggest_changes(effects: Effects, most: int = 3) -> str:
    """The leading change, then the main measures that a player would notice, or else the one that changes most."""
    first, *others = effects.leading
    main = [one for one in others if one.measure in MAIN]
    named = [first, *([one for one in main if size(one) >= 1] if first.measure in MAIN else main[:1])]
    return joined([clause(effects.comparison, one) for one in named[:most]])


def label_of(comparison: Comparison, difference: Difference) -> str:
    return label(difference.measure, _name(comparison, difference))


def clause(comparison: Comparison, difference: Difference) -> str:
    """Says what a clear change means. Each pair has the words for a rise and for a fall."""
    measure = difference.measure
    scores = _("scores rise (from {old} to {new} on average)"), _("scores fall (from {old} to {new} on average)")
    rise, fall = {
        "length": (
            _("games get longer (from {old} to {new} moves)"),
            _("games get shorter (from {old} to {new} moves)"),
        ),
        "all_lost": (
            _("winning gets harder (games with no winner rise from {old} to {new})"),
            _("winning gets easier (games with no winner fall from {old} to {new})"),
        ),
        "margin": (
            _("games get less close (won by {new} on average, up from {old})"),
            _("games get closer (won by {new} on average, down from {old})"),
        ),
        "first_player_wins": (
            _("going first gets better (from {old} to {new} of the wins)"),
            _("going first gets worse (from {old} to {new} of the wins)"),
        ),
        "score_per_player": scores,
        "score_per_team": scores,
        "score": (
            _("the score of {side} rises (from {old} to {new})"),
            _("the score of {side} falls (from {old} to {new})"),
        ),
        "wins": (
            _("more games go to {side} (from {old} to {new})"),
            _("fewer games go to {side} (from {old} to {new})"),
        ),
        "normal_ending": (
            _("more games are played to the end (from {old} to {new})"),
            _("fewer games are played to the end (from {old} to {new})"),
        ),
        "ending": (
            _("more games end by “{name}” (from {old} to {new})"),
            _("fewer games end by “{name}” (from {old} to {new})"),
        ),
        "errors": (_("more games fault (from {old} to {new})"), _("fewer games fault (from {old} to {new})")),
        "action": (
            _("players use “{name}” more (from {old} to {new} times a game)"),
            _("players use “{name}” less (from {old} to {new} times a game)"),
        ),
        "rule": (
            _("the rule “{name}” stops more moves (from {old} to {new} a game)"),
            _("the rule “{name}” stops fewer moves (from {old} to {new} a game)"),
        ),
        "trigger": (
            _("“{name}” happens more (from {old} to {new} times a game)"),
            _("“{name}” happens less (from {old} to {new} times a game)"),
        ),
    }[measure.kind]
    return (rise if difference.direction > 0 else fall).format(
        old=amount(measure, difference.base),
        new=amount(measure, difference.variant),
        name=_name(comparison, difference),
        side=side_name(measure.side),
    )


def _name(comparison: Comparison, difference: Difference) -> str:
    summary = comparison.variant if difference.measure in comparison.variant.figures else comparison.base
    return reported_name(summary.records.rules, difference.measure.name)
