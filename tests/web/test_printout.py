"""`cardlang print`, as Chromium shows it and prints it."""

import base64
import re
from collections import Counter
from io import BytesIO
from itertools import pairwise

import pytest
from pypdf import PdfReader

from cardlang.cli.main import main

POINTS_PER_INCH = 72
ONE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
SENTENCE = "When this is played, each other player discards a card or loses a point. "
UNITS = """game "Units"
players 2
setting imps = 4
setting toll = 1
cards Unit:
  | name | cost | text  | copies |
  | imp  | 1    | "Run" | imps   |
  | ogre | 5    | "Hit" | 7      |
  | monk | toll | "Sit" | 2      |
zone deck: hidden
phase main:
  end game
"""


class Printout:
    def __init__(self, page, output):
        self.page, self.out, self.err = page, output.out, output.err

    @property
    def cards(self):
        return Counter(self.page.eval_on_selector_all(".of-faces .card", "cards => cards.map(c => c.ariaLabel)"))

    @property
    def pages(self):
        return self.page.eval_on_selector_all(".page", "pages => pages.map(page => page.classList[1])")

    def pdf(self, paper):
        return PdfReader(BytesIO(self.page.pdf(format=paper))).pages


@pytest.fixture
def printed(browser, tmp_path, capsys):
    page, problems = browser.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", problems.append)
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))

    def run(*words):
        out = tmp_path / "cards.html"
        assert main(["print", *map(str, words), "--out", str(out)]) == 0
        page.goto(out.as_uri())
        return Printout(page, capsys.readouterr())

    yield run
    page.close()
    assert not problems


def with_texts(*texts):
    rows = "".join(f'  | unit_{number} | "{text}" |\n' for number, text in enumerate(texts))
    return f'game "Units"\nplayers 2\ncards Unit:\n  | name | text |\n{rows}phase main:\n  end game\n'


def places(pdf_page, wanted):
    """Where a text is on a page, in points from its bottom left corner."""
    found = []

    def note(text, page, line, _font, _size):
        if text.strip() == wanted:
            found.append((line[4] * page[0] + page[4], line[5] * page[3] + page[5]))

    pdf_page.extract_text(visitor_text=note)
    return found


def test_each_card_is_printed_as_often_as_the_game_has_it(printed):
    printout = printed("bohnanza")
    assert sorted(printout.cards.values()) == [6, 8, 10, 12, 14, 16, 18, 20]
    assert printout.pages.count("of-faces") == 12
    assert "104 cards on 12 sheets" in printout.out
    assert not printout.err


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_pdf_has_nine_poker_cards_to_a_sheet(printed, write_game, paper):
    printout = printed(write_game(UNITS), "--set", "imps=9")
    pages = printout.pdf(paper)
    assert len(pages) == len(printout.pages) == 3
    across, down = ([*sorted({round(at, 1) for at in axis})] for axis in zip(*places(pages[1], "Run"), strict=True))
    assert [b - a for a, b in pairwise(across)] == pytest.approx([2.5 * POINTS_PER_INCH] * 2, abs=0.2)
    assert [b - a for a, b in pairwise(down)] == pytest.approx([3.5 * POINTS_PER_INCH] * 2, abs=0.2)


def test_each_back_lies_behind_a_face(printed, write_game):
    printout = printed(write_game(UNITS), "--backs")
    assert printout.pages == ["of-rules", "blank", "of-faces", "of-backs", "of-faces", "of-backs"]
    assert len(printout.pdf("A4")) == 6
    middles = """page => [...page.querySelectorAll(".card")].map(card => {
        const [outer, inner] = [page.getBoundingClientRect(), card.getBoundingClientRect()];
        return [Math.round(inner.x + inner.width / 2 - outer.x - outer.width / 2), Math.round(inner.y - outer.y)];
    })"""
    faces, backs = (printout.page.locator(kind).last.evaluate(middles) for kind in (".of-faces", ".of-backs"))
    assert len(faces) == 4
    assert backs == [[-x, y] for x, y in faces]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [("imps=6", {"imp": 2}), ("imps=3", {}), ("toll=2", {"monk": 2})],
)
def test_a_diff_has_extra_copies_and_changed_cards(printed, write_game, setting, expected):
    printout = printed(write_game(UNITS), "--set", setting, "--diff")
    assert printout.cards == expected
    assert "what changes" in printout.page.inner_text("h1")


def test_a_diff_has_the_cards_that_a_house_rule_adds_or_redraws(printed, write_game):
    game = write_game(UNITS, "units")
    rule = """variant "More" of units
cards Hero:
  | name  | copies |
  | queen | 3      |
look of Unit(ogre): text "Hit twice"
"""
    assert printed(game, "--with", write_game(rule, "more"), "--diff").cards == {"queen": 3, "ogre": 7}
    assert printed(game, "--diff").cards == {}


def test_a_printed_card_has_its_flavour_in_italics_and_its_footer_in_full(printed, write_game):
    columns = 'add column flavour = "It smells of fish." to Unit\nadd column hit_points = 2 to Unit\n'
    game = write_game(f"{UNITS}{columns}add column speed = 1 to Unit\n")
    card = printed(game).page.locator(".of-faces .card").first
    assert card.get_by_text("It smells of fish.").evaluate("one => getComputedStyle(one).fontStyle") == "italic"
    assert "hit points\u00a02" in card.inner_text()
    assert "HP" not in card.inner_text()


def test_it_follows_the_language(printed):
    printout = printed("terra", "--lang", "zh-TW")
    assert "危機" in printout.page.inner_text(".of-rules")
    assert any("亞洲" in label for label in printout.cards)


def test_long_text_shrinks_and_then_earns_a_warning(printed, write_game):
    printout = printed(write_game(with_texts(SENTENCE, SENTENCE * 10, SENTENCE * 30)))
    sizes = printout.page.eval_on_selector_all(
        ".card-text", "texts => texts.map(text => parseFloat(getComputedStyle(text).fontSize))"
    )
    assert sizes[0] > sizes[1] > sizes[2] == 8
    assert printout.page.inner_text("#too-full-names") == "unit 2"
    assert printout.err == "warning: The text of `unit 2` may not fit its card, even in the smallest type.\n"


def test_pictures_are_inside_the_page_and_a_missing_one_gets_a_warning(printed, write_game, tmp_path):
    (tmp_path / "imp.png").write_bytes(base64.b64decode(ONE_PIXEL))
    looks = 'look of Unit(imp): picture "imp.png"\nlook of Unit(ogre): picture "ogre.png"\n'
    printout = printed(write_game(UNITS + looks))
    assert printout.page.eval_on_selector_all("img", "images => images.map(one => one.naturalWidth)") == [1] * 4
    assert "`ogre.png` is left out" in printout.err
    assert (tmp_path / "cards.html").read_text(encoding="utf-8").count(ONE_PIXEL) == 1


def test_a_games_text_stays_text(printed, write_game):
    markup = "</script></title><img src=x> $style &amp;"
    game = with_texts(markup).replace('"Units"', f'"{markup}"\nabout "{markup}"')
    page = printed(write_game(game)).page
    assert page.title() == page.inner_text("h1") == page.inner_text(".card-text") == markup
    assert not page.query_selector("img")


def test_no_row_of_a_long_rule_sheet_is_lost_between_the_pages_of_the_pdf(printed, write_game):
    rows = "".join(f"  | {1000 + number} | {5000 + number * 7 % 300} | 1 |\n" for number in range(300))
    table = f"cards Unit:\n  | cost | power | copies |\n{rows}"
    printout = printed(write_game(f'game "Units"\nplayers 2\n{table}phase main:\n  end game\n'))
    pages = printout.pdf("Letter")[: printout.pages.count("of-rules")]
    on_paper = " ".join(page.extract_text() for page in pages).replace(",", "")
    assert len(pages) > 1
    assert re.findall(r"\b1\d{3}\b", on_paper) == [str(1000 + number) for number in range(300)]


@pytest.mark.parametrize("name", ["cards.pdf", "cards.csv", "units.game"])
def test_only_an_html_file_is_written(tmp_path, capsys, name):
    (tmp_path / name).write_text("precious")
    assert main(["print", "terra", "--out", str(tmp_path / name)]) == 2
    assert "must end in .html" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "precious"


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("game", ["terra", "bohnanza"])
def test_a_flagships_rules_fit_two_pages(printed, game, language):
    printout = printed(game, "--lang", language)
    assert 1 <= printout.pages.count("of-rules") <= 2
    assert len(printout.pdf("Letter")) == len(printout.pages)
