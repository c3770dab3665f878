"""What must hold of the page in any game: its sizes, its accessibility, its weight and its safety."""

import urllib.request

import pytest
from browsing import LAPTOP, PHONE, SIDEWAYS, Tab
from helpers import ROOT, THOROUGH
from hosts import Party, wait_for

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
EVERY_GAME = [name for name in bundled_names() if not FileStack(name).is_library]
GAMES = EVERY_GAME if THOROUGH else ["terra", "bohnanza-expansion", "president", "klondike", "snow-mail"]
FAULTS_OF_SIZE = """() => {
  const faults = [];
  const shown = (one) => one.checkVisibility({visibilityProperty: true}) && !one.closest(".for-screen-readers");
  if (Math.max(document.documentElement.scrollWidth, document.body.scrollWidth) > innerWidth) faults.push("Too wide");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const {data, parentElement} = texts.currentNode, size = parseFloat(getComputedStyle(parentElement).fontSize);
    if (data.trim() && shown(parentElement) && size < 12) faults.push(`${size} px: ${data}`);
  }
  for (const control of document.querySelectorAll("button:not([disabled]), input, select, a, summary")) {
    const {width, height} = control.getBoundingClientRect();
    const isSmall = Math.min(width, height) < 43.5;
    if (shown(control) && isSmall) faults.push(`${width} by ${height}: ${control.outerHTML.slice(0, 90)}`);
  }
  const last = document.querySelector("#prompt .options > :last-child")?.getBoundingClientRect();
  if (last?.bottom > innerHeight) faults.push("A button is out of sight");
  return faults;
}"""


def at_its_first_move(party, browser, **options):
    tab = Tab(browser, party.link(0), reduced_motion="reduce", **options)
    party.callback(tab.close)
    wait_for(lambda: tab.state("state.room"))
    party.begin()
    tab.page.locator("dialog[open]").wait_for()  # The guide opens by itself.
    return tab


def close_the_guide(tab):
    tab.page.keyboard.press("Escape")
    wait_for(lambda: tab.state("state.yours || state.result"))


def party_of(name):
    players = FileStack(name).player_counts[-1] if name == "bohnanza-expansion" else cardlang.load(name).players
    return Party(name, ",".join(["Ann=human", *["random"] * (players - 1)]))


@pytest.mark.parametrize("name", GAMES)
def test_no_text_and_no_control_is_too_small_and_the_page_is_not_too_wide(browser, name):
    with party_of(name) as party:
        tab = at_its_first_move(party, browser)
        assert tab.page.evaluate(FAULTS_OF_SIZE) == []
        close_the_guide(tab)
        for width, height in (PHONE, SIDEWAYS, LAPTOP):
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert tab.page.evaluate(FAULTS_OF_SIZE) == [], (width, height)
        assert tab.errors == []


@pytest.mark.skipif(not AXE.exists(), reason="It needs `npm install`")
@pytest.mark.parametrize(("name", "scheme"), [("terra", "dark"), ("bohnanza", "light"), ("hearts", "dark")])
def test_axe_finds_nothing_serious(browser, name, scheme):
    def serious():
        found = tab.page.evaluate("axe.run()")["violations"]
        return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]

    with party_of(name) as party:
        tab = at_its_first_move(party, browser, color_scheme=scheme)
        tab.page.evaluate(AXE.read_text(encoding="utf-8"))
        assert serious() == []
        close_the_guide(tab)
        assert serious() == []


def test_the_first_load_is_light_and_comes_from_the_host_alone(browser):
    with party_of("terra") as party:
        tab = at_its_first_move(party, browser)
        loaded = tab.page.evaluate(
            "performance.getEntries().filter((one) => 'transferSize' in one).map((one) => [one.name, one.transferSize])"
        )
        assert all(address.startswith(party.link(0)) and size for address, size in loaded)
        assert 10_000 < sum(size for _, size in loaded) < 150_000
        token = party.link(0).rpartition("/")[2]
        assert token not in tab.page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")


@pytest.mark.parametrize("path", ["", "/main.js"])
def test_nothing_is_cached_or_referred_and_only_the_hosts_scripts_run(path):
    with (
        party_of("kuhn-poker") as party,
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(party.link(0) + path) as answer,
    ):
        assert (answer.headers["Cache-Control"], answer.headers["Referrer-Policy"]) == ("no-store", "no-referrer")
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy


@pytest.mark.parametrize(("locale", "words"), [("en-GB", "may be missing"), ("zh-TW", "連結")])
def test_a_wrong_link_says_what_may_be_wrong(browser, locale, words):
    with party_of("kuhn-poker") as party:
        tab = Tab(browser, party.link(0)[:-3], locale=locale)
        party.callback(tab.close)
        assert words in tab.page.inner_text("main")
        assert "Kuhn" not in tab.page.content()


def test_a_cut_text_fades_and_a_rivals_names_can_be_read(browser, write_game):
    game = write_game(f"""game "Wordy"
players 2
cards Ship:
  | name    | text                           | copies |
  | galleon | "{"It sails on and on. " * 15}" | 4      |
  | rowboat | "It floats."                   | 1      |
  | raft    | "It drifts."                   | 1      |
zone hand per player: private
zone dock per player: public
guide "Rest."
phase main:
  move Ship(rowboat) + Ship(raft) to seat(2).dock
  move Ship(galleon) to seat(1).hand
  active must rest
action rest:
  end game
""")
    with Party(str(game), "Ann=human,random") as party:
        tab = at_its_first_move(party, browser)
        close_the_guide(tab)
        wait_for(lambda: tab.page.locator("#hand .card-text[data-cut]").count() == 4)
        assert tab.page.locator("#board .card-text[data-cut]").count() == 0
        assert tab.page.locator(".seat .spread .card").first.bounding_box()["width"] >= 60


def test_a_market_shows_its_numbers_beside_a_full_tableau_and_no_icon_covers_a_name(browser, write_game):
    game = write_game("""game "Market"
players 3
cards Ware:
  | name        | cost | worth | text                    | copies |
  | price_guide | 3    | 1     | "All that you buy is cheaper." | 30 |
zone deck: hidden
zone stall: public
zone trash: top visible
zone bag per player: public
look of Ware: icon "📚"
guide "Buy."
phase main:
  move Ware to deck
  move 5 from deck to stall
  move 1 from deck to trash
  for player in everyone:
    move 6 from deck to player.bag
  active must buy
action buy:
  choose ware from stall
  move ware to my.bag
""")
    with Party(str(game), "Ann=human,random,random") as party:
        tab = at_its_first_move(party, browser)
        close_the_guide(tab)
        assert tab.page.locator('.shared .spread .card-fact:visible:text-matches("^cost")').count() == 5
        overlaps = """(glyphs) => glyphs.filter((glyph) => {
          const title = glyph.parentElement.nextElementSibling, {top} = title.getBoundingClientRect();
          return title.checkVisibility() && glyph.getBoundingClientRect().bottom > top + 1;
        }).length"""
        assert tab.page.locator(".card-glyph:visible").evaluate_all(overlaps) == 0
