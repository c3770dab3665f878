"""Every snippet in the docs works and shows what really happens, and the reference agrees with the code.

`UPDATE_DOCS=1 pytest -n0 tests/docs/test_docs.py` rewrites the output and the play that the pages show.
"""

import os
import re

import pytest
from helpers import ROOT
from snippets import SNIPPET, Reader

from cardlang import GameError
from cardlang.dsl import limits
from cardlang.dsl.ir.builtins import FUNCTIONS, SCENARIO_FUNCTIONS
from cardlang.dsl.syntax.syntax_errors import RESERVED

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/authors/language.md").read_text(encoding="utf-8")


@pytest.fixture
def reader_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    # The pages show none of what the slow study of a few games finds.
    monkeypatch.setattr("cardlang.analysis.sample_sizes._STUDIED_MOVES", 1)
    monkeypatch.setattr("cardlang.analysis.sample_sizes._FEWEST_STUDIED", 1)
    return Reader


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_snippet_runs(page, reader_of):
    reader = reader_of(page)
    real = reader.read()
    if os.environ.get("UPDATE_DOCS") and real != reader.text:
        page.write_text(real, encoding="utf-8")
    else:
        assert reader.text == real, "To show what really happens: UPDATE_DOCS=1 pytest -n0 tests/docs/test_docs.py"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```\nset hand_limit = 6\n```", "No test claims"),
        ("- A list\n\n  ~~~json\n  {}\n  ~~~", "No test claims"),
        ("```sh\nls\n```", "No test can run"),
        ("```sh\ncardlang run terra --seats nobody\n```", "nobody"),
        ("Try `cardlang check nowhere.game`.", "nowhere"),
        ("<!-- fails -->\n```sh\ncardlang list\n```", "cardlang list"),
        ('```\nvariant "Typo" of terra\nset hand_limt = 6\n```', "hand_limt"),
        ("<!-- part of tests/docs/spells.game -->\n```\nshuffle nothing\n```", "spells.game"),
        ("<!-- quoted from games/hearts.game -->\n```\nplayers 5\n```", "does not have"),
        ("```python\nassert False, 'it ran'\n```", "it ran"),
    ],
)
def test_a_bad_snippet_is_caught(text, complaint, reader_of, tmp_path):
    (tmp_path / "page.md").write_text(text + "\n", encoding="utf-8")
    with pytest.raises((AssertionError, GameError), match=complaint):
        reader_of(tmp_path / "page.md").read()


def test_stale_output_is_corrected(reader_of, tmp_path):
    (tmp_path / "page.md").write_text("```console\n$ cardlang test hearts\nstale\n…\n```\n", encoding="utf-8")
    assert reader_of(tmp_path / "page.md").read() == "```console\n$ cardlang test hearts\nhearts\n…\n```\n"


def links_of(page):
    """The file and the anchor of each link within the project."""
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_of(page):
    prose = SNIPPET.sub(lambda snippet: snippet["inline"] or "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target}#{anchor}"
        for page in PAGES
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert {target for target, _ in links_of(index)} == set(PAGES) - {index}


def test_limits_table_agrees_with_the_code():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", REFERENCE.partition("\n## Limits\n")[2])
    documented = {name: int(value.replace(",", "")) for value, name in rows}
    assert documented == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_every_built_in_is_in_the_reference():
    assert [name for name in [*FUNCTIONS, *SCENARIO_FUNCTIONS] if not re.search(f"`{name}[(`]", REFERENCE)] == []


def test_reserved_words_agree_with_the_code():
    listed = re.search(r"These words cannot be names: `([^`]*)`", REFERENCE)
    assert listed
    assert set(listed[1].split()) == set(RESERVED)
