"""Random players: their seeds, their moves, and whole games among them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import count

from cardlang.dsl import limits
from cardlang.interpreter.diagnosis.endless_games import surely_endless
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.state import Game, Move, State
from cardlang.interpreter.moves import find_move, legal_moves, make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng as BotRng
from cardlang.interpreter.playouts.bot_rng import seat_seeds as seat_seeds
from cardlang.interpreter.playouts.playout import Playout
from cardlang.interpreter.playouts.random_play import next_after as next_after
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state import game_rng
from cardlang.interpreter.state.errors import CAUGHT, RuleError
from cardlang.interpreter.state.position import Position, Result

_ENDLESS_CHECK_AT = 5000  # After so many decisions, a game that surely cannot end is given up.


def game_seed(series_seed: int, index: int) -> int:
    """The seed of one game in a series."""
    return game_rng.numbers(series_seed, index, 1)[0] >> 16


def random_move(state: State, seat: int, rng: BotRng) -> Move:
    """Raises `IllegalMove` if the seat has no move."""
    with make_move.scratch(state._position) as s:
        chosen = random_play.any_move(s, seat, rng)
        if chosen is None:
            raise find_move.not_on_offer(s, seat, "pass")
    return Move(state._position, make_move.LegalMove(*chosen))


def occasional_anytime_move(state: State, seat: int, rng: BotRng) -> Move | None:
    """Now and then a random `anytime` move, whoever is to move."""
    if not state._position.program.anytime or rng.fraction() >= random_play.ANYTIME_CHANCE:
        return None
    with make_move.scratch(state._position) as s:
        chosen = random_play.any_anytime_move(s, seat, rng)
    return chosen and Move(state._position, make_move.LegalMove(*chosen))


def random_game(game: Game, seed: int, most_decisions: int) -> tuple[Result, Counter[str]] | None:
    """The result of the game that `random` bots play from this seed, and how often they took each action.

    It is None if the game faulted or did not end. Playing it again with a `State` then tells what went wrong.
    """
    try:
        playout = Playout.of_game(game._program, seed)
        s = playout.run(min(_ENDLESS_CHECK_AT, most_decisions))
        if s.result is None and not surely_endless(s):
            playout.run(most_decisions - s.revision)
    except CAUGHT:
        return None
    return s.result and (s.result, playout.actions())


def random_game_length(game: Game, seed: int, most_decisions: int) -> int | None:
    """The number of decisions in that game, or None if it faulted."""
    try:
        return Playout.of_game(game._program, seed).run(most_decisions).revision
    except CAUGHT:
        return None


def step_costs(game: GameInfo) -> Iterator[int]:
    """The steps that each setup and each move takes, in an endless series of random games. A fault counts as 0.

    They are counted in ordinary code, because quick code charges for the worst case.
    """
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
