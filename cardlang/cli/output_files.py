"""The files that a simulation writes. Their paths are checked first, and a temporary file is the fallback."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading.files import SUFFIX
from cardlang.dsl.source import printable

_REPLACEABLE = (".csv", ".html", ".htm")
_CHUNK_BYTES = 1 << 20


def check(paths: Sequence[Path], sources: Sequence[Path]) -> None:
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise refusal(_("--csv and --html need different files."))
    for path in paths:
        shown, real = printable(str(path)), Path(os.path.realpath(path))
        try:
            is_taken = path.is_file() and path.stat().st_size > 0
            is_source = is_taken and any(map(path.samefile, sources))
            if is_source or SUFFIX in (path.suffix.lower(), real.suffix.lower()):
                raise refusal(_("{path} names a game file. Choose another name for the results.", path=shown))
            if is_taken and real.suffix.lower() not in _REPLACEABLE:
                raise refusal(_("{path} exists, and only a .csv or .html file is replaced.", path=shown))
            if not path.exists():
                real.touch()
                real.unlink()
            elif not path.is_fifo():
                path.open("a").close()
        except OSError as error:
            raise refusal(_cannot_write(path, error)) from None


def write(path: Path, content: Callable[[], Iterable[bytes]]) -> bool:
    """Writes a file and returns True. If that fails, writes a temporary file instead and returns False."""
    try:
        with open(path, "wb") as file:
            file.writelines(content())
    except OSError as error:
        _write_elsewhere(path, error, content())
        return False
    return True


class FileInParts:
    """A file whose parts all grow during a run, and follow one another in the end. None of it is kept in memory.

    The first part goes straight into the file, and the others wait in temporary files. For a pipe they all wait,
    since a reader that has stalled would keep Ctrl-C from being answered.
    """

    def __init__(self, path: Path, header: bytes) -> None:
        self._path, self._header = path, header
        self._parts: dict[int, IO[bytes]] = {}
        self._error: OSError | None = None

    def append(self, part: int, data: bytes) -> None:
        """The parts must begin in order. An earlier run's file is left as it is until there is something to write."""
        if self._error:
            return
        try:
            if part not in self._parts:
                self._parts[part] = self._open(part)
                data = data if part else self._header + data
            try:
                _append(self._parts[part], [data])
            except OSError:  # The disk may be full, and that of the temporary files not.
                with self._parts[part] as full:
                    self._parts[part] = _temporary_file()
                    _append(self._parts[part], chain(_chunks([full]), [data]))
        except OSError as error:
            self._error = error

    def close(self) -> bool:
        """Joins the parts, and returns whether the whole file is where it was asked for."""
        parts = list(self._parts.values())
        with ExitStack() as files:
            for part in parts:
                files.enter_context(part)
            if self._error:
                print(_cannot_write(self._path, self._error), file=sys.stderr)
                return False
            if parts and not self._is_in_place(parts[0]):
                return write(self._path, partial(_chunks, parts))
            try:
                if parts:
                    _append(parts[0], _chunks(parts[1:]))
            except OSError as error:
                _write_elsewhere(self._path, error, _chunks(parts))
                return False
            return True

    def _open(self, part: int) -> IO[bytes]:
        with suppress(OSError):
            if self._path.is_file() or not self._path.exists():
                # The usual folder for temporary files is often in memory.
                return _temporary_file(self._path.resolve().parent) if part else open(self._path, "w+b", buffering=0)
        return _temporary_file()

    def _is_in_place(self, file: IO[bytes]) -> bool:
        try:
            return os.path.samestat(os.fstat(file.fileno()), self._path.stat())
        except OSError:
            return False


def _temporary_file(folder: Path | None = None) -> IO[bytes]:
    return tempfile.TemporaryFile(buffering=0, prefix="cardlang-", dir=folder)


def _append(file: IO[bytes], content: Iterable[bytes]) -> None:
    """Adds all of the content to an unbuffered file, or none of it."""
    size = file.seek(0, os.SEEK_END)
    try:
        for data in content:
            while data:
                data = data[file.write(data) :]
    except OSError:
        file.truncate(size)
        raise


def _chunks(files: Iterable[IO[bytes]]) -> Iterator[bytes]:
    for file in files:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")


def _write_elsewhere(path: Path, error: OSError, content: Iterable[bytes]) -> None:
    print(_cannot_write(path, error), file=sys.stderr)
    with suppress(OSError):  # The figures are still printed.
        handle, spare = tempfile.mkstemp(path.suffix, "cardlang-")
        with open(handle, "wb") as file:
            file.writelines(content)
        print(_("The results are in {path} instead.", path=printable(spare)), file=sys.stderr)


def _cannot_write(path: Path, error: OSError) -> str:
    return _("The results cannot be written to {path}: {reason}.", path=printable(str(path)), reason=error.strerror)
