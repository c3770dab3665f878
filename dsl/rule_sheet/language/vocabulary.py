"""The grammar of the current language, and a game's names and values in it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import Phrasebook, comma
from cardlang.dsl.rule_sheet.language.chinese import Chinese
from cardlang.dsl.rule_sheet.language.english import English
from cardlang.dsl.rule_sheet.language.grammar import Grammar
from cardlang.dsl.rule_sheet.language.text import LONGEST_LIST, LONGEST_NAME, LONGEST_TEXT, capital, clipped
from cardlang.dsl.values import Scale, Value

_GRAMMARS = {messages.ENGLISH: English(), "zh-TW": Chinese()}
_UNTRANSLATED = Phrasebook()
_book = ContextVar("book", default=_UNTRANSLATED)


@contextmanager
def speaking(phrasebook: Phrasebook) -> Iterator[None]:
    token = _book.set(phrasebook)
    try:
        yield
    finally:
        _book.reset(token)


def book() -> Phrasebook:
    return _book.get()


def grammar() -> Grammar:
    return _GRAMMARS.get(messages.current()) or Grammar()


def named(name: str) -> str:
    moment, _space, target = name.partition(" ")
    if target:
        target = _("each turn") if target == "each turn" else named(target)
        return _("before {step}", step=target) if moment == "before" else _("after {step}", step=target)
    return clipped(book().name(name[: LONGEST_NAME * 2]), LONGEST_NAME) or clipped(name, LONGEST_NAME)


def titled(name: str) -> str:
    return capital(named(name))


def written(value: Value) -> str:
    """Words a setting's value or a cell of a table of cards."""
    if isinstance(value, list):
        items = [written(item) for item in value[:LONGEST_LIST]] + ["…"] * (len(value) > LONGEST_LIST)
        return clipped(comma().join(items)) or _("nothing")
    return clipped(book().shown(Scale(value.steps[:LONGEST_TEXT]) if isinstance(value, Scale) else value))


def possessive(owner: str, thing: str) -> str:
    return grammar().possessive(owner, thing)


def says(template: str, subject: str, other: str = "") -> str:
    """Fills in a statement about {a}, which may also mention {b}."""
    return grammar().agreeing(template, subject, many=grammar().is_plural(subject)).format(a=subject, b=other)
