"""Works out what an author meant by a name that does not exist."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cardlang.dsl.diagnostics import listing, suggest
from cardlang.dsl.loading.files import BUNDLED, SUFFIX, FileLoader, bundled_names
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Symbol, Value, shown

_MOST_LISTED = 12
_MOST_COMPARED = 40
_LONGEST_COMPARED = 60
_HYPHENATED = re.compile(r"\b[^\W\d]\w*(?:-\w+)+")
_OTHER_WORDS = {"true": "yes", "on": "yes", "y": "yes", "false": "no", "off": "no", "null": "none", "nil": "none"}


def closest_hint(name: str, known: Iterable[str]) -> str:
    """A hint with the closest known name. Only the likeliest are compared in full, as there may be thousands."""
    if len(name) > _LONGEST_COMPARED:
        return ""
    letters, slack = set(name.casefold()), len(name)
    near = {other for other in known if abs(len(other) - len(name)) <= slack and not other.endswith("'")} - {name}
    likely = heapq.nsmallest(_MOST_COMPARED, near, key=lambda other: (len(letters ^ set(other.casefold())), other))
    swapped = [other for other in likely if sorted(other) == sorted(name)]
    return suggest(name, likely, f"Did you mean `{swapped[0]}`?" if swapped else "")


def name_hint(name: str, known: Iterable[str], plural: str, otherwise: str) -> str:
    """A hint with the closest name. Failing that, it lists the names, if they are few, and adds `otherwise`."""
    names = list(dict.fromkeys(known))
    if close := closest_hint(name, names):
        return close
    public = [other for other in names if not other.startswith("_")]
    if not 0 < len(public) <= _MOST_LISTED:
        return otherwise
    return f"The {plural} to choose from: {quoted(public, 'and')}. {otherwise}".strip()


def quoted(names: Iterable[str], joiner: str = "or") -> str:
    items = [f"`{name}`" for name in names]
    return listing(items if len(items) <= _MOST_LISTED else [*items[:_MOST_LISTED], "others"], joiner)


def foreign_word_hint(name: str) -> str:
    """A hint for words that other languages have, such as `true` and `null`."""
    word = _OTHER_WORDS.get(name.casefold())
    if word in ("yes", "no"):
        return f"Did you mean `{word}`? Here the two answers are `yes` and `no`."
    return f"Did you mean `{word}`?" if word else ""


def hyphenated(name: Span) -> Span | None:
    """The whole of a word such as `black-eyed`, of which this name is one piece."""
    start = max(0, name.start - _LONGEST_COMPARED)
    for match in _HYPHENATED.finditer(name.source.text, start, name.end + _LONGEST_COMPARED):
        if match.start() <= name.start < match.end():
            return Span(name.source, *match.span())
    return None


def scale_example(written: str) -> str:
    """A hint on writing a scale. If `written` is a row of numbers, such as `4/6/8`, they become its steps."""
    steps = ["4", "6"]
    if re.fullmatch(r"\[?\d{1,4}(?: ?[/,-] ?\d{1,4}){1,7}\]?", written):
        steps = re.findall(r"\d+", written)
    scale = ", ".join(f"{step}: {result}" for result, step in enumerate(steps, 1))
    return f"Write a scale such as `{{{scale}}}`, in which {steps[0]} or more gives 1, and {steps[1]} or more gives 2."


def label_hint(value: Value, symbols: Iterable[Symbol]) -> str:
    """A hint for a value that is written as players see it, such as `8` for `eight`."""
    text = shown(value).casefold()
    for symbol in symbols:
        if text in (str(symbol.columns.get("label", "")).casefold() or symbol.name, symbol.name.casefold()):
            return f"Did you mean `{symbol.name}`?"
    return ""


class Library(NamedTuple):
    name: str
    types: set[str]
    values: set[str]
    words: set[str]  # These are all the names in its tables, including the columns.


@cache
def libraries() -> list[Library]:
    """The bundled libraries, with the names that each declares."""
    found = []
    for name in bundled_names():
        path = BUNDLED / (name + SUFFIX)
        if "\nlibrary " in "\n" + path.read_text(encoding="utf-8"):
            tables = [
                item for item in FileLoader(scenarios=False).open(path).items if isinstance(item, d.Kind | d.Cards)
            ]
            values = {value.text for table in tables for value in d.introduced_names(table)}
            words = {part.text for part in n.walk(tables) if isinstance(part, n.Name)}
            found.append(Library(name, {table.name.text for table in tables}, values, words))
    return found
