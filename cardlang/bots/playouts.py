"""Three ways to play a sample on: a shallow playout, a random one, and one that the game's hint guides."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.bots import yield_to_screen
from cardlang.bots.evaluation import lead
from cardlang.interpreter.engine.playouts import PlayoutMove, PlayoutState
from cardlang.interpreter.engine.simulation import BotRng

SHALLOW_HORIZON = 10  # A shallow playout makes at most this many decisions.
GUIDED_TURNS = 2  # A guided playout lasts for this many of the seat's own turns.
GUIDED_HORIZON = 80  # It makes at most this many decisions in all.
OWN_DECISIONS = 12  # At most this many of them are the seat's own, since each of those tries many moves.
MOST_TRIED = 20  # At one such decision, at most this many moves are tried.
IMMEDIATE_WEIGHT = 0.25  # In a shallow playout, the standings straight after the move have this weight.
STRIDE = 12  # A playout yields to the screen at least once in this many decisions.


class Outcome(NamedTuple):
    standings: list[float]  # There is one for each seat, and more is better.
    winners: list[int] | None  # This is None if the playout was cut short.


def after(s: PlayoutState, move: PlayoutMove | None) -> PlayoutState:
    """A copy of the state with the move made. None stands for waiting."""
    yield_to_screen.pause_if_asked()
    s = s.copy()
    if move:
        s.apply(move)
    return s


def shallow(s: PlayoutState, seat: int, sample: PlayoutState, rng: BotRng) -> Outcome:
    """Plays until the turn of `sample` ends or cards are drawn, with this seat always taking what looks best.

    How things stand at once counts a little too, or a bot would put off a good move for as long as it could.
    """
    early, start = s.standings(), s.revision
    s = _rest_of_turn(s, seat, sample, rng)
    late = s.standings() if s.revision > start else early
    values = [(1 - IMMEDIATE_WEIGHT) * last + IMMEDIATE_WEIGHT * first for first, last in zip(early, late, strict=True)]
    return Outcome(values, s.result and s.result.winners)


def shallow_standing(s: PlayoutState, seat: int, sample: PlayoutState, rng: BotRng) -> float:
    """The standing that `shallow` gives one seat, without working out the others'."""
    return IMMEDIATE_WEIGHT * s.standing(seat) + (1 - IMMEDIATE_WEIGHT) * _rest_of_turn(s, seat, sample, rng).standing(
        seat
    )


def _rest_of_turn(s: PlayoutState, seat: int, sample: PlayoutState, rng: BotRng) -> PlayoutState:
    limit = s.revision + SHALLOW_HORIZON
    while s.to_move and not s.is_trading and s.revision < limit:
        # It stops at a draw too, since a few samples would make too much of the cards that they happened to turn up.
        if s.active != sample.active or s.has_drawn_since(sample):
            break
        s = _guided_step(s, seat, rng)
    return s


def outcome_of(s: PlayoutState) -> Outcome:
    return Outcome(s.standings(), s.result and s.result.winners)


def guided(s: PlayoutState, seat: int, rng: BotRng) -> Outcome:
    """Plays through the seat's next turns, in which it always takes what looks best."""
    turns, own, limit = 0, 0, s.revision + GUIDED_HORIZON
    while s.to_move and s.revision < limit and own < OWN_DECISIONS:
        was_active = s.active == seat
        if s.is_trading:
            s.close_trading(counts_as_a_move=True)
        else:
            own += s.to_move[0] == seat
            s = _guided_step(s, seat, rng)
        turns += s.active == seat and not was_active
        if turns >= GUIDED_TURNS and s.active != seat:
            break
    return outcome_of(s)


def _guided_step(s: PlayoutState, seat: int, rng: BotRng) -> PlayoutState:
    if s.to_move[0] != seat:
        s.apply(s.random_move(rng))
        return s
    successors = [after(s, move) for move in s.first_moves(MOST_TRIED)]
    return successors[0] if len(successors) == 1 else max(successors, key=lambda one: one.standing(seat))


class RandomPlayouts:
    """The random playouts for one choice. Each stops when a deal is scored, since the next would add only noise."""

    def __init__(self, horizon: int, urgent: frozenset[str]) -> None:
        """`urgent` names the `anytime` actions that the players look out for."""
        self.horizon = horizon
        self.urgent = urgent
        # This is the length of the first playout, which goes a move at a time to find the stride for the rest.
        self.length = 0

    def __call__(self, sample: PlayoutState, s: PlayoutState, rng: BotRng) -> Outcome:
        """Plays on from `s`, which is `sample` after the move that is being weighed."""
        play_on, limit = s.playout(rng), s.revision + self.horizon
        stride = 1 if self.urgent else min(self.length // 3 + 1, STRIDE)
        shuffles, start = sample.chance_events, s.revision
        while s.to_move and s.revision < limit:
            yield_to_screen.pause_if_asked()
            if s.chance_events != shuffles:
                if is_scored(s, sample):
                    break
                shuffles = s.chance_events
            if self.urgent and (interrupted := self._after_anytime_move(s, rng)):
                play_on, s = interrupted.playout(rng), interrupted
            else:
                s = play_on(min(stride, limit - s.revision))
        self.length = self.length or s.revision - start + 1
        return outcome_of(s)

    def _after_anytime_move(self, s: PlayoutState, rng: BotRng) -> PlayoutState | None:
        """The state after an `anytime` move that does its maker good at once, if one is found."""
        players = s.rules.players
        for seat in rng.some(range(players), players):
            if move := s.random_anytime_move(seat, self.urgent, rng):
                tried = after(s, move)
                if lead(s.rules, seat, tried.standings()) > lead(s.rules, seat, s.standings()):
                    return tried
        return None


def is_scored(s: PlayoutState, sample: PlayoutState) -> bool:
    """Whether the deal that was under way in `sample` is over, to judge by a shuffle and a change in the scores."""
    if s.chance_events == sample.chance_events or s.has_same_tracks(sample):
        return False
    return _scores(s.standings()) != _scores(sample.standings())


def _scores(values: list[float]) -> list[int]:
    return [round(value) for value in values]
