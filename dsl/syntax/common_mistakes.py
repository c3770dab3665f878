"""Lines that people often write by mistake, each with a message and a hint on what to write instead."""

from __future__ import annotations

import re

_NAME = r"[^\W\d][\w.]*"
_TERM = r"[\w.]+(?:\([^()]*\)[\w.]*)?"  # Such a term needs no brackets after a minus.
_TAKE = "(take|remove)(?: away| off)?"
_ALL = "(?:everyone|everybody|(?:each|every) player|(?:all )?players)"
_SPREADSHEET = r'"?([^":\s][^":]*\.(?:csv|tsv|xlsx))"?'
_FROM_A_FILE = "A spreadsheet is named after `from`, in quotes, at the very end of the line."
_NO_TAKING = r"`\1` does not lower a number or move cards."
_NO_DRAWING = "There is no line for drawing: every card goes from one zone to another."
_DRAW = "Write `move 1 from deck to my.hand`, or in a phase `active.hand`."
_SIGHT_FIRST = "Who sees a track is said before the word `track`."
_OF_CARDS = "An effect needs a name, and then `of` and the cards that have it."
_OUT = "A player is put out of the game with `eliminate`."
_SECRETLY = "A secret move has the one word `secretly`, at the end of its line."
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
    (
        r"zone .*: *(?:secret|invisible)\b",
        "A zone's cards are kept secret with `private` or `hidden`.",
        "Write `private` if their owner sees them, or `hidden` if nobody does.",
    ),
    (
        r"zone .*[:,] *(?=grid |\d+ ?[x×*] ?\d+ *(?:,|$|grid)|\d+ ?(?:x|by) ?\d+ (?:piles|grid))\D*(\d+)\D+(\d+)",
        "A grid is its width and its height, with `by` between them.",
        r"Write just `\1 by \2`.",
    ),
    (
        r"(private|hidden|public) zone (\w+(?: per \w+)?)",
        "Who sees a zone is said after its name.",
        r"Write `zone \2: \1`.",
    ),
    (
        r"secret track (\w+ per (?:player|team)\b)",
        "There is no `secret track`.",
        r"Write `private track \1 …`, which its owner sees, or `hidden track \1 …`, which nobody does.",
    ),
    (r"secret track (\w+)", "There is no `secret track`.", r"Write `hidden track \1 …`, which nobody sees."),
    (rf"cards(?: from|:) {_SPREADSHEET}", "The cards need a name for their type.", r'Write `cards Card from "\1"`.'),
    (
        rf'((?:replace )?cards \w+(?: "[^"]*")?)(?! from "[^"]*"$)(?::? from|:| in| =) {_SPREADSHEET}',
        _FROM_A_FILE,
        r'Write `\1 from "\2"`. A text for the labels goes before `from`.',
    ),
    (r"public track (\w+)", "A track is public unless it says otherwise.", r"Write `track \1 …`."),
    (r"track (private|hidden) (?!per\b)(\w+)", _SIGHT_FIRST, r"Write `\1 track \2 …`."),
    (r'track (\w+)(?:[^"]|"[^"]*")*[ :,](private|hidden)$', _SIGHT_FIRST, r"Write `\2 track \1 …`."),
    (
        r"(?:replace )?effect (?:of |on |for )?([A-Z]\w*(?:\([^()]*\))?) *(?:[:\"]|$)",
        _OF_CARDS,
        r"Write `effect NAME of \1`, with a name of your own.",
    ),
    (r"((?:replace )?effect \w+) (?:on|for|when) (\w+(?:\([^()]*\))?)", _OF_CARDS, r"Write `\1 of \2`."),
    (r"((?:replace )?effect \w+) *(?:[:\"]|$)", _OF_CARDS, r"Write `\1 of TYPE(VALUE)`, as in `\1 of Card(ace)`."),
    (
        r"(?:replace )?effect \w+\(",
        "An effect has no parameters.",
        "Its card is called `this`. Let the player `choose` the rest.",
    ),
    (
        r"(?:replace )?effect \w+ of \w+(?:\([^()]*\))? *(?:[+,]|(?:or|and|where)\b)",
        "An effect belongs to the cards of one pattern.",
        "Give these cards a column with the same value, as in `Card(wild = yes)`, or write an effect for each.",
    ),
    (
        r"((?:replace )?effect) (\w+) (\w+) of\b",
        "A name cannot have a space in it.",
        r"Write `\1 \2_\3 of …`.",
    ),
    (r"effect of (?!of\b)([^:]+)$", "A card's effect is run with `do`.", r"Write `do effect of \1`."),
    (
        r"(?:do|trigger|run|use|resolve) (?:the )?effects? (?:of |on )?(?!of\b)(\S+)$",
        "A card's effect is run with `do effect of`.",
        r"Write `do effect of \1`.",
    ),
    (r"do (\S+)\.effect$", "A card's effect is run with `do effect of`.", r"Write `do effect of \1`."),
    (
        r"(?:free anytime|anytime free) action (\w+)",
        "An `anytime` action never uses up a decision.",
        r"Write `anytime action \1`.",
    ),
    (
        r"secret action (\w+)",
        "It is the decision that is secret, not the action.",
        r"Write `action \1`, and ask for it with `PLAYERS must \1 secretly`.",
    ),
    (r"(?:eliminate (?:the )?player|knock out|kill|remove player) (\S+)$", _OUT, r"Write `eliminate \1`."),
    (r"(?:eliminate|remove) (\S+) from (?:the )?(?:game|round|play)$", _OUT, r"Write `eliminate \1`."),
    (r"(\S+) (?:is|are|goes|drops) (?:out|eliminated)$", _OUT, r"Write `eliminate \1`."),
    (
        r"(?:bring (\S+) back|(?:revive|restore) (\S+))$",
        "A player comes back with `bring back`.",
        r"Write `bring back \1\2`.",
    ),
    (
        r"(?:swap|exchange|switch) (\S+?)(?:,| and| for| to) (\S+)$",
        "Two piles are swapped with `swap … with`.",
        r"Write `swap \1 with \2`.",
    ),
    (
        r"(?:exchange|switch) (\S+) with (\S+)$",
        "Two piles are swapped with `swap … with`.",
        r"Write `swap \1 with \2`.",
    ),
    (
        r"(.+?) (?:secretly (must|may)|(must|may) secretly) (?!or\b|at once)(\w.*)",
        _SECRETLY,
        r"Write `\1 \2\3 \4 secretly`.",
    ),
    (
        r"(.+? (?:must|may) .+?) (?:in secret|in private|privately|secretly at once|at once,? secretly)$",
        _SECRETLY,
        r"Write `\1 secretly`.",
    ),
    (
        r'(?:(?:say|announce|whisper) to|tell|whisper) (me|active|\S*[.(]\S*|(?<=to )\S+) (".*")$',
        "The text comes first, and then who reads it.",
        r"Write `say \2 to \1`.",
    ),
    (r'whisper (".*") to (.+)', "There is no `whisper`.", r"Write `say \1 to \2`."),
    (
        r'(say|announce) (".*") (?:secretly|privately|in secret)$',
        "A private line names its readers.",
        r"Write `\1 \2 to me`.",
    ),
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
