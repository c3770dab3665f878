"""The gettext catalogues match the source, and the tool that says so finds each kind of mistake."""

import runpy
from types import SimpleNamespace

import pytest
from helpers import ROOT

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.catalogues import LOCALES, load

tool = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/update_catalogues.py")))
POLISH = r"""msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Hello, {name}"
msgstr "Witaj, {name}"

msgid "a card"
msgid_plural "{n} cards"
msgstr[0] "karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"
"""
SOURCE = """f"{_('Hello, {name}', name=name)}!"; _n(count, "a card", "{n} cards")\n"""


@pytest.fixture
def update(tmp_path):
    def update(source, catalogue=POLISH):
        (tmp_path / "source.py").write_text(source)
        return tool.updated(catalogue.encode(), tool.extract([tmp_path / "source.py"]))

    return update


@pytest.mark.parametrize("language", messages.LANGUAGES[1:])
def test_the_catalogue_is_complete_and_up_to_date(language):
    content = (LOCALES / f"{language}.po").read_text(encoding="utf-8").encode()
    is_up_to_date = tool.updated(content, tool.extract(tool.source_files())) == content
    assert is_up_to_date, "Run: python .ci/update_catalogues.py"
    assert list(tool.problems(content)) == []


def test_a_catalogue_that_matches_the_source_is_left_alone(update):
    assert update(SOURCE) == POLISH.encode()
    assert list(tool.problems(POLISH.encode())) == []


def test_a_stale_entry_is_removed(update):
    assert b"Witaj" not in update('_n(count, "a card", "{n} cards")')


@pytest.mark.parametrize(
    ("source", "catalogue", "problem"),
    [
        (SOURCE + 'NC_("verb", "Shuffle")', POLISH, "not translated: 'Shuffle'"),
        (SOURCE, POLISH.replace("{n} karty", ""), "not translated: 'a card'"),
        (SOURCE.replace("Hello,", "Hello"), POLISH, "fuzzy: 'Hello {name}'"),
        (SOURCE, POLISH.replace("Witaj, {name}", "Witaj, {imie}"), "placeholders differ: 'Hello, {name}'"),
        (SOURCE, POLISH.replace("Witaj, {name}", "Witaj"), "placeholders differ: 'Hello, {name}'"),
        (SOURCE, POLISH.replace("{n} karty", "{m} karty"), "placeholders differ: 'a card'"),
    ],
)
def test_an_entry_that_needs_a_translator_is_reported(update, source, catalogue, problem):
    assert list(tool.problems(update(source, catalogue))) == [problem]


@pytest.mark.parametrize(("source", "error"), [("_(text)", "must be a literal"), (SOURCE + '_("a card")', "context")])
def test_a_text_that_cannot_be_a_key_is_refused(update, source, error):
    with pytest.raises(SystemExit, match=error):
        update(source)


@pytest.fixture
def polish(tmp_path, monkeypatch):
    monkeypatch.setattr("cardlang.dsl.disk_cache.user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / "pl.po").write_text(POLISH)
    return tmp_path / "pl.po"


def test_a_catalogue_is_compiled_once_until_it_changes(polish, monkeypatch):
    load(polish)
    with monkeypatch.context() as patch:
        patch.delattr("polib.pofile")
        assert load(polish).gettext("Hello, {name}") == "Witaj, {name}"
    polish.write_text(POLISH.replace("Witaj", "Hej"))
    assert load(polish).gettext("Hello, {name}") == "Hej, {name}"


@pytest.mark.parametrize("kept", [0, 10, 60, -5])
def test_a_cached_catalogue_that_is_cut_short_is_compiled_again(polish, kept):
    load(polish)
    (cached,) = (polish.parent / "cache").iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(whole[:kept])
    assert load(polish).gettext("Hello, {name}") == "Witaj, {name}"
    assert cached.read_bytes() == whole


def test_a_catalogue_loads_without_a_cache_folder(polish):
    (polish.parent / "cache").touch()
    assert load(polish).gettext("Hello, {name}") == "Witaj, {name}"


def test_plural_forms_follow_the_rule_in_the_catalogue(polish):
    forms = [load(polish).ngettext("a card", "{n} cards", number) for number in (1, 2, 5, 12, 22)]
    assert forms == ["karta", "{n} karty", "{n} kart", "{n} kart", "{n} karty"]
