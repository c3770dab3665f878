"""The report of `simulate`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from cardlang.analysis import intervals
from cardlang.analysis.measures import ALL_LOST, ERRORS, FIRST_WINS, LENGTH, MARGIN, NORMAL_ENDING, Measure
from cardlang.analysis.reports import settings_in_force
from cardlang.analysis.reports.blocks import Block, Chart, Histogram, Line, Paragraph, Title
from cardlang.analysis.reports.wording import about_the_bots, about_the_study, amount, interval, label, line, side_name
from cardlang.analysis.summary import Summary
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import comma

_MOST_BARS = 24
_MOST_NAMED = 12


def report(summaries: Sequence[Summary]) -> list[Block]:
    """The report of one series, or for a sweep, each measure across its series."""
    series = summaries[0].records.series
    games = sum(summary.records.tally.games for summary in summaries)
    title = _n(
        games,
        "{game}: {n} game, seed {seed}",
        "{game}: {n} games, seed {seed}",
        game=series.game.title,
        seed=series.seed,
    )
    body = _single(summaries[0]) if len(summaries) == 1 else _sweep(summaries)
    blocks: list[Block] = [Title(title), *settings_in_force.of_sweep([summary.records for summary in summaries])]
    blocks += (block for block in body if not isinstance(block, Chart) or block.lines)
    if any(LENGTH in summary.figures for summary in summaries):
        trust = _(
            "A range holds the true figure for these bots about 19 times in 20, "
            "but less often for an average that a few unusual games can sway."
        )
        blocks.append(Paragraph(trust, True))
        blocks.append(about_the_bots(summaries[0].records))
    return blocks


def _single(summary: Summary) -> Iterator[Block]:
    yield from _faults(summary)
    if LENGTH not in summary.figures:
        return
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


def _faults(summary: Summary) -> Iterator[Block]:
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
    seats, goal, all_lost = summary.records.series.seats, summary.records.rules.goal, summary.figures[ALL_LOST]

    def lines(kind: str) -> list[Line]:
        return [
            line(f"{side_name(one.side)} ({'+'.join(dict.fromkeys(seats[seat] for seat in one.side))})", one, figure)
            for one, figure in summary.of_kind(kind).items()
        ]

    wins = lines("wins")
    if summary.is_won_together and len(wins) > 1:
        wins = [line(_("All together"), ALL_LOST, intervals.share(summary.games_won, all_lost.games))]
    if all_lost.value:
        wins.append(line(_("Nobody wins"), ALL_LOST, all_lost))
    yield Chart((_("Who wins"), _("Share"), _("Likely range")), wins)
    if not summary.is_won_together:
        yield from map(Paragraph, _fairness(summary))
    head = _("Scores (lowest wins)") if goal and not goal[0].highest else _("Scores (highest wins)")
    yield Chart((head, _("Average"), _("Likely range")), lines("score"))


def _fairness(summary: Summary) -> Iterator[str]:
    fair = amount(FIRST_WINS, summary.fair_share)
    if len(set(summary.records.series.seats)) > 1:
        yield _("The seats have different bots, so an edge may be the bot's and not the seat's.")
    if first := summary.figures.get(FIRST_WINS):
        verdict = {
            1: _("Going first is an edge."),
            -1: _("Going first is a handicap."),
            0: _("No first-player edge shows."),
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
    if not first:
        yield _("The seats are not even.") if uneven else _("No seat shows an edge beyond what luck would give.")


def _by_name(summary: Summary, kind: str) -> list[Line]:
    ranked = sorted(summary.of_kind(kind).items(), key=lambda item: -item[1].value)
    if kind == "trigger":  # Triggers that end games are counted among the endings instead, which cover every game.
        ranked = [item for item in ranked if item[0].name not in summary.records.tally.endings]
    return [
        line(summary.records.rules.phrasebook.title(one.name), one, figure) for one, figure in ranked if figure.value
    ]


def _listed(template: str, names: list[str]) -> list[Block]:
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], _("and {count} others", count=len(names) - _MOST_NAMED)]
    return [Paragraph(template.format(names=comma().join(names)))] if names else []


def _histogram(summary: Summary, measure: Measure) -> Histogram:
    games_with, figure = summary.records.tally.frequencies[measure], summary.figures[measure]
    least = min(games_with)
    step = (max(games_with) - least) // _MOST_BARS + 1
    title = _(
        "{measure}: {value} on average ({range})",
        measure=label(measure),
        value=amount(measure, figure.value),
        range=interval(measure, figure),
    )
    counts: Counter[int] = Counter()
    for value, games in games_with.items():
        counts[(value - least) // step] += games
    return Histogram(title, least, step, [counts[bar] for bar in range(max(counts) + 1)])


def _sweep(summaries: Sequence[Summary]) -> Iterator[Block]:
    measures = dict.fromkeys([LENGTH, ALL_LOST, FIRST_WINS, MARGIN, ERRORS])
    for kind in ("ending", "wins", "score", "action", "rule"):
        measures |= {measure: None for summary in summaries for measure in summary.of_kind(kind)}
    names = {one: summary.records.rules.phrasebook.name(one.name) for summary in summaries for one in summary.figures}
    for measure in measures:
        having = [summary for summary in summaries if measure in summary.figures]
        if any(summary.figures[measure].value for summary in having):
            lines = [line(summary.records.label, measure, summary.figures[measure]) for summary in having]
            head = _("Share") if measure.is_share else _("Average")
            yield Chart((label(measure, names[measure]), head, _("Likely range")), lines)
            if measure == FIRST_WINS and len({summary.fair_share for summary in having}) > 1:
                shares = comma().join(amount(measure, summary.fair_share) for summary in having)
                yield Paragraph(_("Even shares would be {shares}.", shares=shares))
    if any(summary.of_kind("rule") for summary in summaries):
        yield about_the_study(min(summary.records.tally.studied for summary in summaries))
    for summary in summaries:
        yield from _faults(summary)
