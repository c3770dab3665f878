"""Loads a language's gettext catalogue. Its .po file is compiled on first use, so there is no build step."""

from __future__ import annotations

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from cardlang.dsl import disk_cache

LOCALES = Path(__file__).with_name("locales")
CONTEXT_END = "\x04"  # As in gettext, the key of a text with a context is the context, this character and the text.


@cache
def catalogue(language: str) -> GNUTranslations:
    return load(LOCALES / f"{language}.po")


def load(path: Path) -> GNUTranslations:
    """Keeps the compiled form in the user's cache folder, if it can, because that is much quicker to read."""
    name, version = f"{path.stem}.mo", disk_cache.version_of([], path.read_bytes())
    if (compiled := disk_cache.read(name, version)) is None:
        import polib

        compiled = polib.pofile(str(path), encoding="utf-8").to_binary()
        disk_cache.write(name, version, compiled)
    return GNUTranslations(BytesIO(compiled))
