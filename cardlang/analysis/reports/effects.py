"""Which differences a report shows, in what order, and what may be said of those that are not clear."""

from __future__ import annotations

import math

from cardlang.analysis.comparison import Comparison, Difference
from cardlang.analysis.measures import (
    ALL_LOST,
    COUNTS,
    FIRST_WINS,
    LENGTH,
    MAIN,
    MARGIN,
    MEAN_SCORES,
    NORMAL_ENDING,
    STUDIED,
    Measure,
)
from cardlang.analysis.quantiles import t_critical

# A player would notice a change of one game in ten. An average must also move by both of the parts that follow.
NOTICEABLE = 0.1
_PART_OF_SPREAD, _PART_OF_AVERAGE = 0.25, 0.05
# Fewer games rule nothing out, since they may all have missed what a rule is about.
FEWEST_GAMES = 100
_WIDEST_SPREAD_OF_A_SHARE = 0.5


class Effects:
    """A comparison's differences, sorted into those that are clear, those too small to notice, and the rest."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        shown = [one for one in _with_seats_merged(comparison) if one.direction or not _is_moot(comparison, one)]
        shown.sort(key=size, reverse=True)
        self.clear = [one for one in shown if one.direction]
        # More games would not settle what is counted in only the first few.
        unclear = [one for one in shown if not one.direction and one.measure.kind not in STUDIED]
        self.slight = [one for one in unclear if comparison.games >= FEWEST_GAMES and _is_surely_slight(one)]
        self.unsettled = [one for one in unclear if one not in self.slight]

    @property
    def leading(self) -> list[Difference]:
        """The clear changes, in the order in which a verdict names them."""
        return sorted(self.clear, key=rank, reverse=True)

    @property
    def open_questions(self) -> list[Difference]:
        """The main measures for which the games were too few."""
        return [one for one in self.unsettled if one.measure in MAIN]

    @property
    def has_enough_games(self) -> bool:
        return self.comparison.games >= FEWEST_GAMES and not self.open_questions

    def games_needed(self) -> int:
        """Roughly how many games would settle the open questions."""
        games = self.comparison.games
        needed = max([FEWEST_GAMES, games + 1, *(_games_needed(one, games) for one in self.open_questions)])
        step: int = 10 ** int(math.log10(needed))
        return math.ceil(needed / step) * step


def noticeable(difference: Difference) -> float:
    """The least change in a measure that a player would notice."""
    if difference.measure.is_share:
        return NOTICEABLE
    return max(NOTICEABLE, _PART_OF_SPREAD * difference.spread, _PART_OF_AVERAGE * abs(difference.base))


def size(difference: Difference) -> float:
    """The change as a multiple of what a player would notice, so that measures with different units can be ranked."""
    return abs(difference.change.value) / noticeable(difference)


def rank(difference: Difference) -> tuple[bool, bool, float]:
    """A new action is always a large change in itself, so a noticeable change in the results is named before it."""
    matters = size(difference) >= 1
    return matters and difference.measure in MAIN, matters and is_result(difference.measure), size(difference)


def is_result(measure: Measure) -> bool:
    return measure.kind not in COUNTS


def _is_surely_slight(difference: Difference) -> bool:
    _value, low, high, _games = difference.change
    return low is not None and high is not None and max(-low, high) < noticeable(difference)


def _games_needed(difference: Difference, played: int) -> float:
    """An interval that is no wider than a noticeable change either leaves out zero, or rules such a change out."""
    _value, low, high, games = difference.change
    most = _WIDEST_SPREAD_OF_A_SHARE if difference.measure.is_share else noticeable(difference) / _PART_OF_SPREAD
    spread = math.sqrt(2) * most
    if low is not None and high is not None and played >= FEWEST_GAMES:
        spread = min(spread, (high - low) / 2 / t_critical(difference.risk, games - 1) * math.sqrt(games))
    return (2 * t_critical(difference.risk, 1000) * spread / noticeable(difference)) ** 2 * played / games


def _is_moot(comparison: Comparison, difference: Difference) -> bool:
    measure, both = difference.measure, (comparison.base, comparison.variant)
    if measure in (FIRST_WINS, MARGIN):
        is_rare = difference.change.games < NOTICEABLE * comparison.games
        return is_rare or all(one.is_won_together for one in both)
    # This leaves out what never happens, and the average of scores that always add up to zero.
    return measure != LENGTH and not (difference.base or difference.variant or difference.spread)


def _with_seats_merged(comparison: Comparison) -> list[Difference]:
    """Leaves out each seat's own figures, unless the seats differ, and whatever only repeats another measure."""
    differences = comparison.differences
    hidden: list[Difference] = []
    all_lost = next((one for one in differences if one.measure == ALL_LOST), None)
    score = next((one for one in differences if one.measure.kind in MEAN_SCORES), None)
    wins, scores = ([one for one in differences if one.measure.kind == kind] for kind in ("wins", "score"))
    # A game that nobody wins is one game fewer for the seats to share.
    if all_lost and not _seats_differ(wins, all_lost, -1 / len(comparison.base.records.sides)):
        hidden += wins
    if score and not _seats_differ(scores, score, 1):
        hidden += scores
    elif score and not all(0 != one.direction == score.direction for one in scores):
        hidden.append(score)  # The average would misreport a change that only some seats have.
    for one in differences:
        if one.measure == NORMAL_ENDING and all_lost and one.direction in (0, -all_lost.direction):
            is_a_repeat = math.isclose(one.base + all_lost.base, 1) and math.isclose(one.variant + all_lost.variant, 1)
            hidden += [one] if is_a_repeat or (one.base == one.variant and not one.spread) else []
    return [one for one in differences if one not in hidden]


def _seats_differ(seats: list[Difference], overall: Difference, part: float) -> bool:
    """Whether a seat has a clear change that the figure for all seats does not tell. A seat gets `part` of that."""
    if len(seats) < 2 or not any(one.direction for one in seats):
        return False
    return any(
        one.change.side_of(overall.change.value * part)
        or (one.direction and one.direction * overall.direction * part <= 0)
        for one in seats
    )
