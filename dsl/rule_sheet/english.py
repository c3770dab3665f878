"""English grammar: plurals, articles, possessives and the forms of a verb."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardlang.dsl.diagnostics import listing
from cardlang.dsl.rule_sheet.blocks import BOLD
from cardlang.dsl.source import printable
from cardlang.dsl.values import Scale, Value, shown, words

# A file can name one long text or list thousands of times, so each mention is cut short.
LONGEST_NAME = 80
LONGEST_TEXT = 600
LONGEST_LIST = 60
MODALS = ("may", "can", "must", "will")


class Mood(NamedTuple):
    negative: bool = False
    must: bool = False

    @property
    def opposite(self) -> Mood:
        return Mood(not self.negative, self.must)


PLAINLY, MUST = Mood(), Mood(must=True)


def clipped(text: str, most: int = LONGEST_TEXT) -> str:
    text = text if len(text) <= most else text[:most] + "…"
    return text if text.isprintable() else printable(text)


def named(name: str) -> str:
    return clipped(words(name[: LONGEST_NAME * 2]), LONGEST_NAME) or "unnamed"


def titled(name: str) -> str:
    return capital(named(name))


def written(value: Value) -> str:
    """Words a setting's value or a cell of a table of cards."""
    if isinstance(value, list):
        text = ""
        for item in value:
            text += (", " if text else "") + written(item)
            if len(text) > LONGEST_TEXT:
                break
        return clipped(text) or "nothing"
    if isinstance(value, Scale):
        return clipped(shown(Scale(value.steps[:LONGEST_TEXT])))
    return clipped(shown(value))


def series(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) > LONGEST_LIST:
        items = [*items[:LONGEST_LIST], f"{len(items) - LONGEST_LIST:,} more"]
    return listing(items, joiner)


def capital(text: str) -> str:
    start = int(text.startswith(BOLD))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def uncapitalised(text: str) -> str:
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def sentence(text: str) -> str:
    text = capital(text.rstrip(", "))
    return text if text.rstrip("”").endswith((*".!?:。！？…",)) else text + "."


def plural(noun: str) -> str:
    if not noun.isascii():
        return noun
    if noun.endswith("sis"):
        return noun[:-2] + "es"
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def amount(number: str, noun: str) -> str:
    """`3 cards`, or `as many cards as your score`."""
    if re.fullmatch(r"-?[\d,]+", number):
        return f"{number} {noun if number == '1' else plural(noun)}"
    return f"as many {plural(noun)} as {number},"


def possessive(owner: str, thing: str) -> str:
    if owner == "you":
        return f"your {thing}"
    if owner.count(" ") > 2 or not owner[-1:].isalnum():
        return f"the {thing} of {owner}"
    return f"{owner}'s {thing}"


def is_verb(word: str) -> bool:
    return word in ("is", "are", "has", "have", *MODALS) or is_plural(word)


def infinitive(verb: str) -> str:
    if verb in (irregular := {"is": "be", "are": "be", "has": "have", "does": "do", "goes": "go"}):
        return irregular[verb]
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "ches", "shes", "xes")) else verb.removesuffix("s")


def says(subject: str, predicate: str, mood: Mood = PLAINLY, *, many: bool = False) -> str:
    """Joins a subject to a predicate, which is given in the singular: `is empty`, `holds 3 cards`."""
    verb, _, rest = predicate.partition(" ")
    many = many or subject == "you" or verb in ("are", "have")
    no = " not" if mood.negative else ""
    if verb in MODALS:
        verb = f"must{no} be able to" if mood.must else (verb + no).replace("can not", "cannot")
    elif mood.must:
        verb = f"must{no} {infinitive(verb)}"
    elif infinitive(verb) == "be":
        verb = ("are" if many else "is") + no
    elif no:
        verb = f"{'do' if many else 'does'} not {infinitive(verb)}"
    elif many:
        verb = infinitive(verb)
    return f"{subject} {verb} {rest}".strip()


def holds(statement: str, mood: Mood) -> str:
    """Puts an author's own sentence into the mood, so that it is stated, denied or required."""
    if mood == PLAINLY:
        return statement
    if found := re.fullmatch(r"(.+?) ((?:is|are) .+)", statement):
        return says(found[1], found[2], mood)
    return says("it", f"is true that {statement}", mood)


def tidied(text: str) -> str:
    """An aside ends with a comma, which is dropped where other punctuation follows."""
    return re.sub(r",+(?=[,.:;)])", "", text).replace(" ,", ",")
