"""Finds the pictures that the spreadsheet of `cardlang new --cards` names."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_MOST_FOLDERS = 500  # The game may be made in a home folder, which is too large to search.
_DEEPEST = 2


class Pictures(NamedTuple):
    prefix: str  # This goes before each cell, to give a path from the game's folder.
    notes: list[str]


def find_pictures(names: list[str], game_folder: Path, sheet_folder: Path) -> Pictures:
    """`sheet_folder` is where the spreadsheet was given, which is outside the game's folder if it was copied."""
    if not names:
        return Pictures("", [])
    home, origin = game_folder.resolve(), sheet_folder.resolve()
    folders = [*_with_subfolders(origin), *_with_subfolders(home)]
    # Of folders that have as many, one that the game can reach is the best, and then the nearest.
    best = max(folders, key=lambda one: (len(_found(names, one)), one.is_relative_to(home), -len(one.parts)))
    found = _found(names, best)
    if not found:
        return Pictures("", [f"No picture was found. Put them where the game looks, such as {game_folder / names[0]}."])
    is_reachable = best.is_relative_to(home)
    below = best.relative_to(home if is_reachable else origin)
    notes = []
    if not is_reachable:
        source, target = (folder / below / found[0] for folder in (sheet_folder, game_folder))
        notes.append(f"The pictures were not copied with it. Copy {source} to {target}, and the others likewise.")
    elif below.parts:
        notes.append(f"The pictures are read from the folder {game_folder / below}.")
    if missing := [name for name in names if name not in found]:
        others = f", nor {len(missing) - 1} more" * (len(missing) > 1)
        notes.append(f"There is no picture {game_folder / below / missing[0]}{others}.")
    return Pictures("".join(f"{part}/" for part in below.parts), notes)


def _found(names: list[str], folder: Path) -> list[str]:
    return [name for name in names if os.path.isfile(folder / name)]


def _with_subfolders(top: Path) -> list[Path]:
    level, folders = [top], [top]
    for _ in range(_DEEPEST):
        level = list(islice((inner for outer in level for inner in _subfolders(outer)), _MOST_FOLDERS))
        folders += level
    return folders


def _subfolders(folder: Path) -> Iterator[Path]:
    _, names, _files = next(os.walk(folder), ("", [], []))
    return (folder / name for name in sorted(names) if not name.startswith(".") and not os.path.islink(folder / name))
