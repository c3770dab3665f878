"""What the editor's diagnostics cost for the largest bundled game, against bare Lark parses of it and its bases.

The bare parse is Lark alone. It is handed tokens that are already cut and sorted, and builds its own tree.
docs/benchmarks.md describes the method.
"""

import statistics
import time
from pathlib import Path
from unittest import mock

import lark

from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.lsp import diagnostics
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import parse_cache
from cardlang.dsl.syntax.lalr import LalrParser, Leaf
from cardlang.dsl.syntax.parse_table import END
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.tokens import tokenize

ROUNDS = 3


def terminals_of(source):
    fed, feed = [], LalrParser.feed
    with mock.patch.object(LalrParser, "feed", lambda self, leaf: (fed.append(leaf), feed(self, leaf))):
        Parser(source, str).expected_after(tokenize(Span(source, 0, len(source.text)), {}, 10**6))
    return [
        lark.Token(terminal, text, start, 0, 0, 0, 0, end) for terminal, text, start, end in [*fed, Leaf(END, "", 0, 0)]
    ]


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    path = max(BUNDLED.glob("*.game"), key=lambda path: sum(len(file.source.text) for file in FileStack(path).files))
    text, workspace = path.read_text(encoding="utf-8"), Workspace()
    files = [terminals_of(file.source) for file in FileStack(path).files]
    grammar = Path(parse_cache.__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    parser = lark.Lark(grammar, parser="lalr", lexer="basic", start=["file", "expr"], propagate_positions=True)

    def bare():
        for tokens in files:
            interactive = parser.parse_interactive(start="file")
            for token in tokens:
                interactive.feed_token(token)

    def after_a_key():
        nonlocal text
        text = "#\n" + text
        workspace.put(path.as_uri(), text)
        assert diagnostics.diagnostics(workspace, workspace.path_of(path.as_uri())) == []

    def on_opening():
        parse_cache.forget()
        after_a_key()

    on_opening()
    times = [[seconds(work) for work in (bare, on_opening, after_a_key)] for _round in range(ROUNDS)]
    print(f"{path.name}: a bare parse takes {statistics.median(row[0] for row in times) * 1000:.0f} ms")
    for place, name in enumerate(["On opening", "After a key"], 1):
        ratio = statistics.median(row[place] / row[0] for row in times)
        print(f"{name}: {ratio:.1f} bare parses")


if __name__ == "__main__":
    main()
