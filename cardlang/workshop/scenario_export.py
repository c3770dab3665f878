"""Writes the position of a game as a scenario, in a file of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from cardlang import shell_quoting
from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, SUFFIX
from cardlang.dsl.values import written
from cardlang.interpreter.engine import authoring, queries
from cardlang.saves import disk
from cardlang.table.interface import Refused
from cardlang.table.lobby_interface import Plan
from cardlang.table.session import Session


def write(session: Session, plan: Plan, game: Path) -> str:
    """Writes a new file in the current folder, and returns what to tell the author. Raises `Refused`."""
    if not 0 <= session.seed <= limits.NUMBER:
        raise Refused(_("A scenario's seed is from 0 to {most}.", most=f"{limits.NUMBER:,}"))
    with session.changed:
        moves = len(session.steps)
        lines = [f"variant {written(f'After {moves} moves')} of {_reference(game)}", "", *_scenario(session, plan)]
    names = (f"{game.stem}-move-{moves}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    path = next(Path(name) for name in names if not os.path.lexists(name))
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")
    except OSError as error:
        raise Refused(_("{path} cannot be written: {cause}.", path=disk.shown(path), cause=disk.cause(error))) from None
    words = ["cardlang", "test", str(path), *(word for variant in plan.variants for word in ("--with", variant))]
    said = _("Written. To run it: {command}", command=shell_quoting.join(words))
    failure = _failure(path, plan)
    return f"{said}\n{_('It does not pass as it stands:')}\n{failure}" if failure else said


def _scenario(session: Session, plan: Plan) -> Iterator[str]:
    rules = queries.GameInfo(session.first).rules
    settings = [f"{one.name} = {written(one.value)}" for one in rules.settings if one.name in plan.settings]
    players = f"{rules.players} player{'s' * (rules.players > 1)}"
    yield f'scenario "What this shows" for {players}{" with " * bool(settings)}{", ".join(settings)}:'
    yield f"  start with seed {session.seed}"
    for number, step in enumerate(session.steps):
        move = queries.read_move(session.state_after(number), step.move)
        yield f"  {authoring.scenario_line(move)}"
    yield "  # How things stood. Keep what matters, and add what should happen next."
    yield from (f"  expect {fact}" for fact in authoring.scenario_expectations(session.state))


def _reference(game: Path) -> str:
    if game.resolve().parent == BUNDLED.resolve() and not Path(game.name).exists():
        return game.stem
    try:
        return written(Path(os.path.relpath(game)).as_posix())
    except ValueError:  # The game is on another drive.
        return written(game.resolve().as_posix())


def _failure(path: Path, plan: Plan) -> str | None:
    try:
        stack = FileStack(path, plan.variants)
        failure = authoring.run_scenario(stack.scenario_rules(stack.scenarios[0]))
    except GameError as error:
        return error.diagnostics[0].render()
    return failure and failure._replace(notes=()).render()
