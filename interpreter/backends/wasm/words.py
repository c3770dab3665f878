"""Encodes Python values as the words of a stretch of WebAssembly memory."""

from __future__ import annotations

import hashlib
from array import array
from collections.abc import Iterable
from typing import Any, TypeVar

from cardlang.interpreter.backends.wasm.subset.language import Record
from cardlang.interpreter.backends.wasm.wat import NONE, WORD

R = TypeVar("R", bound=Record)


def key_of(*names: str) -> int:
    """A hash of some names that is the same everywhere, and too small to be mistaken for the address of a list."""
    text = " ".join(names).replace("'", "")  # The loader adds primes to keep private names apart.
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:6])


class Words:
    """Collects lists that will lie from the address `start` on."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.words = array("q")
        # Lists can share their parts, and must go on doing so, or a small value could take vast room.
        self._known: dict[object, tuple[int, object]] = {}

    @property
    def end(self) -> int:
        return self.start + WORD * len(self.words)

    def list(self, words: Iterable[int]) -> int:
        """A new list of words that are already encoded."""
        items = [*words]
        address = self.end
        self.words.append(len(items))
        self.words.extend(items)
        return address

    def record(self, of: type[R], **fields: Any) -> int:
        return self.list(self.fields(of, **fields))

    def fields(self, of: type[R], **fields: Any) -> tuple[int, ...]:
        names = of.fields()
        assert len(fields) == len(names)
        return tuple([self.encoded(fields[name]) for name in names])

    def encoded(self, value: Any) -> int:
        """A number, and so an address, stands for itself. A text, and any sequence, becomes a list."""
        if value is None:
            return NONE
        if isinstance(value, int):
            return int(value)
        key = value if isinstance(value, str) else id(value)
        if key not in self._known:
            items = map(ord, value) if isinstance(value, str) else value
            # Most items are numbers or None, and a call for each would double the time that a position takes.
            words = [item if type(item) is int else NONE if item is None else self.encoded(item) for item in items]
            self._known[key] = self.list(words), value
        return self._known[key][0]
