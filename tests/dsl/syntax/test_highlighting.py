"""The lexer and the editors' grammar must agree with the parser on what is a keyword."""

import json
import re
import runpy

import pytest
from helpers import ROOT
from pygments.lexers import get_lexer_for_filename
from pygments.token import Error, Keyword

from cardlang.cli.error_output import colourised
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.highlighting import CardlangLexer
from cardlang.dsl.syntax.parser import Parser, _grammar
from cardlang.dsl.syntax.tokens import tokenize

EDITORS = ROOT / "editors"
TEXTMATE = json.loads((EDITORS / "vscode" / "cardlang.tmLanguage.json").read_text(encoding="utf-8"))
RULES = [*TEXTMATE["patterns"][:-1], *TEXTMATE["repository"]["code"]["patterns"]]
KEYWORDS = sorted(word for word in _grammar()[1] if re.fullmatch("[a-z ]+", word))


def by_pygments(line):
    """The columns that are coloured as keywords."""
    pieces = CardlangLexer().get_tokens_unprocessed(line)
    return {start + step for start, token, text in pieces if token in Keyword for step in range(len(text))}


def by_textmate(line):
    """Highlights as an editor does: the earliest match wins, and the first rule breaks a tie."""
    columns, at = set(), 0
    patterns = [re.compile(rule.get("match") or f"{rule['begin']}(?:\\\\.|.)*?(?:{rule['end']})") for rule in RULES]
    while matches := [
        (found, rule) for one, rule in zip(patterns, RULES, strict=True) if (found := one.search(line, at))
    ]:
        match, rule = min(matches, key=lambda pair: pair[0].start())
        for group, capture in rule.get("captures", {0: rule}).items():
            if capture["name"].startswith(("keyword.control", "storage", "constant.language")):
                columns |= set(range(*match.span(int(group))))
        at = match.end()
    return columns


BOTH = pytest.mark.parametrize("colouring", [by_pygments, by_textmate])


@BOTH
def test_every_keyword_of_the_grammar_is_coloured(colouring):
    assert len(KEYWORDS) > 100
    assert [word for word in KEYWORDS if colouring(word) != set(range(len(word)))] == ["minute", "minutes", "player"]
    assert colouring("1 player") == colouring("1 minute") == set(range(2, 8)), "They are keywords only after a number."


def test_nothing_else_is_called_a_keyword():
    code = " ".join(rule["match"] for rule in RULES if "match" in rule and "(?:" in rule["match"])
    words = re.findall(r"[a-z]+(?: \+[a-z]+)*", re.sub(r"\\\w|\[[^]]*\]", "", code))
    assert {word.replace(" +", " ") for word in words} == set(KEYWORDS)


@BOTH
@pytest.mark.parametrize("name", ["terra", "bohnanza-high-bohn", "fog-harbour"])
def test_what_the_parser_takes_for_a_keyword_is_coloured_as_one(colouring, name):
    source = Source(name, (BUNDLED / f"{name}.game").read_text(encoding="utf-8"))
    parser, tokens = Parser(source, str), tokenize(Span(source, 0, len(source.text)), {}, 10**6)
    parser.read(tokens, "file")
    words = [token.span for token in tokens if token.kind == "word"]
    coloured = {line: colouring(line) for line in source.text.split("\n")}
    wrong = [span for span in words if (span.column - 1 in coloured[span.line_text]) == (span.start in parser.names)]
    assert [span.place for span in wrong if span.start not in parser.names] == []
    # A few words, such as `highest`, are keywords in one place and names in others.
    assert len(wrong) < len(words) / 50


@BOTH
@pytest.mark.parametrize(
    ("line", "keywords"),
    [
        ("replace effect swap of Card(effect)", "replace effect of"),
        ("private track free per team = 0", "private track per"),
        ("free action eliminate alongside swap", "free action alongside"),
        ("  do effect of swap for free", "do effect of for"),
        ("  swap effect with free", "swap with"),
        ("  swap must eliminate secretly", "must secretly"),
    ],
)
def test_a_word_that_starts_a_line_is_a_name_elsewhere(colouring, line, keywords):
    columns = colouring(line)
    assert " ".join(word[0] for word in re.finditer(r"\w+", line) if word.start() in columns) == keywords


def test_the_editors_grammar_is_up_to_date():
    assert runpy.run_path(str(EDITORS / "textmate.py"))["grammar"]() == TEXTMATE, "Run: python editors/textmate.py"


def test_pygments_finds_the_lexer_and_it_loses_nothing():
    text = 'say "a {count(x)} \\" {open\n“curly” ？ 好牌.x # "\n'
    tokens = list(get_lexer_for_filename("terra.game").get_tokens(text))
    assert "".join(piece for _token, piece in tokens) == text and Error not in dict(tokens)


def test_a_diagnostic_is_painted_and_says_the_same():
    source = Source("a.game", 'set x = "b"\n')
    text = Diagnostic(Span(source, 4, 5), "No.").render()
    assert "\x1b[35mset\x1b[0m" in colourised(text) and "\x1b[1;31m    ^" in colourised(text)
    assert re.sub(r"\x1b\[[\d;]*m", "", colourised(text)) == text
