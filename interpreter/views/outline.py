"""The part of a view that never changes: enough to lay out a table and explain the game without its files."""

from __future__ import annotations

import re
from typing import cast

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.effects import Effect, effect_of
from cardlang.dsl.ir.presentation import Filled, Text, spelt_out
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action, Stmt
from cardlang.dsl.values import Face, Scale
from cardlang.interpreter.views import schema
from cardlang.interpreter.views.effect_texts import effect_texts
from cardlang.interpreter.visibility.viewpoint import plain_face

_OWN_COLUMN = re.compile(r"it\.(\w+)(?:\.label)?")


def outline(rules: Rules, has_trade: bool) -> schema.Outline:
    book, shown = rules.phrasebook, rules.presentation
    actions = [
        _action(one, rules) for name, one in rules.actions.items() if name not in ("offer", "accept", "withdraw")
    ]
    printed: dict[int, list[str]] = {}
    for action in actions:
        for number, text in zip(action.get("faces", ()), action.get("texts", ()), strict=True):
            printed.setdefault(number, []).append(text)
    looks = dict(shown.looks)
    # An effect's description must not take the place of the rules in a card's columns.
    for face in (rules.faces[number] for number, texts in printed.items() if any(texts)):
        looks[face] = looks.get(face, {}) | {"text": rules.own_texts[face]}
    return {
        "title": rules.title,
        "about": rules.about,
        "variants": list(rules.variants),
        "players": rules.players,
        "labels": book.labels(),
        "teams": rules.teams and list(rules.teams),
        "settings": [
            {
                "name": setting.name,
                "value": book.shown(setting.value),
                "description": setting.description,
                "is_changed": setting.name in shown.changed_settings,
            }
            for setting in rules.settings
        ],
        "faces": [
            _details(face, looks.get(face, {}), printed.get(number, []), book)
            for number, face in enumerate(rules.faces)
        ],
        "zones": [
            {
                "name": zone.name,
                "label": zone.label,
                "per": zone.per,
                "sight": zone.sight,
                "ordered": zone.ordered,
                "row": zone.piles is not None,
                "width": zone.width,
                "holds": zone.holds,
            }
            for zone in rules.zones
        ],
        "tracks": [
            {"name": track.name, "label": track.description, "per": track.per, "sight": track.sight}
            for track in rules.tracks
        ],
        "phases": [
            {"name": name, "description": phase.description.sketch(book)}
            for name, phase in rules.phases.items()
            if phase.description
        ],
        "actions": actions,
        "rules": [{"name": name, "description": reason.sketch(book)} for name, reason in rules.reasons.items()],
        "triggers": [
            {"name": trigger.name, "description": trigger.description, "effect": _effect(trigger.routine.body, book)}
            for trigger in rules.triggers
        ],
        "goal": ["highest" if criterion.highest else "lowest" for criterion in rules.goal],
        "counted": counted.label if rules.goal and (counted := rules.goal[0].counted_zone) else None,
        "trading": has_trade,
        "look": cast("schema.TableLook", dict(shown.table_look)),
        "guide": [{"title": spelt_out(page.title, book), "text": spelt_out(page.text, book)} for page in shown.guide],
        "minutes": list(shown.minutes) if shown.minutes else None,
        "aim": spelt_out(shown.aim, book),
        "house_rules": [
            {"title": book.text(rule.title), "about": spelt_out(rule.about, book)} for rule in shown.house_rules
        ],
    }


def _effect(body: list[Stmt], book: Phrasebook) -> str | None:
    """How a trigger ends the game, if it always does."""
    for statement in body:
        if Effect.ENDS_GAME in effect_of(statement):
            said = {
                "end game": _("end game"),
                "everyone loses": _("everyone loses"),
                "everyone wins": _("everyone wins"),
            }
            text = statement.span.text
            return text if book.is_english else said.get(text) or _("the game ends with a winner")
    return None


def _details(face: Face, look: dict[str, Text], effects: list[str], book: Phrasebook) -> schema.FaceOutline:
    columns: dict[str, str | list[list[int]]] = {
        name: [list(step) for step in value.steps] if isinstance(value, Scale) else book.shown(value)
        for name, value in face.columns.items()
        if name not in ("label", "ink")
    }
    parts = [part for name, text in look.items() if name != "picture" for part in text if isinstance(part, Filled)]
    in_look = [found[1] for part in parts if (found := _OWN_COLUMN.fullmatch(part.span.text))]
    return {
        **plain_face(face),
        "copies": face.copies,
        "columns": columns,
        "look": _look(look, effects, book),
        "in_look": in_look,
    }


def _look(fields: dict[str, Text], effects: list[str], book: Phrasebook) -> schema.Look:
    """The texts of a card's effects come before that of its `look`, so that no look can hide or outdate a rule."""
    look: dict[str, object] = {name: spelt_out(text, book) for name, text in fields.items()}
    declared = str(look.get("text", ""))
    if missing := [text for text in dict.fromkeys(effects) if text not in declared]:
        look["text"] = " ".join(filter(None, [*missing, declared]))
    match fields.get("footer"):
        case [Filled(value=Scale(steps))]:
            look["footer"] = [list(step) for step in steps]
    return cast("schema.Look", look)


def _action(action: Action, rules: Rules) -> schema.ActionOutline:
    book, tip = rules.phrasebook, rules.presentation.tips.get(action.name)
    description = action.description.sketch(book) if action.description else None
    found: schema.ActionOutline = {"name": action.name, "description": description, "anytime": action.anytime}
    if action.is_free:
        found["free"] = True
    if action.cards:
        texts = effect_texts(action, rules)
        found["faces"], found["texts"] = [*texts], [*texts.values()]
    return found | {"tip": spelt_out(tip, book)} if tip else found
