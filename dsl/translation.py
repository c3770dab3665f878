"""A game's translations: the YAML files beside it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from cardlang.dsl import lang
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.reading import read_source
from cardlang.dsl.source import Source


def path_beside(path: Path, language: str) -> Path:
    return path.with_name(f"{path.stem}.{language}.yaml")


def translations_of(source: Source) -> dict[str, str]:
    """The YAML text for each language, without files that cannot be read."""
    if source.translations is not None:
        return source.translations
    found = {}
    for language in lang.LANGUAGES[1:]:
        if source.path and (path := path_beside(source.path, language)).is_file():
            with suppress(GameError):
                found[language] = read_source(path).text
    return found
