"""The standard streams, any of which may be a terminal, a pipe, a file or closed."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def prepare() -> None:
    """A terminal keeps its own encoding. Pipes and files are UTF-8, whatever the locale or the code page."""
    # PowerShell may put a byte order mark before what it pipes in.
    for name, mode, encoding in (("stdin", "r", "utf-8-sig"), ("stdout", "w", "utf-8"), ("stderr", "w", "utf-8")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding=encoding, errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")


def output_width(at_least: int) -> int:
    return max(at_least, min(100, shutil.get_terminal_size().columns))


def ask(question: str) -> str:
    """Asks on standard error, or on standard output if only that is a terminal."""
    stream = sys.stdout if sys.stdout.isatty() and not sys.stderr.isatty() else sys.stderr
    print(question, end="", file=stream, flush=True)
    answer = sys.stdin.readline()
    if not answer.endswith("\n"):
        print(file=stream)
    return answer.strip()


@contextmanager
def drawing_on_stdout() -> Iterator[None]:
    """Makes Textual draw on standard output. It uses `sys.__stderr__`, which may be redirected to a file."""
    original = sys.__stderr__
    sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    try:
        yield
    finally:
        sys.__stderr__ = original  # type: ignore[misc]
