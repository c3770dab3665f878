"""Three ways to play a sample on, all in quick code: a glance, a random playout and a guided one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cardlang.bots import yield_to_screen
from cardlang.bots.evaluation import lead, standing, standings
from cardlang.dsl.ir.rules import Zone
from cardlang.interpreter.moves import legal_moves, make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts import quick_positions, random_play
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.playout import Playout
from cardlang.interpreter.playouts.random_play import Chosen
from cardlang.interpreter.runtime import control_flow, trading
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.layout import Layout
from cardlang.interpreter.state.position import NOBODY, Position
from cardlang.interpreter.state.step_budget import QUICK_STEPS

# A sample that the real game could not have reached may fault.
FAULTS = (RuleError, *CAUGHT)
GLANCE = 10  # decisions
GUIDED_TURNS = 2  # of the seat's own
GUIDED_HORIZON = 80  # decisions
OWN_DECISIONS = 12  # in a guided playout, each of which tries every move
MOST_TRIED = 20  # moves at one of them
AT_ONCE = 0.25
STRIDE = 12  # the most decisions between two chances for the screen


class Outcome(NamedTuple):
    standings: list[float]  # by seat; more is better
    winners: list[int] | None  # None if the playout was cut short


def make(s: Position, move: Chosen) -> None:
    """Changes `s`. The move may be one of the ordinary program's."""
    seat, action, params, choices, anytime = move
    s.steps, s.listed_for = QUICK_STEPS, NOBODY
    make_move.submit(s, seat, action and s.program.actions[action.name], params, choices, anytime)
    control_flow.proceed(s)


def after(s: Position, move: Chosen | None) -> Position:
    """None is to wait."""
    yield_to_screen.give_way()
    s = quick_positions.twin_of(s)
    if move:
        make(s, move)
    return s


def close_trading(s: Position) -> None:
    pending, s.pending = s.pending, None
    assert pending and pending.market
    s.listed_for = NOBODY
    trading.resume_market(s, pending._replace(seats=(), market=pending.market._replace(offers=())))
    control_flow.proceed(s)


def _has_moved_on(s: Position, world: Position) -> bool:
    """By a new turn, or by a draw: a few samples would make too much of what they happened to turn up."""
    stocks = _stocks(s.program.layout)
    return s.active != world.active or any(len(s.piles[pile]) < len(world.piles[pile]) for pile in stocks)


@lru_cache(maxsize=8)
def _stocks(layout: Layout) -> list[int]:
    return [
        slots[None]
        for zone, slots in layout.slots.items()
        if isinstance(zone, Zone) and zone.sight == "hidden" and not zone.per and zone.piles is None
    ]


def glance(s: Position, seat: int, world: Position, rng: BotRng) -> Outcome:
    """Until the turn of `world` ends or cards are drawn, with this seat always taking what looks best.

    How things stand at once counts a little too, or a bot would put off a good move for as long as it could.
    """
    early, start = standings(s), s.revision
    s = _while_it_lasts(s, seat, world, rng)
    late = standings(s) if s.revision > start else early
    values = [(1 - AT_ONCE) * last + AT_ONCE * first for first, last in zip(early, late, strict=True)]
    return Outcome(values, s.result and s.result.winners)


def own_glance(s: Position, seat: int, world: Position, rng: BotRng) -> float:
    """The same for one seat alone."""
    return AT_ONCE * standing(s, seat) + (1 - AT_ONCE) * standing(_while_it_lasts(s, seat, world, rng), seat)


def _while_it_lasts(s: Position, seat: int, world: Position, rng: BotRng) -> Position:
    limit = s.revision + GLANCE
    while s.pending and not s.pending.market and s.revision < limit and not _has_moved_on(s, world):
        s = _guided_step(s, seat, rng)
    return s


def at_once(s: Position) -> Outcome:
    return Outcome(standings(s), s.result and s.result.winners)


def guided(s: Position, seat: int, rng: BotRng) -> Outcome:
    """Through the seat's next turns, in which it always takes what looks best."""
    turns, own, limit = 0, 0, s.revision + GUIDED_HORIZON
    while s.pending and s.revision < limit and own < OWN_DECISIONS:
        was_active = s.active == seat
        if s.pending.market:
            close_trading(s)
            s.revision += 1
        else:
            own += s.pending.seats[0] == seat
            s = _guided_step(s, seat, rng)
        turns += s.active == seat and not was_active
        if turns >= GUIDED_TURNS and s.active != seat:
            break
    return at_once(s)


def _guided_step(s: Position, seat: int, rng: BotRng) -> Position:
    assert s.pending
    mover = s.pending.seats[0]
    s.steps = QUICK_STEPS
    groups = s.listed if s.listed_for == mover and not s.program.anytime else legal_moves.groups(s, mover, False)
    if mover != seat:
        chosen = random_play.one_of(mover, groups, rng)
        if chosen is None:
            raise LookupError
        make(s, chosen)
        return s
    successors = [after(s, move) for move in islice(each_move(seat, groups), MOST_TRIED)]
    return successors[0] if len(successors) == 1 else max(successors, key=lambda one: standing(one, seat))


def each_move(seat: int, groups: Sequence[legal_moves.Group]) -> Iterator[LegalMove]:
    return (make_move.legal_move_of(seat, group, pick) for group in groups for pick in group[2])


class RandomPlayouts:
    """Those of one choice. They stop when a deal has been scored, since the next one would add only noise."""

    def __init__(self, horizon: int, urgent: frozenset[str]) -> None:
        """`urgent` names the `anytime` actions that the players look out for."""
        self.horizon = horizon
        self.urgent = urgent
        self.length = 0  # of the first, which goes a step at a time to find the stride for the rest

    def __call__(self, world: Position, s: Position, rng: BotRng) -> Outcome:
        """`s` is `world` after the move."""
        playout, limit = Playout.of_position(s, rng), s.revision + self.horizon
        stride = 1 if self.urgent else min(self.length // 3 + 1, STRIDE)
        shuffles, start = world.counter, s.revision
        while s.pending and s.revision < limit:
            yield_to_screen.give_way()
            if s.counter != shuffles:
                if is_scored(s, world):
                    break
                shuffles = s.counter
            if self.urgent and (seized := self._seized(s, rng)):
                playout, s = Playout.of_position(seized, rng), seized
            else:
                s = playout.run(min(stride, limit - s.revision))
        self.length = self.length or s.revision - start + 1
        return at_once(s)

    def _seized(self, s: Position, rng: BotRng) -> Position | None:
        """Someone makes an `anytime` move that does them good at once, if anyone can."""
        players = s.program.rules.players
        for seat in rng.some(range(players), players):
            groups = [group for group in legal_moves.asides(s, seat) if group[0] and group[0].name in self.urgent]
            if move := random_play.one_of(seat, groups, rng):
                tried = after(s, move)
                if lead(s, seat, standings(tried)) > lead(s, seat, standings(s)):
                    return tried
        return None


def is_scored(s: Position, world: Position) -> bool:
    """Whether the deal of `world` is over, to judge by a shuffle and a change in the scores."""
    if s.counter == world.counter or s.tracks == world.tracks:
        return False
    return _scores(standings(s)) != _scores(standings(world))


def _scores(values: list[float]) -> list[int]:
    return [round(value) for value in values]
