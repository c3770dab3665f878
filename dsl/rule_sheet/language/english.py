"""English grammar: plurals, articles, possessives and the forms of a verb."""

from __future__ import annotations

import re
from functools import lru_cache

from cardlang.dsl import limits
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.expressions import Call, Define
from cardlang.dsl.rule_sheet.language.grammar import Grammar
from cardlang.dsl.rule_sheet.language.text import LONGEST_NAME, clipped
from cardlang.dsl.types import FLAG
from cardlang.dsl.values import lower_first, words

_MODALS = ("may", "can", "cannot", "must", "will")
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "goes": "go"}
_SINGULAR_VERBS = {many: one for one, many in _PLURAL_VERBS.items()}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SUBJECT = re.compile(r"(\{\w+\}) (\w+)(.*)")
_RELATIVE = re.compile(r"((?:who|that) (?:still )?)(\w+)(.*)")
_REFUSAL = re.compile(
    r"(you (have|own|are|can't|do|don't)|that|this|there|it is|nobody else)\b|no .*\b(is|are) "
    r"|.*\b(already|(is|are) not|too (few|many|much|little))\b"
)
_RULE = re.compile(r"\b(must|may|only|if|unless|while)\b|^you cannot")


class English(Grammar):
    def plural(self, noun: str) -> str:
        if not noun.isascii():
            return noun
        if noun.endswith("sis"):
            return noun[:-2] + "es"
        if re.search(r"[^aeiou]y$", noun):
            return noun[:-1] + "ies"
        return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")

    def is_plural(self, phrase: str) -> bool:
        """It goes by the word before the first preposition or relative pronoun."""
        return _ends_in_s(re.split(r",| (?:of|in|on|at|for|from|to|with|among|that|who|whose|still) ", phrase)[0])

    def is_noun(self, name: str) -> bool:
        return not name.endswith(("ed", "en", "ing")) and name not in ("discard", "draw")

    def ordinal(self, number: int) -> str:
        if 1 <= number <= len(_ORDINALS):
            return _ORDINALS[number - 1]
        return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"

    def possessive(self, owner: str, thing: str) -> str:
        if owner == "you":
            return f"your {thing}"
        is_short = owner.count(" ") <= 2 and owner[-1:].isalnum()
        return f"{owner}'s {thing}" if is_short else super().possessive(owner, thing)

    def noun_phrase(self, text: str) -> str:
        text = re.sub("^a other ", "another ", " ".join(text.split()))
        return re.sub("^a (?=[aeiouAEIOU])", "an ", text)

    def agreeing(self, template: str, subject: str, *, many: bool) -> str:
        found = _SUBJECT.fullmatch(template)
        if found and (many or subject == "you"):
            return f"{found[1]} {_plural_verb(found[2])}{found[3]}"
        return template

    def qualifier(self, text: str, *, many: bool) -> str | None:
        if not (found := _RELATIVE.fullmatch(text)) or found[2] in _MODALS:
            return text
        verb = _plural_verb(found[2]) if many else _SINGULAR_VERBS.get(found[2])
        return found[1] + verb + found[3] if verb else None

    def denied(self, template: str) -> str | None:
        found = _SUBJECT.fullmatch(template)
        if not (found and _is_verb(found[2])):
            found = re.fullmatch(r"(.+?) (is|are)( .+)", template)
        if not found:
            return None
        subject, verb, rest = found.groups()
        if verb in ("is", "are", *_MODALS):
            return f"{subject} {verb} not{rest}".replace(" can not", " cannot")
        return f"{subject} {'does' if _ends_in_s(verb) else 'do'} not {_plural_verb(verb)}{rest}"

    def term(self, define: Define, book: Phrasebook) -> str | None:
        """It comes from the description, or else from a name that reads as a verb."""
        if text := lower_first(phrase_of(define)).rstrip(".").replace("{", "{{").replace("}", "}}"):
            for place, param in sorted(enumerate(define.params), key=lambda pair: -len(pair[1].name)):
                text = re.sub(rf"the {re.escape(words(param.name))}\b", f"{{{place}}}", text, flags=re.IGNORECASE)
            is_bare = not (define.params or define.type == FLAG or text.startswith("the "))
            return f"the “{text}”" if is_bare else text
        name, count = clipped(words(define.name), LONGEST_NAME), len(define.params)
        if define.type == FLAG and count in (1, 2) and _is_verb(name.partition(" ")[0]):
            return f"{{0}} {name}" + " {1}" * (count == 2)
        return f"{{0}} is {name}" if define.type == FLAG and count == 1 and name.endswith("ed") else None

    def typeset(self, text: str) -> str:
        return re.sub(r"\byou's\b", "your", text)


@lru_cache(maxsize=256)
def phrase_of(define: Define) -> str:
    """The description of the define, or of the one that it replaces, if that mentions every parameter as `the NAME`."""
    source: Define | None = define
    for _ in range(limits.FILES):
        if source and source.body and not source.description:
            calls = (part.define for part in source.body.walk() if isinstance(part, Call) and part.define is not source)
            source = next((other for other in calls if other.name == define.name), None)
    text = clipped(source.description or "").partition(": ")[0] if source else ""
    mentions = (rf"the {re.escape(words(param.name))}\b" for param in define.params)
    return text if all(re.search(mention, text, re.IGNORECASE) for mention in mentions) else ""


def is_refusal(reason: str) -> bool:
    """Whether a rule's reason says what is wrong, as `You have too few` does, instead of what the rule is."""
    return bool(_REFUSAL.match(reason.lower())) and not _RULE.search(reason.lower())


def _ends_in_s(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "'s"))


def _is_verb(word: str) -> bool:
    return word in ("is", "are", "have", *_MODALS) or _ends_in_s(word)


def _plural_verb(verb: str) -> str:
    if verb in _PLURAL_VERBS or not _ends_in_s(verb):
        return _PLURAL_VERBS.get(verb, verb)
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("sses", "ches", "shes", "xes")) else verb[:-1]
