"""Words a single expression for messages that players see during play."""

from __future__ import annotations

import re

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.expressions import Call, Const, Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.types import FLAG


def in_words(condition: Expr, rules: Rules) -> str:
    """The description of a define or setting that the condition rests on, or else the condition itself."""
    book = rules.phrasebook
    if isinstance(condition, Call) and condition.define.description:
        return book.text(condition.define.description)
    settings = {setting.name: setting for setting in rules.settings if setting.description}
    for part in condition.walk():
        if isinstance(part, Const) and (setting := settings.get(part.span.text)):
            description, amount = setting.description or "", book.shown(setting.value)
            if "this many" in description and setting.value != 1:
                return description.replace("this many", amount, 1)
            return _("{setting} ({amount})", setting=description, amount=amount)
    if not book.is_english:
        return as_written(condition, rules)
    text = condition.span.text
    if any(text == f"{zone.name} is empty" for zone in rules.zones):
        text = re.sub(r"(?<=[^s]s) is empty$", " have run out", f"the {text}")
    elif not isinstance(condition, Const):  # A loop with no end is not worth importing the sheet for.
        text = _as_on_the_sheet(condition, rules)
    return (text[:1].upper() + text[1:]).replace("_", " ")


def as_written(value: Expr, rules: Rules) -> str:
    """In English, the text of the game file, which is readable enough. In other languages, the sheet's wording."""
    return value.span.text if rules.phrasebook.is_english else _as_on_the_sheet(value, rules)


def _as_on_the_sheet(value: Expr, rules: Rules) -> str:
    from cardlang.dsl.rule_sheet.chinese import typeset
    from cardlang.dsl.rule_sheet.expressions import Phrases
    from cardlang.dsl.rule_sheet.translated_expressions import TranslatedPhrases
    from cardlang.dsl.rule_sheet.vocabulary import speaking

    is_english = rules.phrasebook.is_english
    words = Phrases(rules) if is_english else TranslatedPhrases(rules)
    try:
        with speaking(rules.phrasebook):
            value = words.folder.value(value, {})
            text = words.clause(value) if value.type == FLAG else words.of(value)
            return text if is_english else typeset(text)
    except (GameError, RecursionError):
        return value.span.text
