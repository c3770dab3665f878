"""Words a single expression for messages that players see during play."""

from __future__ import annotations

import re

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.ir.expressions import Call, Const, Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.language.vocabulary import grammar, speaking
from cardlang.dsl.types import FLAG
from cardlang.dsl.values import upper_first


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
            if description.isascii() and not re.search(r"\b(ends|wins?)\b(?!$)", description):
                break  # A description such as `Lots sold in a game` is no reason for the game to end.
            return _("{setting} ({amount})", setting=description, amount=amount)
    text = condition.span.text
    if zone := next((zone for zone in rules.zones if text == f"{zone.name} is empty"), None):
        pile = _("the {thing}", thing=book.name(zone.name))
        text = _("{a} have run out", a=pile) if grammar().is_plural(pile) else _("{a} is empty", a=pile)
    elif not isinstance(condition, Const):  # A loop with no end is not worth importing the sheet for.
        text = _as_on_the_sheet(condition, rules)
    return upper_first(text).replace("_", " ")


def as_written(value: Expr, rules: Rules) -> str:
    """In English, the text of the game file, which is readable enough. In other languages, the sheet's wording."""
    return value.span.text if rules.phrasebook.is_english else _as_on_the_sheet(value, rules)


def _as_on_the_sheet(value: Expr, rules: Rules) -> str:
    from cardlang.dsl.rule_sheet.phrases.expressions import Phrases
    from cardlang.dsl.rule_sheet.printing import typeset

    words = Phrases(rules)
    try:
        with speaking(rules.phrasebook), messages.using(rules.phrasebook.language):
            value = words.folder.value(value, {})
            return typeset(words.clause(value) if value.type == FLAG else words.of(value))
    except (GameError, RecursionError):
        return value.span.text
