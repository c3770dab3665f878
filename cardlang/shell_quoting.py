"""Writes commands so that they can be pasted into this system's shell."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterable


def quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    # Only double quotes mean the same to cmd and PowerShell. A backslash before one must be doubled.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def file_argument(path: str | os.PathLike[str]) -> str:
    """Quotes a path, and puts `./` before one that would be taken for an option."""
    name = os.fspath(path)
    return quote(f"./{name}" if name.startswith("-") else name)
