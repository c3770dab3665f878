"""The report of `simulate` for a sweep: each measure across the points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.analysis.measures import FIRST_WINS, MAIN, STUDIED, Measure
from cardlang.analysis.reports import conclusions, settings_in_force, simulation_report, who_played
from cardlang.analysis.reports.blocks import Block, Chart, Heading, Paragraph, Title, Verdict
from cardlang.analysis.reports.effects import rank
from cardlang.analysis.reports.wording import about_the_study, amount, game_title, label, line, paragraph, reported_name
from cardlang.analysis.summary import Summary
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import comma


def report(summaries: Sequence[Summary]) -> list[Block]:
    all_records, trends = [summary.records for summary in summaries], conclusions.trends(summaries)
    blocks: list[Block] = [Title(game_title(all_records[0])), Verdict(conclusions.headline(trends))]
    blocks += [who_played.played_by(all_records), *settings_in_force.of_sweep(all_records)]
    blocks += [block for summary in summaries for block in simulation_report.faults(summary)]
    changes = [one for trend in trends for effects in trend.all for one in effects.clear]
    measures = dict.fromkeys([*(one.measure for one in sorted(changes, key=rank, reverse=True)), *MAIN])
    for measure in measures:
        blocks += _chart(summaries, measure)
    if any(measure.kind in STUDIED for measure in measures):
        blocks.append(about_the_study(min(records.tally.studied for records in all_records)))
    shown = _("The main measures are shown, and others only if they clearly change. --json has them all.")
    blocks += [Paragraph(shown, True), *simulation_report.notes(summaries[0])]
    return [*blocks, Heading(_("Conclusion")), Verdict(paragraph(conclusions.of_simulation(trends)))]


def _chart(summaries: Sequence[Summary], measure: Measure) -> Iterator[Block]:
    having = [summary for summary in summaries if measure in summary.figures]
    if any(summary.figures[measure].value for summary in having):
        lines = [line(summary.records.label, measure, summary.figures[measure]) for summary in having]
        name = reported_name(having[0].records.rules, measure.name)
        yield Chart((label(measure, name), _("Share") if measure.is_share else _("Average"), _("Likely range")), lines)
        if measure == FIRST_WINS and len({summary.fair_share for summary in having}) > 1:
            shares = comma().join(amount(measure, summary.fair_share) for summary in having)
            yield Paragraph(_("Even shares would be {shares}.", shares=shares))
