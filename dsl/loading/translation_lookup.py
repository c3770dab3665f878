"""Finds a game's translations, which are YAML files beside it. docs/authors/translating.md describes them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from os.path import isfile
from pathlib import Path

from cardlang.dsl.diagnostics import Diagnostic, GameError
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.loading import translation_warnings
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.translation_file import Translation, read_text
from cardlang.dsl.source import Source
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


def path_beside(path: Path, language: str) -> Path:
    return path.with_name(f"{path.stem}.{language}.yaml")


def translations_of(source: Source) -> dict[str, str]:
    """The YAML text for each language, without files that cannot be read."""
    if source.translations is not None:
        return source.translations
    found = {}
    for language in messages.LANGUAGES[1:]:
        if source.path and isfile(path := path_beside(source.path, language)):
            with suppress(GameError):
                found[language] = read_text(path)
    return found


def translation_of(file: File, language: str) -> Translation | None:
    text = translations_of(file.source).get(language)
    if text is None:
        return None
    name = str(path_beside(file.source.path, language)) if file.source.path else f"{file.name}.{language}.yaml"
    return Translation(name, text, file)


def reading_faults(file: File, language: str) -> Sequence[Diagnostic]:
    """The faults that keep the translation beside this file from being read at all."""
    if file.source.path and isfile(path := path_beside(file.source.path, language)):
        try:
            read_text(path)
        except GameError as error:
            return error.diagnostics
    return ()


def phrasebook_of(files: Sequence[File]) -> Phrasebook:
    """Merges the files' translations for the current language. A later file's entry overrides an earlier one's."""
    book = Phrasebook(messages.current())
    for file in () if book.is_english else files:
        if translation := translation_of(file, messages.current()):
            book.names |= translation.usable("names")
            book.texts |= translation.usable("texts")
        translation_warnings.report(translation.faults if translation else reading_faults(file, messages.current()))
    return book


def title_and_about(file: File) -> tuple[str, str]:
    """A file's title and `about`, translated, without loading its rules. A value in them shows as its name."""
    book = phrasebook_of([file])

    def preview(string: n.String) -> str:
        parts = book.parts(string.parts) or string.parts
        return "".join(part if isinstance(part, str) else f"‹{book.name(part.span.text)}›" for part in parts)

    abouts = [item.text for item in file.items if isinstance(item, d.About)]
    return preview(file.header.title), preview(abouts[-1]) if abouts else ""
