"""Noun phrases for the items of a list, which can be put in the singular or the plural."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardlang.dsl.i18n.messages import NC_, _, translated
from cardlang.dsl.rule_sheet.language.vocabulary import grammar

ONE = NC_("quantity", "a {measure}")
EACH = NC_("quantity", "each {measure}")
EVERY = NC_("quantity", "every {measure}")
SOME = NC_("quantity", "at least one {measure}")
NO = NC_("quantity", "no {measure}")
FIRST = NC_("quantity", "the first {measure}")
LAST = NC_("quantity", "the last {measure}")
RANDOM = NC_("quantity", "a random {measure}")
THIS = NC_("quantity", "the {measure}")
THAT = NC_("quantity", "that {measure}")
ANOTHER = NC_("quantity", "this {measure}")
INNER = NC_("quantity", "the inner {measure}")


class Group(NamedTuple):
    """Its parts are such as `card`, `in the deck` and `that is red`."""

    noun: str
    measure: str  # the word that it is counted with, in a language that has them
    place: str = ""
    relative: str = ""
    source: str = ""  # the list that `place` speaks of, if it speaks of one
    first: str = ""  # the player with whom a round of the table starts

    def one(self, quantity: str = "") -> str:
        return self._phrase(translated(quantity).format(measure=self.measure), many=False)

    def bare(self) -> str:
        return self._phrase("", many=True)

    def many(self) -> str:
        return _("the {thing}", thing=self.bare())

    def counted(self, number: str) -> str:
        """`3 cards`, or `as many cards as your score`."""
        if re.fullmatch(r"[-\d,]+(?:\D{1,4}\d+)?", number):
            return self._phrase(number + self.measure, many=number != "1")
        text = _("as many {measure} {things} as {number},", measure=self.measure, things=self.bare(), number=number)
        return grammar().noun_phrase(text)

    def exists(self, *, denied: bool) -> str:
        template = (
            _("there is no {noun} {place} {relative}")
            if denied
            else _("there is at least one {noun} {place} {relative}")
        )
        return grammar().noun_phrase(template.format(noun=self.noun, place=self.place, relative=self.relative))

    def _phrase(self, quantity: str, *, many: bool) -> str:
        noun, relative = self.noun, self.relative
        if many:
            noun, relative = grammar().plural(noun), grammar().qualifier(relative, many=True) or relative
        aside = ""
        if len(relative) > grammar().longest_qualifier:
            relative, aside = "", _(" (only those {relative})", relative=relative)
        if self.place and not (quantity or relative):
            text = _("{noun} {place}", noun=noun, place=self.place)
        else:
            template = _("{quantity} {noun} {place} {relative}")
            text = template.format(quantity=quantity, noun=noun, place=self.place, relative=relative)
        text = grammar().noun_phrase(text) + aside
        return _("{things}, starting with {player},", things=text, player=self.first) if self.first else text
