"""The report of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.analysis.comparison import HEADLINES, Comparison, Difference
from cardlang.analysis.measures import ALL_LOST, FIRST_WINS, LENGTH, MARGIN
from cardlang.analysis.reports import settings_in_force
from cardlang.analysis.reports.blocks import Block, Chart, Line, Paragraph, Title
from cardlang.analysis.reports.wording import about_the_bots, about_the_study, amount, interval, label, line
from cardlang.dsl.i18n.messages import _, _n


def report(comparisons: Sequence[Comparison], variant: str, *, with_plots: bool = False) -> list[Block]:
    blocks: list[Block] = []
    for comparison in comparisons:
        records = comparison.base.records
        title = _n(
            comparison.games,
            "{game} against {variant}: {n} game each, seed {seed}",
            "{game} against {variant}: {n} games each, seed {seed}",
            game=records.rules.title,
            variant=variant,
            seed=records.series.seed,
        )
        blocks += [Title(f"{title} [{records.label}]" if records.label else title)]
        blocks += [*settings_in_force.of_pair(records, comparison.variant.records), *_findings(comparison)]
        if with_plots:
            blocks += _plots(comparison, variant)
    if any(one.measure.kind in ("rule", "trigger") for each in comparisons for one in each.differences):
        blocks.append(about_the_study(min(comparisons[0].games, comparisons[0].base.records.series.studied)))
    method = _("The ranges allow for the number of measures: luck alone shows as a change in at most one run in 20.")
    return [*blocks, Paragraph(method, True), about_the_bots(comparisons[0].base.records)]


def _findings(comparison: Comparison) -> Iterator[Block]:
    base, variant = comparison.base, comparison.variant
    if base.records.tally.errors or variant.records.tally.errors:
        text = _(
            "Games that faulted are left out: {base} before the change, and {variant} after.",
            base=base.records.tally.errors,
            variant=variant.records.tally.errors,
        )
        yield Paragraph(text)
    if LENGTH not in base.figures or LENGTH not in variant.figures:
        yield Paragraph(_("There are no finished games to compare."))
        return
    if comparison.is_identical:
        yield Paragraph(_("Nothing changed: every game came out exactly the same."))
        return
    changed = [one for one in comparison.differences if one.direction]
    if not changed:
        yield Paragraph(_("No change shows. Any that there is, is too small to tell from this many games."))
    if comparison.games_changed < comparison.games:
        text = _(
            "{some} of the {games} games came out differently.", some=comparison.games_changed, games=comparison.games
        )
        yield Paragraph(text)
    is_contest = not (base.is_won_together and variant.is_won_together)
    details = [one for one in comparison.differences if one.measure not in HEADLINES]
    has_news = any(one.measure in HEADLINES for one in changed)
    if not has_news:
        yield from _table(comparison, _("What changed"), changed)
    for one in comparison.differences:
        is_moot = not (one.base or one.variant) or (one.measure in (FIRST_WINS, MARGIN) and not is_contest)
        if one.measure in HEADLINES and not is_moot:
            yield Paragraph(_sentence(one, base.fair_share))
    if has_news:
        yield from _table(comparison, _("What else changed"), [one for one in details if one.direction])
    unsure = [one for one in details if not one.direction and not one.is_untouched]
    yield from _table(comparison, _("Too small to tell"), unsure)
    if untouched := [_label(comparison, one) for one in details if one.is_untouched]:
        yield Paragraph(_("The same in every game: {measures}.", measures=_("; ").join(untouched)), True)


def _table(comparison: Comparison, head: str, differences: list[Difference]) -> Iterator[Chart]:
    if differences:
        lines = [_line(comparison, one) for one in differences]
        yield Chart((head, _("Before"), _("After"), _("Likely change")), lines)


def _sentence(difference: Difference, fair: float) -> str:
    measure = difference.measure
    if difference.is_untouched:
        value = amount(measure, difference.base)
        return _("{measure}: {value} before and after, with no game changed.", measure=label(measure), value=value)
    figures = {
        "verdict": _verdict(difference, fair),
        "measure": label(measure),
        "base": amount(measure, difference.base),
        "variant": amount(measure, difference.variant),
        "range": interval(measure, difference.change, "+"),
    }
    return _("{verdict} {measure}: {base} before, {variant} after (likely change: {range}).", **figures)


def _verdict(difference: Difference, fair: float) -> str:
    """Says what a difference means. Each list has the words for no sure change, for a rise and for a fall."""
    verdicts = {
        LENGTH: [_("Any change in length is too small to tell."), _("Games get longer."), _("Games get shorter.")],
        ALL_LOST: [
            _("Any change in difficulty is too small to tell."),
            _("The game gets harder."),
            _("The game gets easier."),
        ],
        MARGIN: [
            _("Any change in closeness is too small to tell."),
            _("Games get less close."),
            _("Games get closer."),
        ],
        FIRST_WINS: [
            _("Any change in fairness is too small to tell."),
            _("Going first gets better."),
            _("Going first gets worse."),
        ],
    }
    verdict = verdicts[difference.measure][difference.direction]
    if difference.measure == FIRST_WINS and difference.direction:
        before, after = abs(difference.base - fair), abs(difference.variant - fair)
        # An advantage that turns into an equal handicap is neither fairer nor less fair.
        if after > 2 * before or (after > before and (difference.base - fair) * (difference.variant - fair) > 0):
            return _("The game gets less fair.") + " " + verdict
        if before > 2 * after or (difference.base - fair) * (difference.variant - fair) > 0:
            return _("The game gets fairer.") + " " + verdict
    return verdict


def _label(comparison: Comparison, difference: Difference) -> str:
    measure = difference.measure
    summary = comparison.variant if measure in comparison.variant.figures else comparison.base
    return label(measure, summary.records.rules.phrasebook.name(measure.name))


def _line(comparison: Comparison, difference: Difference) -> Line:
    measure, base, variant, change, _is_untouched = difference
    cells = amount(measure, base), amount(measure, variant), interval(measure, change, "+")
    return Line((_label(comparison, difference), *cells))


def _plots(comparison: Comparison, variant: str) -> Iterator[Chart]:
    both = ((comparison.base.records.rules.title, comparison.base), (variant, comparison.variant))
    for difference in comparison.differences:
        measure = difference.measure
        if (measure in HEADLINES or difference.direction) and (difference.base or difference.variant):
            lines = [line(name, measure, one.figures[measure]) for name, one in both if measure in one.figures]
            head = _("Share") if measure.is_share else _("Average")
            yield Chart((_label(comparison, difference), head, _("Likely range")), lines)
