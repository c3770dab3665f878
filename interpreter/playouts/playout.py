"""Random players play a game on."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.moves import legal_moves, make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.position import Position


def unlogged(position: Position) -> Position:
    s = position.copy()
    s.log = None
    return s


def play_on(s: Position, rng: BotRng, decisions: int) -> Position:
    limit = s.revision + decisions
    while (pending := s.pending) and s.revision < limit:
        s.steps, seat = limits.STEPS, pending.seats[0]
        move = random_play.one_of(
            seat, [legal_moves.PASS] if pending.market else legal_moves.groups(s, seat, False), rng
        )
        if move is None:
            raise LookupError
        make_move.submit(s, *move)
        control_flow.proceed(s)
    return s
