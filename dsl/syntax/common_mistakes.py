"""Lines that people often write by mistake, each with a message and a hint on what to write instead."""

from __future__ import annotations

import re

_NAME = r"[^\W\d][\w.]*"
_TERM = r"[\w.]+(?:\([^()]*\)[\w.]*)?"  # Such a term needs no brackets after a minus.
_TAKE = "(take|remove)(?: away| off)?"
_ALL = "(?:everyone|everybody|(?:each|every) player|(?:all )?players)"
_NO_TAKING = r"`\1` does not lower a number or move cards."
_NO_DRAWING = "There is no line for drawing: every card goes from one zone to another."
_DRAW = "Write `move 1 from deck to my.hand`, or in a phase `active.hand`."
# A faulty line that matches a pattern gets its message and its hint, in which \1 and so on are filled in.
_MISTAKES = [
    (rf"({_NAME}) ?\+= ?(.+)", "There is no `+=`.", r"Write `add \2 to \1`."),
    (rf"({_NAME}) ?-= ?({_TERM})$", "There is no `-=`.", r"Write `add -\2 to \1`."),
    (rf"({_NAME}) ?-= ?(.+)", "There is no `-=`.", r"Write `add -(\2) to \1`."),
    (rf"({_NAME}) ?= ?([^=].*)", "A line cannot start with a name and `=`.", r"Write `set \1 = \2`."),
    (rf"set ({_NAME}) to (.+)", "`set` takes `=`, not `to`.", r"Write `set \1 = \2`."),
    (rf"(subtract|deduct) ({_TERM})(?: points?)? from (.+)", r"There is no `\1`.", r"Write `add -\2 to \3`."),
    (r"(subtract|deduct) (.+) from (.+)", r"There is no `\1`.", r"Write `add -(\2) to \3`."),
    (rf"{_TAKE} ({_TERM})(?: points?)? from (\S*(?:score|points))$", _NO_TAKING, r"Write `add -\2 to \3`."),
    (rf"{_TAKE} (.+) from (\S*(?:score|points))$", _NO_TAKING, r"Write `add -(\2) to \3`."),
    (
        rf"{_TAKE} ({_TERM}) from (\S+)$",
        _NO_TAKING,
        r"For a number, write `add -\2 to \3`. For cards, write `move \2 from \3 to …`.",
    ),
    (
        rf"(\S+) loses ({_TERM}) points?$",
        "Points are lost by adding a negative number.",
        r"Write `add -\2 to \1.score`.",
    ),
    (rf"{_ALL} (?:draws?|gets?|takes?) (?:a|one) card\b", _NO_DRAWING, "Write `deal 1 from deck to hand`."),
    (rf"{_ALL} (?:draws? (\w+)|(?:gets?|takes?) (\w+) cards?)\b", _NO_DRAWING, r"Write `deal \1\2 from deck to hand`."),
    (r"(\S+) draws (?:a|one) card\b", _NO_DRAWING, r"Write `move 1 from deck to \1.hand`."),
    (r"(\S+) draws (\w+)", _NO_DRAWING, r"Write `move \2 from deck to \1.hand`."),
    (
        r'(variant ".*" of|use) ([^\s"]+(?: +[^\s"]+)+?)(?:\.game)?$',
        "A file's name that has spaces in it goes between double quotes.",
        r'Write `\1 "\2"`.',
    ),
    (
        r'[^"]*\{ ?(\d+) ?, ?(\d+)',
        "Each step of a scale needs a number and what it gives.",
        r"Write a scale such as `{\1: 1, \2: 2}`.",
    ),
    (r"while (.+?):?$", "There is no `while`.", "Write `repeat until …:`, with the condition that ends it."),
    (r"elif\b", "There is no `elif`.", "Write `else if`."),
    (r"for (?:each|every) ([^\W\d]\w*) in\b", "`for` is followed by a name alone.", r"Write `for \1 in …:`."),
    (r"for (?:each|every) player\b", "`for` needs a name and a list.", "Write `for player in everyone:`."),
    (
        r"(?:each|every) player\b",
        "A line cannot start this way.",
        "Write `for player in everyone:`, and indent the rest.",
    ),
    (r"(draw|discard|play|take|give) \d", r"There is no `\1` line: every card goes from one zone to another.", _DRAW),
    (
        r"(deal .+ from .+) to (?:each|every|all|everyone|players)\b",
        "`deal` goes round the table by itself.",
        r"Name the zone: `\1 to hand`.",
    ),
    (r"deal (.+ from .+ to \S*\.\w+)", "`deal` gives cards to every player.", r"For one player, write `move \1`."),
    (
        r"deal (\w+)(?: cards?)? to\b",
        "`deal` needs to know where the cards come from.",
        r"Write `deal \1 from deck to hand`.",
    ),
    (r"(move|deal) (\w+) cards? (from .+)", "The number stands alone here.", r"Write `\1 \2 \3`."),
    (r".*\b(my|active) (hand|score)\b", "A dot joins a player to what is theirs.", r"Write `\1.\2`."),
    (r".*?(\w+)['’]s (\w+)", "A dot joins a player or a card to what is theirs.", r"Write `\1.\2`."),
    (r"zone .*: *face[ -]?down", "A zone that nobody sees is called `hidden`.", "Write `hidden`."),
    (r"zone .*: *face[ -]?up", "A zone that everyone sees is called `public`.", "Write `public`."),
    (r"players (\d+) ?[-,] ?(\d+)", "A range is written with `to`.", r"Write `players \1 to \2`."),
    (r"(game|about|library|say) ([^\"]+)$", "Text goes between double quotes.", r'Write `\1 "\2"`.'),
    (
        r"(remove \w+) (\w+) (\w+)$",
        "A name has no spaces in it.",
        r"Join its words with `_`, in small letters: `\1 \2_\3`.",
    ),
    (r"//|--|/\*", "This is not how a comment starts.", "Start it with `#`."),
    (r"```", "This line is Markdown's frame around the game, not a part of it.", "Delete it."),
    (r"[^\"]*&&", "There is no `&&`.", "Write `and`."),
    (r"[^\"|]*\|\|", "There is no `||`.", "Write `or`."),
    (r"\|.*[^|\s]$", "A table's row ends in `|`.", "Add one after the last cell."),
]


def explain_mistake(line: str) -> tuple[str, str] | None:
    line = re.sub(r'\s*#[^"]*$', "", line.strip()[:200])
    for pattern, message, hint in _MISTAKES:
        if match := re.match(pattern, line):
            return match.expand(message), match.expand(hint)
    return None
