"""How a person likes the table. They are a convenience, so a file that cannot be read or written is passed over."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from cardlang.saves import disk

FORMAT = 1


def _path() -> Path:
    return Path(os.environ.get("CARDLANG_HOME") or user_config_path("cardlang", appauthor=False)) / "preferences.json"


def read() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(found := json.loads(_path().read_bytes()), dict):
            return found
    return {}


def remember(name: str, value: object) -> None:
    """Stores one preference. What a later release has stored stays in the file."""
    with suppress(OSError):
        disk.overwrite(_path(), json.dumps({"format": FORMAT} | read() | {name: value}, indent=2) + "\n")


def read_list(name: str) -> list[str]:
    found = read().get(name)
    return [item for item in found if isinstance(item, str)] if isinstance(found, list) else []


def add_to_list(name: str, item: str) -> None:
    if item not in (items := read_list(name)):
        remember(name, [*items, item])
