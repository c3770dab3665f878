"""The pictures that a game's looks name, for the page.

A game may be a stranger's, so only images are read, and only from within the folders of its own files.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardlang.dsl.bundle import Bundle
from cardlang.dsl.load import FileStack
from cardlang.saves import paths
from cardlang.web.files import File

LARGEST = 4 * 1024 * 1024
# A type is told by a file's first bytes. SVG is left out, since it can hold scripts.
_TYPES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi[fs]",
}


def read(name: str, folders: Sequence[Path]) -> File | None:
    """The image of this name in the first of the folders that has one."""
    for folder in folders:
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(folder / name))
            if path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= LARGEST:
                content = path.read_bytes()
                for kind, signature in _TYPES.items():
                    if re.match(signature, content, re.DOTALL):
                        return File(content, kind)
    return None


def folders_of(stack: FileStack) -> list[Path]:
    """The folders of the files that may name a picture, a variant's before its game's."""
    sources = (file.source for file in reversed(stack.files))
    return [Path(os.path.realpath(one.path.parent)) for one in sources if one.path and _may_name_one(one.text)]


def note_folders(stack: FileStack, bundle: Bundle) -> list[Path]:
    """A save names no folder, so they are noted on this computer, for when the game is resumed."""
    folders = folders_of(stack)
    if folders:
        with suppress(OSError):
            _note(bundle).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _note(bundle).write_text(json.dumps([*map(str, folders)]), encoding="utf-8")
    return folders


def noted_folders(bundle: Bundle) -> list[Path]:
    with suppress(OSError, ValueError, TypeError):
        return [*map(Path, json.loads(_note(bundle).read_bytes()))]
    return []


def _may_name_one(text: str) -> bool:
    return bool(re.search(r"\blook\b", text) and re.search(r"\bpicture\b", text))


def _note(bundle: Bundle) -> Path:
    digest = hashlib.sha256(json.dumps([file.text for file in bundle.files]).encode()).hexdigest()
    return paths.home() / "picture-folders" / f"{digest[:32]}.json"
