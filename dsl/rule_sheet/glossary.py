"""The section of a sheet that says what each of a game's defines means."""

from __future__ import annotations

import re

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Define, Expr
from cardlang.dsl.rule_sheet import conditions
from cardlang.dsl.rule_sheet.blocks import Item, bold
from cardlang.dsl.rule_sheet.english import PLAINLY, Mood, capital, clipped, sentence
from cardlang.dsl.rule_sheet.expressions import Phrases
from cardlang.dsl.rule_sheet.terms import phrase_of
from cardlang.dsl.rule_sheet.vocabulary import book, is_translated, named
from cardlang.dsl.types import FLAG


def explained(words: Phrases, define: Define) -> Item:
    names = [words.variable(param) if is_translated() else f"the {named(param.name)}" for param in define.params]
    words.called.update(zip(define.params, names, strict=True))
    head = bold(capital(words.term(define, names, PLAINLY)))
    meaning = clipped(define.description or "").partition(": ")[2]
    if meaning and phrase_of(define) and not is_translated():
        return Item(sentence(f"{head}{' if' if define.type == FLAG else ':'} {meaning}"))
    if define.description and not phrase_of(define) and not is_translated():
        head += f" ({clipped(define.description)})"
    body = words.folder.body(define)
    if define.type == FLAG:
        return _outline(words, body, PLAINLY, _("{term} if ", term=head))
    if isinstance(body, ex.Conditional):
        return Item(f"{head}:", [Item(case) for case in words.cases(body)])
    return Item(sentence(f"{head}: {words.of(body)}"))


def glossary(words: Phrases, *, trusting: bool = False) -> list[Item]:
    """Every term mentioned so far, and those that their meanings mention.

    If `trusting`, a term with a description gets only the meaning that its author gives, if any.
    """
    items: dict[Define, list[Item]] = {}
    while pending := [define for define in words.terms if define not in items]:
        for define in pending:
            items[define] = _as_described(define) if trusting and define.description else [explained(words, define)]
    return [item for found in items.values() for item in found]


def _as_described(define: Define) -> list[Item]:
    term, *meaning = re.split(": |：", clipped(book().text(define.description or "")), maxsplit=1)
    return [Item(sentence(f"{bold(term)}: {meaning[0]}"))] if meaning else []


def _outline(words: Phrases, condition: Expr, mood: Mood, lead: str = "") -> Item:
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
    return Item(f"{lead}{how_many}:", [_outline(words, part, its) for part, its in parts])
