"""Feeds tokens to the grammar and builds the syntax tree."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations, nodes
from cardlang.dsl.syntax.syntax_errors import RESERVED, explain
from cardlang.dsl.syntax.tokens import Token, scan

if TYPE_CHECKING:
    import lark

_PLAIN_TERMINALS = {"number": "NUMBER", "string": "STRING", "newline": "_NL", "indent": "_INDENT", "dedent": "_DEDENT"}
_TAKES_INTO = {"move", "deal", "add", "reveal"}
_FOLLOWS_A_NAME = {".", "must", "may", "wins"}
# These start a statement, but a line may also start with a player of that name.
_ALSO_PLAYERS = {"swap", "eliminate"}
_DONE_BY_A_PLAYER = {"must", "may", "wins", "chooses", "passes", "cannot"}
_BEFORE_A_VALUE = {"and", "or", "not", "in", "is", "where", "if", "then", "else", "mod", "at", "to", "with", "by"}
_LONGEST_KEYWORD = 3
_BRACKET_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_STRING_PIECE = re.compile(r"\\(.)|\{([^{}]*)\}|([^\\{]+)|\{")
_LIST_RULES = frozenset(
    {"file", "changes", "items", "criteria", "traits", "parameters", "names", "assignments", "block", "no_block"}
    | {"branches", "invocations", "trade_terms", "portions", "expressions", "arguments", "scale_steps"}
    | {"look_lines"}
)
_NODE_CLASSES: dict[str, Callable[..., nodes.Node]] = {
    re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower(): value
    for name, value in (vars(nodes) | vars(declarations)).items()
    if isinstance(value, type) and issubclass(value, nodes.Node)
}


def parse_expression(source: Source) -> nodes.Node:
    return Parser(source, str).read_expression(0, len(source.text) - 1)


@cache
def _grammar() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and the terminal behind each keyword and sign."""
    import lark  # A game whose tree is cached starts sooner without it.

    parser = lark.Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["file", "expr"],
        propagate_positions=True,
        cache=_cache_file(lark.__version__),
    )
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


@cache
def _first_words() -> frozenset[str]:
    return RESERVED | {keyword.split()[0] for keyword in _grammar()[1]}


def _cache_file(version: str) -> str | bool:
    """Lark's cache is a pickle, so it must not lie in the shared temporary folder."""
    try:
        folder = user_cache_path("cardlang")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = folder / f"grammar-{version}-{sys.implementation.cache_tag}"
        file.open("ab").close()
    except (OSError, RuntimeError):
        return False
    return str(file)


def _starts_with_a_player(tokens: list[Token], start: int) -> bool:
    """Whether a word such as `must` follows a whole value on this line."""
    for before, token in pairwise(islice(tokens, start, None)):
        if token.kind == "newline":
            break
        ends_a_value = before.text in (")", "]") if before.kind == "sign" else before.text not in _BEFORE_A_VALUE
        if ends_a_value and token.text in _DONE_BY_A_PLAYER:
            return True
    return False


class Parser:
    def __init__(self, source: Source, rename: Callable[[str], str]) -> None:
        self.source = source
        self.rename = rename
        self.names: set[int] = set()  # These are the offsets of the words that were parsed as names.
        self.grammar, self.terminals = _grammar()
        self._keyword_starts = _first_words()

    def read_expression(self, start: int, end: int) -> nodes.Node:
        tokens = list(scan(self.source, start, end))
        if not tokens:
            raise fault(Span(self.source, start, end), "A value is missing here.", "Write a name between the braces.")
        result: nodes.Node = self.read(tokens, "expr")
        return result

    def read(self, tokens: list[Token], start: str) -> Any:
        return self._build(self._feed(tokens, start), 0)

    def expected_after(self, tokens: list[Token]) -> set[str]:
        """Lists what may follow these tokens: keywords and signs as they are spelt, and other terminals by name."""
        return self._spellings(self._feed(tokens, "file", to_the_end=False).accepts())

    def _spellings(self, terminals: Iterable[str]) -> set[str]:
        spelling = {name: text for text, name in self.terminals.items()} | {"_INTO": "to"}
        return {spelling.get(name, name) for name in terminals}

    def _feed(self, tokens: list[Token], start: str, *, to_the_end: bool = True) -> Any:
        """Returns Lark's tree. If `to_the_end` is false, returns its interactive parser instead."""
        import lark

        parser: Any = self.grammar.parse_interactive(start=start)  # Lark leaves its methods untyped
        index = line_start = brackets = 0
        try:
            while index < len(tokens):
                kind, text, (_source, start_at, end) = tokens[index]
                length = 1
                if kind != "word":
                    terminal = _PLAIN_TERMINALS.get(kind) or self.terminals[text]
                    brackets += _BRACKET_DEPTHS.get(text, 0)
                elif text not in self._keyword_starts:
                    terminal = "NAME"
                elif text == "to" and not brackets and tokens[line_start].text in _TAKES_INTO:
                    terminal = "_INTO"
                else:
                    terminal, length = self._classify(tokens, index, parser.choices())
                if length > 1:
                    text = " ".join(word.text for word in tokens[index : index + length])
                    end = tokens[index + length - 1].span.end
                parser.feed_token(lark.Token(terminal, text, start_at, 0, 0, 0, 0, end))
                index += length
                if not text:
                    line_start = index
            return parser.feed_eof() if to_the_end else parser
        except lark.UnexpectedToken:
            raise explain(tokens, index, line_start, self._spellings(parser.accepts())) from None

    def _classify(self, tokens: list[Token], index: int, allowed: Container[str]) -> tuple[str, int]:
        """The terminal that starts here and how many tokens it spans. A word is a keyword only where one fits."""
        token = tokens[index]
        words = [word.text for word in tokens[index : index + _LONGEST_KEYWORD]]
        if token.text not in RESERVED and "NAME" in allowed and _FOLLOWS_A_NAME.intersection(words[1:2]):
            return "NAME", 1
        # A line may also start with a player called `announce`, and then no text follows.
        if token.text == "announce" and "NAME" in allowed and not "".join(words[1:2]).startswith('"'):
            return "NAME", 1
        if token.text in _ALSO_PLAYERS and "NAME" in allowed and _starts_with_a_player(tokens, index):
            return "NAME", 1
        for length in range(len(words), 0, -1):
            terminal = self.terminals.get(" ".join(words[:length]))
            if terminal and terminal in allowed:
                return terminal, length
        return (self.terminals[token.text] if token.text in RESERVED else "NAME"), 1

    def _build(self, tree: Any, depth: int) -> Any:
        if tree is None:
            return None
        if not hasattr(tree, "children"):
            return self._leaf(tree)
        rule = str(tree.data)
        meta = tree.meta
        span = Span(self.source, 0, 0) if meta.empty else Span(self.source, meta.start_pos, meta.end_pos)
        if depth > limits.EXPRESSION_DEPTH:
            raise fault(
                span,
                f"This has more than {limits.EXPRESSION_DEPTH} parts inside one another.",
                "Give some of the parts names with `define` or `let`.",
            )
        inner = 0 if rule in ("block", "changes") else depth + (rule not in _LIST_RULES)
        children = [self._build(child, inner) for child in tree.children]
        if rule in _LIST_RULES:
            return children
        if rule == "effect":
            name, cards, description, body = children
            return declarations.Effect(span, None, name, [], None, description, body, cards)
        if rule in ("row", "table"):
            return _NODE_CLASSES[rule](span, children)
        return _NODE_CLASSES[rule](span, *children) if rule in _NODE_CLASSES else children[0]

    def _leaf(self, token: lark.Token) -> nodes.Node | str:
        span = Span(self.source, token.start_pos or 0, token.end_pos or 0)
        text = str(token)
        if token.type == "NAME":
            self.names.add(span.start)
            return nodes.Name(span, self.rename(text) if text.startswith("_") else text)
        if token.type == "NUMBER":
            if len(text) > len(str(limits.NUMBER)) or int(text) > limits.NUMBER:
                raise fault(span, f"Numbers go up to {limits.NUMBER:,}.", "Use a smaller one.")
            return nodes.Number(span, int(text))
        return self._string(span) if token.type == "STRING" else text

    def _string(self, span: Span) -> nodes.String:
        parts: list[str | nodes.Node] = []
        for piece in _STRING_PIECE.finditer(self.source.text, span.start + 1, span.end - 1):
            escaped, shown, plain = piece.groups()
            here = Span(self.source, piece.start(), piece.end())
            if plain:
                parts.append(plain.replace("\t", " "))
            elif shown is not None:
                parts.append(self.read_expression(piece.start() + 1, piece.end() - 1))
            elif escaped is None:
                raise fault(here, "This `{` is never closed.", "Write `{name}` to show a value, or `\\{` for a brace.")
            elif escaped in '"\\{}':
                parts.append(escaped)
            else:
                raise fault(here, f"`\\{escaped}` has no meaning in text.", "Write `\\\\` for a backslash.")
        return nodes.String(span, parts)
