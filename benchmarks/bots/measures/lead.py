"""How far one player is ahead of rivals of another kind, with each deal played from every side."""

from functools import partial
from statistics import fmean
from typing import NamedTuple

from intervals import mean, share
from playing import play

from games import direction, load, sides

SCORED_BY_THE_DEAL = {"hearts", "gin-rummy"}


class Outcome(NamedTuple):
    score: float
    lead: float
    win: float  # A shared win is split.
    has_winner: bool


def outcome(setup, kind, rivals, side, seed):
    teams = sides(setup)
    state = play(setup, [kind if team == side else rivals for team in teams], seed)
    scores, winners = state.result.scores, {teams[seat] for seat in state.result.winners}
    if setup.is_whole and setup.name in SCORED_BY_THE_DEAL:
        deals = next(track["value"] for track in state.view(None).to_dict()["tracks"] if track["name"] == "deals")
        scores = [score / deals for score in scores]
    own, others = scores[teams.index(side)], [s for s, team in zip(scores, teams, strict=True) if team != side]
    lead = (own - fmean(others or [0])) * direction(setup)
    return Outcome(own, lead, (side in winners) / max(len(winners), 1), bool(winners))


def from_every_side(setup, kind, rivals):
    return [partial(outcome, setup, kind, rivals, side) for side in sorted(set(sides(setup)))]


def averages(rotations, field):
    return [fmean(getattr(game, field) for game in games) for games in rotations]


def lead(runner, setup, kind, rivals):
    jobs = from_every_side(setup, kind, rivals)
    if len(jobs) == 1:
        return _without_rivals(runner, setup, kind, rivals)
    rotations = runner.rotations(setup, [kind, rivals], jobs)
    decided = averages(rotations, "has_winner")
    text = f"leads by {mean(averages(rotations, 'lead'))}, scores {fmean(averages(rotations, 'score')):.2f}"
    text += f", wins {share(averages(rotations, 'win'), decided)}"
    if min(decided) < 1:
        text += f" of the {fmean(decided):.0%} of games with a winner"
    return f"{text}, par {1 / len(jobs):.0%}"


def _without_rivals(runner, setup, kind, other):
    """In a solitaire or cooperative game, each kind plays the same seeds by itself."""
    jobs = [*from_every_side(setup, kind, kind), *from_every_side(setup, other, other)]
    pairs = runner.rotations(setup, [kind, other], jobs)
    leads = mean([ours.lead - theirs.lead for ours, theirs in pairs])
    wins = mean([100 * (ours.win - theirs.win) for ours, theirs in pairs], 1)
    won = fmean(ours.win for ours, _ in pairs)
    return f"leads by {leads} on the same seeds, wins {won:.0%}, which is {wins} percentage points more"


def begging(runner, setup, kind, _rivals):
    """What a rule-of-thumb player among bots gains by begging, on the same deals."""
    jobs = [*from_every_side(setup, "beggar", kind), *from_every_side(setup, "thumb", kind)]
    rotations, seats = runner.rotations(setup, [kind], jobs), load(setup).players
    beggar = averages([games[:seats] for games in rotations], "lead")
    plain = averages([games[seats:] for games in rotations], "lead")
    gain = mean([one - other for one, other in zip(beggar, plain, strict=True)])
    return f"begging gains {gain}: a beggar leads the bots by {mean(beggar)}, and a plain player by {mean(plain)}"
