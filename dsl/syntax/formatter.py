"""Formats a game file. Lines and comments stay where they are, and only spaces change."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from cardlang.dsl.diagnostics import GameError, fault, text_width
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.error_recovery import TokenBudget, parse
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.tokens import TABLE_RULER, Token, tokenize_file

INDENT = 2
_NO_SPACE_AFTER = ("(", "[", "{", ".")
_NO_SPACE_BEFORE = (")", "]", "}", ".", ",", ":")
_VALUE_WORDS = (")", "]", "}", "yes", "no", "none", "it", "me", "my", "active", "everyone", "players", "original")


@dataclass
class _Line:
    indent: int = 0
    code: str = ""
    comment: str = ""
    cells: list[str] | None = None  # These are the cells of a table's row. A ruler has an empty list.
    description: str = ""  # A setting's description is kept apart, to be aligned with its neighbours'.


def format_source(source: Source) -> str:
    """Raises `GameError` for a file that cannot be read, since then its meaning is not known."""
    if faults := parse(source, str, TokenBudget()).faults:
        raise GameError(*faults)
    tokens = tokenize_file(source)
    lines = _lines(source, tokens)
    _place_comments(lines)
    for rows in _runs(lines, lambda line: line.cells is not None):
        _align_table(rows)
    for settings in _runs(lines, lambda line: bool(line.description) or line.code.startswith("setting ")):
        width = max(text_width(line.code) for line in settings if line.description or line is settings[0])
        for line in settings:
            line.code += " " * (width - text_width(line.code) + min(len(settings), 2)) + line.description
    rows_of_text = (" " * line.indent + "  ".join(filter(None, [line.code.rstrip(), line.comment])) for line in lines)
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(row.rstrip() for row in rows_of_text)).strip("\n") + "\n"
    if [token[:2] for token in tokenize_file(Source(source.name, text))] != [token[:2] for token in tokens]:
        raise fault(Span(source, 0, 0), "This file cannot be tidied without changing it.", "It is left as it was.")
    return text


def _lines(source: Source, tokens: list[Token]) -> list[_Line]:
    parser = Parser(source, str)
    parser.read(tokens, "file")
    by_start: dict[int, list[Token]] = {}
    indents: dict[int, int] = {}
    depth, head = 0, None
    for token in tokens:
        if not token.text:
            depth, head = depth + (token.kind == "indent") - (token.kind == "dedent"), None
            continue
        start = token.span.line_start
        if start not in by_start:
            # A continuation line keeps its indentation relative to the line that it continues.
            further = 0 if head is None else token.span.start - start - head
            head = token.span.start - start if head is None else head
            indents[start] = INDENT * depth + (max(further, INDENT) if further > 0 else 0)
        by_start.setdefault(start, []).append(token)
    lines, start = [], 0
    for text in source.text.split("\n"):
        if own := by_start.get(start):
            lines.append(_code_line(own, parser.names))
            lines[-1].indent, lines[-1].comment = indents[start], text[own[-1].span.end - start :].strip()
        else:
            code, sign, comment = text.partition("#")
            is_ruler = TABLE_RULER.fullmatch(code.strip())
            lines.append(_Line(len(code), "", (sign + comment).rstrip(), [] if is_ruler else None))
        start += len(text) + 1
    return lines


def _code_line(tokens: list[Token], names: set[int]) -> _Line:
    if tokens[0].text == "|" == tokens[-1].text:
        bars = [index for index, token in enumerate(tokens) if token.text == "|"]
        return _Line(cells=[_spaced(tokens[left + 1 : right], names) for left, right in pairwise(bars)])
    if (
        tokens[0].text == "setting"
        and len(tokens) > 4
        and tokens[-1].kind == "string"
        and _ends_a_value(tokens[-2], names)
    ):
        return _Line(code=_spaced(tokens[:-1], names), description=tokens[-1].text)
    return _Line(code=_spaced(tokens, names))


def _ends_a_value(token: Token, names: set[int]) -> bool:
    return token.kind in ("number", "string") or token.span.start in names or token.text in _VALUE_WORDS


def _spaced(tokens: list[Token], names: set[int]) -> str:
    text, joins_on = "", True
    for index, token in enumerate(tokens):
        previous = tokens[index - 1] if index else None
        is_call = token.text == "(" and previous and (previous.span.start in names or previous.text == "original")
        text += token.text if joins_on or is_call or token.text in _NO_SPACE_BEFORE else f" {token.text}"
        if token.text == "-" and previous is None:
            # At the start of a continued line it may subtract, so it stays as it was written.
            joins_on = not token.span.source.text[token.span.end].isspace()
        else:
            joins_on = token.text in _NO_SPACE_AFTER or (
                token.text == "-" and not _ends_a_value(tokens[index - 1], names)
            )
    return text


def _place_comments(lines: list[_Line]) -> None:
    """Aligns each indented comment with the code below it, or else above it. Unindented ones stay put."""
    code = [(index, line.indent) for index, line in enumerate(lines) if line.code or line.cells]
    below, above = iter(code), 0
    place, indent = next(below, (len(lines), 0))
    for index, line in enumerate(lines):
        if index == place:
            above, (place, indent) = indent, next(below, (len(lines), 0))
        elif line.indent:
            line.indent = above if line.cells is not None else indent or above


def _runs(lines: list[_Line], belongs: Callable[[_Line], bool]) -> Iterator[list[_Line]]:
    """Groups the consecutive lines for which `belongs` is true. A comment between them does not end a group."""
    uncommented = (line for line in lines if line.code or line.cells is not None or not line.comment)
    return (list(run) for is_one, run in groupby(uncommented, belongs) if is_one)


def _align_table(rows: list[_Line]) -> None:
    table = [row.cells or [] for row in rows]
    widths = [max(text_width(cells[n]) for cells in table if n < len(cells)) for n in range(max(map(len, table)))]
    for row, cells in zip(rows, table, strict=True):
        padded = [f" {cell}{' ' * (width - text_width(cell))} " for cell, width in zip(cells, widths, strict=False)]
        row.code = "|" + "|".join(padded or ["-" * (width + 2) for width in widths or [1]]) + "|"
