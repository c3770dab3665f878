"""The parser that runs the cached table agrees with Lark's own, and the cache heals itself."""

from pathlib import Path

import lark
import pytest

from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.source import Source
from cardlang.dsl.syntax import parse_table
from cardlang.dsl.syntax.lalr import LalrParser, Leaf
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.tokens import tokenize_file

TINY = 'file: expr+\nexpr: "a"\n'


@pytest.fixture(scope="module")
def oracle():
    grammar = Path(parse_table.__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer="basic", start=["file", "expr"], propagate_positions=True)


def ours(tree):
    if tree is None or isinstance(tree, Leaf):
        return tree
    return tree.rule, tree.extent, list(map(ours, tree.children))


def theirs(tree):
    if isinstance(tree, lark.Tree):
        extent = None if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
        return tree.data, extent, list(map(theirs, tree.children))
    return None if tree is None else (tree.type, str(tree), tree.start_pos, tree.end_pos)


@pytest.mark.parametrize("path", sorted(BUNDLED.glob("*.game")), ids=lambda path: path.stem)
def test_trees_and_expected_terminals_are_those_of_lark(path, oracle, monkeypatch):
    source, fed, feed = Source(path.name, path.read_text(encoding="utf-8")), [], LalrParser.feed
    with monkeypatch.context() as patch:
        patch.setattr(LalrParser, "feed", lambda self, leaf: (fed.append(leaf), feed(self, leaf)))
        Parser(source, str).expected_after(tokenize_file(source))
    parser, other = LalrParser(parse_table.parse_table(), "file"), oracle.parse_interactive(start="file")
    for number, leaf in enumerate(fed):
        if number % 200 == 0:
            assert parser.accepts() == other.accepts()
        parser.feed(leaf)
        other.feed_token(lark.Token(leaf.terminal, leaf.text, leaf.start, 0, 0, 0, 0, leaf.end))
    assert parser.accepts() == other.accepts()
    assert ours(parser.finish()) == theirs(other.feed_eof())


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parse_table, "user_cache_path", lambda name: tmp_path / name)
    return parse_table._cache_file()


def test_a_cached_table_needs_no_lark(cache, monkeypatch):
    built = parse_table.cached_table(TINY)
    monkeypatch.delattr(lark, "Lark")
    assert parse_table.cached_table(TINY) == built


def test_a_changed_grammar_is_built_again(cache):
    parse_table.cached_table(TINY)
    assert list(parse_table.cached_table(TINY.replace('"a"', '"b"')).terminals) == ["b"]


@pytest.mark.parametrize("kept", [0, 3, 40])
def test_a_damaged_cache_is_built_again(cache, kept):
    parse_table.cached_table(TINY)
    cache.write_bytes(cache.read_bytes()[:kept])
    assert list(parse_table.cached_table(TINY).terminals) == ["a"]
    assert cache.stat().st_size > kept


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.parent.write_text("This file is in the folder's place.")
    assert list(parse_table.cached_table(TINY).terminals) == ["a"]
