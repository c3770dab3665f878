"""What the sheet calls a game's zones, tracks and cards."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.rules import Expr, Rules, Track, Zone
from cardlang.dsl.sheet.english import LONGEST_LIST, LONGEST_NAME, clipped, is_plural, named, series, small, written
from cardlang.dsl.types import FLAG, NUMBER, Type
from cardlang.dsl.values import Face

_NO_NOUNS = ("ed", "en", "ing")
_MOST_COLUMNS = 12


def zone_name(zone: Zone) -> str:
    name, label = named(zone.name), clipped(zone.label, LONGEST_NAME)
    if is_plural(name):
        return small(label) if label.lower().endswith(name.lower()) else name
    if zone.piles is not None:
        return f"“{label}” piles"
    if name in ("discard", "draw"):
        return f"{name} pile"
    return f"“{label}” pile" if label.lower() != name.lower() or " " in name or name.endswith(_NO_NOUNS) else name


def track_name(track: Track) -> str:
    name = named(track.name)
    if track.type == FLAG:
        return f"“{name}” mark"
    if is_plural(name) or name.endswith(_NO_NOUNS) or (" " in name and track.type == NUMBER):
        return f"“{name}” {'count' if track.type == NUMBER else 'list' if track.type.inner else 'record'}"
    return name


def card_name(card_type: str | None) -> str:
    name = named(card_type or "card")
    return "card" if name.lower() == "card" else f"{name} card"


def noun_for(of: Type) -> str:
    if of.sort == "kind":
        return named(of.name or "value").lower()
    return {"list": "group", "flag": "answer", "none": "item", "value": "item"}.get(of.sort, of.sort)


def constant(data: Any, of: Type, rules: Rules, joiner: str = "and") -> str:
    """A value as the interpreter holds it."""
    if data is None:
        return "nobody" if of.sort == "player" else "none"
    if of.inner and isinstance(data, tuple):
        if of.item.sort == "player" and data == tuple(range(rules.players)):
            return "everyone"
        if of.item.inner:
            items = [f"({constant(item, of.item, rules)})" for item in data[:3]] + ["more"] * (len(data) > 3)
            return clipped(series(items)) or "nothing"
        items = [constant(item, of.item, rules) for item in data[:LONGEST_LIST]]
        return clipped(series(items + [""] * (len(data) - len(items)), joiner)) or "nothing"
    if of.is_symbol:
        return written(rules.symbols[data])
    if of.sort == "player":
        return f"the player in seat {data + 1}"
    return f"“{written(data)}”" if isinstance(data, str) else written(data)


def is_whole_kind(value: Expr, rules: Rules) -> bool:
    of = value.type.inner
    return bool(of and of.sort == "kind") and len({*value.data}) == sum(symbol.type == of for symbol in rules.symbols)


def shared_marks(faces: list[Face], others: list[Face]) -> list[str]:
    """What is printed on all of these faces, but not on all of the others."""
    return [
        f"{named(column)} {written(value)}"
        for column, value in list(faces[0].columns.items())[:_MOST_COLUMNS]
        if column not in ("ink", "label")
        and all(face.columns.get(column) == value for face in faces)
        and any(face.columns.get(column) != value for face in others)
    ]
