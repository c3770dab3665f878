"""The engine's interface: the only part of the interpreter that the API, bots, tables, saves and commands may call.

No position, compiled program or other working part crosses it, so a back end can be replaced behind it.

    state          `Game`, `State`, `Move` and `View`: start, legal moves, apply, view, events and sample
    queries        further questions about a game, a state or a move, such as previews
    saving         what histories and saves need: archiving, restoring, and a position as canonical text
    score_history  the scores of a finished game over time
    practice       the policy that bots learn by playing a game against themselves
    playouts       what a bot asks of its samples: to rate moves, to try them, and to bargain
    trading        the open offers
    simulation     random players, their seeds and their moves
    whole_games    whole games among `random` and `quick` bots, as rows of numbers
    rule_usage     which rules and cards mattered in a game
    authoring      tools for a game's author, who may see every card
"""

from cardlang.interpreter.engine.state import REFEREE, Game, Move, State, View, Viewer, fresh_seed
from cardlang.interpreter.state.errors import IllegalMove, RuleError
from cardlang.interpreter.state.position import Result

__all__ = ["REFEREE", "Game", "IllegalMove", "Move", "Result", "RuleError", "State", "View", "Viewer", "fresh_seed"]
