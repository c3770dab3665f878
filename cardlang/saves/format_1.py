"""Reads the moves of a save of format 1, which names cards by their places in the views of its day.

In those views a revealed card stayed in sight until that very card moved, so another's hand was listed differently.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardlang.api import State
from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.position import Position
from cardlang.saves.setup import Setup


class Format1Reader:
    """Plays a second copy of the game, in which every viewer follows each card that they were shown."""

    def __init__(self, setup: Setup, first: State) -> None:
        self._position = Position(first._position.program, setup.seed)
        self._position.names, self._position.follows_every_card = first._position.names, True
        control_flow.begin_setup(self._position)
        control_flow.run(self._position)

    def read(self, move: Mapping[str, Any]) -> make_move.LegalMove:
        """What the next move means. Raises `IllegalMove` or `RuleError`."""
        legal_move = plain_moves.read(self._position, move)
        self._position = self._position.copy()
        make_move.perform(self._position, legal_move)
        return legal_move
