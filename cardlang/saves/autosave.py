"""Keeps one game on disk as it is played."""

from __future__ import annotations

import errno
import os
from collections.abc import Sequence
from pathlib import Path

from cardlang.dsl.i18n.messages import _
from cardlang.saves import disk, paths, writing
from cardlang.saves.records import Recorder
from cardlang.saves.setup import Setup, Step


class Autosave:
    """Saves a game after each move. It replaces only a file that it has itself written or read."""

    def __init__(self, setup: Setup, path: Path | None = None) -> None:
        self._setup = setup
        self._head: writing.Head | None = None
        self._moves = writing.Moves()
        self._has_moved = False  # The game went to a new file, and the player has yet to be told.
        self._recorder = Recorder()
        self._switch_to(path)

    @classmethod
    def resuming(cls, setup: Setup, path: Path, data: bytes, lines: Sequence[writing.Line]) -> Autosave:
        """Goes on saving to the file that held `data` when it was opened."""
        autosave = cls(setup, path)
        autosave._on_disk, autosave._moves = bytearray(data), writing.Moves(lines)
        return autosave

    def keep(self, steps: Sequence[Step]) -> str | None:
        """Saves the game. Returns a notice for the player if that failed, or if it went to a new file."""
        try:
            self._recorder.note(self._setup, steps)
            try:
                self._write(steps)
            except disk.Changed:
                self._switch_to(None)
                self._has_moved = True
                self._write(steps)
        except Exception as error:  # Whatever goes wrong with a save, play goes on.
            cause = disk.cause(error) if isinstance(error, OSError) else type(error).__name__
            return _("The game is not saved: {cause} ({path}). Play goes on.", cause=cause, path=disk.shown(self.path))
        if self._has_moved:
            self._has_moved = False
            return _("Something else changed the save, so this game is now kept in {path}.", path=disk.shown(self.path))
        return None

    def start_over(self, setup: Setup) -> None:
        """Saves another game in this one's file from now on."""
        self._setup, self._head, self._moves = setup, None, writing.Moves()

    def _switch_to(self, path: Path | None) -> None:
        self.path = path or paths.new_path(self._setup.bundle.name)
        self._target: Path | None = None
        self._on_disk: bytearray | None = None
        # This is the file's stamp, for as long as it holds just `_head` and `_moves`.
        self._stamp: tuple[int, ...] | None = None

    def _write(self, steps: Sequence[Step]) -> None:
        """Appends if moves were only added and the file is untouched. Otherwise it writes the whole game."""
        stamp, self._stamp = self._stamp, None
        head = self._head = self._head or writing.Head(self._setup, self._setup.start())
        target, earlier = self._located(), self._moves
        marked, count, length = head.top(earlier, saving=True), len(earlier.lines), len(earlier.text)
        moves = self._catch_up(steps)
        above = head.above(moves)
        if len(above) + len(moves.text) + writing.SEAL_BYTES > writing.MOST_BYTES:
            raise OSError(errno.EFBIG, "too large to open again")
        if self._on_disk and count and moves is earlier and stamp and stamp == disk.stamp(target):
            # While `progress` is marked, a reader ignores what follows the moves that it counts.
            end = bytes(moves.text[length:]) + moves.seal(above)
            disk.patch(target, [(0, marked), (len(above) + length, end), (0, head.top(moves))], self._on_disk)
        else:
            data = b"".join([above, moves.text, moves.seal(above)])
            disk.write(target, data, self._on_disk)
            self._on_disk = bytearray(data)
        self._stamp = disk.stamp(target)

    def _catch_up(self, steps: Sequence[Step]) -> writing.Moves:
        """Brings the moves up to date with `steps`.

        It returns the same object as before, unless some were taken back.
        """
        lines = self._moves.lines
        same = min(len(lines), len(steps))
        # A step has a state of its own, so games that share a step share all those before it.
        while same and lines[same - 1].step != steps[same - 1]:
            same -= 1
        if same < len(lines):
            self._moves = writing.Moves(lines[:same])
        for step in steps[same:]:
            self._moves.add(writing.line(step))
        return self._moves

    def _located(self) -> Path:
        if self.path.parent == paths.saves_folder():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._target is None:
            # A save that was opened through a link stays where it really is.
            self._target = Path(os.path.realpath(self.path)) if self._on_disk else self.path.absolute()
            disk.remove_temporary_files(self._target.parent)
        return self._target


def refuse_path(path: Path) -> str | None:
    """Why a new game may not be saved there. An unwritable folder is reported later, as play goes on."""
    if os.path.isdir(path):
        return _("{path} is a folder. Give the name of a new file.", path=disk.shown(path))
    if os.path.lexists(path):
        return _("{path} exists already. Resume it, or give the name of a new file.", path=disk.shown(path))
    if not os.path.isdir(path.parent):
        return _("There is no folder {path} to save in.", path=disk.shown(path.parent))
    return None
