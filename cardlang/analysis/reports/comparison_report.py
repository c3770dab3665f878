"""The report of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.analysis.comparison import Comparison, Difference
from cardlang.analysis.measures import STUDIED
from cardlang.analysis.reports import conclusions, settings_in_force, verdicts, who_played
from cardlang.analysis.reports.blocks import Block, Bullets, Chart, Heading, Line, Paragraph, Title, Verdict
from cardlang.analysis.reports.effects import Effects, is_result
from cardlang.analysis.reports.rule_changes import HouseRule
from cardlang.analysis.reports.wording import about_the_study, amount, game_title, interval, line, paragraph
from cardlang.dsl.i18n.messages import _

_MOST_PLOTS = 4


def report(comparisons: Sequence[Comparison], rules: Sequence[HouseRule], *, with_plots: bool = False) -> list[Block]:
    """There is a comparison for each point of a sweep, with the house rule as it is at that point."""
    all_effects, is_sweep = list(map(Effects, comparisons)), len(comparisons) > 1
    bases = [one.base.records for one in comparisons]
    common = [change for change in rules[0].changes if all(change in rule.changes for rule in rules)]
    blocks: list[Block] = [Title(_("{rule}, compared with {game}", rule=rules[0].title, game=game_title(bases[0])))]
    blocks += map(Paragraph, rules[0].about)
    if common:
        blocks.append(Bullets(common))
    elif not any(rule.changes for rule in rules):
        blocks.append(Paragraph(_("With these players and settings, no setting, card or rule differs.")))
    blocks.append(Verdict(conclusions.overall_verdict(all_effects) if is_sweep else verdicts.verdict(all_effects[0])))
    blocks.append(who_played.played_by([side.records for one in comparisons for side in (one.base, one.variant)]))
    for effects, rule, records in zip(all_effects, rules, bases, strict=True):
        if is_sweep:
            own = [change for change in rule.changes if change not in common]
            blocks += [Heading(records.label), *[Bullets(own)] * bool(own), Paragraph(verdicts.verdict(effects))]
        blocks += [*_faults(effects.comparison), *_clear_changes(effects)]
        if not is_sweep:
            blocks += _the_rest(effects)
        if with_plots:
            blocks += _plots(effects)
    blocks += _notes(all_effects)
    if is_sweep:
        blocks += [Heading(_("Conclusion")), Verdict(paragraph(conclusions.of_comparisons(all_effects)))]
    return blocks


def _faults(comparison: Comparison) -> Iterator[Block]:
    base, variant = (one.records.tally.errors for one in (comparison.base, comparison.variant))
    if base or variant:
        text = _("Games that faulted are left out: {base} before the change, and {variant} after.")
        yield Paragraph(text.format(base=base, variant=variant))


def _clear_changes(effects: Effects) -> Iterator[Block]:
    """The table with the change that the verdict names comes first."""
    heads = {True: _("Changes in results"), False: _("Changes in play")}
    for are_results in dict.fromkeys(is_result(one.measure) for one in effects.leading):
        changes = [one for one in effects.clear if is_result(one.measure) == are_results]
        yield from _table(effects.comparison, heads[are_results], changes)


def _the_rest(effects: Effects) -> Iterator[Block]:
    comparison = effects.comparison
    if not comparison.has_games or (comparison.is_identical and effects.has_enough_games):
        return
    yield from _table(comparison, _("Too few games to tell"), effects.unsettled)
    if effects.clear and effects.open_questions:
        yield Paragraph(
            _(
                "It would take about {needed} games to measure any change in {aspects}.",
                needed=f"{effects.games_needed():,}",
                aspects=verdicts.aspects(effects.open_questions),
            )
        )
    yield from _table(comparison, _("Too small to notice"), [one for one in effects.slight if not one.is_untouched])
    if untouched := [verdicts.label_of(comparison, one) for one in effects.slight if one.is_untouched]:
        yield Paragraph(_("The same in every game: {measures}.", measures=_("; ").join(untouched)))
    if comparison.games_changed is not None and comparison.games_changed < comparison.games:
        some, games = f"{comparison.games_changed:,}", f"{comparison.games:,}"
        yield Paragraph(_("{some} of the {games} games came out differently.", some=some, games=games))


def _table(comparison: Comparison, head: str, differences: list[Difference]) -> Iterator[Chart]:
    if differences:
        lines = [_line(comparison, one) for one in differences]
        yield Chart((head, _("Before"), _("After"), _("Likely change")), lines)


def _line(comparison: Comparison, difference: Difference) -> Line:
    measure = difference.measure
    figures = amount(measure, difference.base), amount(measure, difference.variant)
    return Line((verdicts.label_of(comparison, difference), *figures, interval(measure, difference.change, "+")))


def _plots(effects: Effects) -> Iterator[Chart]:
    comparison = effects.comparison
    both = (_("Before"), comparison.base), (_("After"), comparison.variant)
    for difference in effects.leading[:_MOST_PLOTS]:
        measure = difference.measure
        lines = [line(name, measure, one.figures[measure]) for name, one in both if measure in one.figures]
        head = _("Share") if measure.is_share else _("Average")
        if len(lines) == len(both):
            yield Chart((verdicts.label_of(comparison, difference), head, _("Likely range")), lines)


def _notes(all_effects: Sequence[Effects]) -> Iterator[Block]:
    bases = [one.comparison.base.records for one in all_effects]
    yield from settings_in_force.before_a_change(bases)
    if any(one.measure.kind in STUDIED for effects in all_effects for one in effects.clear):
        yield about_the_study(min(bases[0].tally.games, bases[0].series.studied))
    method = _("The ranges allow for the number of measures: luck alone shows as a change in at most one run in 20.")
    yield Paragraph(method, True)
    yield from who_played.advice(bases[0])
