"""The files that a simulation writes. Their paths are checked first, and a temporary file is the fallback."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading.files import SUFFIX
from cardlang.dsl.source import printable

_REPLACEABLE = (".csv", ".html", ".htm")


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


def write(path: Path, fill: Callable[[TextIO], object], encoding: str = "utf-8") -> bool:
    """Writes a file and returns True. If that fails, writes a temporary file instead and returns False."""

    def write_to(target: Path | int) -> None:
        with open(target, "w", encoding=encoding, errors="replace", newline="") as file:
            fill(file)

    try:
        write_to(path)
        return True
    except OSError as error:
        print(_cannot_write(path, error), file=sys.stderr)
    with suppress(OSError):  # The figures are still printed.
        handle, spare = tempfile.mkstemp(path.suffix, "cardlang-")
        write_to(handle)
        print(_("The results are in {path} instead.", path=printable(spare)), file=sys.stderr)
    return False


def _cannot_write(path: Path, error: OSError) -> str:
    return _("The results cannot be written to {path}: {reason}.", path=printable(str(path)), reason=error.strerror)
