"""Says in plain words why a line does not fit the grammar."""

from __future__ import annotations

import re

from cardlang.dsl.diagnostics import GameError, fault, listing, suggest
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.common_mistakes import explain_mistake
from cardlang.dsl.syntax.tokens import Token

RESERVED = frozenset(
    {"if", "not", "yes", "no", "none", "each", "empty", "until", "and", "or", "in", "is", "then", "else", "where"}
    | {"it", "me", "my", "original", "active", "everyone", "players"}
)
STATEMENT_WORDS = frozenset(
    {"move", "deal", "shuffle", "reveal", "turn", "add", "say", "let", "set", "reset", "for", "repeat", "do", "take"}
    | {"give", "stop", "end", "reverse", "trade", "choose", "require", "put", "start", "expect", "otherwise"}
    | {"announce", "swap", "eliminate", "bring"}
)
PRESENTATION_WORDS = frozenset({"look", "arrange", "tell", "tip", "guide", "length"})
DECLARATION_WORDS = frozenset(
    {"setting", "kind", "cards", "zone", "track", "show", "define", "phase", "action", "anytime", "rule", "trigger"}
    | {"goal", "hint", "scenario", "replace", "remove", "before", "after", "effect", "free", "private", "hidden"}
    | PRESENTATION_WORDS
)
_OPERATORS = frozenset(
    {"+", "-", "*", "/", "mod", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not", "and", "or"}
    | {"where", "at", ".", "("}
)
_TRAITS = ["public", "private", "hidden", "top visible", "hidden from owner", "ordered", "uncounted", "holds"]
_SPLIT_NAME = re.compile(r"[^\W\d]\w*(?:(?:-\w+)+|(?:[ -]\w+){1,3}(?= *(?:[|,:=()\]\"#\n])))")
_JOINING_WORDS = RESERVED | {"per", "on", "when", "for", "to", "by", "alongside"}
_DESCRIBED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "_NL": "the end of the line",
    "$END": "nothing more",
}
_REFERENCE_HINT = "Compare it with a line of the same sort in a bundled game, or in the language reference."
_EXAMPLES = {
    "about": 'about "Be the first to empty your hand."',
    "remove": "remove rule follow_suit",
    "replace": "replace define points(card: Card) = 1",
    "cards": 'cards Card "{colour} {value}":',
    "if": "if deck is empty:",
    "do": "do scoring",
    "require": "require card.value > 3",
    "before": "before scoring:",
    "after": "after each turn:",
    "take": "take turns until deck is empty:",
    "expect": "expect seat(1).score == 3",
    "say": 'say "{active} leads."',
    "shuffle": "shuffle deck",
    "game": 'game "My game"',
    "variant": 'variant "Small hands" of terra',
    "players": "players 3 to 6",
    "setting": 'setting hand_size = 5 "Cards in a hand"',
    "kind": "kind Colour: red, green, blue",
    "zone": "zone hand per player: private",
    "track": 'track score per player = 0 "Points"',
    "show": 'show count(it) on deck "Left"',
    "look": "look of Card:",
    "arrange": "arrange hand by it.suit",
    "tell": 'tell play "{me} plays {card}"',
    "tip": 'tip play "The highest card takes the trick."',
    "guide": 'guide "The aim" "Be the first to empty your hand."',
    "length": "length 20 to 30 minutes",
    "announce": 'announce "{active} is out!"',
    "define": "define points(card: Card) = card.value",
    "phase": "phase main:",
    "action": 'action play "Play a card":',
    "effect": 'effect skip of Card(eight) "The next player misses a turn.":',
    "free": 'free action peek alongside play "Look at the top card":',
    "private": 'private track cash per player = 30 "Cash"',
    "hidden": "hidden track answer = 0",
    "swap": "swap my.hand with left(me).hand",
    "eliminate": "eliminate active",
    "bring": "bring back everyone",
    "rule": 'rule follow_suit on play "Follow suit":',
    "trigger": "trigger out_of_cards when deck is empty:",
    "goal": "goal highest my.score",
    "scenario": 'scenario "A tie is shared" for 3 players:',
    "move": "move card to discard",
    "deal": "deal 5 from deck to hand",
    "let": "let card = top(deck)",
    "set": "set hand_size = 6",
    "add": "add 1 to my.score",
    "for": "for player in everyone:",
    "repeat": "repeat 3 times:",
    "choose": "choose card from my.hand",
    "put": "put 2 Card(red), Card(blue) in deck",
}


def explain(tokens: list[Token], index: int, line_start: int, expected: set[str]) -> GameError:
    """`expected` holds the spelling of each keyword and sign that would have fitted at `tokens[index]`."""
    if index >= len(tokens):
        last = tokens[-1].span
        return fault(
            Span(last.source, last.end, last.end),
            f"This stops too soon: {_in_words(expected)} should follow.",
            "Finish it.",
        )
    token, first = tokens[index], tokens[line_start]
    for word in (first, token):
        lower = word.text.lower()
        is_keyword = (
            lower in expected if word is token else lower in STATEMENT_WORDS | RESERVED and index <= line_start + 2
        )
        if word.kind == "word" and lower != word.text and is_keyword:
            return fault(word.span, "The words of the language are written in small letters.", f"Write `{lower}`.")
    if token.span.line == first.span.line and (known := explain_mistake(first.span.line_text)):
        return fault((first if index <= line_start + 1 else token).span, *known)
    if index == line_start:
        return _bad_line_start(token, expected)
    if index == line_start + 1 and "must" in expected and first.text not in RESERVED:
        if first.text in DECLARATION_WORDS:
            return fault(first.span, f"`{first.text}` cannot stand inside a block.", "Start it at the left edge.")
        if hint := suggest(first.text, STATEMENT_WORDS):
            return fault(first.span, f"A line cannot start with `{first.text}`.", hint)
        if hint := suggest(token.text, ["must", "may", "wins", "chooses", "passes", "cannot"]):
            return fault(token.span, f"`{token.text}` does not fit here.", hint)
        hint = f"Run a phase with `do {first.text}`, or ask for an action with `active must {first.text}`."
        return fault(first.span, f"A line cannot start with `{first.text}`.", hint)
    if split := _split_name(tokens, index, line_start, expected):
        return split
    example = f"For example: {_EXAMPLES[first.text]}" if first.text in _EXAMPLES else _REFERENCE_HINT
    previous = tokens[index - 1].span
    begins_a_line = token.span.line > previous.line
    if ":" in expected and not _has_open_bracket(tokens[line_start:index]) and (begins_a_line or not token.text):
        return fault(Span(previous.source, previous.end, previous.end), "This line needs a `:` at its end.", example)
    if "piles" in expected and tokens[index - 1].kind == "word":
        # An unknown trait is parsed as the number in `N piles`, so the parser fails only at the next token.
        hint = suggest(previous.text, _TRAITS, f"A zone can be {listing(_TRAITS)}.")
        return fault(previous, f"`{previous.text}` is not something that a zone can be.", hint)
    if not token.text:
        return fault(token.span, f"This line stops too soon: {_in_words(expected)} should follow.", example)
    if begins_a_line and "_NL" in expected:
        return fault(
            token.span,
            "This line is indented more than the one above, so it is read as a part of it.",
            "Line it up with the line above.",
        )
    if token.text == "=" and "==" in expected:
        return fault(token.span, "One `=` gives a value; comparing takes two.", "Write `==`.")
    if token.text in RESERVED and "NAME" in expected and "NUMBER" not in expected:
        return fault(token.span, f"`{token.text}` is a word of the language, so it cannot be a name.", "Pick another.")
    if previous.text == ":" and "_NL" in expected:
        return fault(token.span, "What follows `:` goes on the next line, indented.", "Break the line after the `:`.")
    hint = (
        suggest(token.text, _keywords(expected), example) if len(token.text) > 2 and token.kind == "word" else example
    )
    return fault(token.span, f"`{token.text}` does not fit here: {_in_words(expected)} should come next.", hint)


def _split_name(tokens: list[Token], index: int, line_start: int, expected: set[str]) -> GameError | None:
    """The error for a name that is written as several words, such as `jelly bean` or `draw-again`."""
    first, previous, token = tokens[line_start], tokens[index - 1], tokens[index]
    source, lead = previous.span.source, tokens[index - 2].text
    words = _SPLIT_NAME.match(source.text, previous.span.start)
    if not words or words.end() <= token.span.start or previous.text in RESERVED or previous is first:
        return None
    parts, span = re.split("[ -]", words[0]), Span(source, *words.span())
    if previous.text in ("every", "all") or suggest(previous.text, ["each"]):
        return fault(previous.span, f"`{previous.text}` does not fit here.", "Write `each`.") if lead == "|" else None
    is_listed = lead in ("|", "(", "[", ",") or (lead == ":" and first.text == "kind")
    # Without the sign that follows a declared name, it is likelier that this sign was left out.
    signs = ("=", "(") if lead in ("setting", "track", "define") else (":", "(", '"')
    is_declared = lead in DECLARATION_WORDS - {"goal", "hint", "show", "remove", "replace", "look", "guide"}
    is_declared &= source.text[span.end : span.end + 20].lstrip(" ").startswith(signs)
    is_plain = not any(part in _JOINING_WORDS or part[0].isdigit() for part in parts[1:])
    if token.text != "-" and ((first.text == "zone" and is_listed) or suggest(token.text, _keywords(expected))):
        return None
    if token.text != "-" and not (is_plain and (is_listed or is_declared)):
        return None
    hint = f"Write `{'_'.join(parts)}`."
    if first.text == "|":
        hint += " If it is text for players to read, put it in double quotes."
    elif is_listed and token.text != "-":
        hint += " If these are separate things, put a comma between them."
    return fault(span, f"A name cannot have {'a `-`' if token.text == '-' else 'a space'} in it.", hint)


def _bad_line_start(token: Token, expected: set[str]) -> GameError:
    if token.text in ("else", "otherwise"):
        owner = "an `if`" if token.text == "else" else "a `must` or `may`"
        return fault(
            token.span,
            f"This `{token.text}` does not follow {owner} that starts in the same column.",
            "Line the two up.",
        )
    if "phase" in expected and token.text in STATEMENT_WORDS:
        return fault(token.span, f"`{token.text}` belongs inside a phase or an action.", "Indent it under one.")
    hint = f"Here a line starts with {_in_words(expected)}." if len(expected) < 6 else _REFERENCE_HINT
    return fault(
        token.span, f"A line cannot start with `{token.text}`.", suggest(token.text, _keywords(expected), hint)
    )


def _has_open_bracket(tokens: list[Token]) -> bool:
    return sum(token.text == "(" for token in tokens) > sum(token.text == ")" for token in tokens)


def _keywords(expected: set[str]) -> list[str]:
    return [word for word in expected if word[0].islower()]


def _in_words(expected: set[str]) -> str:
    if {"NUMBER", "NAME", "["} <= expected:
        words = expected & {"public", "private", "hidden", "ordered", "holds", "empty"}
        return listing([f"`{word}`" for word in sorted(words)] + ["a value"])
    # Any value could go on with an operator, which is seldom what was meant.
    if "." in expected or "+" in expected:
        expected = expected - _OPERATORS - ({"to"} if len(expected - _OPERATORS) > 1 else set()) or expected
    words = expected - {"_INDENT", "_DEDENT", "chooses", "passes", "cannot"}
    return listing(sorted(_DESCRIBED.get(word, f"`{word}`") for word in words))
