"""Reads a game's YAML translation. The file is untrusted, so it is read only as two lists of pairs of text."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from cardlang.dsl.diagnostics import Diagnostic, GameError, fault
from cardlang.dsl.i18n.phrasebook import DENIAL, split, values_in
from cardlang.dsl.loading.decoding import SAVE_AS_TEXT
from cardlang.dsl.loading.files import File
from cardlang.dsl.source import Source, Span, is_control
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

SECTIONS = ("names", "texts")
MOST_BYTES = 200_000
MOST_FAULTS = 25
_SHAPE_HINT = 'Write `names:` or `texts:`, and under it indented lines such as `"English": "translation"`.'
_QUOTE_HINT = 'Put both sides in straight quotes, with a plain colon and a space between: `"English": "translation"`.'
_SIGNS = str.maketrans("｛｝\n\t\u00a0", "{}   ")


def read_text(path: Path) -> str:
    start = Span(Source(str(path), ""), 0, 0)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise fault(start, f"This file cannot be read: {error.strerror}.", "Check that you may open it.") from None
    if len(data) > MOST_BYTES:
        raise _too_long(start)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    if data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        source = _verbatim(str(path), data.decode(encoding, "replace"))
        at = max(0, source.text.find("\ufffd"))
        raise fault(Span(source, at, at + 1), "This file is not saved as UTF-8.", SAVE_AS_TEXT) from None


def _too_long(span: Span) -> GameError:
    return fault(span, f"A translation may hold at most {MOST_BYTES:,} bytes.", "Is this the right file?")


def _verbatim(name: str, text: str) -> Source:
    """A source that is not normalised as a game's is, since full-width signs belong to a translation's words."""
    source = Source(name, "")
    source.text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))) + "\n"
    return source


class Entry(NamedTuple):
    text: str  # It is empty if the entry is faulty or not yet filled in.
    span: Span


class Translation:
    """One parsed translation. A faulty entry is left out, and so is everything after a YAML syntax error."""

    def __init__(self, name: str, text: str, game: File) -> None:
        self.source = _verbatim(name, text[: MOST_BYTES + 1])
        self.entries: dict[str, dict[str, Entry]] = {section: {} for section in SECTIONS}
        self.faults: list[Diagnostic] = []
        self._game = game
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.source.text))]
        try:
            if len(text) > MOST_BYTES:
                raise _too_long(Span(self.source, 0, 0))
            self._read()
        except GameError as error:
            self.faults += error.diagnostics

    def usable(self, section: str) -> dict[str, str]:
        return {key: entry.text for key, entry in self.entries[section].items() if entry.text}

    def _span(self, mark: Any, length: int = 1) -> Span:
        line = self._line_starts[min(mark.line, len(self._line_starts) - 1)] if mark else 0
        start = min(line + (mark.column if mark else 0), len(self.source.text) - 1)
        return Span(self.source, start, start + length)

    def _events(self) -> Iterator[tuple[str, str, Span]]:
        """Yields the YAML parser's events. No objects are built, so aliases, tags and deep nesting do no harm."""
        import yaml

        text = self.source.text
        if odd := [c for c in set(text) - {"\n", "\t"} if is_control(c) or c in "\ufffe\uffff"]:
            at = min(map(text.index, odd))
            raise fault(Span(self.source, at, at + 1), "There is a control character here.", "Delete it.")
        try:
            for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
                value = getattr(event, "value", "")
                span = self._span(event.start_mark, len(value))
                if getattr(event, "anchor", None) or getattr(event, "tag", None):
                    raise fault(span, "A translation cannot use YAML's `&`, `*` or `!`.", _QUOTE_HINT)
                if not isinstance(event, yaml.StreamStartEvent | yaml.DocumentStartEvent | yaml.DocumentEndEvent):
                    yield type(event).__name__.removesuffix("Event"), value, span
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            # An open quote or a missing colon is noticed only further down.
            is_late = re.search("quoted scalar|simple key", getattr(error, "context", None) or "")
            span = self._span(getattr(error, "context_mark" if is_late else "problem_mark", None))
            problem = getattr(error, "problem", error)
            raise fault(span, f"This cannot be read as YAML: {problem}.", _QUOTE_HINT) from None

    def _read(self) -> None:
        events = self._events()
        for kind, value, span in events:
            if kind == "StreamEnd" or (kind, value) == ("Scalar", ""):
                continue
            if kind != "MappingStart":
                raise fault(span, "A translation has two parts, `names:` and `texts:`.", _SHAPE_HINT)
            for section, at in _keys(events):
                if section not in SECTIONS:
                    raise fault(at, "A translation has only two parts, `names:` and `texts:`.", _SHAPE_HINT)
                self._section(section, events)

    def _section(self, section: str, events: Iterator[tuple[str, str, Span]]) -> None:
        kind, text, span = next(events)
        if (kind, text) == ("Scalar", ""):
            return
        if kind != "MappingStart":
            raise fault(span, f"`{section}:` takes pairs, one to a line.", _QUOTE_HINT)
        for key, at in _keys(events):
            kind, text, span = next(events)
            if kind != "Scalar":
                raise fault(span, "A translation must be plain text.", _QUOTE_HINT)
            if section == "texts":
                key = "".join(
                    re.sub(r"[\\{]", r"\\\g<0>", plain) if value is None else f"{{{value}}}"
                    for plain, value in split(key)
                )
            text = text.strip("\n").translate(_SIGNS)
            if found := self._fault_in(section, key, text, span):
                text = ""
                self.faults += [found] * (len(self.faults) < MOST_FAULTS)
            earlier = self.entries[section].get(key)
            if earlier and earlier.text and text and len(self.faults) < MOST_FAULTS:
                related = ((earlier.span, "It is first translated here."),)
                self.faults.append(Diagnostic(at, "This is translated twice.", "Keep one.", "warning", related))
            if text.strip() or not earlier:
                self.entries[section][key] = Entry(text if text.strip() else "", at)

    def _fault_in(self, section: str, key: str, text: str, span: Span) -> Diagnostic | None:
        if any(map(is_control, text)):
            return Diagnostic(span, "This holds a control character.", "Write `\\\\` for a backslash.")
        # The step cost of a text is worked out from the original, so its translation may not be much longer.
        if len(text) > (most := 100 + 4 * len(key)):
            return Diagnostic(span, f"This translation may run to at most {most:,} characters.", "Shorten it.")
        if "{" not in text:
            return None
        if ("{", None) in split(text.replace("\\{", "")):
            return Diagnostic(span, "A `{` is never closed here.", "Write `{name}` to show a value.")
        allowed = values_in(key) if section == "texts" else self._parameters.get(key.removeprefix(DENIAL), [])
        for value in Counter(values_in(text)) - Counter(allowed):
            hint = "It may show, once each: " + ", ".join(f"{{{one}}}" for one in allowed) + "."
            message = f"A translation cannot add a value, as this adds `{{{value}}}`."
            return Diagnostic(span, message, hint if allowed else "Leave it out.")
        return None

    @cached_property
    def _parameters(self) -> dict[str, list[str]]:
        return {
            node.name.text.rstrip("'"): [parameter.name.text.rstrip("'") for parameter in node.parameters]
            for file in self._game.lineage()
            for node in n.walk([item for item in file.items if not isinstance(item, d.Scenario)])
            if isinstance(node, d.Define)
        }


def _keys(events: Iterator[tuple[str, str, Span]]) -> Iterator[tuple[str, Span]]:
    for kind, key, span in events:
        if kind == "MappingEnd":
            return
        if kind != "Scalar":
            raise fault(span, "This must be a name or a text.", _QUOTE_HINT)
        yield key, span
