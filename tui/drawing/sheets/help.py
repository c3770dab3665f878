"""The pages of the guide, and the help page: how to play, then the rules, and the keys last."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.interpreter.views.schema import Outline
from cardlang.presenter.aids.guide import Page
from cardlang.presenter.reference import Rules, Section
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, above, beside, text
from cardlang.tui.drawing.sheets.pages import paragraph

KEYS = [
    ("← → ↑ ↓", N_("Move between the things that you can pick")),
    ("Enter, Space", N_("Pick it, or learn why you cannot")),
    ("1 2 3 …", N_("Pick the card or button that shows this key. The mouse picks too")),
    ("0–9, ← →", N_("Type or step a number that is asked for. Enter confirms it")),
    ("p", N_("Pass")),
    ("~", N_("Sort your hand another way")),
    ("Esc", N_("Take back a pick")),
    ("u", N_("Undo your last move")),
    ("!", N_("Hint: what a bot would do")),
    ("k", N_("Ask for the keyboard, when several people play")),
    (":  @", N_("Chat, and see who is here, when you play over a network")),
    ("i", N_("The cards: how many there are, and what is on them. Or point at one")),
    ("/", N_("Look through the piles. Or click on one")),
    ("+ -", N_("Make the bots faster or slower")),
    ("%", N_("Motion on or off")),
    ("PgUp, PgDn", N_("Scroll the log")),
    ("m", N_("The menu")),
    ("q", N_("Quit")),
]
TRADING_KEYS = [
    ("o", N_("Build an offer: numbers give cards, letters ask for them, t says to whom, Enter sends")),
    ("a, c, d", N_("Accept, counter or decline the marked offer; a number marks another")),
    ("w", N_("Withdraw your own offer")),
    ("s", N_("Stay out for the rest of this trade, unless an offer comes to you")),
]


def _terms(rows: list[tuple[str, str]], width: int) -> Picture:
    margin = min(max((text(term).width for term, _ in rows), default=0), width * 2 // 5)
    return above(
        beside([paragraph(term, margin, palette.STRONG).padded(margin), paragraph(meaning, width - margin - 2)], 2)
        for term, meaning in rows
    )


def _section(heading: str, rows: list[tuple[str, str]], width: int) -> Picture:
    return above([text(heading, palette.ACCENT), _terms(rows, width)]) if rows else Picture()


def _with_note(description: str, note: str) -> str:
    return _("{what} ({which})", what=description, which=note).lstrip() if note else description or " "


def guide_page(page: Page, width: int, space: int = 1) -> Picture:
    body = above([*(paragraph(words, width) for words in page.paragraphs), _terms(page.points, width)], space)
    return above([paragraph(page.title, width, palette.ACCENT), body], space)


def help_sheet(guide: list[Page], rules: Rules, game: Outline, width: int) -> Picture:
    listed = [point for page in guide for point in page.points]

    def described(section: Section) -> Picture:
        rows = [(entry.term, _(": ").join(filter(None, [entry.description, entry.note]))) for entry in section.entries]
        return _section(section.heading, [row for row in rows if row[1] and row not in listed], width)

    actions = [(e.term, _with_note(e.description, e.note)) for e in rules.actions.entries]
    settings = [(f"{e.term} = {e.note}", e.description) for e in rules.settings.entries]
    sections = [
        *(guide_page(page, width, 0) for page in guide if page.title != rules.actions.heading or page.paragraphs),
        described(rules.triggers),
        described(rules.phases),
        _section(rules.actions.heading, actions, width),
        described(rules.effects),
        described(rules.rules),
        _section(rules.settings.heading, settings, width),
        described(rules.zones),
        _section(_("Keys"), [(key, translated(use)) for key, use in KEYS], width),
        _section(_("Trading"), [(key, translated(use)) for key, use in TRADING_KEYS] * game["trading"], width),
    ]
    return above(sections, 1)
