"""Puts conditions into words, as they stand, denied or demanded: `the deck must not be empty`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardlang.dsl.ir.rules import Expr, Track
from cardlang.dsl.rule_sheet import glossary
from cardlang.dsl.rule_sheet.english import PLAINLY, Mood, amount, clipped, holds, named, plural, says, series, small
from cardlang.dsl.rule_sheet.names import constant, noun_for
from cardlang.dsl.types import FLAG

if TYPE_CHECKING:
    from cardlang.dsl.rule_sheet.expressions import Phrases

_DEGREES = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "==": "exactly"}
_RANKS = {"<": "lower than", "<=": "no higher than", ">": "higher than", ">=": "no lower than"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_PATTERNS = {
    "same": ("are all the same", "have the same {0}"),
    "different": ("are all different", "have all different {1}"),
    "consecutive": ("are consecutive", "have consecutive {1}"),
}


def clause(words: Phrases, value: Expr, mood: Mood = PLAINLY) -> str:
    op, args = value.op, value.args
    match op:
        case "const":
            return "always" if bool(value.data) != mood.negative else "never"
        case "not" if args[0].type == FLAG:
            return clause(words, args[0], mood.opposite)
        case "not":
            return _empty(words, args[0], mood)
        case "binary" if value.data in ("and", "or"):
            joiner, parts = joined(value, mood)
            return f" {joiner} ".join(_bracketed(words, part, its) for part, its in parts)
        case "binary" | "order":
            return _compared(words, value, mood)
        case "in":
            return _among(words, args[0], args[1], mood)
        case "matches":
            return says(words.of(args[0]), f"is {words.any_of(args[1])}", mood)
        case "face_up":
            return says(words.of(args[0]), f"is face {'down' if mood.negative else 'up'}", Mood(must=mood.must))
        case "any_in":
            return says(words.any_of(args[0]), f"is in {words.operand(args[1])}", mood)
        case "any" | "all":
            return _quantified(words, value, mood)
        case "same" | "different" | "consecutive":
            if column := words.column_of(args[0]):
                predicate = _PATTERNS[op][1].format(column, plural(column))
                return says(words.group(args[0].args[0]).many("the"), predicate, mood)
            return says(words.operand(args[0]), _PATTERNS[op][0], mood)
        case "call":
            return glossary.mention(words, value, mood)
        case "track":
            return marked(words, value.data, args, mood)
        case "column":
            return says(words.of(args[0]), f"has yes under “{named(value.data)}”", mood)
        case "var":
            return says(words.variable(value.data), "is true", mood)
        case "if":
            then, otherwise = (clause(words, branch, mood) for branch in args[1:])
            return f"({then}, if {clause(words, args[0])}; otherwise {otherwise})"
    # What is left picks a yes or a no out of a list.
    return says(words.from_a_list(value), "is yes", mood)


def joined(value: Expr, mood: Mood) -> tuple[str, list[tuple[Expr, Mood]]]:
    """The word between a condition's parts, and the parts; no word if there is only one."""
    while value.op == "not" and value.args[0].type == FLAG:
        value, mood = value.args[0], mood.opposite
    if value.op != "binary" or value.data not in ("and", "or"):
        return "", [(value, mood)]
    joiner = "and" if (value.data == "and") != mood.negative else "or"
    parts: list[tuple[Expr, Mood]] = []
    for side in value.args:
        inner, found = joined(side, mood)
        parts += found if inner == joiner else [(side, mood)]
    return joiner, parts


def marked(words: Phrases, track: Track, whose: tuple[Expr, ...], mood: Mood) -> str:
    if whose:
        return says(words.of(whose[0]), f"is marked “{named(track.name)}”", mood)
    if is_a_fact(track):
        return holds(small(clipped(track.description or "")), mood)
    return says(f"the “{named(track.name)}” mark", "is on", mood)


def is_a_fact(track: Track) -> bool:
    """Whether its description is a statement, true or false, such as `The gate is open`."""
    return track.type == FLAG and not track.per and bool({"is", "are"} & {*(track.description or "").split()[1:-1]})


def _bracketed(words: Phrases, value: Expr, mood: Mood) -> str:
    text = clause(words, value, mood)
    return f"({text})" if joined(value, mood)[0] else text


def _empty(words: Phrases, items: Expr, mood: Mood) -> str:
    if items.op == "filter" or words.is_many(items) or words.names_many(items):
        how_many = "at least one" if mood.negative else "no"
        return says("there", f"is {words.group(items).one(how_many)}", Mood(must=mood.must))
    return says(words.operand(items), "is empty", mood)


def _compared(words: Phrases, value: Expr, mood: Mood) -> str:
    (left, right), sign = value.args, value.data
    if sign == "!=":
        sign, mood = "==", mood.opposite
    elif sign in _OPPOSITES and mood.negative:
        sign, mood = _OPPOSITES[sign], mood.opposite
    other = words.of(right) if right.op != "if" else words.operand(right)
    if left.op == "count" and left.args[0].op in ("cards", "row") and right.op == "const":
        items = left.args[0]
        how_many = f"{_DEGREES[sign].replace('less', 'fewer')} {amount(other, noun_for(items.type.item))}"
        return says(words.of(items), f"holds {how_many}", mood, many=words.is_many(items))
    subject = words.of(left) if left.op != "if" else words.operand(left)
    if sign == "==":
        if other == "none":
            other = "nobody" if left.type.sort == "player" else "missing"
        if left.op == right.op == "column":
            other = f"the same as {other}"
        return says(subject, f"is {other}", mood, many=words.is_many(left))
    return says(subject, f"is {(_RANKS if left.type.is_symbol else _DEGREES)[sign]} {other}", mood)


def _among(words: Phrases, item: Expr, items: Expr, mood: Mood) -> str:
    if items.op == "const" and items.data:
        place = constant(items.data, items.type, words.rules, "or").replace("everyone", "a player")
    elif items.op == "list":
        place = series([words.operand(one) for one in items.args], "or")
    else:
        place = f"{'in' if items.op == 'cards' and not words.is_many(items) else 'among'} {words.operand(items)}"
    return says(words.operand(item), f"is {place}", mood)


def _quantified(words: Phrases, value: Expr, mood: Mood) -> str:
    items = value.args[0]
    if items.op != "map":
        return says(f"{'every' if value.op == 'all' else 'at least'} one of {words.of(items)}", "is yes", mood)
    word = "every" if value.op == "all" else "at least one"
    if mood.negative and value.op == "all":
        word = "at least one"
    elif mood.negative:
        # `No hand must be empty` would say that none has to be.
        word, mood = ("every", mood) if mood.must else ("no", mood.opposite)
    group = words.group(items.args[0], items.data)
    with words.item(items.data, group) as name:
        text = _bracketed(words, items.args[1], mood)
    if word == "every" and mood.negative:
        return f"for {group.one('each')}, {text}"
    if text.startswith(f"{name} ") or (text.startswith(f"{name}'s ") and not group.place and not group.relative):
        return group.one(word) + text.removeprefix(name)
    if word == "no":
        return f"there is {group.one('no')} for which {text}"
    return f"for {group.one(word)}, {text}"
