"""What the sheet calls a game's zones, tracks and cards."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.i18n.messages import NC_, _, pgettext, translated
from cardlang.dsl.i18n.phrasebook import MEASURE
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Const, Var
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.language.text import LONGEST_LIST, LONGEST_NAME, clipped, series
from cardlang.dsl.rule_sheet.language.vocabulary import book, grammar, named, written
from cardlang.dsl.rule_sheet.phrases.groups import THAT, Group
from cardlang.dsl.types import CARD, FLAG, NUMBER, PLAYER, Type
from cardlang.dsl.values import Face, lower_first

_MOST_COLUMNS = 12
_ITEM = NC_("noun", "item")
_PRONOUNS = ("it", "who", "whom")
_NOUNS = {
    "card": NC_("any type", "card"),
    "player": NC_("noun", "player"),
    "pile": NC_("noun", "pile"),
    "number": NC_("noun", "number"),
    "offer": NC_("noun", "offer"),
    "list": NC_("noun", "group"),
    "flag": NC_("noun", "answer"),
}


def zone_name(zone: Zone) -> str:
    name, label = named(zone.name), clipped(zone.label, LONGEST_NAME)
    if grammar().is_plural(name):
        return lower_first(label) if label.lower().endswith(name.lower()) else name
    if label.lower() == name.lower() and " " not in name:
        if zone.piles is not None:
            return _("{name} piles", name=name)
        return name if grammar().is_noun(name) else _("{name} pile", name=name)
    return _("“{label}” pile", label=label) if zone.piles is None else _("“{label}” piles", label=label)


def track_name(track: Track) -> str:
    name = named(track.name)
    if track.type == FLAG:
        return _("“{name}” mark", name=name)
    label, is_noun = clipped(track.description or ""), grammar().is_noun(name)
    if track.type == NUMBER:
        if label.lower() == name.lower() or (not is_noun and label.isalpha() and len(label) <= LONGEST_NAME):
            return label
        if not is_noun or " " in name:
            return _("“{name}” count", name=name)
        return _("number of {things}", things=name) if grammar().is_plural(name) else name
    if is_noun and not grammar().is_plural(name):
        return name
    return _("“{name}” list", name=name) if track.type.inner else f"“{name}”"


def card_group(card_type: str | None) -> Group:
    noun = pgettext("any type", "card")
    if card_type and named(card_type).lower() != noun:
        noun = _("{sort} card", sort=named(card_type))
    return Group(noun, grammar().measure_word(CARD))


def holders(holder: Zone | Track) -> Group:
    """Those who have one of these each: players, teams or cards of a type."""
    if holder.host_type:
        return card_group(holder.host_type)
    return Group(pgettext("noun", "team"), grammar().measure_word(NUMBER)) if holder.per == "team" else group_of(PLAYER)


def group_of(of: Type, variable: Var | None = None) -> Group:
    """Things of a type, called by the variable's name if that is a noun."""
    noun = named(of.name or "value").lower() if of.sort == "kind" else translated(_NOUNS.get(of.sort, _ITEM))
    measure = grammar().measure_word(of)
    if variable and variable.name == "other":
        noun = _("other {noun}", noun=noun)
    elif variable and of.sort == "kind" and named(variable.name).endswith("ed"):
        noun = f"{named(variable.name)} {noun}"
    elif variable and variable.name not in _PRONOUNS and len(variable.name) > 1 and book().has_word(variable.name):
        noun, measure = named(variable.name), book().names.get(MEASURE + variable.name, measure)
    return Group(noun, measure)


def is_called(phrase: str, name: str) -> bool:
    """Whether a phrase says no more than `the` or `that` and this name."""
    return phrase.strip("“”").endswith(name) and len(phrase) <= len(Group(name, " ").one(THAT))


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
