"""Write down a card game like a rulebook, and play it. docs/authors/api.md describes this interface."""

# ruff: noqa: E402

import os

# In a checkout, dsl/, interpreter/ and tui/ lie beside this folder; in a wheel they lie inside it.
_checkout = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
if not os.path.isdir(os.path.join(os.path.dirname(__file__), "dsl")):
    __path__.append(_checkout)

from cardlang.api import REFEREE, Game, Move, State, View, load
from cardlang.bots.registry import Bot, bot
from cardlang.dsl.diagnostics import GameError
from cardlang.interpreter.engine import IllegalMove, Result, RuleError

__all__ = [
    "REFEREE",
    "Bot",
    "Game",
    "GameError",
    "IllegalMove",
    "Move",
    "Result",
    "RuleError",
    "State",
    "View",
    "bot",
    "load",
]
