"""`cardlang fmt`: tidy the layout of game files."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path

from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.diagnostics import GameError, fault, refusal
from cardlang.dsl.loading.decoding import read_source
from cardlang.dsl.loading.files import SUFFIX
from cardlang.dsl.source import printable
from cardlang.dsl.syntax.formatter import format_source


def main(options: Namespace) -> int:
    paths = [Path(name if os.path.isfile(name) else name.removesuffix(SUFFIX) + SUFFIX) for name in options.file]
    for path in paths:
        if not os.path.isfile(path):
            raise refusal(f"There is no file called {path}.", "`fmt` takes the paths of your own files.")
    status = EXIT_OK
    for path in paths:
        try:
            if _format_file(path, only_check=options.check):
                print(printable(f"{path}: {'not tidy' if options.check else 'tidied'}"))
                status = EXIT_FAULT if options.check else status
        except GameError as error:
            print_error(str(error), end="\n\n")
            status = EXIT_FAULT
    return status


def _format_file(path: Path, *, only_check: bool) -> bool:
    """Formats a file and says whether it needed it. The file keeps its line endings, and becomes UTF-8."""
    text = format_source(read_source(path))
    try:
        before = path.read_bytes()
        after = text.replace("\n", "\r\n" if b"\r\n" in before.replace(b"\0", b"") else "\n").encode()
        if after != before and not only_check:
            _rewrite(path, before, after)
    except OSError as error:
        raise fault(None, f"{path} cannot be rewritten: {error.strerror}.", "It is left as it was.") from None
    return after != before


def _rewrite(path: Path, before: bytes, after: bytes) -> None:
    """Rewrites the file in place, since a new file would not have this one's owner, access list or links."""
    try:
        _overwrite(path, after)
    except BaseException:
        # Even on a full disk, the old text fits in the room that it had.
        _overwrite(path, before)
        raise


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
