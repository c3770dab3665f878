"""Names, lists and amounts, in English or, within `speaking`, in a game's translation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from cardlang.dsl import diagnostics
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import Phrasebook, listing
from cardlang.dsl.rule_sheet import english
from cardlang.dsl.rule_sheet.english import LONGEST_LIST, LONGEST_NAME, LONGEST_TEXT, capital, clipped
from cardlang.dsl.values import Scale, Value

_ENGLISH = Phrasebook()
_book = ContextVar("book", default=_ENGLISH)


@contextmanager
def speaking(phrasebook: Phrasebook) -> Iterator[None]:
    token = _book.set(phrasebook)
    try:
        yield
    finally:
        _book.reset(token)


def book() -> Phrasebook:
    return _book.get()


def is_translated() -> bool:
    return not book().is_english


def named(name: str) -> str:
    if not is_translated():
        return english.named(name)
    moment, _space, target = name.partition(" ")
    if target:
        target = _("each turn") if target == "each turn" else named(target)
        return _("before {step}", step=target) if moment == "before" else _("after {step}", step=target)
    return clipped(book().name(name[: LONGEST_NAME * 2]), LONGEST_NAME) or english.named(name)


def titled(name: str) -> str:
    return capital(named(name))


def written(value: Value) -> str:
    if not is_translated():
        return english.written(value)
    if isinstance(value, list):
        return clipped(series([written(item) for item in value[: LONGEST_LIST + 1]])) or _("nothing")
    return clipped(book().shown(Scale(value.steps[:LONGEST_TEXT]) if isinstance(value, Scale) else value))


def series(items: Sequence[str], joiner: str = "and") -> str:
    if not is_translated():
        return english.series(items, joiner)
    if len(items) > LONGEST_LIST:
        items = [*items[:LONGEST_LIST], _("{number} others", number=len(items) - LONGEST_LIST)]
    return listing(items, joiner)


def plural(noun: str) -> str:
    return noun if is_translated() else english.plural(noun)


def possessive(owner: str, thing: str) -> str:
    return (
        _("the {thing} of {owner}", thing=thing, owner=owner) if is_translated() else english.possessive(owner, thing)
    )


def amount(number: str, noun: str) -> str:
    """A number with its noun, which must be `card`, `time` or `offer`."""
    if not is_translated():
        return english.amount(number, noun)
    unit = {"card": _("{many} of the cards"), "time": _("{many} times over"), "offer": _("{many} of the offers")}[noun]
    if re.fullmatch(r"-?[\d,]+", number):
        return unit.format(many=number)
    return _("{some} (as many as {number})", some=unit.format(many=_("a number")), number=number)


def counted_cards(number: int, noun: str) -> str:
    if is_translated():
        return _("{number} cards of {sort}", number=number, sort=noun)
    return diagnostics.counted(number, noun)


def is_called(value: str, name: str) -> bool:
    """Whether a phrase says no more than `the` or `that` and this name."""
    if is_translated():
        return value.strip("“”").endswith(name) and len(value) <= len(name) + 2
    return value in (f"the {name}", f"that {name}")
