"""What the editor's diagnostics cost for the largest bundled game, against bare Lark parses of it and its bases.

The bare parse is Lark alone. It is handed tokens that are already cut and sorted, and builds its own tree.
docs/contributors/benchmarks.md describes the method.
"""

import statistics
import time

import lark

from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.lsp import diagnostics
from cardlang.dsl.lsp.workspace import Workspace
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import parse_cache
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.tokens import tokenize

ROUNDS = 3


def terminals_of(source):
    parser = Parser(source, str)
    tokens, fed = tokenize(Span(source, 0, len(source.text)), {}, 10**6), []
    interactive = lark.parsers.lalr_interactive_parser.InteractiveParser
    feed = interactive.feed_token
    interactive.feed_token = lambda self, token: (fed.append(token), feed(self, token))[1]
    parser.read(tokens, "file")
    interactive.feed_token = feed
    # What follows the first end is the values inside texts, which Lark alone would not read.
    return parser.grammar, fed[: [token.type for token in fed].index("$END") + 1]


def bare_parse(path):
    """A function that has Lark alone parse the file, and those that it builds on."""
    files = [terminals_of(file.source) for file in FileStack(path).files]

    def parse():
        for parser, tokens in files:
            interactive = parser.parse_interactive(start="file")
            for token in tokens:
                interactive.feed_token(token)

    return parse


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    path = max(BUNDLED.glob("*.game"), key=lambda path: sum(len(file.source.text) for file in FileStack(path).files))
    text, workspace = path.read_text(encoding="utf-8"), Workspace()
    bare = bare_parse(path)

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
