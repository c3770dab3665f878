"""Opens a save by playing its moves again, and stops at the first that does not lead where it once did."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardlang.api import State
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.source import printable
from cardlang.interpreter.engine import IllegalMove, RuleError, queries
from cardlang.interpreter.engine.saving import Format1Reader, archive
from cardlang.saves import checksums, disk, writing
from cardlang.saves.autosave import Autosave
from cardlang.saves.setup import Setup, Step
from cardlang.saves.validation import Contents, SaveError, contents_of, read_bytes

__all__ = ["SaveError", "Saved", "open_save"]

_LONGEST_REASON = 200


@dataclass(frozen=True)
class Saved:
    path: Path
    setup: Setup
    first: State
    steps: list[Step]  # These are only the moves that are still good.
    damage: str | None
    _data: bytes = field(repr=False)
    _lines: list[writing.Line] = field(repr=False)

    def autosave(self) -> Autosave:
        """A damaged file is left as it is, and the game goes on in a new one."""
        if self.damage:
            return Autosave(self.setup)
        return Autosave.resuming(self.setup, self.path, self._data, self._lines)


class _Diverged(Exception):
    """A move cannot be made, or does not lead to the position that was saved."""


def open_save(path: str | Path) -> Saved:
    """Raises `SaveError` if not even the start of the game can be had."""
    path = Path(path)
    data = read_bytes(path)
    contents = contents_of(path, data)
    state = first = _start(path, contents)
    causes = [contents.head_fault, contents.moves_fault]
    checked: list[writing.Line] = []
    is_old_file = contents.document.keys["format"] == 1
    starts_old = any(_is_old(record, is_old_file) for record in contents.moves[:1])
    old_reader = Format1Reader(first, contents.setup.seed) if starts_old else None
    for record, line in zip(contents.moves, contents.document.move_lines, strict=True):
        old_reader = old_reader if _is_old(record, is_old_file) else None
        try:
            step = _step(state, record, old_reader)
        except _Diverged as error:
            place = _("Move {number}, on line {line}: {what}", number=len(checked) + 1, line=line, what=error)
            causes = [*causes, place] if any(causes) else [_plays_differently(), place]
            break
        checked.append(writing.line(step, record["check"], record if old_reader else None))
        archive(step.state, state, step.move)
        state = step.state
    damage = None
    if any(causes):
        good = _n(len(checked), "{n} move is still good.", "{n} moves are still good.")
        damage = " ".join([f"{disk.shown(path)}:", *dict.fromkeys(filter(None, causes)), good])
    return Saved(path, contents.setup, first, [line.step for line in checked], damage, data, checked)


def _is_old(record: object, is_old_file: bool) -> bool:
    return is_old_file or (isinstance(record, dict) and record.get("format") == 1)


def _start(path: Path, contents: Contents) -> State:
    try:
        first = contents.setup.start()
    except (GameError, RuleError) as error:
        faults = error.diagnostics[:1] if isinstance(error, GameError) else [error.diagnostic]
        cause = contents.head_fault or _plays_differently()
        raise SaveError(path, f"{cause} {_('The game in it does not start.')}", *faults) from None
    if checksums.of_position(first) != contents.document.keys.get("start"):
        cause = contents.head_fault or _("Either `start` was edited, or another version of cardlang saved it.")
        raise SaveError(path, f"{cause} {_('The game no longer starts as it did, so no move is good.')}")
    return first


def _step(before: State, record: Any, old_reader: Format1Reader | None) -> Step:
    if not isinstance(record, dict) or not isinstance(record.get("check"), str):
        raise _Diverged(_("it is not a whole move."))
    state = before.clone()
    try:
        asked = {key: record.get(key) for key in ("seat", "action", "args")}
        move = old_reader.read_move(state, asked) if old_reader else queries.read_move(state, asked)
        state.apply(move)
    except (IllegalMove, RuleError) as error:
        reason = error.reason if isinstance(error, IllegalMove) else error.diagnostic.message
        raise _Diverged(_("it cannot be made. {reason}", reason=printable(reason[:_LONGEST_REASON]))) from None
    if checksums.of_position(state) != record["check"]:
        raise _Diverged(_("it does not lead to the position that was saved."))
    return Step(move.to_dict(), state, record.get("automatic") is True)


def _plays_differently() -> str:
    return _("This version of cardlang plays the game differently from the one that saved it.")
