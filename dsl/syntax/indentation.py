"""Says which lines of a file are indented with which characters, since an editor shows them all alike."""

from __future__ import annotations

import re

from cardlang.dsl.diagnostics import listing
from cardlang.dsl.typography import FULL_WIDTH_SPACE

_NAMES = {"\t": "tabs", FULL_WIDTH_SPACE: "full-width spaces", " ": "spaces"}
_MOST_LISTED = 6


def describe_indentation(text: str) -> str:
    runs: dict[str, list[list[int]]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if (match := re.match(r"(\s+)[^\s#]", line)) and (used := [_NAMES[c] for c in _NAMES if c in match[1]]):
            own = runs.setdefault(" mixed with ".join(used), [])
            if own and own[-1][1] == number - 1:
                own[-1][1] = number
            else:
                own.append([number, number])
    return "; ".join(f"{what} on {_lines(own)}" for what, own in runs.items())


def _lines(runs: list[list[int]]) -> str:
    shown = [str(first) if first == last else f"{first} to {last}" for first, last in runs[:_MOST_LISTED]]
    word = "line" if runs[0][0] == runs[-1][1] else "lines"
    return f"{word} {listing(shown + ['more'] * (len(runs) > _MOST_LISTED), 'and')}"
