"""Random players: their seeds and their moves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from cardlang.dsl import limits
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.state import Game, Move, State
from cardlang.interpreter.moves import find_move, legal_moves, make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng as BotRng
from cardlang.interpreter.playouts.bot_rng import seat_seeds as seat_seeds
from cardlang.interpreter.playouts.random_play import next_after as next_after
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.position import Position


def game_seed(series_seed: int, index: int) -> int:
    """The seed of one game in a series."""
    return game_rng.numbers(series_seed, index, 1)[0] >> 16


def random_move(state: State, seat: int, rng: BotRng) -> Move:
    """Raises `IllegalMove` if the seat has no move."""
    with make_move.scratch(state._position) as s:
        chosen = random_play.any_move(s, seat, rng)
        if chosen is None:
            raise find_move.not_on_offer(s, seat, "pass")
    return Move(state._position, chosen)


def occasional_anytime_move(state: State, seat: int, rng: BotRng) -> Move | None:
    """Now and then a random `anytime` move, whoever is to move."""
    if not state._position.program.anytime:
        return None
    with make_move.scratch(state._position) as s:
        chosen = random_play.occasional_anytime_move(s, seat, rng)
    return chosen and Move(state._position, chosen)


def step_costs(game: GameInfo) -> Iterator[int]:
    """The steps that each setup and each move takes, in an endless series of random games. A fault counts as 0."""
    rng, s = BotRng(0), None
    for seed in count():
        try:
            if s and s.pending:
                s.steps = limits.STEPS
                seat = s.pending.seats[0]
                if (move := random_play.one_of(seat, legal_moves.groups(s, seat, False), rng)) is None:
                    raise LookupError
                make_move.submit(s, *move)
            else:
                s = Position(game._program, seed, logged=False)
                control_flow.begin_setup(s)
            control_flow.proceed(s)
        except (RuleError, *CAUGHT):
            s = None
        yield limits.STEPS - s.steps if s else 0


def opening_seat(game: Game, seed: int) -> tuple[int, bool] | None:
    """Who has the first turn, or else the first decision, and whether they have it alone. None if setup faults."""
    try:
        s = control_flow.start(game._program, seed)
    except RuleError:
        return None
    for *_, kind, seat in s.entries():
        if kind == "turn":
            return seat, True
    if s.pending and len(s.pending.seats) == 1:
        return s.pending.seats[0], True
    return s.active, False
