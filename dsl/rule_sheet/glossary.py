"""A game's defines as terms: how each is mentioned, and what it means."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.rules import Define, Expr
from cardlang.dsl.rule_sheet import conditions, translated_conditions
from cardlang.dsl.rule_sheet.blocks import Item, bold
from cardlang.dsl.rule_sheet.english import (
    LONGEST_TEXT,
    PLAINLY,
    Mood,
    capital,
    clipped,
    holds,
    is_plural,
    is_verb,
    says,
    sentence,
    small,
)
from cardlang.dsl.rule_sheet.folding import phrase_of
from cardlang.dsl.rule_sheet.vocabulary import belonging, is_translated, named, series
from cardlang.dsl.types import FLAG

if TYPE_CHECKING:
    from cardlang.dsl.rule_sheet.expressions import Phrases


def mention(words: Phrases, call: Expr, mood: Mood = PLAINLY) -> str:
    words.terms[call.data] = None
    # A description may name a value twice, and so double it at each call within a call.
    return clipped(_term(call.data, [words.operand(argument) for argument in call.args], mood), 2 * LONGEST_TEXT)


def explained(words: Phrases, define: Define) -> Item:
    names = [words.variable(param) if is_translated() else f"the {named(param.name)}" for param in define.params]
    words.called.update(zip(define.params, names, strict=True))
    head = bold(capital(_term(define, names, PLAINLY)))
    meaning = clipped(define.description or "").partition(": ")[2]
    if meaning and phrase_of(define) and not is_translated():
        return Item(sentence(f"{head}{' if' if define.type == FLAG else ':'} {meaning}"))
    if define.description and not phrase_of(define) and not is_translated():
        head += f" ({clipped(define.description)})"
    body = words.folder.body(define)
    if define.type == FLAG:
        return _spelt_out(words, body, PLAINLY, _("{term} if ", term=head))
    if body.op == "if":
        return Item(f"{head}:", [Item(case) for case in words.cases(body)])
    return Item(sentence(f"{head}: {words.of(body)}"))


def glossary(words: Phrases) -> list[Item]:
    """Every term mentioned so far, and those that their meanings mention."""
    items: dict[Define, Item] = {}
    while pending := [define for define in words.terms if define not in items]:
        items |= {define: explained(words, define) for define in pending}
    return list(items.values())


def _spelt_out(words: Phrases, condition: Expr, mood: Mood, lead: str = "") -> Item:
    joiner, parts = conditions.joined(condition, mood)
    if not joiner:
        return Item(lead + words.clause(condition, mood) + ("." if lead else ""))
    how_many = (
        _("at least one of these holds")
        if joiner == "or"
        else _("all of these hold")
        if parts[2:]
        else _("both of these hold")
    )
    return Item(f"{lead}{how_many}:", [_spelt_out(words, part, its) for part, its in parts])


def _term(define: Define, values: list[str], mood: Mood) -> str:
    if is_translated():
        return translated_conditions.term(define, values, mood.negative)
    if phrase_of(define):
        return _described(define, values, mood)
    name = named(define.name)
    if define.type != FLAG:
        if " " in name or name.endswith(("ed", "en")) or values[1:]:
            return f"the “{name}” for {series(values)}" if values else f"the “{name}”"
        return belonging(values[0], name) if values else f"the {name}"
    if values and is_verb(name.split()[0]):
        return says(values[0], f"{name} {series(values[1:])}", mood)
    if len(values) == 1 and name.endswith("ed"):
        return says(values[0], f"is {name}", mood)
    return says(f"“{name}”", f"holds for {series(values)}" if values else "holds", mood)


def _described(define: Define, values: list[str], mood: Mood) -> str:
    text = small(phrase_of(define)).rstrip(".")
    given = {f"the {named(param.name)}".lower(): value for param, value in zip(define.params, values, strict=True)}
    if not given:
        return holds(text, mood) if define.type == FLAG else text if text.startswith("the ") else f"the “{text}”"
    names = "|".join(map(re.escape, sorted(given, key=len, reverse=True)))

    def filled(part: str) -> str:
        part = re.sub(rf"(?:{names})\b", lambda found: given.get(found[0].lower(), found[0]), part, flags=re.IGNORECASE)
        return re.sub(r"\byou has\b", "you have", re.sub(r"\byou's\b", "your", part))

    if define.type != FLAG:
        return filled(text)
    found = re.fullmatch(rf"({names}) ((\w+).*)", text, re.IGNORECASE)
    if found and is_verb(found[3]):
        subject = given.get(found[1].lower(), found[1])
        return says(subject, filled(found[2]), mood, many=is_plural(found[1]))
    return holds(filled(text), mood)
