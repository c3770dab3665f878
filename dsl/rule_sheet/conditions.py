"""Words conditions in English, as stated, denied or required: `the deck must not be empty`.

This and expressions.py are two halves of one recursive pass.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.rule_sheet.english import (
    PLAINLY,
    Mood,
    amount,
    clipped,
    holds,
    named,
    plural,
    says,
    series,
    uncapitalised,
)
from cardlang.dsl.rule_sheet.names import constant, noun_for
from cardlang.dsl.types import FLAG

if TYPE_CHECKING:
    from cardlang.dsl.rule_sheet.expressions import Phrases

_DEGREES = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "==": "exactly"}
_RANKS = {"<": "lower than", "<=": "no higher than", ">": "higher than", ">=": "no lower than"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_PATTERNS = {
    builtins.SAME: ("are all the same", "have the same {0}"),
    builtins.DIFFERENT: ("are all different", "have all different {1}"),
    builtins.CONSECUTIVE: ("are consecutive", "have consecutive {1}"),
}


def clause(words: Phrases, value: Expr, mood: Mood = PLAINLY) -> str:
    match value:
        case ex.Const(answer):
            return "always" if bool(answer) != mood.negative else "never"
        case ex.Logic():
            joiner, parts = joined(value, mood)
            return f" {joiner} ".join(bracketed(words, part, its) for part, its in parts)
        case ex.Apply(Builtin(wording=str(template)) as builtin, args) if builtin.result == FLAG:
            return _from_template(words, template, args, mood)
        case ex.Apply(operators.NOT, [fact]):
            return clause(words, fact, mood.opposite)
        case ex.Apply(operators.IS_EMPTY, [items]):
            return _empty(words, items, mood)
        case ex.Apply(builtin, [left, right]) if builtin in operators.COMPARISONS.values():
            return _compared(words, left, builtin.name, right, mood)
        case ex.Apply(operators.IN, [item, items]):
            return _among(words, item, items, mood)
        case ex.Apply(operators.FACE_UP, [card]):
            return says(words.of(card), f"is face {'down' if mood.negative else 'up'}", Mood(must=mood.must))
        case ex.Apply(builtins.ANY | builtins.ALL as builtin, [items]):
            return _quantified(words, builtin is builtins.ALL, items, mood)
        case ex.Apply(builtin, [items]) if builtin in _PATTERNS:
            of_values, of_column = _PATTERNS[builtin]
            if isinstance(items, ex.Map) and (column := words.column_of(items)):
                return says(words.group(items.items).many("the"), of_column.format(column, plural(column)), mood)
            return says(words.operand(items), of_values, mood)
        case ex.Matches(card, pattern):
            return says(words.of(card), f"is {words.any_of(pattern)}", mood)
        case ex.AnyIn(pattern, cards):
            return says(words.any_of(pattern), f"is in {words.operand(cards)}", mood)
        case ex.Call():
            return words.mention(value, mood)
        case ex.TrackOf(track, holder):
            return marked(words, track, holder, mood)
        case ex.Column(subject, name):
            return says(words.of(subject), f"has yes under “{named(name)}”", mood)
        case ex.Read(variable):
            return says(words.variable(variable), "is true", mood)
        case ex.Conditional():
            then, otherwise = clause(words, value.then, mood), clause(words, value.otherwise, mood)
            return f"({then}, if {clause(words, value.condition)}; otherwise {otherwise})"
    # What is left picks a yes or a no out of a list.
    return says(words.noun_phrase(value), "is yes", mood)


def joined(value: Expr, mood: Mood) -> tuple[str, list[tuple[Expr, Mood]]]:
    """The `and` or `or` between a condition's parts, and the parts. The word is empty if there is only one part."""
    while isinstance(value, ex.Apply) and value.builtin is operators.NOT:
        value, mood = value.args[0], mood.opposite
    if not isinstance(value, ex.Logic):
        return "", [(value, mood)]
    joiner = "and" if (value.word == "and") != mood.negative else "or"
    parts: list[tuple[Expr, Mood]] = []
    for side in (value.left, value.right):
        inner, found = joined(side, mood)
        parts += found if inner == joiner else [(side, mood)]
    return joiner, parts


def marked(words: Phrases, track: Track, holder: Expr | None, mood: Mood) -> str:
    if holder:
        return says(words.of(holder), f"is marked “{named(track.name)}”", mood)
    if is_a_fact(track):
        return holds(uncapitalised(clipped(track.description or "")), mood)
    return says(f"the “{named(track.name)}” mark", "is on", mood)


def is_a_fact(track: Track) -> bool:
    """Whether its description is a statement, true or false, such as `The gate is open`."""
    return track.type == FLAG and not track.per and bool({"is", "are"} & {*(track.description or "").split()[1:-1]})


def bracketed(words: Phrases, value: Expr, mood: Mood) -> str:
    text = words.clause(value, mood)
    return f"({text})" if joined(value, mood)[0] else text


def _from_template(words: Phrases, template: str, args: tuple[Expr, ...], mood: Mood) -> str:
    """The verb is sought before the values are filled in, since they may hold verbs of their own."""
    values = [words.operand(argument) for argument in args]
    if found := re.fullmatch(r"\{0\} ((?:is|are|has|have|can|may) .+)", template):
        return says(values[0], found[1].format(*values), mood, many=words.is_many(args[0]))
    statement = template.format(*values)
    return statement if mood == PLAINLY else says("it", f"is true that {statement}", mood)


def _empty(words: Phrases, items: Expr, mood: Mood) -> str:
    if isinstance(items, ex.Filter) or words.is_many(items) or words.names_many(items):
        how_many = "at least one" if mood.negative else "no"
        return says("there", f"is {words.group(items).one(how_many)}", Mood(must=mood.must))
    return says(words.operand(items), "is empty", mood)


def _compared(words: Phrases, left: Expr, sign: str, right: Expr, mood: Mood) -> str:
    if sign == "!=":
        sign, mood = "==", mood.opposite
    elif sign in _OPPOSITES and mood.negative:
        sign, mood = _OPPOSITES[sign], mood.opposite
    other = words.compared(right)
    match left, right:
        case ex.Apply(builtins.COUNT, [ex.CardsIn() | ex.RowOf() as items]), ex.Const():
            how_many = f"{_DEGREES[sign].replace('less', 'fewer')} {amount(other, noun_for(items.type.item))}"
            return says(words.of(items), f"holds {how_many}", mood, many=words.is_many(items))
    subject = words.compared(left)
    if sign == "==":
        if other == "none":
            other = "nobody" if left.type.sort == "player" else "missing"
        if isinstance(left, ex.Column) and isinstance(right, ex.Column):
            other = f"the same as {other}"
        return says(subject, f"is {other}", mood, many=words.is_many(left))
    return says(subject, f"is {(_RANKS if left.type.is_symbol or left.type.inner else _DEGREES)[sign]} {other}", mood)


def _among(words: Phrases, item: Expr, items: Expr, mood: Mood) -> str:
    if isinstance(items, ex.Const) and items.value:
        place = constant(items.value, items.type, words.rules, "or").replace("everyone", "a player")
    elif isinstance(items, ex.ListOf):
        place = series([words.operand(one) for one in items.items], "or")
    else:
        place = (
            f"{'in' if isinstance(items, ex.CardsIn) and not words.is_many(items) else 'among'} {words.operand(items)}"
        )
    return says(words.operand(item), f"is {place}", mood)


def _quantified(words: Phrases, is_all: bool, items: Expr, mood: Mood) -> str:
    if not isinstance(items, ex.Map):
        return says(f"{'every' if is_all else 'at least'} one of {words.of(items)}", "is yes", mood)
    word = "every" if is_all else "at least one"
    if mood.negative and is_all:
        word = "at least one"
    elif mood.negative:
        # `No hand must be empty` would say that none has to be.
        word, mood = ("every", mood) if mood.must else ("no", mood.opposite)
    group = words.group(items.items, items.item)
    with words.item(items.item, group) as name:
        text = bracketed(words, items.body, mood)
    if word == "every" and mood.negative:
        return f"for {group.one('each')}, {text}"
    if text.startswith(f"{name} ") or (text.startswith(f"{name}'s ") and not group.place and not group.relative):
        return group.one(word) + text.removeprefix(name)
    if word == "no":
        return f"there is {group.one('no')} for which {text}"
    return f"for {group.one(word)}, {text}"
