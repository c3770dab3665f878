"""The LALR table of grammar.lark. Lark builds it once, and later runs read it from a cache without importing Lark."""

from __future__ import annotations

import marshal
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

END = "$END"
# The children of a rule: the position of a symbol and whether its own children stand in its place.
# The position is None for an optional part that is absent.
Children = list[tuple[int | None, bool]]
# A rule: its symbol, its length, the name of its tree, its children, and whether an only child stands in its place.
Rule = tuple[str, int, str, Children, bool]


class ParseTable(NamedTuple):
    actions: list[dict[str, int]]  # By state and symbol: the state to shift to, or `~n` to reduce by rule `n`.
    rules: list[Rule]
    start_states: dict[str, int]
    end_states: dict[str, int]
    terminals: dict[str, str]  # This is the terminal behind each keyword and sign.


@cache
def parse_table() -> ParseTable:
    return cached_table(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))


def cached_table(grammar: str) -> ParseTable:
    """The checksum covers the grammar and the table, so a stale, damaged or half-written cache is built again."""
    with suppress(OSError, RuntimeError):
        saved = _cache_file().read_bytes()
        if saved[:4] == _checksum(grammar, saved[4:]):
            return ParseTable(*marshal.loads(saved[4:]))
    table = _build(grammar)
    with suppress(OSError, RuntimeError):
        data, file = marshal.dumps(tuple(table)), _cache_file()
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(_checksum(grammar, data) + data)
    return table


def _cache_file() -> Path:
    """The number in the name must change whenever the layout of `ParseTable` does."""
    return user_cache_path("cardlang") / f"parse-table-1-{sys.implementation.cache_tag}"


def _checksum(grammar: str, data: bytes) -> bytes:
    return zlib.crc32(grammar.encode() + data).to_bytes(4)


def _build(grammar: str) -> ParseTable:
    import lark

    parser: Any = lark.Lark(grammar, parser="lalr", lexer="basic", start=["file", "expr"])
    table = parser.parse_interactive(start="file").parser_state.parse_conf.parse_table
    reductions = {rule: ~number for number, rule in enumerate(parser.rules)}
    actions = [
        {_plain(symbol): to if isinstance(to, int) else reductions[to] for symbol, (_action, to) in row.items()}
        for _state, row in sorted(table.states.items())
    ]
    terminals = {_plain(terminal.pattern.value): _plain(terminal.name) for terminal in parser.terminals}
    return ParseTable(actions, list(map(_rule, parser.rules)), table.start_states, table.end_states, terminals)


def _rule(rule: Any) -> Rule:
    options, symbols = rule.options, enumerate(rule.expansion)
    children: Children = []
    for is_absent in options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            children.append((None, False))
            continue
        position, symbol = next(symbols)
        if options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            children.append((position, not symbol.is_term and symbol.name.startswith("_")))
    name = _plain(rule.alias or options.template_source or rule.origin.name)
    return _plain(rule.origin.name), len(rule.expansion), name, children, options.expand1 and not rule.alias


def _plain(name: str) -> str:
    """Some of Lark's names are of a subclass of `str`. A name that is interned is stored and hashed only once."""
    return sys.intern(str(name))
