"""Reads a file one declaration at a time, so that a fault in one does not hide those in the others."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, distinct, fault
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.nodes import Node
from cardlang.dsl.syntax.parser import Reader
from cardlang.dsl.syntax.syntax_errors import DECLARATION_WORDS, STATEMENT_WORDS
from cardlang.dsl.syntax.tokens import lay_out

MOST_FAULTS = 25
_FIRST_WORD = re.compile(r"^[^\W\d]\w*", re.MULTILINE)
_WORD = re.compile(r"[^\W\d]\w*")
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*')
_FRAMEWORK = ("game", "variant", "library", "use", "players")
_TOP_WORDS = DECLARATION_WORDS | {*_FRAMEWORK, "about", "teams", "require", "if", "set", "add"}


class Parsed(NamedTuple):
    items: list[Node]
    faults: list[Diagnostic]
    lost_names: set[str]  # every word of the declarations that could not be read
    can_go_on: bool  # False if what was lost is something that all the rest depends on


class Allowance:
    """The words and signs that may still be read for one game, which bounds the time that reading takes."""

    def __init__(self) -> None:
        self.left = limits.WORDS


def parse(source: Source, rename: Callable[[str], str], allowance: Allowance, *, scenarios: bool = True) -> Parsed:
    """`rename` is given each private name."""
    reader = Reader(source, rename)
    items: list[Node] = []
    faults: list[Diagnostic] = []
    lost: set[str] = set()
    can_go_on = True
    for word, piece in pieces(source):
        if word == "scenario" and not scenarios:
            continue
        if len(faults) >= MOST_FAULTS or allowance.left < 0:
            return Parsed(items, faults, lost, False)
        try:
            items += _read(reader, piece, allowance, {})
        except GameError as error:
            faults += _faults_from(error.diagnostics[0], reader, piece, allowance)
            lost |= {rename(name) if name[0] == "_" else name for name in _WORD.findall(_code(piece))}
            can_go_on &= bool(items) and word not in _FRAMEWORK and allowance.left >= 0
    return Parsed(items, faults, lost, can_go_on)


def pieces(source: Source) -> Iterator[tuple[str, Span]]:
    """Each declaration, with its first word."""
    word, start, checked, brackets = "", 0, 0, 0
    for match in _FIRST_WORD.finditer(source.text):
        code = _code(Span(source, checked, match.start()))
        checked, brackets = match.start(), brackets + sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        belongs_above = brackets > 0 or code.rstrip().endswith(":") or match[0] in STATEMENT_WORDS
        if word and match[0] != "else" and (match[0] in _TOP_WORDS or not belongs_above):
            yield word, Span(source, start, match.start())
            word, start, brackets = "", match.start(), 0
        word = word or match[0]
    yield word, Span(source, start, len(source.text))


def _code(span: Span) -> str:
    return _NOT_CODE.sub("", span.source.text[span.start : span.end])


def _read(reader: Reader, piece: Span, allowance: Allowance, stand_ins: dict[int, str]) -> list[Node]:
    tokens = lay_out(piece, stand_ins, allowance.left)
    allowance.left -= len(tokens)
    if allowance.left < 0:
        message = f"A game's files may hold at most {limits.WORDS:,} words and signs in all."
        raise fault(tokens[-1].span, message, "Say less: `each` in a table stands for many rows.")
    items: list[Node] = reader.read(tokens, "file")
    return items


def _faults_from(first: Diagnostic, reader: Reader, piece: Span, allowance: Allowance) -> list[Diagnostic]:
    """Reads the declaration again with a harmless line in place of each faulty one."""
    found, stand_ins = [first], dict[int, str]()
    while len(found) < MOST_FAULTS and (span := found[-1].span) and (stand_in := _stand_in(span, piece)):
        stand_ins[span.start - span.column + 1] = stand_in
        try:
            _read(reader, piece, allowance, stand_ins)
        except GameError as error:
            later = error.diagnostics[0]
            if later.span and later.span.start - later.span.column + 1 not in stand_ins and allowance.left >= 0:
                found.append(later)
                continue
        break
    return distinct(found)


def _stand_in(span: Span, piece: Span) -> str | None:
    """None if the line is not one on its own, or if its fault is in how it is indented."""
    start = span.start - span.column + 1
    above, (line, *below) = (
        [text.rstrip() for text in _code(Span(span.source, *ends)).split("\n") if text.strip()] or [""]
        for ends in ((piece.start, start), (start, piece.end))
    )
    word = (_WORD.findall(line) or [""])[0].lower()
    if line.lstrip().startswith("|"):
        return "| |" if above[-1].endswith((":", "|")) else None
    depth = _depth(line)
    lines_up = depth > _depth(above[-1]) if above[-1].endswith(":") else depth in map(_depth, above)
    if not lines_up or (depth > _depth(above[-1]) and not above[-1].endswith(":")) or word in ("else", "otherwise"):
        return None
    if not below or _depth(below[0]) <= depth:
        return "set x = 1" if depth and not line.endswith(":") else None
    if below[0].lstrip().startswith("|"):
        return "cards X :"
    if not line.endswith(":") and word not in ("phase", "action", "rule", "trigger", "if", "for", "repeat", "take"):
        return None
    return "if yes :" if depth or word == "if" else "phase x :"


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
