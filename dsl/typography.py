"""Normalises the curly quotes, full-width signs and odd spaces that word processors and input methods put in a file."""

from __future__ import annotations

import re
import unicodedata

FULL_WIDTH_SPACE = "\u3000"
_INVISIBLE = "\ufeff\u200b\u2060\u00ad"
_SPACES = dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u202f" + FULL_WIDTH_SPACE), " ")
_SIGNS: dict[int, str] = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip(map(ord, "、。【】–—−×÷│"), ",.[]---*/|", strict=True))
    | {ord("≤"): "<=", ord("≥"): ">=", ord("≠"): "!="}
    | _SPACES
)
_IN_TEXT = _SPACES | {ord("｛"): "{", ord("｝"): "}"}
_PIECE = re.compile(
    r"""(?P<margin>^[^\S\n]+)
      | "(?P<first_of_two>[^"“”\\\n]*)”(?=\ +"[^"\#\n]*”\ *$)
      | "(?P<straight>(?:[^"\\\n]|\\.)*)"
      | ["“”„＂](?P<curly>(?:[^"“”＂\\\n]|\\.)*)["“”＂]
      | [「『](?P<cornered>[^"」』\n]*)[」』]
      | [\#＃](?P<comment>.*)
      | [^"“”„＂「『\#＃\n]+""",
    re.VERBOSE | re.MULTILINE,
)
_SHOWN_VALUE = re.compile(r"(?<!\\)\{[^{}]*\}")


def normalise(text: str) -> str:
    """Turns signs and digits into ASCII, except inside quotes and comments, which stay as the author wrote them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return _PIECE.sub(_normalise_piece, unicodedata.normalize("NFC", text))


def _normalise_piece(piece: re.Match[str]) -> str:
    if piece[0].isascii():
        return piece[0]
    kind = piece.lastgroup
    if kind is None:
        return piece[0].translate(_SIGNS)
    if kind == "margin":
        # A full-width space may stand for one space or for two, so it is kept apart from them, as a tab is.
        return FULL_WIDTH_SPACE.join(part.translate(_SPACES) for part in piece[0].split(FULL_WIDTH_SPACE))
    if kind == "comment":
        return "#" + piece[kind].translate(_SPACES)
    words = re.sub(r"\\[“”＂]", r'\\"', piece[kind].translate(_IN_TEXT))
    return '"' + _SHOWN_VALUE.sub(lambda value: value[0].translate(_SIGNS), words) + '"'
