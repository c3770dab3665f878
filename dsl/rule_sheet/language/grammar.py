"""What a language needs besides its catalogue. Each phrase of a sheet is a template there, and none is here."""

from __future__ import annotations

import sys

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.expressions import Define
from cardlang.dsl.types import Type


class Grammar:
    """A language whose words never change their form. One that inflects overrides what it needs."""

    longest_qualifier = sys.maxsize  # A longer one goes after its noun, as an aside.
    longest_line = 200  # A longer lead-in and step do not share a sentence.

    def plural(self, noun: str) -> str:
        return noun

    def is_plural(self, phrase: str) -> bool:
        return False

    def is_noun(self, name: str) -> bool:
        """Whether a name from a game file can stand in a sentence without quotation marks."""
        return True

    def measure_word(self, of: Type) -> str:
        """The word that goes between a number and a noun of this type."""
        return ""

    def ordinal(self, number: int) -> str:
        return str(number)

    def possessive(self, owner: str, thing: str) -> str:
        return _("the {thing} of {owner}", thing=thing, owner=owner)

    def noun_phrase(self, text: str) -> str:
        """Mends a phrase whose template had some of its places left empty."""
        return text

    def agreeing(self, template: str, subject: str, *, many: bool) -> str:
        """Makes the verb of a template agree with the subject that it starts with."""
        return template

    def qualifier(self, text: str, *, many: bool) -> str | None:
        """Puts what follows a noun into the singular or the plural, if that can be done."""
        return text

    def denied(self, template: str) -> str | None:
        """The opposite of a statement that is not in the catalogue, if it can be worked out."""
        return None

    def term(self, define: Define, book: Phrasebook) -> str | None:
        """The author's template for a define, with {0} for its first parameter."""
        return None

    def typeset(self, text: str) -> str:
        return text

    def unbreakable(self, word: str) -> list[str]:
        """The pieces of a run of letters between which a line may break."""
        return [word]
