"""Something that can be picked at the table."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardlang.presenter.targets import Target
from cardlang.table.interface import Plain

DIGITS = "1234567890"
RESERVED_KEYS = "qiumk"


class Option(NamedTuple):
    """With a `reason`, it is shaded, and picking it shows the reason."""

    target: Target
    label: str
    reason: str | None
    pick: Callable[[], None]
    key: str = ""
    explanation: str = ""
    picked: bool = False
    face: Plain | None = None  # for a button that stands for a face


def initials(names: Iterable[str], taken: str) -> list[str]:
    """A key for each name: the first of its letters that is still free, or else any that is."""
    keys: list[str] = []
    for name in names:
        free = (c for c in name.lower() + string.ascii_lowercase if c in string.ascii_lowercase)
        keys.append(next((c for c in free if c not in keys and c not in taken + RESERVED_KEYS), ""))
    return keys
