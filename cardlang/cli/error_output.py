"""Prints diagnostics, in colour where a terminal is there to show it."""

from __future__ import annotations

import os
import re
import sys
from typing import TextIO

from cardlang.dsl.diagnostics import EXCERPT_LINE
from cardlang.dsl.source import printable

_ANSI_CODES = {
    "comment": "2",
    "text": "32",
    "keyword": "35",
    "value": "36",
    "name": "34",
    "error": "1;31",
    "warning": "1;33",
}
_HEAD = re.compile(r"(?:\S.*?:\d+:\d+: )?(error|warning):")


def print_error(text: str, end: str = "\n") -> None:
    text = "\n".join(map(printable, text.split("\n")))
    if supports_styles(sys.stderr):
        print_styled(colourised(text), sys.stderr, end)
    else:
        print(text, end=end, file=sys.stderr, flush=True)


def supports_styles(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_styled(text: str, stream: TextIO, end: str = "\n") -> None:
    """`text` has ANSI styles, which the classic Windows console would show raw if Rich did not translate them."""
    from rich.console import Console
    from rich.text import Text

    Console(file=stream, soft_wrap=True).print(Text.from_ansi(text), end=end)


def colourised(text: str) -> str:
    from cardlang.dsl.syntax.highlighting import highlight

    lines, severity = [], "error"
    for line in text.split("\n"):
        if excerpt := EXCERPT_LINE.fullmatch(line):
            pieces = highlight(excerpt["code"]) if excerpt["number"] else [(excerpt["code"], severity)]
            line = "".join(_styled(style, piece) for piece, style in [(excerpt["margin"], "comment"), *pieces])
        elif head := _HEAD.match(line):
            severity = head[1]
            line = line[: head.start(1)] + _styled(severity, f"{severity}:") + line[head.end() :]
        lines.append(line)
    return "\n".join(lines)


def _styled(style: str, piece: str) -> str:
    return f"\x1b[{_ANSI_CODES[style]}m{piece}\x1b[0m" if style in _ANSI_CODES else piece
