"""Words a single expression for messages that players see during play."""

from __future__ import annotations

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.expressions import Call, Const, Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.types import FLAG


def in_words(condition: Expr, rules: Rules) -> str:
    """The description of a define or setting that the condition rests on, or else its own text."""
    book = rules.phrasebook
    if isinstance(condition, Call) and condition.define.description:
        return book.text(condition.define.description)
    settings = {setting.name: setting for setting in rules.settings if setting.description}
    for part in condition.walk():
        if isinstance(part, Const) and (setting := settings.get(part.span.text)):
            return _("{setting} ({amount})", setting=setting.description, amount=book.shown(setting.value))
    if not book.is_english:
        return as_written(condition, rules)
    text = condition.span.text
    if any(text.startswith(f"{zone.name} is ") for zone in rules.zones):
        text = f"the {text}"
    return (text[:1].upper() + text[1:]).replace("_", " ")


def as_written(value: Expr, rules: Rules) -> str:
    """In English, the text of the game file, which is readable enough. In other languages, the sheet's wording."""
    if rules.phrasebook.is_english:
        return value.span.text
    from cardlang.dsl.rule_sheet.chinese import typeset
    from cardlang.dsl.rule_sheet.translated_expressions import TranslatedPhrases
    from cardlang.dsl.rule_sheet.vocabulary import speaking

    words = TranslatedPhrases(rules)
    try:
        with speaking(rules.phrasebook):
            value = words.folder.value(value, {})
            return typeset(words.clause(value) if value.type == FLAG else words.of(value))
    except (GameError, RecursionError):
        return value.span.text
