"""Reads, replaces and patches files so that a kill or a power cut does them no harm."""

from __future__ import annotations

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable

_TEMPORARY = re.compile(r"\.cardlang-(\d{1,9})-[0-9a-f]{8}\.tmp")
_TEMPORARY_SECONDS = 3600  # A temporary file is removed after this many seconds.


class Changed(Exception):
    """Something else has changed the file since this program wrote it."""


def read(path: Path, most: int) -> bytes:
    # A pipe or a device would keep us waiting for ever.
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise OSError(errno.EISDIR if stat.S_ISDIR(mode) else errno.ESPIPE, "not a file")
    with path.open("rb") as file:
        return file.read(min(most, os.fstat(file.fileno()).st_size))


def write(path: Path, data: bytes, earlier: bytes | bytearray | None) -> None:
    """Raises `Changed` if a file is there that does not hold `earlier`."""
    temporary = path.with_name(f".cardlang-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        if earlier is None or not os.path.lexists(path):
            _create(temporary, path)
        else:
            with _locked(path):
                if not path.is_file() or read(path, len(earlier) + 1) != earlier:
                    raise Changed
                os.replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    # Not every system can flush a folder.
    with suppress(OSError), _opened(path.parent) as folder:
        _sync(folder)


def overwrite(path: Path, text: str) -> None:
    """Replaces a small file in one step, whatever it holds, so that no reader finds it half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_suffix(f".{os.getpid()}")
    new.write_text(text)
    new.replace(path)


def stamp(path: Path) -> tuple[int, ...] | None:
    """A value that shows, without reading a file, whether anything has touched it."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def patch(path: Path, patches: Sequence[tuple[int, bytes]], held: bytearray) -> None:
    """Writes bytes at offsets, each safely on disk before the next. Raises `Changed` unless they replace `held`'s.

    `held` is a copy of the file, and is kept so even if a write fails.
    """
    with _locked(path), open(os.open(path, os.O_RDWR | getattr(os, "O_BINARY", 0)), "r+b", buffering=0) as file:
        for offset, data in patches:
            file.seek(offset)
            if file.read(len(data)) != held[offset : offset + len(data)]:
                raise Changed
        for offset, data in patches:
            file.seek(offset)
            while data:
                count = file.write(data)
                held[offset : offset + count] = data[:count]
                offset, data = offset + count, data[count:]
            _sync(file.fileno())


def _sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        # Some network disks do not know this request.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _create(temporary: Path, path: Path) -> None:
    """A link, unlike a rename, never takes another file's place. Some disks have no links."""
    try:
        os.link(temporary, path)
    except OSError:
        if os.path.lexists(path):
            raise Changed from None
        os.replace(temporary, path)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Locks a file, so that only one of two programs that come to it at the same instant may replace it."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with _opened(path) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Changed from None
        except OSError:
            pass  # Some disks have no locks.
        if not os.path.samestat(os.fstat(file), path.stat()):
            raise Changed
        yield


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def remove_temporary_files(folder: Path) -> None:
    """Removes the temporary files of processes that were killed while they wrote."""
    with suppress(OSError):
        for name in os.listdir(folder):
            with suppress(OSError):
                temporary = _TEMPORARY.fullmatch(name)
                if temporary and (
                    _has_ended(int(temporary[1])) or time.time() - (folder / name).stat().st_mtime > _TEMPORARY_SECONDS
                ):
                    (folder / name).unlink()


def _has_ended(process: int) -> bool:
    try:
        # Signal 0 only asks whether the process exists, except on Windows.
        if sys.platform != "win32":
            os.kill(process, 0)
    except OSError as error:
        return error.errno == errno.ESRCH
    return False


def shown(path: Path) -> str:
    return printable(str(path))


def cause(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT:
            return _("the disk is full")
        case errno.EFBIG:
            return _("there is no room for a file of this size")
        case errno.EROFS:
            return _("the disk is read-only")
        case errno.EACCES | errno.EPERM:
            return _("the file or its folder is read-only or private")
        case errno.ENOENT | errno.ENOTDIR | errno.EEXIST:
            return _("there is no such file or folder")
        case errno.EISDIR:
            return _("it is a folder")
        case errno.ESPIPE:
            return _("it is not an ordinary file")
    return printable(error.strerror or str(error))
