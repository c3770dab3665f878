"""The pages that open over the table."""

from __future__ import annotations

from itertools import groupby

from rich.style import Style

from cardlang.dsl.diagnostics import EXCERPT_LINE
from cardlang.dsl.i18n.messages import _
from cardlang.presenter.faces import FaceLook, clue_text
from cardlang.presenter.reference import CardDetails, CardList, PileDetails
from cardlang.tui.drawing import card_faces, cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.code import runs_of_code
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, text, wrapped
from cardlang.tui.drawing.sentences import details


def paragraph(words: str, width: int, style: Style | None = None) -> Picture:
    return wrapped([Run(words, style or palette.TEXT)], width)


def card_sheet(lists: list[CardList], width: int) -> Picture:
    shown = (above([text(h, palette.ACCENT) if h else Picture(), _card_list(listed, width)]) for h, listed in lists)
    return above(shown, 1) or text(_("This game has no cards."), palette.TEXT)


def pile_sheet(piles: list[PileDetails], width: int) -> Picture:
    """Each of these piles in full, from its first card to its top, as far as the viewer sees it."""
    sections = []
    for name, amount, pile in piles:
        runs = [(face, len(list(alike))) for face, alike in groupby(pile["cards"])]
        chips = [cards.card(face, CHIP, 0, foot=f"×{n}" * (n > 1)) for face, n in runs]
        chips += [text(f"#{(clue['position'] or 0) + 1}: {clue_text(clue)} ", palette.QUIET) for clue in pile["clues"]]
        heading = beside(
            [text(name, palette.ACCENT), text(amount, palette.QUIET), *zones.figures(pile["figures"], width)], 2
        )
        sections.append(flow([heading.padded(min(width // 2, 36)), *chips], width))
    return above(sections) or text(_("There is no card to be seen."), palette.TEXT)


def _card_list(listed: list[CardDetails], width: int) -> Picture:
    looks = tuple(cards.look_of(card.face) for card in listed)
    if all(look.steps for look in looks):
        return above([_priced_cards(listed, looks, width), _card_details(listed, width)], 1)
    return _card_details(listed, width)


def _priced_cards(listed: list[CardDetails], looks: tuple[FaceLook, ...], width: int) -> Picture:
    """The cards themselves, and how to read their price strips."""
    inner = card_faces.width_for(looks, 3)
    key = _("▮ how many it takes   $ what that pays   ( ) how many are in the game")
    return above(
        [flow((cards.card(card.face, 3, inner) for card in listed), width), paragraph(key, width, palette.QUIET)]
    )


def _card_details(listed: list[CardDetails], width: int) -> Picture:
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
