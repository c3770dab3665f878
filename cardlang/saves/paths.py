"""Where saves are kept, and what their files are called."""

from __future__ import annotations

import os
import re
import time
from pathlib import Path

SUFFIX = ".yaml"
LINKS_SUFFIX = ".links"  # A hosted game keeps its links in a file named like its save, with this added.


def home() -> Path:
    if chosen := os.environ.get("CARDLANG_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("cardlang", appauthor=False)


def saves_folder() -> Path:
    return home() / "saves"


def new_path(game: str) -> Path:
    name = re.sub(r"\W+", "-", game)[:40].strip("-") or "game"
    return saves_folder() / f"{name}-{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(3).hex()}{SUFFIX}"
