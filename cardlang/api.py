"""Loads a game for the Python API, which docs/authors/api.md describes. The classes of that API are the engine's."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.interpreter.engine import REFEREE, Game, Move, State, View, Viewer, fresh_seed

__all__ = ["REFEREE", "Game", "Move", "State", "View", "Viewer", "fresh_seed", "game_of", "load"]


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    variants: Sequence[str | os.PathLike[str]] = (),
    settings: Mapping[str, object] | None = None,
) -> Game:
    """Reads and checks a game, by its path or as a bundled game's name. Raises `GameError`."""
    if players is not None and type(players) is not int:
        raise refusal(f"The number of players must be a whole number, not {players!r}.")
    stack = FileStack(
        game, [variants] if isinstance(variants, str | os.PathLike) else variants, FileLoader(scenarios=False)
    )
    return game_of(stack, players, settings)


def game_of(stack: FileStack, players: int | None, settings: Mapping[str, object] | None) -> Game:
    if stack.is_library:
        raise refusal(_("{name} is a library for other games to use, not a game.", name=stack.game.name))
    return Game(stack.rules(players, settings))
