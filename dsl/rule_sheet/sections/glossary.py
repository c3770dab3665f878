"""The section of a sheet that says what each of a game's defines means."""

from __future__ import annotations

import re

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Define, Expr
from cardlang.dsl.rule_sheet.blocks import Item, bold
from cardlang.dsl.rule_sheet.language.english import phrase_of
from cardlang.dsl.rule_sheet.language.text import capital, clipped, sentence
from cardlang.dsl.rule_sheet.language.vocabulary import book
from cardlang.dsl.rule_sheet.phrases import conditions
from cardlang.dsl.rule_sheet.phrases.expressions import Phrases
from cardlang.dsl.rule_sheet.phrases.groups import THIS
from cardlang.dsl.rule_sheet.phrases.names import group_of
from cardlang.dsl.types import FLAG


def explained(words: Phrases, define: Define) -> Item:
    for param in define.params:
        is_alone = sum(other.type == param.type for other in define.params) == 1
        if param.name == "player" or (len(param.name) == 1 and is_alone):
            words.called[param] = group_of(param.type).one(THIS)
    names = [words.variable(param) for param in define.params]
    head = bold(capital(conditions.term(define, names)))
    if text := meaning(define):
        return Item(sentence(_("{term} if ", term=head) + text if define.type == FLAG else f"{head}: {text}"))
    if define.description and not phrase_of(define):
        head += f" ({clipped(book().text(define.description))})"
    body = words.folder.body(define)
    if define.type == FLAG:
        return _outline(words, body, False, _("{term} if ", term=head))
    if isinstance(body, ex.Conditional):
        return Item(f"{head}:", [Item(case) for case in words.cases(body)])
    return Item(sentence(f"{head}: {words.of(body)}"))


def glossary(words: Phrases, *, trusting: bool = False) -> list[Item]:
    """Every term mentioned so far, and those that their meanings mention.

    If `trusting`, a term that is given in its author's words is explained only if its author does so.
    """
    items: dict[Define, list[Item]] = {}
    while pending := [define for define in words.terms if define not in items]:
        for define in pending:
            is_clear = trusting and phrase_of(define) and not meaning(define)
            items[define] = [] if is_clear else [explained(words, define)]
    return [item for found in items.values() for item in found]


def meaning(define: Define) -> str:
    """What follows the colon in a description such as `The pot: all that has been bet`."""
    parts = re.split(": |：", clipped(book().text(define.description or "")), maxsplit=1)
    return parts[1] if parts[1:] else ""


def _outline(words: Phrases, condition: Expr, denied: bool, lead: str = "") -> Item:
    joiner, parts = conditions.joined(condition, denied)
    if not joiner:
        return Item(lead + words.clause(condition, denied) + ("." if lead else ""))
    how_many = (
        _("at least one of these holds")
        if joiner == "or"
        else _("all of these hold")
        if parts[2:]
        else _("both of these hold")
    )
    return Item(f"{lead}{how_many}:", [_outline(words, part, its) for part, its in parts])
