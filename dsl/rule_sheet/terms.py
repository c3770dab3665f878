"""Words a call of a define in English, by its description or else by its name."""

from __future__ import annotations

import re
from functools import lru_cache

from cardlang.dsl import limits
from cardlang.dsl.ir.expressions import Call, Define
from cardlang.dsl.rule_sheet.english import (
    Mood,
    clipped,
    holds,
    is_plural,
    is_verb,
    named,
    possessive,
    says,
    series,
    uncapitalised,
)
from cardlang.dsl.types import FLAG


@lru_cache(maxsize=256)
def phrase_of(define: Define) -> str:
    """The description of the define, or of the one that it replaces, if that mentions every parameter as `the NAME`."""
    source: Define | None = define
    for _ in range(limits.FILES):
        if source and source.body and not source.description:
            calls = (part.define for part in source.body.walk() if isinstance(part, Call) and part.define is not source)
            source = next((other for other in calls if other.name == define.name), None)
    text = clipped(source.description or "").partition(": ")[0] if source else ""
    return text if all(f"the {named(param.name).lower()}" in text.lower() for param in define.params) else ""


def term(define: Define, values: list[str], mood: Mood) -> str:
    if phrase_of(define):
        return _described(define, values, mood)
    name = named(define.name)
    if define.type != FLAG:
        if " " in name or name.endswith(("ed", "en")) or values[1:]:
            return f"the “{name}” for {series(values)}" if values else f"the “{name}”"
        return possessive(values[0], name) if values else f"the {name}"
    if values and is_verb(name.split()[0]):
        return says(values[0], f"{name} {series(values[1:])}", mood)
    if len(values) == 1 and name.endswith("ed"):
        return says(values[0], f"is {name}", mood)
    return says(f"“{name}”", f"holds for {series(values)}" if values else "holds", mood)


def _described(define: Define, values: list[str], mood: Mood) -> str:
    text = uncapitalised(phrase_of(define)).rstrip(".")
    given = {f"the {named(param.name)}".lower(): value for param, value in zip(define.params, values, strict=True)}
    if not given:
        return holds(text, mood) if define.type == FLAG else text if text.startswith("the ") else f"the “{text}”"
    names = "|".join(map(re.escape, sorted(given, key=len, reverse=True)))

    def filled(part: str) -> str:
        part = re.sub(rf"(?:{names})\b", lambda found: given.get(found[0].lower(), found[0]), part, flags=re.IGNORECASE)
        return re.sub(r"\byou has\b", "you have", re.sub(r"\byou's\b", "your", part))

    if define.type != FLAG:
        return filled(text)
    found = re.fullmatch(rf"({names}) ((\w+).*)", text, re.IGNORECASE)
    if found and is_verb(found[3]):
        subject = given.get(found[1].lower(), found[1])
        return says(subject, filled(found[2]), mood, many=is_plural(found[1]))
    return holds(filled(text), mood)
