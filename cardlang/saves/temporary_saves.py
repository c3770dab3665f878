"""Saves a game that was played away from a table, so that it can be replayed."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cardlang.interpreter.engine import RuleError
from cardlang.interpreter.views import schema
from cardlang.saves import paths
from cardlang.saves.autosave import Autosave
from cardlang.saves.setup import Setup, Step


def temporary_save(setup: Setup, moves: Iterable[schema.Move]) -> Path | None:
    """The save stops before a move that faults. It gives None if the file cannot be written."""
    state, steps = setup.start(), []
    with suppress(RuleError):
        for move in moves:
            state.apply(move)
            steps.append(Step(move, state.clone()))
    try:
        path = Path(tempfile.mkdtemp(prefix="cardlang-")) / f"fault{paths.SUFFIX}"
    except OSError:
        return None
    return None if Autosave(setup, path).keep(steps) else path
