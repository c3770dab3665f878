"""Colours a game file, for Pygments and for our own terminal output."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from pygments import lexer
from pygments.lexer import RegexLexer, include
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

_GRAMMAR = re.sub(r"//.*", "", Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))
KEYWORDS = frozenset(re.findall(r'"([a-z][a-z ]*)"', _GRAMMAR))
VALUES = frozenset({"yes", "no", "none", "it", "me", "my", "active", "everyone", "players", "original"})
NAMING = frozenset(
    {"setting", "kind", "cards", "zone", "track", "define", "phase", "action", "effect", "rule", "trigger"}
)
# These are keywords only at the start of a line. Elsewhere a game may use them as names, as most do with `cards`.
LEADING = NAMING | {
    *("game", "variant", "library", "about", "use", "require", "set", "replace", "remove", "before", "after", "show"),
    *("teams", "anytime", "goal", "hint", "scenario", "move", "deal", "shuffle", "reveal", "turn", "say", "let", "add"),
    *("reset", "repeat", "do", "stop", "choose", "put", "start", "expect", "otherwise", "limit"),
    *("arrange", "tell", "tip", "guide", "length", "announce", "free", "swap", "eliminate"),
}
_UNITS = {"player", "minute", "minutes"}  # These are keywords only after a number.
_PREFIXES = ("replace", "remove", "anytime", "free", "private", "hidden")
_NAME = r"[^\W\d]\w*"


def _any_of(words: Iterable[str]) -> str:
    return rf"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})\b".replace(" ", " +")


_PHRASES = {word for word in KEYWORDS if " " in word}
_START = rf"^([ \t]*)((?:{_any_of(_PREFIXES)} +)*)"
_NOT_A_NAME = r"(?!\.| +(?:must|may|wins)\b)"
# editors/textmate.py makes the editors' grammar from these patterns too.
PATTERNS = {
    "comment": r"#.*",
    "declaration": rf"{_START}({_any_of(NAMING)})( +)({_NAME})",
    "leading": rf"{_START}({_any_of(LEADING | _PHRASES)}){_NOT_A_NAME}",
    "column": rf"(\.)({_NAME})",
    "phrase": _any_of(_PHRASES),
    "value": _any_of(VALUES),
    "keyword": _any_of(KEYWORDS - LEADING - VALUES - _PHRASES - _UNITS) + rf"(?!\.)|(?<=\d ){_any_of(_UNITS)}",
    "type": r"[A-Z]\w*",
    "call": rf"{_NAME}(?=\()",
    "name": _NAME,
    "number": r"\d+",
    "operator": r"[=!<>]=|[-+*/=<>]",
}
bygroups: Any = lexer.bygroups  # Pygments leaves it untyped


class CardlangLexer(RegexLexer):
    name = "cardlang"
    aliases: ClassVar[list[str]] = ["cardlang"]
    filenames: ClassVar[list[str]] = ["*.game"]
    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (PATTERNS["declaration"], bygroups(Whitespace, Keyword, Keyword, Whitespace, Name.Function)),
            (PATTERNS["leading"], bygroups(Whitespace, Keyword, Keyword)),
            (PATTERNS["comment"], Comment.Single),
            (r'["“]', String, "text"),
            (r"\n|[^\S\n]+", Whitespace),
            include("code"),
        ],
        "code": [
            (PATTERNS["column"], bygroups(Punctuation, Name.Property)),
            (PATTERNS["phrase"], Keyword),
            (PATTERNS["value"], Keyword.Constant),
            (PATTERNS["keyword"], Keyword),
            (PATTERNS["type"], Name.Class),
            (PATTERNS["call"], Name.Function),
            (PATTERNS["name"], Name),
            (PATTERNS["number"], Number.Integer),
            (PATTERNS["operator"], Operator),
            (r"[.,:|()\[\]{}]", Punctuation),
            (r".", Text),
        ],
        "text": [
            (r"\\.", String.Escape),
            (r"\{", String.Interpol, "shown"),
            (r'["”]|(?=\n)', String, "#pop"),
            (r'[^"”\\{\n]+|\\', String),
        ],
        "shown": [(r'\}|(?=["\n])', String.Interpol, "#pop"), include("code")],
    }


def highlight(code: str) -> list[tuple[str, str]]:
    """Splits code into pieces, each with its style: comment, text, keyword, value, name or plain."""
    styles: dict[Any, str] = {Comment: "comment", String: "text", Keyword.Constant: "value", Keyword: "keyword"}
    styles |= {Number: "value", Name.Function: "name", Name.Class: "name"}
    return [
        (piece, next((style for kind, style in styles.items() if token in kind), "plain"))
        for _offset, token, piece in CardlangLexer().get_tokens_unprocessed(code)
        if piece
    ]
