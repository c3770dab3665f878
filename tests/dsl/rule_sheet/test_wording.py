"""Every built-in, expression and statement is worded in every language, and a new built-in needs only its record."""

import re
from typing import get_args

import pytest
from helpers import ROOT

from cardlang.cli.main import main
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.catalogues import catalogue
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import ITEM, LIST, Builtin, Cost, Reads
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.dsl.rule_sheet.language.vocabulary import speaking
from cardlang.dsl.rule_sheet.steps.statements import Steps
from cardlang.dsl.types import FLAG, NUMBER, list_of

RECORDS = dict.fromkeys(
    record
    for value in [*vars(builtins).values(), *vars(operators).values()]
    for record in (value.values() if isinstance(value, dict) else [value])
    if isinstance(record, Builtin) and Reads.PROGRESS not in record.reads
)


@pytest.fixture(params=messages.LANGUAGES)
def language(request):
    with messages.using(request.param):
        yield request.param


def with_numbers(of):
    return list_of(with_numbers(of.inner)) if of.inner else NUMBER if of == ITEM else of


def test_every_built_in_is_worded(language, write_game):
    rules = FileStack(write_game("")).rules()
    span = rules.phases["main"].span
    assert len(RECORDS) > 50
    with speaking(rules.phrasebook):
        for record in RECORDS:
            words, result = Steps(rules).words, with_numbers(record.result)
            given = [ex.Var(f"value{n}", with_numbers(of)) for n, of in enumerate(record.params.values())]
            if record in builtins.FUNCTIONS.values():
                given.sort(key=lambda variable: not variable.type.inner)
            args = [ex.Read(variable, type=variable.type, span=span) for variable in given]
            value = ex.applied(record, span, *args, of=result)
            if record in builtins.KEYED:
                item = ex.Var("it", NUMBER)
                value = ex.Ranked(record, args[0], item, ex.Read(item, type=NUMBER, span=span), type=result, span=span)
            texts = [words.of(value), *([words.clause(value, True)] if result == FLAG else [])]
            assert not words.unworded
            if record is operators.FROM_THE_END:
                given = given[:2]  # Its flags are worded with the `move` that it belongs to.
            assert all(words.variable(variable) in text for variable in given for text in texts), record.name
            if language != messages.ENGLISH:
                assert not re.search("[a-z]", re.sub(r"value\d", "", "".join(texts))), texts


def test_every_kind_of_expression_and_statement_is_worded(language, write_game):
    kinds, extra = set(), write_game("phase setup:\n  let has_red = Card(red) in deck\n  swap deck with table")
    for path in [extra, *(ROOT / "games").glob("*.game"), *(ROOT / "tests/interpreter/programs").glob("*.game")]:
        stack = FileStack(path, loader=FileLoader(scenarios=False))
        if stack.is_library:
            continue
        rules = stack.rules()
        with speaking(rules.phrasebook):
            steps = Steps(rules)
            for routine in rules.routines:
                steps.describe(routine)
                kinds |= set(map(type, steps.statements(routine)))
            for value in (operand for statement in rules.statements() for operand in statement.operands):
                assert steps.words.of(value)
                kinds |= set(map(type, value.walk()))
        assert not steps.words.unworded
    assert {*get_args(ex.Expr), *get_args(st.Stmt)} - kinds == set(get_args(st.ScenarioStmt))


NEW = [
    ("middle", ITEM, "the middle one of {0}", "{0}的正中間"),
    ("spread", NUMBER, "the spread of {0}", "{0}的全距"),
    ("halved", LIST, "half of {0}", "{0}的一半"),
    ("tidy", FLAG, "{0} is tidy", "{0}很整齊"),
    ("mixed", FLAG, "somebody has mixed {0}", "有人洗過{0}"),
]


@pytest.mark.parametrize(
    ("condition", "english", "chinese"),
    [
        ("spread(deck) > 1", "the spread of the deck is more than 1", "的全距大於"),
        ("middle(deck) is face up", "the middle one of the deck is face up", "的正中間"),
        (
            "middle([deck is empty, yes])",
            "the middle one of whether the deck is empty and yes is true",
            "的正中間成立",
        ),
        ("count(halved(deck)) > 1", "the number of cards in half of the deck is more than 1", "的一半"),
        ("tidy(deck)", "the deck is tidy", "很整齊"),
        ("not tidy(deck where it is face up)", "that are face up are not tidy", "很整齊」不成立"),
        ("mixed(deck) or not mixed(deck)", "or it is not true that somebody has mixed the deck", "「有人洗過"),
    ],
)
def test_a_new_built_in_needs_only_a_template(condition, english, chinese, language, write_game, monkeypatch, capsys):
    for name, result, wording, translation in NEW:
        record = Builtin(name, {"list": LIST}, result, len, reads=Reads.NOTHING, cost=Cost(), wording=wording)
        monkeypatch.setitem(builtins.FUNCTIONS, name, record)
        monkeypatch.setitem(catalogue("zh-TW")._catalog, wording, translation)
    path = write_game(f'rule test on wait "Why":\n  require {condition}')
    assert main(["rules", str(path), "--full", "--markdown", "--lang", language]) == 0
    assert (english if language == messages.ENGLISH else chinese) in capsys.readouterr().out
