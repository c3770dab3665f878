"""The translations of one game's names and texts. Whatever has no translation stays as the game wrote it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from cardlang.dsl import diagnostics
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import NC_, _
from cardlang.dsl.source import Span
from cardlang.dsl.values import Scale, Value, shown, upper_first, words

# In a translation, `not NAME` says that a define does not hold, and `measure NAME` gives a Chinese measure word.
DENIAL = "not "
MEASURE = "measure "
_PIECE = re.compile(r"\\([{}\\])|\{([^{}]*)\}|([^\\{]+|.)")
# These names belong to the game language itself, so the catalogues translate them and no game has to.
BUILT_IN = {
    "setup": NC_("built-in name", "setup"),
    "main": NC_("built-in name", "main"),
    "finish": NC_("built-in name", "finish"),
    "offer": NC_("built-in name", "offer"),
    "accept": NC_("built-in name", "accept"),
    "withdraw": NC_("built-in name", "withdraw"),
    "pass": NC_("built-in name", "pass"),
    "partner": NC_("built-in name", "partner"),
    "give": NC_("built-in name", "give"),
    "want": NC_("built-in name", "want"),
    "name": NC_("built-in name", "name"),
    "label": NC_("built-in name", "label"),
    "copies": NC_("built-in name", "copies"),
    "me": NC_("built-in name", "me"),
}


class _Shown(Protocol):
    span: Span


T = TypeVar("T", bound=_Shown)


def key_of(parts: Iterable[str | _Shown]) -> str:
    """The key of a text in a translation file, which is the text as it is written between the quotes."""
    return "".join(
        part.replace("\\", "\\\\").replace("{", "\\{") if isinstance(part, str) else f"{{{part.span.text}}}"
        for part in parts
    )


def split(template: str) -> list[tuple[str, str | None]]:
    """Cuts a text into pieces: `(words, None)` for plain words, and `("", source)` for a value in braces."""
    return [
        (piece[1] or piece[3] or "", piece[2] if piece[2] is None else " ".join(piece[2].split()))
        for piece in _PIECE.finditer(template)
    ]


def values_in(template: str) -> list[str]:
    return [value for _plain, value in split(template) if value is not None]


def listing(items: Sequence[str], joiner: str = "or") -> str:
    """Joins items as in "a, b or c", in the current language. For authors, `diagnostics.listing` stays in English."""
    if len(items) < 2 or messages.current() == messages.ENGLISH:
        return diagnostics.listing(items, joiner)
    rest = comma().join(items[:-1])
    if joiner == "or":
        return _("{others} or {last}", others=rest, last=items[-1])
    return _("{others} and {last}", others=rest, last=items[-1])


def comma() -> str:
    return _(", ")


class Phrasebook:
    def __init__(self, language: str = messages.ENGLISH, spellings: Iterable[tuple[str, str]] = ()) -> None:
        self.language = language
        self.is_english = language == messages.ENGLISH
        self.names = {} if self.is_english else {name: messages.translated(text) for name, text in BUILT_IN.items()}
        self.texts: dict[str, str] = {}
        self.spellings = dict(spellings)  # of the names that have capitals when they are not translated

    def name(self, name: str) -> str:
        template = self.names.get(name.rstrip("'"))
        if template is None:
            return self.spellings.get(name) or words(name)
        pieces = split(template)
        return "".join(plain if value is None else self.names.get(value, words(value)) for plain, value in pieces)

    def template(self, name: str, params: Sequence[str]) -> str | None:
        """A define's translated name, with {0} for its first parameter."""
        places = {param.rstrip("'"): f"{{{place}}}" for place, param in enumerate(params)}
        pieces = split(self.names.get(name.rstrip("'"), ""))
        text = "".join(
            plain.replace("{", "{{").replace("}", "}}") + places.get(value or "", "") for plain, value in pieces
        )
        return text or None

    def has_word(self, name: str) -> bool:
        return self.is_english or name in self.names

    def title(self, name: str) -> str:
        if name.rstrip("'") in self.names:
            return self.name(name)
        spelling = self.spellings.get(name)
        return upper_first(spelling) if spelling else words(name).capitalize()

    def labels(self) -> dict[str, str]:
        return self.spellings | {
            name: self.name(name) if "\\" in template else template
            for name, template in self.names.items()
            if "{" not in template and not name.startswith((DENIAL, MEASURE))
        }

    def text(self, text: str) -> str:
        """Translates a text that has no values in braces."""
        template = self.texts.get(key_of([text])) if self.texts else None
        return "".join(plain for plain, _value in split(template)) if template else text

    def parts(self, parts: Sequence[str | T]) -> list[str | T] | None:
        """Translates a text with values in braces, keeping the values. Returns None if it has no translation."""
        template = self.texts.get(key_of(parts))
        if template is None:
            return None
        values = {part.span.text: part for part in parts if not isinstance(part, str)}
        return [plain if value is None else values.get(value, "") for plain, value in split(template)]

    def shown(self, value: Value) -> str:
        if self.is_english:
            return shown(value)
        match value:
            case bool():
                return _("yes") if value else _("no")
            case str():
                return self.text(value)
            case Scale():
                return comma().join(f"{key}→{result}" for key, result in value.steps)
            case list():
                return comma().join(map(self.shown, value))
        return _("none") if value is None else shown(value)
