"""`cardlang compare`: bots play a game with and without a change, on the same seeds."""

from __future__ import annotations

import os
import re
from argparse import Namespace

from cardlang.analysis.comparison import FALSE_ALARMS, Comparison
from cardlang.analysis.reports.comparison_report import report
from cardlang.analysis.reports.rule_changes import house_rule
from cardlang.api import game_of
from cardlang.cli.arguments import assignment
from cardlang.cli.experiment import Entry, Experiment, game_arguments
from cardlang.cli.sweeps import Point
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import USUAL_PLAYERS, FileStack, players_in_words
from cardlang.dsl.loading.files import SUFFIX, FileLoader
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.diff import Edition
from cardlang.dsl.syntax import declarations as d
from cardlang.interpreter.engine.queries import GameInfo


def main(options: Namespace) -> int:
    experiment, versions = Experiment(options), _Versions(options)
    pairs = [versions.entries(point) for point in experiment.points]
    experiment.play([entry for pair in pairs for entry in pair], in_pairs=True)

    comparisons = [Comparison.of_pairs(pairing, FALSE_ALARMS / len(pairs)) for pairing in experiment.pairings]
    rules = [house_rule(_edition(base), _edition(variant), options.variant) for base, variant in pairs]
    text, page = report(comparisons, rules), report(comparisons, rules, with_plots=True)
    return experiment.publish([one.to_dict() for one in comparisons], text, page)


class _Versions:
    """The two versions to compare. VARIANT is a variant to add, a setting to change, or an edited copy of the game."""

    def __init__(self, options: Namespace) -> None:
        loader, game, variants = FileLoader(scenarios=False), options.game, options.variants
        self.base, self.base_arguments = FileStack(game, variants, loader), game_arguments(game, variants)
        self.change: dict[str, str] = {}
        is_file = any(os.path.isfile(options.variant + suffix) for suffix in ("", SUFFIX))
        if re.match(r"\s*[^=＝\s][^=＝]*[=＝]", options.variant) and not is_file:
            self.change = dict([assignment(options.variant)])
        elif loader.open(options.variant, beside=self.base.game).base is None:
            game = options.variant
        else:
            variants = [*variants, options.variant]
        self.variant, self.variant_arguments = FileStack(game, variants, loader), game_arguments(game, variants)

    def entries(self, point: Point) -> list[Entry]:
        changed = point._replace(settings=point.settings | self.change)
        variant = game_of(self.variant, point.players, changed.settings)
        if point.players is None and variant.players not in self.base.player_counts:
            variant = game_of(self.variant, self._common_count(), changed.settings)
        # A setting that the variant brings with it means nothing to the base.
        own = _setting_names(self.variant) - _setting_names(self.base)
        plain = point._replace(settings={name: value for name, value in point.settings.items() if name not in own})
        return [
            Entry(self.base, game_of(self.base, variant.players, plain.settings), plain, self.base_arguments),
            Entry(self.variant, variant, changed, self.variant_arguments),
        ]

    def _common_count(self) -> int:
        counts = [count for count in self.base.player_counts if count in self.variant.player_counts]
        if not counts:
            base, variant = (players_in_words(stack.player_counts) for stack in (self.base, self.variant))
            message = _("The game is for {base} and the variant for {variant}.", base=base, variant=variant)
            raise refusal(message, _("Use `cardlang simulate` on each."))
        return min(counts, key=lambda count: abs(count - USUAL_PLAYERS))


def _edition(entry: Entry) -> Edition:
    rules = GameInfo(entry.game).rules
    return Edition(rules, MergedGame(entry.stack.files, rules.players, entry.point.settings))


def _setting_names(stack: FileStack) -> set[str]:
    return {item.name.text for file in stack.files for item in file.items if isinstance(item, d.Setting)}
