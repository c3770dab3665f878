"""The report of `simulate`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cardlang.analysis import intervals
from cardlang.analysis.intervals import Estimate
from cardlang.analysis.measures import ALL_LOST, FIRST_WINS, LENGTH, MARGIN, MEAN_SCORES, NORMAL_ENDING, Measure
from cardlang.analysis.reports import settings_in_force, who_played
from cardlang.analysis.reports.blocks import Block, Chart, Histogram, Line, Paragraph, Title, Verdict
from cardlang.analysis.reports.effects import NOTICEABLE
from cardlang.analysis.reports.wording import (
    amount,
    game_title,
    interval,
    joined,
    label,
    line,
    reported_name,
    sentence,
    side_name,
    some_of,
)
from cardlang.analysis.summary import Summary
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.rule_sheet.language.text import capital

_MOST_BARS = 24
_MOST_NAMED = 12


def report(summary: Summary) -> list[Block]:
    records = summary.records
    blocks: list[Block] = [Title(game_title(records)), Verdict(_summary(summary)), who_played.played_by([records])]
    blocks += [*settings_in_force.of_sweep([records]), *faults(summary)]
    if LENGTH in summary.figures:
        blocks += (block for block in _figures(summary) if not isinstance(block, Chart) or block.lines)
        blocks += notes(summary)
    return blocks


def notes(summary: Summary) -> Iterator[Block]:
    trust = _(
        "A range holds the true figure for these bots about 19 times in 20, "
        "but less often for an average that a few unusual games can sway."
    )
    yield Paragraph(trust, True)
    yield from who_played.advice(summary.records)


def _summary(summary: Summary) -> str:
    figures = summary.figures
    if LENGTH not in figures:
        return _("No game was finished.")
    clauses = [_n(round(figures[LENGTH].value), "a game takes about {n} move", "a game takes about {n} moves")]
    if all_lost := figures[ALL_LOST].value:
        clauses.append(_("{share} of games have no winner", share=amount(ALL_LOST, all_lost)))
    else:
        clauses += [
            _("the average score is {score}", score=amount(measure, figure.value))
            for measure, figure in summary.of_kind(*MEAN_SCORES).items()
            if figure.value
        ]
    if not summary.is_won_together:
        clauses.append(_who_has_an_edge(summary))
    return sentence(joined(clauses))


def _who_has_an_edge(summary: Summary) -> str:
    first = summary.figures.get(FIRST_WINS)
    if first and (edge := first.side_of(summary.fair_share)) and not _has_mixed_bots(summary):
        return _("going first is an edge") if edge > 0 else _("going first is a handicap")
    if uneven := summary.uneven_sides():
        side, share = max(uneven.items(), key=lambda item: item[1].value)
        text = _("the wins favour {side}") if share.value > summary.fair_share else _("the odds are against {side}")
        return text.format(side=_with_bots(summary, side) if _has_mixed_bots(summary) else side_name(side))
    shares = [summary.share_of_wins(measure) for measure in summary.of_kind("wins")]
    if all(_is_nearly_even(summary, share) for share in (*shares, first) if share):
        return _("no seat has an edge that a player would notice")
    return _("the games are too few to tell whether the seats are even")


def _is_nearly_even(summary: Summary, share: Estimate) -> bool:
    return all(end is not None and abs(end - summary.fair_share) < NOTICEABLE for end in (share.low, share.high))


def _has_mixed_bots(summary: Summary) -> bool:
    return len(set(summary.records.series.seats)) > 1


def _with_bots(summary: Summary, side: tuple[int, ...]) -> str:
    kinds = dict.fromkeys(summary.records.series.seats[seat] for seat in side)
    return f"{side_name(side)} ({'+'.join(kinds)})"


def _figures(summary: Summary) -> Iterator[Block]:
    figures, name = summary.figures, summary.records.rules.phrasebook.name
    yield from _seats(summary)
    endings = [line(label(NORMAL_ENDING), NORMAL_ENDING, figures[NORMAL_ENDING]), *_by_name(summary, "ending")]
    yield Chart((_("How games end"), _("Share"), _("Likely range")), endings)
    for measure in (LENGTH, MARGIN):
        if measure in figures and not (measure == MARGIN and summary.is_won_together):
            yield _histogram(summary, measure)
    yield Chart((_("Actions used"), _("Per game"), _("Likely range")), _by_name(summary, "action"))
    never = summary.never()
    yield from _listed(_("Actions never used: {names}."), [name(one) for one in never["actions"]])
    if not summary.records.tally.studied:
        return
    studied = _n(
        summary.records.tally.studied,
        "What follows comes from {n} game, watched move by move, so rare things may be missed.",
        "What follows comes from the first {n} games, watched move by move, so rare things may be missed.",
    )
    details: list[Block] = [
        Chart((head, _("Per game"), _("Likely range")), lines)
        for head, kind in ((_("Rules that ruled out a move"), "rule"), (_("Events"), "trigger"))
        if (lines := _by_name(summary, kind))
    ]
    details += _listed(_("Rules that never ruled out a move: {names}."), [name(one) for one in never["rules"]])
    details += _listed(_("Events that never happened: {names}."), [name(one) for one in never["triggers"]])
    details += _listed(_("Cards that never came into play: {names}."), never["cards_in_play"])
    details += _listed(_("Cards that nobody ever chose: {names}."), never["cards_chosen"])
    yield Paragraph(studied, True)
    yield from details
    if not any(never.values()):
        yield Paragraph(_("No rule, action or card was found that never mattered."))


def faults(summary: Summary) -> Iterator[Block]:
    for fault in summary.records.tally.faults.values():
        text = _n(
            fault.games,
            "{n} game faulted, with the seed {seed}. It is left out of the figures.",
            "{n} games faulted, the first with the seed {seed}. They are left out of the figures.",
            seed=fault.seed,
        )
        yield Paragraph(_prefixed(summary, text))


def _prefixed(summary: Summary, text: str) -> str:
    return f"[{summary.records.label}] {text}" if summary.records.label else text


def _seats(summary: Summary) -> Iterator[Block]:
    """All seats share one line, unless they have different bots or surely different figures."""
    records, all_lost, first = summary.records, summary.figures[ALL_LOST], summary.figures.get(FIRST_WINS)
    goal, is_mixed = records.rules.goal, _has_mixed_bots(summary)
    each = _("Each team") if records.rules.teams else _("Each player")

    def lines(kind: str) -> list[Line]:
        return [
            line(_with_bots(summary, one.side) if is_mixed else side_name(one.side), one, figure)
            for one, figure in summary.of_kind(kind).items()
        ]

    wins, scores = lines("wins"), lines("score")
    opener_differs = first and first.side_of(summary.fair_share) and summary.opener.seat is not None
    if len(wins) > 1 and not (is_mixed or opener_differs or (summary.games_won and summary.uneven_sides())):
        won = intervals.share(summary.games_won, all_lost.games)
        value, low, high = (summary.fair_share * (end or 0) for end in won[:3])
        wins = [line(each, ALL_LOST, Estimate(value, low, high, won.games))]
    if len(scores) > 1 and not (is_mixed or summary.has_uneven_scores()):
        # Scores that always add up to zero have no average worth showing.
        scores = [line(each, one, figure) for one, figure in summary.of_kind(*MEAN_SCORES).items() if figure.value]
    if summary.is_won_together and len(records.sides) > 1:
        wins = [line(_("All together"), ALL_LOST, intervals.share(summary.games_won, all_lost.games))]
    if all_lost.value:
        wins.append(line(_("Nobody wins"), ALL_LOST, all_lost))
    # One line for all seats would say nothing if somebody always wins.
    if len(wins) > 1 or summary.is_won_together:
        yield Chart((_("Who wins"), _("Share"), _("Likely range")), wins)
    if not summary.is_won_together:
        yield from map(Paragraph, _fairness(summary))
    head = _("Scores (lowest wins)") if goal and not goal[0].highest else _("Scores (highest wins)")
    yield Chart((head, _("Average"), _("Likely range")), scores)


def _fairness(summary: Summary) -> Iterator[str]:
    fair = amount(FIRST_WINS, summary.fair_share)
    if _has_mixed_bots(summary):
        yield _("The seats have different bots, so an edge may be the bot's and not the seat's.")
    if first := summary.figures.get(FIRST_WINS):
        verdict = {
            1: _("Going first is an edge."),
            -1: _("Going first is a handicap."),
            0: _("Going first makes no difference that a player would notice.")
            if _is_nearly_even(summary, first)
            else _("The games are too few to tell whether going first matters."),
        }[first.side_of(summary.fair_share)]
        yield _(
            "{verdict} Whoever goes first takes {share} of the wins ({range}); an even share is {fair}.",
            verdict=verdict,
            share=amount(FIRST_WINS, first.value),
            range=interval(FIRST_WINS, first),
            fair=fair,
        )
    uneven = summary.uneven_sides()
    for side, figure in uneven.items():
        if summary.opener.seat not in side and figure.value > summary.fair_share:
            share = amount(FIRST_WINS, figure.value)
            yield _(
                "{side}: an edge, with {share} of the wins against an even {fair}.",
                side=side_name(side),
                share=share,
                fair=fair,
            )


def _by_name(summary: Summary, kind: str) -> list[Line]:
    ranked = sorted(summary.of_kind(kind).items(), key=lambda item: -item[1].value)
    if kind == "trigger":  # Triggers that end games are counted among the endings instead, which cover every game.
        ranked = [item for item in ranked if item[0].name not in summary.records.tally.endings]
    return [
        line(capital(reported_name(summary.records.rules, one.name)), one, figure)
        for one, figure in ranked
        if figure.value
    ]


def _listed(template: str, names: list[str]) -> list[Block]:
    return [Paragraph(template.format(names=some_of(names, _MOST_NAMED)))] if names else []


def _histogram(summary: Summary, measure: Measure) -> Histogram:
    games_with, figure = summary.records.tally.frequencies[measure], summary.figures[measure]
    least = min(games_with)
    step = (max(games_with) - least) // _MOST_BARS + 1
    caption = _(
        "{measure}: {value} on average ({range})",
        measure=label(measure),
        value=amount(measure, figure.value),
        range=interval(measure, figure),
    )
    counts: Counter[int] = Counter()
    for value, games in games_with.items():
        counts[(value - least) // step] += games
    return Histogram(caption, least, step, [counts[bar] for bar in range(max(counts) + 1)])
