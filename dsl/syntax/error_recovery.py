"""Reads a file one declaration at a time, so that a fault in one does not hide those in the others."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, distinct, fault
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.nodes import Node
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.syntax_errors import DECLARATION_WORDS, PRESENTATION_WORDS, STATEMENT_WORDS
from cardlang.dsl.syntax.tokens import tokenize

MOST_FAULTS = 25
_FIRST_WORD = re.compile(r"^[^\W\d]\w*", re.MULTILINE)
_WORD = re.compile(r"[^\W\d]\w*")
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*')
_HAVE_BLOCKS = ("phase", "action", "effect", "free", "rule", "trigger", "if", "for", "repeat", "take")
_ESSENTIAL_WORDS = ("game", "variant", "library", "use", "players")
_OFTEN_NAMES = {"effect", "free", "private", "hidden"}
# These start a declaration even after an open bracket, where the other words of declarations may be names.
_TOP_WORDS = (DECLARATION_WORDS - PRESENTATION_WORDS - _OFTEN_NAMES) | {
    *_ESSENTIAL_WORDS,
    "about",
    "teams",
    "require",
    "if",
    "set",
    "add",
}


class ParseResult(NamedTuple):
    items: list[Node]
    faults: list[Diagnostic]
    lost_names: set[str]  # These are all the words of the declarations that did not parse.
    can_continue: bool  # It is False if the rest of the file depends on a declaration that did not parse.


class TokenBudget:
    """The number of tokens that may still be read for one game, which bounds the time that parsing takes."""

    def __init__(self) -> None:
        self.left = limits.WORDS


def parse(source: Source, rename: Callable[[str], str], budget: TokenBudget, *, scenarios: bool = True) -> ParseResult:
    """Parses a file. `rename` turns each private name into the name that the tree should hold."""
    parser = Parser(source, rename)
    items: list[Node] = []
    faults: list[Diagnostic] = []
    lost: set[str] = set()
    can_continue = True
    for word, declaration in split_declarations(source):
        if word == "scenario" and not scenarios:
            continue
        if len(faults) >= MOST_FAULTS or budget.left < 0:
            return ParseResult(items, faults, lost, False)
        try:
            items += _parse_one(parser, declaration, budget, {})
        except GameError as error:
            faults += _faults_from(error.diagnostics[0], parser, declaration, budget)
            lost |= {rename(name) if name[0] == "_" else name for name in _WORD.findall(_code(declaration))}
            can_continue &= bool(items) and word not in _ESSENTIAL_WORDS and budget.left >= 0
    return ParseResult(items, faults, lost, can_continue)


def split_declarations(source: Source) -> Iterator[tuple[str, Span]]:
    """Yields the first word and the span of each top-level declaration."""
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


def _parse_one(parser: Parser, declaration: Span, budget: TokenBudget, placeholders: dict[int, str]) -> list[Node]:
    tokens = tokenize(declaration, placeholders, budget.left)
    budget.left -= len(tokens)
    if budget.left < 0:
        message = f"A game's files may hold at most {limits.WORDS:,} words and signs in all."
        raise fault(tokens[-1].span, message, "Say less: `each` in a table stands for many rows.")
    items: list[Node] = parser.read(tokens, "file")
    return items


def _faults_from(first: Diagnostic, parser: Parser, declaration: Span, budget: TokenBudget) -> list[Diagnostic]:
    """Finds a declaration's further faults, by parsing it again with a placeholder for each faulty line."""
    found, placeholders = [first], dict[int, str]()
    if budget.left < 0:
        return found
    while len(found) < MOST_FAULTS and (span := found[-1].span) and (placeholder := _placeholder(span, declaration)):
        placeholders[span.line_start] = placeholder
        try:
            _parse_one(parser, declaration, budget, placeholders)
        except GameError as error:
            later = error.diagnostics[0]
            if later.span and later.span.line_start not in placeholders and budget.left >= 0:
                found.append(later)
                continue
        break
    return distinct(found)


def _placeholder(span: Span, declaration: Span) -> str | None:
    """A valid line to parse in place of a faulty one. None if it is continued, or its indentation is wrong."""
    start = span.line_start
    above, (line, *below) = (
        [text.rstrip() for text in _code(Span(span.source, *ends)).split("\n") if text.strip()] or [""]
        for ends in ((declaration.start, start), (start, declaration.end))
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
    if not line.endswith(":") and word not in _HAVE_BLOCKS:
        return None
    return "if yes :" if depth or word == "if" else "phase x :"


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
