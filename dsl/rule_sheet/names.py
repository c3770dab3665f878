"""What the sheet calls a game's zones, tracks and cards."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Const
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.english import LONGEST_LIST, LONGEST_NAME, clipped, is_plural, uncapitalised
from cardlang.dsl.rule_sheet.vocabulary import is_translated, named, series, written
from cardlang.dsl.types import FLAG, NUMBER, Type
from cardlang.dsl.values import Face

_VERB_ENDINGS = ("ed", "en", "ing")
_MOST_COLUMNS = 12
_LONGEST_BARE_LABEL = 3


def zone_name(zone: Zone) -> str:
    name, label = named(zone.name), clipped(zone.label, LONGEST_NAME)
    if is_translated():
        # A label of several words would run into the sentence around it.
        return f"“{label}”" if len(label) > _LONGEST_BARE_LABEL else label
    if is_plural(name):
        return uncapitalised(label) if label.lower().endswith(name.lower()) else name
    if zone.piles is not None:
        return f"“{label}” piles"
    if name in ("discard", "draw"):
        return f"{name} pile"
    return f"“{label}” pile" if label.lower() != name.lower() or " " in name or name.endswith(_VERB_ENDINGS) else name


def track_name(track: Track) -> str:
    name = named(track.name)
    if track.type == FLAG:
        return _("“{name}” mark", name=name)
    if is_translated():
        return name if track.per else f"“{name}”"
    if is_plural(name) or name.endswith(_VERB_ENDINGS) or (" " in name and track.type == NUMBER):
        return f"“{name}” {'count' if track.type == NUMBER else 'list' if track.type.inner else 'record'}"
    return name


def card_name(card_type: str | None) -> str:
    if is_translated():
        return named(card_type) if card_type else _("card of any type")
    name = named(card_type or "card")
    return "card" if name.lower() == "card" else f"{name} card"


def holder_noun(holder: Zone | Track) -> str:
    """The noun for whoever has one of these each: a player, a team or a type of card."""
    if not is_translated():
        return card_name(holder.host_type) if holder.host_type else str(holder.per)
    if holder.host_type:
        return _("card of {sort}", sort=card_name(holder.host_type))
    return _("one of the teams") if holder.per == "team" else _("one of the players")


def noun_for(of: Type) -> str:
    if of.sort == "kind":
        return named(of.name or "value").lower()
    if is_translated():
        nouns = {
            "player": _("some player"),
            "pile": _("some pile"),
            "number": _("some number"),
            "offer": named("offer"),
        }
        return card_name(of.name) if of.sort == "card" else nouns.get(of.sort) or _("some item")
    return {"list": "group", "flag": "answer", "none": "item", "value": "item"}.get(of.sort, of.sort)


def constant(data: Any, of: Type, rules: Rules, joiner: str = "and") -> str:
    """Words a constant, which is given in the form that it has in play."""
    if data is None:
        return _("nobody") if of.sort == "player" else _("none")
    if of.inner and isinstance(data, tuple):
        if of.item.sort == "player" and data == tuple(range(rules.players)):
            return _("everyone")
        if of.item.inner:
            items = [f"({constant(item, of.item, rules)})" for item in data[:3]] + [_("more")] * (len(data) > 3)
            return clipped(series(items)) or _("nothing")
        items = [constant(item, of.item, rules) for item in data[:LONGEST_LIST]]
        return clipped(series(items + [""] * (len(data) - len(items)), joiner)) or _("nothing")
    if of.is_symbol:
        return written(rules.symbols[data])
    if of.sort == "player":
        return _("the player in seat {seat}", seat=data + 1)
    return f"“{written(data)}”" if isinstance(data, str) else written(data)


def is_whole_kind(value: Const, rules: Rules) -> bool:
    of = value.type.inner
    return bool(of and of.sort == "kind") and len({*value.value}) == sum(symbol.type == of for symbol in rules.symbols)


def shared_marks(faces: list[Face], others: list[Face]) -> list[str]:
    """What is printed on all of these faces, but not on all of the others."""
    return [
        _("{column} {mark}", column=named(column), mark=written(value))
        for column, value in list(faces[0].columns.items())[:_MOST_COLUMNS]
        if column not in ("ink", "label")
        and all(face.columns.get(column) == value for face in faces)
        and any(face.columns.get(column) != value for face in others)
    ]
