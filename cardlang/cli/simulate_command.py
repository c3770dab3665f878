"""`cardlang simulate`: bots play many games, and the figures are printed."""

from __future__ import annotations

from argparse import Namespace

from cardlang.analysis.reports import simulation_report, sweep_report
from cardlang.analysis.summary import Summary
from cardlang.api import game_of
from cardlang.cli.experiment import Entry, Experiment, game_arguments
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader


def main(options: Namespace) -> int:
    experiment = Experiment(options)
    stack = FileStack(options.game, options.variants, FileLoader(scenarios=False))
    words = game_arguments(options.game, options.variants)
    experiment.play([Entry(stack, game_of(stack, one.players, one.settings), one, words) for one in experiment.points])

    summaries = [Summary(game_records) for game_records in experiment.records]
    page = sweep_report.report(summaries) if summaries[1:] else simulation_report.report(summaries[0])
    return experiment.publish([summary.to_dict() for summary in summaries], page, page)
