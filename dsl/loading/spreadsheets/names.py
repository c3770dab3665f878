"""Turns what a person types in a cell into a name that a game file can write."""

from __future__ import annotations

import re
import unicodedata

from cardlang.dsl.syntax.syntax_errors import RESERVED

# These signs are often all that tells two cards apart, as in "Strike" and "Strike+".
_SPELT = {"+": "plus", "&": "and", "%": "percent", "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_SIGNS = str.maketrans({sign: f" {word} " for sign, word in _SPELT.items()} | dict.fromkeys("'’‘ʼ`\ufe0e\ufe0f", ""))
_MINUS = re.compile(r"(?<!\S)[-−–](?=\d)")


def name_of(text: str) -> str:
    """`King's Court` is `kings_court`, `7 Seas` is `n7_seas`, and `Players`, which is reserved, is `players_`."""
    plain = _MINUS.sub("minus ", unicodedata.normalize("NFKC", text).lower()).translate(_SIGNS)
    spelt = " ".join(unicodedata.name(sign, "sign") for sign in plain[:10] if sign != " ").lower()
    name = "_".join(_words(plain) or _words(spelt)) or "sign"
    if not name.isidentifier():
        return f"n{name}"
    return f"{name}_" if name in RESERVED else name


def _words(text: str) -> list[str]:
    return "".join(letter if letter != "_" and f"a{letter}".isidentifier() else " " for letter in text).split()
