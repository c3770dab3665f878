"""Loads a game's files, and notices when any of them is saved."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardlang.dsl.i18n import messages
from cardlang.dsl.loading.files import SUFFIX, FileLoader
from cardlang.dsl.loading.translation_lookup import path_beside
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d

POLL_SECONDS = 0.2  # The files are checked once in this many seconds.

_Stamp = tuple[int, int, int] | None


class WatchedFiles:
    """Polls the files, since a game has few of them and no change notification works on every disk."""

    def __init__(self) -> None:
        self._read: dict[Path, _Stamp] = {}
        self._listings: dict[Path, set[Path]] = {}

    def loader(self) -> FileLoader:
        """A loader for one load. Whatever it reads is watched from then on, even if the load fails."""
        self._read = {path: _stamp(path) for path in self._read}
        self._listings = {folder: _games_in(folder) for folder in self._listings}
        return _RecordingLoader(self._note, self._watch)

    def wait_for_a_change(self, *, is_broken: bool, has_stopped: Callable[[], bool] = lambda: False) -> bool:
        """Returns True at a change, or False once stopped.

        A new file counts only if the game is broken, and may need it.
        """
        last = self._read
        while not has_stopped():
            time.sleep(POLL_SECONDS)
            now = {path: _stamp(path) for path in self._read}
            has_new_files = is_broken and any(_games_in(folder) != games for folder, games in self._listings.items())
            # An editor may save in several steps, so the files must be the same in two polls.
            if (now != self._read or has_new_files) and now == last:
                return True
            last = now
        return False

    def _note(self, path: Path) -> None:
        for one in (path, *(path_beside(path, language) for language in messages.LANGUAGES[1:])):
            self._watch(one)
        self._listings.setdefault(path.parent, _games_in(path.parent))

    def _watch(self, path: Path) -> None:
        self._read.setdefault(path, _stamp(path))


class _RecordingLoader(FileLoader):
    def __init__(self, note: Callable[[Path], None], note_spreadsheet: Callable[[Path], None]) -> None:
        super().__init__(scenarios=False, recover=True)
        self._note = note
        self._note_spreadsheet = note_spreadsheet

    def _sheet_path(self, node: d.CardsFrom) -> Path:
        self._note_spreadsheet(path := super()._sheet_path(node))
        return path

    def _source(self, path: Path, referenced_at: Span | None) -> Source:
        self._note(path)
        return super()._source(path, referenced_at)


def _stamp(path: Path) -> _Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def _games_in(folder: Path) -> set[Path]:
    return set(folder.glob(f"*{SUFFIX}"))
