"""Every text of the interface has its translation, and no translation is left over."""

import ast
from functools import cache
from string import Formatter

import pytest
import yaml
from helpers import ROOT

from cardlang.dsl.i18n import messages

KEY_ARGUMENT = {"_": 0, "N_": 0, "_n": 2}
OTHERS = messages.LANGUAGES[1:]


@cache
def texts():
    found = {}
    for path in (
        path for folder in ("cardlang", "dsl", "interpreter", "tui") for path in ROOT.glob(f"{folder}/**/*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in KEY_ARGUMENT:
                key = node.args[KEY_ARGUMENT[node.func.id]]
                assert isinstance(key, ast.Constant), f"{path}:{node.lineno} is not a literal"
                found[key.value] = path.relative_to(ROOT).as_posix()
    return found


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", OTHERS)
def test_every_text_is_translated(language):
    assert {text: path for text, path in texts().items() if text not in messages.catalogue(language)} == {}


@pytest.mark.parametrize("language", OTHERS)
def test_no_translation_is_left_over_or_given_twice(language):
    seen = {}
    for path in sorted((messages.LOCALES / language).glob("*.yaml")):
        for key, _ in yaml.compose(path.read_text(encoding="utf-8")).value:
            assert key.value not in seen, f"{key.value!r} is in {seen[key.value]} and {path.name}"
            seen[key.value] = path.name
    assert {text: name for text, name in seen.items() if text not in texts()} == {}


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_shows_the_same_values(language):
    assert {key: text for key, text in messages.catalogue(language).items() if fields(key) != fields(text)} == {}


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "zh-TW"),
        ({"LANG": "zh_HK.UTF-8"}, "zh-TW"),
        ({"LANG": "zh_CN.UTF-8"}, "en"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "zh-TW"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "zh_TW"}, "en"),
    ],
)
def test_the_locale_picks_the_language(environment, language):
    assert messages.of_locale(environment) == language


def test_latin_words_keep_apart_in_a_chinese_sentence():
    messages.use("zh-TW")
    assert messages.translated("{who} {does}", who="Cedar", does="calls") == "Cedar calls"
