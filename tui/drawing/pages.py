"""The pages that open over the table."""

from __future__ import annotations

from itertools import groupby

from rich.style import Style

from cardlang.dsl.diagnostics import EXCERPT_LINE
from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.interpreter.views.schema import Outline
from cardlang.presenter.reference import CardDetails, CardList, PileDetails, Rules, Section
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.code import runs_of_code
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, text, wrapped
from cardlang.tui.drawing.sentences import details

KEYS = [
    ("← → ↑ ↓", N_("Move between the things that you can pick")),
    ("Enter, Space", N_("Pick it, or learn why you cannot")),
    ("1 2 3 …", N_("Pick the card or button that shows this key. The mouse picks too")),
    ("p", N_("Pass")),
    ("Esc", N_("Take back a pick")),
    ("u", N_("Undo your last move")),
    ("!", N_("Hint: what a bot would do")),
    ("k", N_("Ask for the keyboard, when several people play")),
    (":  @", N_("Chat, and see who is here, when you play over a network")),
    ("i", N_("The cards: how many there are, and what is on them. Or point at one")),
    ("/", N_("Look through the piles. Or click on one")),
    ("+ -", N_("Make the bots faster or slower")),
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


def paragraph(words: str, width: int, style: Style | None = None) -> Picture:
    return wrapped([Run(words, style or palette.TEXT)], width)


def _section(heading: str, rows: list[tuple[str, str]], width: int) -> Picture:
    if not rows:
        return Picture()
    margin = min(max(text(term).width for term, _ in rows), width * 2 // 5)
    items = (
        beside([paragraph(term, margin, palette.STRONG).padded(margin), paragraph(meaning, width - margin - 2)], 2)
        for term, meaning in rows
    )
    return above([text(heading, palette.ACCENT), *items])


def help_sheet(rules: Rules, game: Outline, width: int) -> Picture:
    def described(section: Section) -> Picture:
        rows = [(entry.term, _(": ").join(filter(None, [entry.description, entry.note]))) for entry in section.entries]
        return _section(section.heading, [row for row in rows if row[1]], width)

    actions = [(e.term, (e.description or " ") + _(" (at any time)") * bool(e.note)) for e in rules.actions.entries]
    settings = [(f"{game['labels'].get(e.name, e.name)} = {e.note}", e.description) for e in rules.settings.entries]
    sections = [
        above([text(rules.title, palette.ACCENT), paragraph(" ".join(rules.aim).replace("。 ", "。"), width)]),
        described(rules.triggers),
        _section(_("Keys"), [(key, translated(use)) for key, use in KEYS], width),
        _section(_("Trading"), [(key, translated(use)) for key, use in TRADING_KEYS] * game["trading"], width),
        described(rules.phases),
        _section(rules.actions.heading, actions, width),
        described(rules.rules),
        _section(rules.settings.heading, settings, width),
        described(rules.zones),
    ]
    return above(sections, 1)


def card_sheet(lists: list[CardList], width: int) -> Picture:
    shown = (above([text(h, palette.ACCENT) if h else Picture(), _card_list(listed, width)]) for h, listed in lists)
    return above(shown, 1) or text(_("This game has no cards."), palette.TEXT)


def pile_sheet(piles: list[PileDetails], width: int) -> Picture:
    """Each of these piles in full, from its first card to its top, as far as the viewer sees it."""
    sections = []
    for name, amount, pile in piles:
        runs = [(face, len(list(alike))) for face, alike in groupby(pile["cards"])]
        chips = [cards.card(face, CHIP, 0, foot=f"×{n}" * (n > 1)) for face, n in runs]
        chips += [text(f"#{(clue['position'] or 0) + 1}: {clue['text']} ", palette.QUIET) for clue in pile["clues"]]
        heading = beside([text(name, palette.ACCENT), text(amount, palette.QUIET), *zones.figures(pile["figures"])], 2)
        sections.append(flow([heading.padded(min(width // 2, 36)), *chips], width))
    return above(sections) or text(_("There is no card to be seen."), palette.TEXT)


def _card_list(listed: list[CardDetails], width: int) -> Picture:
    names = [cards.card(card.face, CHIP, 0).cropped(width // 2) for card in listed]
    margin = max((name.width for name in names), default=0)
    items = [
        beside([name.padded(margin), wrapped(details(card), width - margin - 1)])
        for name, card in zip(names, listed, strict=True)
    ]
    each = max((item.width for item in items), default=0)
    return flow((item.padded(each) for item in items), width, 3)


def fault_sheet(message: str, width: int) -> Picture:
    first, *rest = message.splitlines() or [""]
    return above([paragraph(first, width, palette.WARNING), *(_fault_line(row, width) for row in rest)])


def _fault_line(row: str, width: int) -> Picture:
    if not (excerpt := EXCERPT_LINE.fullmatch(row)):
        return paragraph(row, width) or gap()
    runs = runs_of_code(excerpt["code"]) if excerpt["number"] else [Run(excerpt["code"], palette.WARNING)]
    return Picture([[Run(excerpt["margin"], palette.QUIET), *runs]]).cropped(width)
