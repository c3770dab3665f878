"""The current language, and the functions that translate the interface's own texts into it.

The English texts in the source are the keys of the gettext catalogues in locales/. `.ci/update_catalogues.py` finds
them, so a text that is given to `_`, `_n`, `pgettext`, `N_` or `NC_` must be a literal.
"""

from __future__ import annotations

import locale
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise
from typing import ParamSpec, TypeVar

from cardlang.dsl.i18n.catalogues import CONTEXT_END, catalogue

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh-TW")

_TRADITIONAL_CHINESE = re.compile(r"zh[_-](TW|HK|MO|Hant)|Chinese( \(Traditional|_Taiwan|_Hong Kong|_Macao)", re.I)

_default = ENGLISH
_language: ContextVar[str] = ContextVar("language")

P = ParamSpec("P")
T = TypeVar("T")


def set_default(language: str) -> None:
    """Sets the language of all code that runs outside a `using` block. This is for the command line."""
    global _default
    _default = language


def current() -> str:
    return _language.get(_default)


@contextmanager
def using(language: str) -> Iterator[None]:
    """Sets the language for this block. Asyncio tasks started in it inherit the language, but threads do not."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def in_current_language(function: Callable[P, T]) -> Callable[P, T]:
    """Wraps `function` to run in the language that is current now, on whichever thread calls it."""
    return using(current())(function)


def of_locale(environment: Mapping[str, str] = os.environ) -> str:
    """The language that the user's locale asks for, or English if cardlang does not have it."""
    names = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # With no second argument, `setlocale` only asks. `getlocale` raises for a name that it does not know.
    name = next(filter(None, names), None) or (locale.setlocale(locale.LC_CTYPE) if sys.platform == "win32" else "C")
    if name.partition(".")[0] not in ("C", "POSIX"):
        name = environment.get("LANGUAGE") or name
    return "zh-TW" if _TRADITIONAL_CHINESE.match(name) else ENGLISH


def _(text: str, /, **values: object) -> str:
    """Translates `text`, and fills its placeholders with `values`. Without `values`, the placeholders stay."""
    return translated(text, **values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Like `_`, for an English text that has several meanings. `context` says which, and is never shown."""
    return translated(context + CONTEXT_END + text, **values)


def _n(number: int, one: str, many: str, /, **values: object) -> str:
    """gettext's `ngettext`: the plural form that the language uses for `number`, which fills the placeholder `{n}`."""
    text = one if number == 1 else many
    if (language := current()) != ENGLISH:
        text = catalogue(language).ngettext(one, many, number)
    return text.format(n=f"{number:,}", **values)


def N_(text: str, /) -> str:
    """Marks a constant for the catalogues without translating it. Pass it to `translated` where it is shown."""
    return text


def NC_(context: str, text: str, /) -> str:
    """Like `N_`, with a context. The result is a key that only `translated` can show, even in English."""
    return context + CONTEXT_END + text


def translated(key: str, /, **values: object) -> str:
    """Like `_`, for a text that was marked with `N_` or `NC_`."""
    language = current()
    # gettext gives the catalogue's header for an empty key, and the key itself for one that it lacks.
    text = (catalogue(language).gettext(key) if key and language != ENGLISH else key).rpartition(CONTEXT_END)[2]
    if values and language != ENGLISH:
        cut = enumerate(re.split(r"(\{\w+\})", text))
        pieces = [filled for index, piece in cut if (filled := piece.format(**values) if index % 2 else piece)]
        return "".join(" " * needs_a_space(before, piece) + piece for before, piece in pairwise([" ", *pieces]))
    return text.format(**values) if values else text


def needs_a_space(left: str, right: str) -> bool:
    """Whether a space goes between two pieces of a sentence. Chinese has one only beside a Latin word or a number."""
    is_wide = [unicodedata.east_asian_width(character) == "W" for character in (left[-1], right[0])]
    return left[-1].isalnum() and right[0].isalnum() and not all(is_wide) and (any(is_wide) or current() != ENGLISH)


def is_you(name: str) -> bool:
    """Whether `name` is "You" in any language, which is the default name of the only person at a table."""
    if name.isascii():
        return name == "You"
    return any(catalogue(language).gettext("You") == name for language in LANGUAGES[1:])
