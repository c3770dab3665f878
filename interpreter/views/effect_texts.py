"""An effect's description as it is printed on a card, with the settings and the card's columns filled in."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.presentation import Filled, Text, spelt_out
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, Value


def effect_texts(effect: Action, rules: Rules) -> dict[int, str]:
    """The text for each face that has the effect, by the face's number. It is empty if there is no description."""
    parts = effect.description.parts if effect.description else []

    def on(face: Face) -> Text:
        return [part if isinstance(part, str) else Filled(part.span, _value(part, face, rules)) for part in parts]

    numbers = effect.cards.faces.get((), ()) if effect.cards else ()
    return {number: spelt_out(on(rules.faces[number]), rules.phrasebook) for number in numbers}


def _value(shown: ex.Expr, this: Face, rules: Rules) -> Value:
    """The checker allows only constants, `this` and their columns."""
    if isinstance(shown, ex.Const):
        return _before_play(shown.value, shown.type, rules)
    if not isinstance(shown, ex.Column):
        return this
    row = _value(shown.subject, this, rules)
    if not isinstance(row, Face | Symbol):
        return None
    return row if shown.name == "label" else row.ink if shown.name == "ink" else row.columns.get(shown.name)


def _before_play(constant: Any, of: Type, rules: Rules) -> Value:
    """Play holds a named value as its number, and a list as a tuple."""
    if of.inner and constant is not None:
        return [_before_play(item, of.inner, rules) for item in constant]
    value: Value = rules.symbols[constant] if of.is_symbol and constant is not None else constant
    return value
