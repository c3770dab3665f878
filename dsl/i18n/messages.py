"""The language that cardlang speaks to people. Its English texts are the keys of the catalogues in locales/."""

from __future__ import annotations

import locale
import os
import re
import sys
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh-TW")
LOCALES = Path(__file__).with_name("locales")

_TRADITIONAL_CHINESE = re.compile(r"zh[_-](TW|HK|MO|Hant)|Chinese( \(Traditional|_Taiwan|_Hong Kong|_Macao)", re.I)

_language = ENGLISH


def use(language: str) -> None:
    """For this process, and for the games that are loaded from now on."""
    global _language
    _language = language


def current() -> str:
    return _language


def of_locale(environment: Mapping[str, str] = os.environ) -> str:
    names = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # With no second argument, `setlocale` only asks. `getlocale` raises for a name that it does not know.
    name = next(filter(None, names), None) or (locale.setlocale(locale.LC_CTYPE) if sys.platform == "win32" else "C")
    if name.partition(".")[0] not in ("C", "POSIX"):
        name = environment.get("LANGUAGE") or name
    return "zh-TW" if _TRADITIONAL_CHINESE.match(name) else ENGLISH


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == ENGLISH:
        return {}
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    files = sorted((LOCALES / language).glob("*.yaml"))
    return {key: text for file in files for key, text in yaml.load(file.read_bytes(), loader).items()}


def _(text: str, /, **values: object) -> str:
    """`text` is always a literal, so that a test can find it. Without `values`, its braces are left to the caller."""
    return translated(text, **values)


def _n(number: int, one: str, many: str, /, **values: object) -> str:
    """`{n}` shows the number. Only `many` is in the catalogues, since Chinese has no plural."""
    text = catalogue(_language).get(many) or (one if number == 1 else many)
    return text.format(n=f"{number:,}", **values)


def N_(text: str, /) -> str:
    """Marks a constant for the catalogues. It goes through `translated` where it is shown."""
    return text


def translated(text: str, /, **values: object) -> str:
    text = catalogue(_language).get(text, text)
    if values and _language != ENGLISH:
        cut = enumerate(re.split(r"(\{\w+\})", text))
        pieces = [filled for index, piece in cut if (filled := piece.format(**values) if index % 2 else piece)]
        return "".join(" " * needs_a_space(before, piece) + piece for before, piece in pairwise([" ", *pieces]))
    return text.format(**values) if values else text


def needs_a_space(left: str, right: str) -> bool:
    """Chinese has none between words, but wants one beside a Latin word or a number."""
    is_wide = [unicodedata.east_asian_width(character) == "W" for character in (left[-1], right[0])]
    return left[-1].isalnum() and right[0].isalnum() and not all(is_wide) and (any(is_wide) or _language != ENGLISH)


def is_you(name: str) -> bool:
    """Whether this is what a lone person is called who has given no name, in any language."""
    return name == "You" or (not name.isascii() and any(catalogue(other).get("You") == name for other in LANGUAGES))
