"""Reads a game file and decodes it, or explains why it is not text."""

from __future__ import annotations

import codecs
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, fault
from cardlang.dsl.source import Source, Span

SAVE_AS_TEXT = "Save it again as plain text, with UTF-8 as its encoding."
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_MAGIC_NUMBERS = {b"{\\rtf": "rich text", b"PK\x03\x04": "a word processor's document", b"%PDF": "a PDF"}


def read_source(path: Path, referenced_at: Span | None = None) -> Source:
    name = str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        kind = GameError if referenced_at else RequestError
        message = f"{name} cannot be read: {error.strerror}."
        raise kind(Diagnostic(referenced_at, message, "Check that it is a file which you may open.")) from None
    start = Span(Source(name, ""), 0, 0)
    if len(data) > limits.FILE_BYTES:
        raise fault(start, f"A game file may hold at most {limits.FILE_BYTES:,} bytes.", "Is this the right file?")
    for beginning, what in _MAGIC_NUMBERS.items():
        if data.startswith(beginning):
            raise fault(start, f"This file is {what}, not plain text.", SAVE_AS_TEXT)
    encoding = next((codec for mark, codec in _BYTE_ORDER_MARKS if data.startswith(mark)), _guess_encoding(data))
    try:
        return Source(name, data.decode(encoding), path)
    except UnicodeDecodeError as error:
        source = Source(name, data.decode(encoding, "replace"), path)
        at = max(0, source.text.find("\ufffd"))
        cause = "is not saved as UTF-8" if encoding == "utf-8" else "is damaged here"
        raise fault(Span(source, at, at + 1), f"This file {cause}.", SAVE_AS_TEXT) from error


def _guess_encoding(data: bytes) -> str:
    """Guesses the encoding of a file with no byte order mark. It starts in ASCII, so UTF-16 shows as a zero byte."""
    if len(data) >= 4 and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
