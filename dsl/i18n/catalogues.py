"""Loads a language's gettext catalogue. Its .po file is compiled on first use, so there is no build step."""

from __future__ import annotations

import os
import struct
import zlib
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
CONTEXT_END = "\x04"  # As in gettext, the key of a text with a context is the context, this character and the text.


@cache
def catalogue(language: str) -> GNUTranslations:
    return load(LOCALES / f"{language}.po")


def load(path: Path) -> GNUTranslations:
    """Keeps the compiled form in the user's cache folder, if it can, because that is much quicker to read."""
    with suppress(OSError, RuntimeError, ValueError, struct.error), _cache_file(path).open("rb") as file:
        return GNUTranslations(file)
    import polib

    compiled = polib.pofile(str(path), encoding="utf-8").to_binary()
    with suppress(OSError, RuntimeError):
        cached = _cache_file(path)
        cached.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Renaming keeps another process from reading a file that is half written.
        draft = cached.with_suffix(f".{os.getpid()}")
        draft.write_bytes(compiled)
        draft.replace(cached)
    return GNUTranslations(BytesIO(compiled))


def _cache_file(path: Path) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("cardlang") / f"{path.stem}-{zlib.crc32(path.read_bytes()):08x}.mo"
