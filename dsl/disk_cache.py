"""Keeps the results of slow work in the user's own cache folder. Where that cannot be used, the work is done again."""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def version_of(code: Iterable[Path], *inputs: object) -> bytes:
    """A digest that changes with the inputs, and when one of the files of code that work on them is edited."""
    edits = sorted((file.name, (status := file.stat()).st_mtime_ns, status.st_size) for file in code)
    return hashlib.sha256(repr((edits, inputs)).encode(errors="replace")).digest()


def read(name: str, version: bytes) -> bytes | None:
    """Returns what was stored under this name, if it is whole and of this version."""
    with suppress(OSError, RuntimeError):
        stored = (user_cache_path("cardlang") / name).read_bytes()
        header = _header(version, data := stored[2 * len(version) :])
        return data if stored.startswith(header) else None
    return None


def write(name: str, version: bytes, data: bytes) -> None:
    with suppress(OSError, RuntimeError):
        folder = user_cache_path("cardlang")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = folder / f"{name}.{os.getpid()}.{threading.get_ident()}"
        unfinished.write_bytes(_header(version, data) + data)
        unfinished.replace(folder / name)


def prune(pattern: str, most: int) -> None:
    """Of the results whose names match, keeps only the newest."""
    with suppress(OSError, RuntimeError):
        for file in sorted(user_cache_path("cardlang").glob(pattern), key=os.path.getmtime)[:-most]:
            file.unlink()


def _header(version: bytes, data: bytes) -> bytes:
    return version + hashlib.sha256(data).digest()
