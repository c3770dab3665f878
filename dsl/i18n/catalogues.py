"""Reads a language's gettext catalogue. The .po file is read as it is, so there is no .mo file to build."""

from __future__ import annotations

from functools import cache
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
CONTEXT_END = "\x04"  # As in gettext, the key of a text with a context is the context, this character and the text.


class Catalogue:
    def __init__(self, path: Path) -> None:
        # These are imported here because a run in English reads no catalogue.
        from gettext import c2py

        import polib

        file = polib.pofile(str(path), encoding="utf-8")
        entries = {
            entry.msgctxt + CONTEXT_END + entry.msgid if entry.msgctxt else entry.msgid: entry
            for entry in file.translated_entries()
        }
        self.texts = {key: entry.msgstr for key, entry in entries.items() if entry.msgstr}
        self._plurals = {key: entry.msgstr_plural for key, entry in entries.items() if entry.msgstr_plural}
        self._form_for = c2py(file.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; "))

    def plural(self, singular: str, number: int) -> str | None:
        """The form that the catalogue's Plural-Forms rule picks for `number`, or None if there is no translation."""
        return self._plurals.get(singular, {}).get(self._form_for(number))


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(LOCALES / f"{language}.po")
