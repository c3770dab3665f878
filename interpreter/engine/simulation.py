"""Random players: their seeds and their moves."""

from __future__ import annotations

from cardlang.interpreter.engine.state import Game, Move, State
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng as BotRng
from cardlang.interpreter.playouts.bot_rng import seat_seeds as seat_seeds
from cardlang.interpreter.playouts.random_play import next_after as next_after
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.errors import RuleError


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
