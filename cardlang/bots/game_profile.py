"""What a bot learns from a game file alone, by random games with fixed seeds. It is worked out once, when needed."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from cardlang.dsl.ir.expressions import Const
from cardlang.dsl.ir.statements import Wins
from cardlang.interpreter.engine.playouts import TrialGames
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.simulation import BotRng

T = TypeVar("T")

DECISIONS_WATCHED = 300
DEALS = 1024  # A dilemma is studied in this many deals, since a rare action shows its risk only slowly.
USUAL_STEPS = 256  # Where a move takes more steps than this, there are fewer deals in proportion.
FIRST_DEALS = 8  # If nobody loses in this many deals, the game has no dilemma.
LONGEST_GAME = 600  # No trial game is played past this many decisions.
SHORT_DEAL = 24  # A deal is short if it is scored within this many decisions.
GUESSES = 24  # This many choices made `at once` are tried.
BIAS = 10  # A trial game takes each action this many times more often than usual, or less often.


def has_rivals(program: GameInfo) -> bool:
    return len({*(program.rules.teams or range(program.rules.players))}) > 1


def _cached_per_game(work: Callable[[GameInfo], T]) -> Callable[[GameInfo], T]:
    known: WeakKeyDictionary[object, T] = WeakKeyDictionary()

    @wraps(work)
    def remembered(program: GameInfo) -> T:
        if program.key not in known:
            known[program.key] = work(program)
        return known[program.key]

    return remembered


@_cached_per_game
def steps_in_a_move(program: GameInfo) -> int:
    """The steps that a move of this game takes on average."""
    return TrialGames(program).steps_taken(DECISIONS_WATCHED) // DECISIONS_WATCHED


@_cached_per_game
def has_short_deals(program: GameInfo) -> bool:
    """Whether the game has rivals, and is always within a few decisions of being scored."""
    return has_rivals(program) and TrialGames(program).are_deals_shorter(DECISIONS_WATCHED, SHORT_DEAL)


@_cached_per_game
def is_guesswork(program: GameInfo) -> bool:
    """Whether all choices are made `at once`, and what one of them scores often hangs on what the rivals chose."""
    return has_rivals(program) and TrialGames(program).choices_that_hang_on_rivals(GUESSES) > GUESSES // 3


class AnytimeActions(NamedTuple):
    """The `anytime` actions worth watching for."""

    urgent: frozenset[str]  # These were seen to gain something at once, or to take the turn.
    untried: frozenset[str]


@_cached_per_game
def anytime_actions(program: GameInfo) -> AnytimeActions:
    if not program.has_hint and not program.rules.goal:
        # Without a hint or a goal no gain would show, so every action counts as urgent.
        return AnytimeActions(program.anytime_actions, frozenset())
    gains = TrialGames(program).anytime_gains(DECISIONS_WATCHED) if program.anytime_actions else {}
    return AnytimeActions(frozenset(filter(gains.get, gains)), program.anytime_actions.difference(gains))


class Dilemma(NamedTuple):
    """The risks in a game of rivals who can all lose together."""

    risks: dict[str, float]  # This is how much taking each action once adds to the chance that everyone loses.
    loss_chance: float  # This is the chance that everyone loses, in the trial games.
    spread: float  # This is the standard deviation of a seat's lead at the end.


class _Game(NamedTuple):
    weights: dict[str, float]
    taken: Counter[str]
    is_lost: bool
    lead: float

    def rate(self, name: str) -> float:
        return self.taken[name] / max(self.taken.total(), 1)


@_cached_per_game
def dilemma(program: GameInfo) -> Dilemma | None:
    """Finds which actions make it likelier that everyone loses, in a game where that can happen.

    One move changes the odds by too little for a search to see, but a whole game of such moves shows it plainly.
    So each deal is played twice, with each action made commoner in one game and rarer in the other.
    """
    if not _can_all_lose(program) or not has_rivals(program):
        return None
    names, pairs = [name for name in program.actions if name not in _TRADING], list[tuple[_Game, _Game]]()
    rng = BotRng(0)
    for number in range(max(DEALS * USUAL_STEPS // max(steps_in_a_move(program), USUAL_STEPS), FIRST_DEALS)):
        weights = {name: rng.pick([BIAS, 1 / BIAS]) for name in names}
        opposite = {name: 1 / weight for name, weight in weights.items()}
        if (one := _played(program, number, weights, rng)) and (other := _played(program, number, opposite, rng)):
            pairs.append((one, other))
        if number + 1 == FIRST_DEALS and not any(game.is_lost for pair in pairs for game in pair):
            return None
    games = [game for pair in pairs for game in pair]
    spread = statistics.pstdev([game.lead for game in games if not game.is_lost] or [0]) or 1
    return Dilemma(_action_risks(names, pairs), statistics.fmean(game.is_lost for game in games), spread)


_TRADING = ("offer", "accept", "withdraw")


def _can_all_lose(program: GameInfo) -> bool:
    winners = (line.players for line in program.rules.statements() if isinstance(line, Wins))
    return any(isinstance(players, Const) and not players.value for players in winners)


def _played(program: GameInfo, seed: int, weights: dict[str, float], rng: BotRng) -> _Game | None:
    game = TrialGames(program).weighted_game(seed, weights, rng.seed(), LONGEST_GAME)
    return game and _Game(weights, Counter(game.taken), game.is_lost, game.lead)


def _action_risks(names: list[str], pairs: list[tuple[_Game, _Game]]) -> dict[str, float]:
    gaps = [float(one.is_lost - other.is_lost) for one, other in pairs]
    signs = {name: [1 if one.weights[name] > 1 else -1 for one, _ in pairs] for name in names}
    effects = dict.fromkeys(names, 0.0)
    for name in names * 3:  # This fits by least squares, one action at a time.
        step = statistics.fmean(sign * gap for sign, gap in zip(signs[name], gaps, strict=True))
        effects[name] += step
        gaps = [gap - sign * step for sign, gap in zip(signs[name], gaps, strict=True)]
    noise = statistics.fmean(gap * gap for gap in gaps) / len(gaps)
    length = statistics.fmean(game.taken.total() for pair in pairs for game in pair)
    risks = {}
    for name, effect in effects.items():
        # Rates are compared, and not counts, since a lost game is a short one.
        rates = (one.rate(name) - other.rate(name) for one, other in pairs)
        more = length * statistics.fmean(sign * rate for sign, rate in zip(signs[name], rates, strict=True))
        trust = max(0, 1 - noise / effect**2) if effect else 0
        risks[name] = trust * effect / max(more, 1)
    return risks
