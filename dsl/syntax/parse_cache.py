"""Caches the latest parsed files, since an editor, the workshop and the lobby load the same ones again and again.

The trees of bundled games are also kept on disk, so that playing one need not import Lark or parse at all.
"""

from __future__ import annotations

import pickle
import sys
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl import disk_cache, limits
from cardlang.dsl.locks import process_wide_lock
from cardlang.dsl.source import Source
from cardlang.dsl.syntax.error_recovery import ParseResult, TokenBudget, parse

_MOST_CHARACTERS = 600_000  # This is for all files together; a tree is many times the size of its text.
_LONGEST_FILE = 100_000


class _Entry(NamedTuple):
    source: Source
    result: ParseResult
    private_names: dict[str, str]
    token_count: int


_entries: dict[Hashable, _Entry] = {}  # The most recently used entry is last.
_lock = process_wide_lock()


def parse_cached(
    source: Source, rename: Callable[[str, Source], str], budget: TokenBudget, *, scenarios: bool, is_bundled: bool
) -> tuple[Source, ParseResult]:
    """Parses a source, or reuses the tree of an identical one. Also returns the source that the tree points into."""
    key = source.identity, scenarios
    with _lock:
        entry = _entries.pop(key, None)
    on_disk = _place_on_disk(source) if entry is None and is_bundled and not scenarios else None
    if on_disk and (stored := disk_cache.read(*on_disk)):
        entry = pickle.loads(stored)
    if entry is None or budget.left < entry.token_count or not _names_agree(entry, rename):
        source, names, left = entry.source if entry else source, dict[str, str](), budget.left
        found = parse(source, lambda name: names.setdefault(name, rename(name, source)), budget, scenarios=scenarios)
        entry = _Entry(source, found, names, left - budget.left)
        if on_disk and budget.left >= 0 and not found.faults:
            disk_cache.write(*on_disk, pickle.dumps(entry))
    else:
        budget.left -= entry.token_count
    if len(source.text) <= _LONGEST_FILE and budget.left >= 0:
        _store(key, entry)
    return entry.source, entry.result


def forget() -> None:
    with _lock:
        _entries.clear()


def _place_on_disk(source: Source) -> tuple[str, bytes]:
    folder = Path(__file__).parent
    code = [*folder.glob("*.*"), *folder.parent.glob("*.py")]
    return f"{Path(source.name).stem}.tree", disk_cache.version_of(code, sys.version, source.identity)


def _names_agree(entry: _Entry, rename: Callable[[str, Source], str]) -> bool:
    """Whether the cached private names still hold. A name's suffix depends on how many files used it before."""
    return all(rename(name, entry.source) == mangled for name, mangled in entry.private_names.items())


def _store(key: Hashable, entry: _Entry) -> None:
    with _lock:
        _entries[key] = entry
        while len(_entries) > limits.FILES or sum(len(one.source.text) for one in _entries.values()) > _MOST_CHARACTERS:
            del _entries[next(iter(_entries))]
