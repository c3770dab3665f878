"""What a bot learns from a game file alone, by random games with fixed seeds. It is worked out once, when needed."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import islice
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from cardlang.bots import yield_to_screen
from cardlang.bots.evaluation import has_rivals, lead
from cardlang.bots.playouts import RandomPlayouts, after
from cardlang.dsl.ir.expressions import Const
from cardlang.dsl.ir.statements import Wins
from cardlang.interpreter.engine.playouts import FAULTS, PlayoutState
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.simulation import BotRng, step_costs

T = TypeVar("T")

DECISIONS_WATCHED = 300
DEALS = 64
FIRST_DEALS = 8  # If nobody loses in this many deals, the game has no dilemma.
LONGEST_GAME = 600  # No trial game is played past this many decisions.
SHORT_DEAL = 24  # A deal is short if it is scored within this many decisions.
GUESSES = 24  # This many choices made `at once` are tried.
BIAS = 10  # A trial game takes each action this many times more often than usual, or less often.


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
    steps = 0
    for cost in islice(step_costs(program), DECISIONS_WATCHED):
        yield_to_screen.pause_if_asked()
        steps += cost
    return steps // DECISIONS_WATCHED


@_cached_per_game
def has_short_deals(program: GameInfo) -> bool:
    """Whether the game has rivals, and is always within a few decisions of being scored."""
    rng, s = BotRng(0), None
    for number in range(DECISIONS_WATCHED):
        try:
            s = s if s and s.to_move else PlayoutState.start(program, number)
            if number % 10 == 0:
                playouts = RandomPlayouts(SHORT_DEAL, frozenset())
                playouts(s, s, rng)
                if playouts.length > SHORT_DEAL or not has_rivals(s.rules):
                    return False
            if s.to_move:
                _step(s, {}, rng)
        except FAULTS:
            return False
    return True


@_cached_per_game
def is_guesswork(program: GameInfo) -> bool:
    """Whether all choices are made `at once`, and what one of them scores often hangs on what the rivals chose."""
    rng, s, dependent = BotRng(0), None, 0
    for number in range(GUESSES):
        try:
            s = s if s and s.to_move else PlayoutState.start(program, number)
            if not s.is_simultaneous or not has_rivals(s.rules):
                return False
            seat, rivals = s.to_move[0], len(s.to_move) - 1
            _step(s, {}, rng)
            endings = [s.copy() for _ in range(4)]
            for ending in endings * rivals:
                _step(ending, {}, rng)
            dependent += len({ending.standing(seat) for ending in endings}) > 1
            s = endings[0]
        except FAULTS:
            return False
    return dependent > GUESSES // 3


class AnytimeActions(NamedTuple):
    """The `anytime` actions worth watching for."""

    urgent: frozenset[str]  # These were seen to gain something at once, or to take the turn.
    untried: frozenset[str]


@_cached_per_game
def anytime_actions(program: GameInfo) -> AnytimeActions:
    if not program.has_hint and not program.rules.goal:
        # Without a hint or a goal no gain would show, so every action counts as urgent.
        return AnytimeActions(program.anytime_actions, frozenset())
    tried: set[str] = set()
    paid: set[str] = set()
    rng, s = BotRng(0), None
    for number in range(DECISIONS_WATCHED if program.anytime_actions else 0):
        try:
            s = s if s and s.to_move else PlayoutState.start(program, number)
            seat = rng.below(program.rules.players)
            for action, move in s.random_move_of_each_anytime_action(seat, rng):
                tried.add(action)
                if _pays(s, after(s, move), seat):
                    paid.add(action)
            _step(s, {}, rng)
        except FAULTS:
            s = None
    return AnytimeActions(frozenset(paid), program.anytime_actions - tried)


def _pays(before: PlayoutState, s: PlayoutState, seat: int) -> bool:
    if s.result:
        return seat in s.result.winners
    return s.active == seat != before.active or lead(s.rules, seat, s.standings()) > lead(
        s.rules, seat, before.standings()
    )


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
    if not _can_all_lose(program):
        return None
    names, pairs = [name for name in program.actions if name not in _TRADING], list[tuple[_Game, _Game]]()
    rng = BotRng(0)
    for number in range(DEALS):
        with suppress(*FAULTS):
            s = PlayoutState.start(program, number)
            if not has_rivals(s.rules):
                return None
            weights = {name: rng.pick([BIAS, 1 / BIAS]) for name in names}
            opposite = {name: 1 / weight for name, weight in weights.items()}
            pairs.append((_played(s.copy(), weights, rng), _played(s, opposite, rng)))
        if number + 1 == FIRST_DEALS and not any(game.is_lost for pair in pairs for game in pair):
            return None
    games = [game for pair in pairs for game in pair]
    spread = statistics.pstdev([game.lead for game in games if not game.is_lost] or [0]) or 1
    return Dilemma(_action_risks(names, pairs), statistics.fmean(game.is_lost for game in games), spread)


_TRADING = ("offer", "accept", "withdraw")


def _can_all_lose(program: GameInfo) -> bool:
    winners = (line.players for line in program.rules.statements() if isinstance(line, Wins))
    return any(isinstance(players, Const) and not players.value for players in winners)


def _played(s: PlayoutState, weights: dict[str, float], rng: BotRng) -> _Game:
    taken: Counter[str] = Counter()
    while s.to_move and s.revision < LONGEST_GAME:
        taken[_step(s, weights, rng)] += 1
    return _Game(weights, taken, bool(s.result and not s.result.winners), lead(s.rules, 0, s.goal_standings()))


def _step(s: PlayoutState, weights: dict[str, float], rng: BotRng) -> str:
    yield_to_screen.pause_if_asked()
    if s.is_trading:
        s.close_trading(counts_as_a_move=True)
        return "pass"
    action, move = s.weighted_move(weights, rng)
    s.apply(move)
    return action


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
