"""From the bytes of a save to plain data, for as far as they make sense."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from cardlang.dsl.i18n.messages import _
from cardlang.saves.writing import MOST_BYTES

_DEEPEST = 24
_MOST_VALUES = 1_500_000
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile("-?(0|[1-9][0-9]{0,4299})")
# Other YAML tools write these in capitals too. A save has quotes round any text that looks like one.
_WORDS = {
    **dict.fromkeys(["", "~", "null"]),
    **dict.fromkeys(["true", "yes", "on"], True),
    **dict.fromkeys(["false", "no", "off"], False),
}


class Document(NamedTuple):
    keys: dict[str, Any]  # This has only the keys that were read whole, and the moves that were read.
    move_lines: list[int]
    fault: str | None  # This says why the rest was not read.


class _Unreadable(Exception):
    pass


def parse(data: bytes) -> Document:
    text, fault = _decoded(data)
    reader = _Reader(text)
    if reader.broken_line is not None:
        # The scanner looks ahead, so a broken line may have hidden the sound one above it.
        above = _Reader("\n".join(text.split("\n", reader.broken_line)[: reader.broken_line]) + "\n")
        if len(above.move_lines) > len(reader.move_lines):
            return Document(above.keys, above.move_lines, fault or reader.fault)
    return Document(reader.keys, reader.move_lines, fault or reader.fault)


def _decoded(data: bytes) -> tuple[str, str | None]:
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    text = data[:MOST_BYTES].decode(encoding, "replace" if encoding == "utf-16" else "surrogateescape")
    text, fault = text.replace("\r\n", "\n"), None
    if found := _NOT_TEXT.search(text):
        text = text[: found.start()]
        fault = _("Line {line} holds something that is not text.", line=text.count("\n") + 1)
    if len(data) > MOST_BYTES:
        fault = _("The file is too large: a save has at most {most} bytes.", most=f"{MOST_BYTES:,}")
    return text, fault


class _Reader:
    """Builds values from the parser's events, so that nothing in the file can make objects, copies or deep calls."""

    def __init__(self, text: str) -> None:
        self.keys: dict[str, Any] = {}
        self.move_lines: list[int] = []
        self.fault: str | None = None
        self.broken_line: int | None = None
        self._values = 0
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        try:
            self._read()
        except _Unreadable as error:
            self.fault = str(error)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            self.broken_line = min(mark.line if mark else len(text), text.count("\n"))
            self.fault = _("The text is broken or cut short at line {line}.", line=self.broken_line + 1)

    def _read(self) -> None:
        openings = (yaml.StreamStartEvent, yaml.DocumentStartEvent)
        if not isinstance(next(e for e in self._events if not isinstance(e, openings)), yaml.MappingStartEvent):
            return
        for key, event in self._pairs(self.keys):
            if key != "moves" or not isinstance(event, yaml.SequenceStartEvent):
                self.keys[key] = self._value(event, 1)
                continue
            moves = self.keys[key] = []
            for item in self._items():
                moves.append(self._value(item, 2))
                self.move_lines.append(_line(item))
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                raise _Unreadable(_("Something else follows the save, from line {line}.", line=_line(event)))

    def _items(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _pairs(self, so_far: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key in self._items():
            if not isinstance(key, yaml.ScalarEvent) or key.value in so_far:
                raise _Unreadable(_("Line {line} has a key that is repeated, or is not a word.", line=_line(key)))
            yield key.value, next(self._events)

    def _value(self, event: Any, depth: int) -> Any:
        self._values += 1
        if isinstance(event, yaml.AliasEvent) or event.tag:
            raise _Unreadable(_("Line {line} has a YAML alias or tag, which no save has.", line=_line(event)))
        if depth > _DEEPEST or self._values > _MOST_VALUES:
            raise _Unreadable(_("At line {line} the data is nested too deeply, or is too much.", line=_line(event)))
        if isinstance(event, yaml.ScalarEvent):
            if event.style:
                return event.value
            return int(event.value) if _NUMBER.fullmatch(event.value) else _WORDS.get(event.value.lower(), event.value)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, depth + 1) for item in self._items()]
        mapping: dict[str, Any] = {}
        for key, item in self._pairs(mapping):
            mapping[key] = self._value(item, depth + 1)
        return mapping


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
