"""What a sweep shows as each of its settings moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlang.analysis.comparison import FALSE_ALARMS, Comparison, Difference
from cardlang.analysis.game_records import PLAYERS, GameRecords
from cardlang.analysis.measures import MAIN
from cardlang.analysis.reports import verdicts
from cardlang.analysis.reports.effects import FEWEST_GAMES, Effects, noticeable, rank
from cardlang.analysis.summary import Summary
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.i18n.phrasebook import comma

_MOST_CHANGES = 3


class Trend(NamedTuple):
    """For one swept setting, the comparisons between points that differ in nothing else."""

    setting: str
    end_to_end: list[Effects]
    partial: list[Effects]  # These go from the first value to a middle one, or from a middle one to the last.

    @property
    def all(self) -> list[Effects]:
        return self.end_to_end + self.partial

    @property
    def strongest(self) -> Effects | None:
        return strongest(self.end_to_end) or strongest(self.partial)


def strongest(all_effects: Sequence[Effects]) -> Effects | None:
    return max((one for one in all_effects if one.clear), key=lambda one: rank(one.leading[0]), default=None)


def trends(summaries: Sequence[Summary]) -> list[Trend]:
    """The trend of each setting, strongest first. All their comparisons share one risk of a false alarm."""
    all_records = [summary.records for summary in summaries]
    pairs = {}
    for setting in all_records[0].swept:
        runs = list(_runs(all_records, setting))
        partial = [pair for run in runs for middle in run[1:-1] for pair in ((run[0], middle), (middle, run[-1]))]
        pairs[setting] = [(run[0], run[-1]) for run in runs], partial
    risk = FALSE_ALARMS / sum(len(group) for groups in pairs.values() for group in groups)

    def compared(group: list[tuple[int, int]]) -> list[Effects]:
        return [Effects(Comparison.of_totals(summaries[old], summaries[new], risk)) for old, new in group]

    found = [Trend(setting, *map(compared, groups)) for setting, groups in pairs.items()]
    return sorted(found, key=lambda one: rank(one.strongest.leading[0]) if one.strongest else (), reverse=True)


def headline(all_trends: Sequence[Trend]) -> str:
    """One sentence on the strongest trend, or else on the setting that is least settled."""
    trend = all_trends[0]
    if not trend.strongest:
        trend = next((one for one in all_trends if not all(each.has_enough_games for each in one.all)), trend)
    return next(_of_trend(trend, 1))


def of_simulation(all_trends: Sequence[Trend]) -> list[str]:
    return [sentence for trend in all_trends for sentence in _of_trend(trend, _MOST_CHANGES)]


def _of_trend(trend: Trend, most_changes: int) -> Iterator[str]:
    name = _name(trend.setting)
    if effects := trend.strongest:
        old, new = effects.comparison.base.records.swept, effects.comparison.variant.records.swept
        if others := [_value(key, value) for key, value in old.items() if key != trend.setting]:
            name = _("{setting} (with {values})", setting=name, values=comma().join(others))
        yield _(
            "As {setting} goes from {first} to {last}, {changes}.",
            setting=name,
            first=old[trend.setting],
            last=new[trend.setting],
            changes=verdicts.biggest_changes(effects, most_changes),
        )
        if turning := _turning(trend):
            yield _("“{measure}” rises over one part of the range and falls over another.", measure=turning)
    elif not all(one.comparison.has_games for one in trend.all):
        yield _("Too few games finished to tell what {setting} changes.", setting=name)
    elif unsettled := [one for one in trend.all if not one.has_enough_games]:
        yield _(
            "The games are too few to tell what {setting} changes: it would take about {needed} of each.",
            setting=name,
            needed=f"{max(one.games_needed() for one in unsettled):,}",
        )
    else:
        yield _(
            "Over this range of {setting}, any change in {aspects} is too small for a player to notice.",
            setting=name,
            aspects=verdicts.aspects(one for effects in trend.all for one in effects.slight),
        )


def _turning(trend: Trend) -> str | None:
    """The label of a main measure that clearly moves one way up to a middle value, and the other way after it."""
    for up_to, onwards in zip(trend.partial[::2], trend.partial[1::2], strict=True):
        later = {one.measure: one.direction for one in onwards.clear}
        for one in up_to.clear:
            if one.measure in MAIN and later.get(one.measure) == -one.direction:
                return verdicts.label_of(up_to.comparison, one)
    return None


def of_comparisons(all_effects: Sequence[Effects]) -> list[str]:
    """Says where a house rule does most, and whether that effect depends on each swept setting."""
    effects = strongest(all_effects)
    if not effects:
        return [overall_verdict(all_effects)]
    leading = effects.leading[0]
    clause, here = verdicts.clause(effects.comparison, leading), all_effects.index(effects)
    all_records = [one.comparison.base.records for one in all_effects]
    sentences = [
        _("The largest effect is with {values}, where {change}.", values=all_records[here].label, change=clause)
    ]
    for setting in all_records[0].swept:
        run = next(run for run in _runs(all_records, setting) if here in run)
        comparisons = [all_effects[place].comparison for place in run]
        along = [one for each in comparisons for one in each.differences if one.measure == leading.measure]
        if len(along) == len(run):
            text = _dependence(along, leading, min(one.games for one in comparisons))
            first, last = (all_records[place].swept[setting] for place in (run[0], run[-1]))
            sentences.append(text.format(setting=_name(setting), first=first, last=last))
    return sentences


def _dependence(along: Sequence[Difference], leading: Difference, games: int) -> str:
    """This makes no new test: the intervals all hold at once, so two that do not overlap are of different effects."""
    sign = leading.direction
    bounds = [
        sorted((sign * one.change.low, sign * one.change.high))
        for one in along
        if one.change.low is not None and one.change.high is not None
    ]
    if len(bounds) == len(along):
        lows, highs = zip(*bounds, strict=True)
        if max(lows) > min(highs) and min(highs) < 0:
            return _("At another value of {setting}, the effect is the opposite.")
        if max(lows) > max(highs[0], highs[-1]):
            return _("That effect is smaller at both ends of the range of {setting}.")
        if lows[-1] > highs[0]:
            return _("That effect grows as {setting} goes from {first} to {last}.")
        if lows[0] > highs[-1]:
            return _("That effect shrinks as {setting} goes from {first} to {last}.")
        if max(lows) > min(highs):
            return _("That effect varies with {setting}, but not steadily.")
        if games >= FEWEST_GAMES and max(highs) - min(lows) < noticeable(leading):
            return _("That effect is about the same whatever {setting} is.")
    return _("The games are too few to tell whether that effect depends on {setting}.")


def overall_verdict(all_effects: Sequence[Effects]) -> str:
    """One sentence on a house rule, over all the points of a sweep."""
    if effects := strongest(all_effects):
        return _(
            "The difference is clear in {some} of {all} cases, and largest with {values}, where {change}.",
            some=sum(bool(one.clear) for one in all_effects),
            all=len(all_effects),
            values=effects.comparison.base.records.label,
            change=verdicts.biggest_changes(effects, 1),
        )
    if not all(one.comparison.has_games for one in all_effects):
        return _("Too few games finished to tell what changes.")
    if unsettled := [one for one in all_effects if not one.has_enough_games]:
        games = min(one.comparison.games for one in unsettled)
        return verdicts.too_few(games, max(one.games_needed() for one in unsettled))
    aspects = verdicts.aspects(one for effects in all_effects for one in effects.slight)
    return _("In every case, any change in {aspects} is too small for a player to notice.", aspects=aspects)


def _runs(all_records: Sequence[GameRecords], setting: str) -> Iterator[list[int]]:
    """Groups the places of the points that differ only in this setting."""
    runs: dict[tuple[str, ...], list[int]] = {}
    for place, records in enumerate(all_records):
        runs.setdefault(tuple(value for key, value in records.swept.items() if key != setting), []).append(place)
    return iter(runs.values())


def _name(setting: str) -> str:
    return _("the number of players") if setting == PLAYERS else setting


def _value(setting: str, value: str) -> str:
    return _n(int(value), "{n} player", "{n} players") if setting == PLAYERS else f"{setting}={value}"
