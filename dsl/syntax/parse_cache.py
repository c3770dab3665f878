"""The files that were parsed last. An editor, the workshop and the lobby load the same ones again and again."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.source import Source
from cardlang.dsl.syntax.error_recovery import Allowance, Parsed, parse

_MOST_CHARACTERS = 600_000  # in all the files together, since a tree is many times the size of its text
_LONGEST_FILE = 100_000


class _Reading(NamedTuple):
    source: Source
    parsed: Parsed
    private_names: dict[str, str]
    words: int


_readings: dict[Hashable, _Reading] = {}  # the latest last
_lock = threading.Lock()


def parsed(
    source: Source, rename: Callable[[str, Source], str], allowance: Allowance, *, scenarios: bool
) -> tuple[Source, Parsed]:
    """The tree may be that of an earlier source with the same identity, which is then given in its place."""
    key = source.identity, scenarios
    with _lock:
        reading = _readings.pop(key, None)
    if reading is None or allowance.left < reading.words or not _names_agree(reading, rename):
        source, names, left = reading.source if reading else source, dict[str, str](), allowance.left
        found = parse(source, lambda name: names.setdefault(name, rename(name, source)), allowance, scenarios=scenarios)
        reading = _Reading(source, found, names, left - allowance.left)
    else:
        allowance.left -= reading.words
    if len(source.text) <= _LONGEST_FILE and allowance.left >= 0:
        _keep(key, reading)
    return reading.source, reading.parsed


def forget() -> None:
    with _lock:
        _readings.clear()


def _names_agree(reading: _Reading, rename: Callable[[str, Source], str]) -> bool:
    """A private name is marked by how many files have used it before."""
    return all(rename(name, reading.source) == marked for name, marked in reading.private_names.items())


def _keep(key: Hashable, reading: _Reading) -> None:
    with _lock:
        _readings[key] = reading
        while (
            len(_readings) > limits.FILES or sum(len(one.source.text) for one in _readings.values()) > _MOST_CHARACTERS
        ):
            del _readings[next(iter(_readings))]
