"""The checksums in a save. Saves on players' disks hold these, so what goes into them must never change."""

from __future__ import annotations

import json
from collections.abc import Iterable
from hashlib import sha256

from cardlang.api import State
from cardlang.interpreter.engine.saving import canonical_text
from cardlang.saves.setup import Setup

canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def checksum(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def of_moves(canonical_records: Iterable[str]) -> str:
    return checksum("\n".join(canonical_records))


def of_head(setup: Setup) -> dict[str, str]:
    """A checksum for each part of the setup, so that an error can name the part that was edited."""
    bundle = setup.bundle
    files = [
        [name, _code(text), builds_on, neighbours, {language: _code(words) for language, words in translations}]
        # A file without spreadsheets adds nothing, so its checksum is what it was before there were any.
        + [sheet.rstrip("\n") for sheet in spreadsheets]
        for name, text, builds_on, neighbours, translations, spreadsheets in bundle.files
    ]
    parts = {
        "seats": setup.seats,
        "seed": setup.seed,
        "undo": setup.undo,
        "settings": dict(setup.settings),
        "sources": [bundle.game, bundle.variants, files],
    }
    return {name: checksum(canonical(part)) for name, part in parts.items()}


def _code(text: str) -> list[str]:
    """The lines of a file without comment lines, and without the blank space that editors add and trim."""
    lines = (line.rstrip(" \t") for line in text.split("\n"))
    return [line for line in lines if line and not line.lstrip(" \t").startswith("#")]


def of_position(state: State) -> str:
    return checksum(canonical_text(state))
