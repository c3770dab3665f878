"""Values that are known before play: settings, table cells, kind values and card faces."""

from __future__ import annotations

import math
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from cardlang.dsl import types
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type


class Scale(NamedTuple):
    steps: tuple[tuple[int, int], ...]  # pairs of a key and its result, sorted by key

    def at(self, number: int) -> int:
        reached = bisect_right(self.steps, (number, math.inf))
        return self.steps[reached - 1][1] if reached else 0


class Symbol(Record):
    """A value of a kind, or a card's name. All share one numbering, which is also their order."""

    name: str
    type: Type
    index: int
    span: Span
    columns: dict[str, Value]
    label: str = ""
    ink: str | None = None
    original: str | None = None  # the label that the rules read, once `label` is translated


class Face(Record):
    type: str
    columns: dict[str, Value]
    copies: int
    span: Span
    label: str = ""
    ink: str | None = None
    original: str | None = None  # the label that the rules read, once `label` is translated


Value: TypeAlias = "int | bool | str | Scale | Symbol | Face | list[Value] | None"


def type_of(value: Value) -> Type | None:
    """Returns a value's type, or None for a list whose items have no type in common."""
    match value:
        case bool():
            return types.FLAG
        case int():
            return types.NUMBER
        case str():
            return types.TEXT
        case Scale():
            return types.SCALE
        case Symbol():
            return value.type
        case Face():
            return Type("card", value.type)
        case list():
            item: Type | None = types.UNKNOWN
            for member in _item_types(value):
                item = item and member and types.join(item, member)
            return item and types.list_of(item)
    return types.NONE


def _item_types(items: list[Any]) -> Iterable[Type | None]:
    """Returns the types of a list's items. For speed, it looks at only one item of a list of like plain values."""
    classes = set(map(type, items))
    if classes == {Symbol}:
        return {item.type for item in items}
    if classes == {Face}:
        return [Type("card", name) for name in {item.type for item in items}]
    return map(type_of, items if len(classes) != 1 or list in classes else items[:1])


def spoken_type(value: Value) -> str:
    found = type_of(value)
    return found.spoken() if found else "a mixed list"


def words(name: str) -> str:
    """Returns a name as players read it, with spaces for underscores."""
    return name.strip("_'").replace("_", " ")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    """For the middle of a sentence. An abbreviation such as `VP` keeps its capitals."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def shown(value: Value) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Scale():
            return ", ".join(f"{key}→{result}" for key, result in value.steps)
        case Symbol():
            return value.label or words(value.name)
        case Face():
            return value.label
        case list():
            return ", ".join(map(shown, value))
    return "none" if value is None else str(value)


def written(value: Value) -> str:
    """Returns a value as a game file writes it."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Symbol():
            return value.name
        case str():
            return '"' + re.sub(r'["\\{}]', r"\\\g<0>", value) + '"'
        case Scale():
            return "{" + ", ".join(f"{key}: {result}" for key, result in value.steps) + "}"
        case list():
            return f"[{', '.join(map(written, value))}]"
    return "none" if value is None else str(value)


def in_play(value: Value) -> Any:
    """A constant as play holds it: a named value is its number, and a list is a tuple."""
    if isinstance(value, Symbol):
        return value.index
    return tuple(map(in_play, value)) if isinstance(value, list) else value
