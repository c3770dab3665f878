"""Puts a piece of the rules into words for players."""

from __future__ import annotations

from cardlang.dsl.rules import Expr, Rules
from cardlang.dsl.values import shown


def in_words(condition: Expr, rules: Rules) -> str:
    """The description of a define or setting that the condition rests on, or else its own text."""
    if condition.op == "call" and condition.data.description:
        return str(condition.data.description)
    settings = {setting.name: setting for setting in rules.settings if setting.description}
    for part in condition.walk():
        if part.op == "const" and (setting := settings.get(part.span.text)):
            return f"{setting.description} ({shown(setting.value)})"
    text = condition.span.text
    if any(text.startswith(f"{zone.name} is ") for zone in rules.zones):
        text = f"the {text}"
    return (text[:1].upper() + text[1:]).replace("_", " ")
