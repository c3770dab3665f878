"""The tokenizer: cuts text into words, numbers, strings and signs, and marks where lines and blocks end."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.source import Source, Span, is_control
from cardlang.dsl.syntax.common_mistakes import explain_mistake
from cardlang.dsl.syntax.indentation import describe_indentation
from cardlang.dsl.typography import FULL_WIDTH_SPACE


class Token(NamedTuple):
    kind: str  # It is one of word, number, string, sign, newline, indent and dedent.
    text: str
    span: Span


_TOKEN = re.compile(
    r"""(?P<space>\s+|\#[^\n]*)
      | (?P<word>[^\W\d]\w*)
      | (?P<number>\d+(?!\w|\.\d))
      | (?P<string>"(?:[^"\\\n]|\\.)*")
      | (?P<sign>[=!<>]=|[-+*/=<>.,:|()\[\]{}])""",
    re.VERBOSE,
)
_UNUSUAL = re.compile(r"[^\t\n -~]")
TABLE_RULER = re.compile(r"\|(?:\s*:?-+:?\s*\|)+\s*")
_LINE = re.compile(r"^(?=.)([^\S\n]*).*", re.MULTILINE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}


def scan(source: Source, start: int, end: int) -> Iterator[Token]:
    text = source.text
    while start < end:
        match = _TOKEN.match(text, start, end)
        if match is None:
            raise _unexpected_character(source, start)
        kind, stop = match.lastgroup or "", match.end()
        # Many scripts write vowels as marks, which `\w` leaves out.
        while kind == "word" and stop < end and text[stop] > "~" and f"a{text[stop]}".isidentifier():
            stop += 1
        if kind != "space":
            yield Token(kind, text[start:stop], Span(source, start, stop))
        start = stop


def tokenize(region: Span, placeholders: Mapping[int, str], limit: int) -> list[Token]:
    """Joins continuation lines, and puts blocks between `indent` and `dedent`. Stops once past `limit` tokens.

    `placeholders` gives words to read in place of the line that starts at each offset.
    """
    tokens: list[Token] = []
    indents = [""]
    brackets: list[Token] = []
    in_table = False
    for indent, line in _lines(region, placeholders, limit):
        first = line[0]
        is_row = first.text == "|"
        opens_block = bool(tokens) and tokens[-1].text == ":"
        deeper = len(indent) > len(indents[-1]) and indent.startswith(indents[-1])
        if not tokens:
            if indent:
                raise fault(first.span, "The first line must start at the left edge.", "Delete the spaces before it.")
        elif brackets or (deeper and not opens_block and not is_row and not in_table):
            pass
        elif is_row and in_table:
            tokens.append(_marker_after(tokens[-1], "newline"))
        else:
            tokens += _change_block(indents, indent, first, tokens[-1])
        tokens += line
        if len(tokens) > limit:
            return tokens
        _match_brackets(brackets, line)
        in_table = is_row
    if brackets:
        raise _unclosed(brackets[-1])
    if tokens:
        tokens += _change_block(indents, "", tokens[-1], tokens[-1])
    return tokens


def tokenize_file(source: Source) -> list[Token]:
    return tokenize(Span(source, 0, len(source.text)), {}, limits.WORDS)


def _lines(region: Span, placeholders: Mapping[int, str], limit: int) -> Iterator[tuple[str, list[Token]]]:
    source = region.source
    for match in _LINE.finditer(source.text, region.start, region.end):
        start, end = match.start(), match.end()
        if start in placeholders:
            at = Span(source, match.end(1), end)
            kinds = (
                (word, "word" if word.isalpha() else "number" if word.isdigit() else "sign")
                for word in placeholders[start].split()
            )
            yield match[1], [Token(kind, word, at) for word, kind in kinds]
            continue
        _refuse_controls(source, start, end)
        line = list(islice(scan(source, start, end), limit + 1))
        if line and not TABLE_RULER.fullmatch(source.text, line[0].span.start, line[-1].span.end):
            yield match[1], _with_file_name(line) if line[0].text in ("variant", "use") else line


def _with_file_name(line: list[Token]) -> list[Token]:
    """A file's name may have hyphens in it, so the pieces that end such a line without a space are one word."""
    start = len(line) - 1
    while start > 1 and line[start - 1].span.end == line[start].span.start:
        start -= 1
    pieces = line[start:]
    if len(pieces) < 2 or not all(region.kind in ("word", "number") or region.text == "-" for region in pieces):
        return line
    span = pieces[0].span._replace(end=pieces[-1].span.end)
    return [*line[:start], Token("word", span.text, span)]


def _change_block(indents: list[str], indent: str, first: Token, previous: Token) -> list[Token]:
    marks = [_marker_after(previous, "newline")]
    if not (indent.startswith(indents[-1]) or indents[-1].startswith(indent)):
        raise fault(
            first.span,
            "This line and the one above it are indented with different characters: "
            + ("full-width and plain spaces." if FULL_WIDTH_SPACE in indent + indents[-1] else "tabs and spaces."),
            f"This file has {describe_indentation(first.span.source.text)}. Indent the whole file with spaces.",
        )
    if previous.text == ":":
        if len(indent) <= len(indents[-1]):
            line = previous.span.line_text
            if "cards" in line.split()[:2] and (known := explain_mistake(line)):
                raise fault(previous.span, *known)
            raise fault(previous.span, "Nothing is indented under this `:`.", "Indent the lines that belong to it.")
        if len(indents) > limits.BLOCK_DEPTH:
            raise fault(
                first.span,
                f"Blocks are nested more than {limits.BLOCK_DEPTH} deep here.",
                "Move the inner part into a phase of its own.",
            )
        indents.append(indent)
        return [*marks, Token("indent", "", first.span)]
    if first.text == "|" and len(indent) > len(indents[-1]):
        raise fault(marks[0].span, "The line above a table must end in `:`.", "Add the `:`.")
    while len(indent) < len(indents[-1]):
        indents.pop()
        marks.append(_marker_after(previous, "dedent"))
    if indent != indents[-1]:
        raise fault(
            first.span,
            "This line does not line up with any line above it.",
            "Lines of one block start in the same column.",
        )
    return marks


def _marker_after(token: Token, kind: str) -> Token:
    return Token(kind, "", Span(token.span.source, token.span.end, token.span.end))


def _match_brackets(brackets: list[Token], line: list[Token]) -> None:
    for token in line:
        if token.text in CLOSERS:
            brackets.append(token)
        elif token.text in CLOSERS.values():
            if not brackets:
                raise fault(
                    token.span, f"This `{token.text}` closes nothing.", "Delete it, or add the bracket that opens."
                )
            if CLOSERS[brackets[-1].text] != token.text:
                raise _unclosed(brackets[-1])
            brackets.pop()


def _unclosed(bracket: Token) -> GameError:
    return fault(bracket.span, f"This `{bracket.text}` is never closed.", f"Add the `{CLOSERS[bracket.text]}`.")


def _refuse_controls(source: Source, start: int, end: int) -> None:
    for match in _UNUSUAL.finditer(source.text, start, end):
        if is_control(match[0]):
            raise fault(
                Span(source, match.start(), match.end()),
                f"There is an invisible control character here (U+{ord(match[0]):04X}).",
                "Delete it.",
            )


def _unexpected_character(source: Source, start: int) -> GameError:
    character = source.text[start]
    span = Span(source, start, start + 1)
    if character in '"“”„＂「『':
        return fault(span, "This text has no closing quotation mark.", 'End it with `"` on the same line.')
    if re.match(r"\d+\.\d", source.text[start : start + 40]):
        return fault(span, "Numbers are whole: there are no fractions.", "Count in smaller units, such as tenths.")
    known = explain_mistake(span.line_text)
    if character.isdecimal() and not (known and re.match(r"\d+x\d", source.text[start : start + 40])):
        return fault(span, "A name cannot start with a digit.", "Put a space after the number, or start with a letter.")
    if known:
        return fault(span, *known)
    if character in "'‘’":
        return fault(span, f"Text goes between double quotes, not {character}.", 'Write "like this".')
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return fault(span, f"The character `{character}` ({name}) has no meaning here.", "Delete it, or put it in quotes.")
