"""From the bytes of a file to its text, or to the reason why they are not text."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, fault
from cardlang.dsl.source import Source, Span
from cardlang.dsl.typography import plain

_SAVE_AS_TEXT = "Save it again as plain text, with UTF-8 as its encoding."
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CHINESE = {"gb2312": "GB (simplified Chinese)", "cp950": "Big5 (traditional Chinese)", "gbk": "GBK (Chinese)"}
_SOUND_BY_CHANCE = 6
_DOCUMENTS = {b"{\\rtf": "rich text", b"PK\x03\x04": "a word processor's document", b"%PDF": "a PDF"}


def read_source(path: Path, wanted_at: Span | None = None) -> Source:
    name = str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        kind = GameError if wanted_at else RequestError
        message = f"{name} cannot be read: {error.strerror}."
        raise kind(Diagnostic(wanted_at, message, "Check that it is a file which you may open.")) from None
    start = Span(Source(name, ""), 0, 0)
    if len(data) > limits.FILE_BYTES:
        raise fault(start, f"A game file may hold at most {limits.FILE_BYTES:,} bytes.", "Is this the right file?")
    for beginning, what in _DOCUMENTS.items():
        if data.startswith(beginning):
            raise fault(start, f"This file is {what}, not plain text.", _SAVE_AS_TEXT)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        return Source(name, data.decode(encoding), path)
    except UnicodeDecodeError as error:
        source = Source(name, data.decode(encoding, "replace"), path)
        at = max(0, source.text.find("\ufffd"))
        cause = "is damaged here"
        if encoding == "utf-8":
            text, guess = _older_encoding(data)
            cause = f"is not saved as UTF-8, but as {guess}"
            # If much was sound UTF-8 up to here, the guess would garble more than it mends.
            start_of_file = re.split(rb"[\x80-\xff]", data, maxsplit=1)[0]
            if error.start - len(start_of_file) <= _SOUND_BY_CHANCE and not data.startswith(codecs.BOM_UTF8):
                source, at = Source(name, text, path), len(plain(start_of_file.decode()))
        raise fault(Span(source, at, at + 1), f"This file {cause}.", _SAVE_AS_TEXT) from error


def _unmarked(data: bytes) -> str:
    """A file starts with a plain letter, a space or a `#`, which in UTF-16 has a zero beside it."""
    if len(data) >= 4 and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _older_encoding(data: bytes) -> tuple[str, str]:
    """Only a guess, which is why the file is not simply read that way: one set of bytes can be valid in several."""
    # The second form is Big5's common characters, half of which end in a plain letter.
    if re.search(rb"[\x80-\xff]{3}|(?:[\xa4-\xc6][\x40-\x7e\xa1-\xfe]){2}", data):
        readings = []
        for encoding, name in _CHINESE.items():
            with suppress(UnicodeDecodeError):
                readings.append((data.decode(encoding), f"what looks like {name}"))
        if readings:
            return max(readings, key=lambda reading: sum(map(_is_everyday, set(reading[0]))))
    return data.decode("cp1252", "replace"), "Latin-1, Big5 or another older encoding"


def _is_everyday(character: str) -> bool:
    """Both standards put the characters in common use first, and a wrong guess mostly gives others."""
    return (
        b"\xa4" <= character.encode("cp950", "ignore") < b"\xc6\xa1"
        or b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8"
    )
