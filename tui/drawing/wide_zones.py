"""Shared zones that take the whole width of the table: one in labelled groups, and a list of cards to be read."""

from __future__ import annotations

import math
from collections import Counter
from enum import IntEnum

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Face
from cardlang.presenter.scene import Board, Card, Group, Zone
from cardlang.presenter.targets import Target
from cardlang.tui.drawing import card_faces, cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, line, text, width_of, wrapped

NARROWEST_GROUP, WIDEST_GROUP = 11, 18
FEWEST_LISTED, MOST_IN_FULL, MOST_LISTED = 3, 16, 40


class Detail(IntEnum):
    """Which cards of a list have their text beside them, from the most to the fewest."""

    ALL = 0
    PICKABLE = 1
    AT_CURSOR = 2


def has_labelled_groups(context: Context, zone: Zone) -> bool:
    """A pile that can be picked as a whole is drawn in the usual way, which has a place for its key."""
    pile = None if zone.is_row else zone.piles[0]
    return bool(pile and any(group.label for group in pile.groups) and not context.mark(pile.target))


def as_groups(context: Context, zone: Zone, size: int, width: int) -> Picture:
    """A column for each group, under its label. The columns share out the width."""
    pile = zone.piles[0]
    # The cards of a group lie one under another, so they are smaller than the others.
    is_deep = any(len(group.cards) > 1 for group in pile.groups)
    size = CHIP if size < 3 else 2 if size < 5 or is_deep else 3
    least = [max(width_of(group.label), NARROWEST_GROUP) for group in pile.groups]
    spare = width + 1 - sum(least) - len(least)
    if spare < 0:
        # They go in rows of equal length, so that no group is left by itself under the others.
        rows = math.ceil(len(least) / max(1, (width + 1) // (max(least) + 1)))
        across = math.ceil(len(least) / rows)
        least, spare = [max(*least, min((width + 1) // across - 1, WIDEST_GROUP))] * len(least), 0
        width = min(width, across * (least[0] + 1) - 1)
    columns = []
    for number, group in enumerate(pile.groups):
        room = min(least[number] + (spare + len(least) - 1 - number) // len(least), max(least[number], WIDEST_GROUP))
        parts = [_in_group(context, zone, group, card, size, room) for card in group.cards]
        style = palette.BUTTON + (palette.STRONG if parts else palette.QUIET)
        heading = text(card_faces.centre(group.label, room), style)
        columns.append(above([heading, *(parts or [text("·", palette.FAINT).centred(room)])]))
    label = Picture() if size == CHIP else text(zone.label, palette.QUIET)
    return above([label, flow(columns, width), *zones.figures(pile.figures, width)])


def _in_group(context: Context, zone: Zone, group: Group, card: Card, size: int, width: int) -> Picture:
    face, mark = card.face, context.mark(card.target)
    if face and size == CHIP:
        style = palette.card_styles(face["ink"], mark.state if mark else "")[1]
        look = cards.look_of(face)
        is_named_above = look.title.casefold() == group.label.casefold() and look.corner and look.icon
        name = f"{look.icon} {look.corner}" if is_named_above else card_faces.one_line(look)
        picture = cards.strip(name, style, max(width - 2, width_of(name)), card.target, mark)
    else:
        picture = cards.card(face, size, width - 2, card.target, mark)
    under = zones.attached(context, card, picture.width, brief=size == CHIP)
    return above([cards.marked_new(picture) if card.is_new else picture, *(flow(one, width, 0) for one in under)])


def _can_be_listed(board: Board, zone: Zone) -> bool:
    if zone.is_row or zone.sight != "public" or not FEWEST_LISTED <= len(held := zone.piles[0].cards) <= MOST_LISTED:
        return False
    texts = [board.looks.of(card.face).text for card in held if card.face and not card.attached]
    return len(texts) == len(held) and any(texts)


def is_list(context: Context, zone: Zone) -> bool:
    """Several cards that have a text, such as the goods of a shop, are easier to read one to a line."""
    return _can_be_listed(context.board, zone) and not context.mark(zone.piles[0].target)


def readable(board: Board) -> list[Target]:
    """The cursor can go to these to read them, picked or not: lists, and cards with texts in hand or in a grid."""

    def has_a_text(card: Card) -> bool:
        return bool(card.face and board.looks.of(card.face).text)

    hands = [zone for zone in board.own.area.zones if zone.is_hand and not zone.width] if board.own else []
    grids = [zone for area in (board.shared, *(seat.area for seat in board.seats)) for zone in area.zones if zone.width]
    return [
        *(card.target for zone in board.shared.zones if _can_be_listed(board, zone) for card in zone.piles[0].cards),
        *(card.target for zone in hands for pile in zone.piles for card in pile.cards if has_a_text(card)),
        *(pile.target for zone in grids for pile in zone.piles if any(map(has_a_text, pile.cards[-1:]))),
    ]


def as_list(context: Context, zone: Zone, width: int, detail: Detail) -> Picture:
    """A line for each card that has its text beside it, and then a grid of the others."""
    if detail == Detail.AT_CURSOR:
        return _as_grid(context, zone, width)
    is_brief = detail == Detail.PICKABLE or len(zone.piles[0].cards) > MOST_IN_FULL
    pile, lines, named = zone.piles[0], [], []
    entries = [(card, card.face, "" if n == 1 else f"×{n}") for card, n in _counted(context, pile.cards) if card.face]
    widest = max(width_of(_listed_name(face, copies)) for _card, face, copies in entries)
    for card, face, copies in entries:
        mark, look = context.mark(card.target), cards.look_of(face)
        is_dim = mark is not None and mark.state == "dim"
        footer = text(look.footer, palette.QUIET if is_dim else palette.ACCENT) if look.footer else Picture()
        if not (look.text and mark and not is_dim if is_brief else look.text or look.footer):
            named.append(beside([_keyed(context, card.target, face, f"{_listed_name(face, copies)} ", 0), footer]))
            continue
        chip = _keyed(context, card.target, face, _listed_name(face, copies), widest + 1)
        words = Run(look.text, palette.QUIET if is_dim else palette.TEXT, card.target)
        lines.append((cards.marked_new(chip) if card.is_new else chip, footer, words))
    column = max((footer.width for _chip, footer, _words in lines), default=0)
    cell = max((one.width for one in named), default=0)
    aligned = [one.padded(cell) for one in named]
    rows = [
        beside([chip, footer.padded(column), wrapped([words], width - chip.width - column - 2, 2)])
        for chip, footer, words in lines
    ]
    label = _label_with_advice(zone, width) if is_brief and named else text(zone.label, palette.QUIET)
    return above([label, *rows, flow(aligned, width), *zones.figures(pile.figures, width)])


def _counted(context: Context, held: list[Card]) -> list[tuple[Card, int]]:
    """The first card of each face, with how many it stands for. A card with a mark stands for itself."""
    firsts: dict[str, Card] = {}
    amounts: Counter[Target] = Counter()
    for card in held:
        first = firsts.setdefault(repr(card.face), card)
        amounts[card.target if context.mark(card.target) else first.target] += 1
    return [(card, amounts[card.target]) for card in held if amounts[card.target]]


def _listed_name(face: Face, copies: str = "") -> str:
    """A bare number in the footer may be any other, but a longer corner that stands there too is not repeated."""
    look = cards.look_of(face)
    is_in_the_footer = not look.corner.isdecimal() and look.corner in look.footer
    return f"{card_faces.one_line(look) if is_in_the_footer else card_faces.with_corner(look)} {copies}".strip()


def _keyed(context: Context, target: Target, face: Face, name: str, width: int) -> Picture:
    """The key comes first, where it cannot be read as part of a number at the end of the name."""
    mark = context.mark(target)
    style = palette.card_styles(face["ink"], "dim" * bool(mark and mark.state == "dim"))[1]
    sign = ("▶" * bool(mark and mark.cursor) + cards.badge(mark)).rjust(2)
    key = [Run(letter, palette.TEXT if letter == " " else palette.KEY, target) for letter in sign]
    return line(*key, Run(" " + name + " " * (width - width_of(name)), style, target))


def _label_with_advice(zone: Zone, width: int) -> Picture:
    advice = text(_("Move to a card with the arrows to read it"), palette.ACCENT)
    return flow([text(zone.label, palette.QUIET), advice.cropped(width)], width, 2)


def _as_grid(context: Context, zone: Zone, width: int) -> Picture:
    """Only the names, over a line with the footer of the card at the cursor. The prompt has its text."""
    pile, chips, reading = zone.piles[0], [], gap()
    faces = {card.target: card.face for card in pile.cards if card.face}
    widest = max(map(width_of, map(_listed_name, faces.values())))
    for target, face in faces.items():
        look, mark = cards.look_of(face), context.mark(target)
        name = _listed_name(face)
        chips.append(_keyed(context, target, face, name, widest))
        if mark and mark.cursor:
            reading = line(Run(f"▶ {name}  ", palette.STRONG), Run(look.footer, palette.ACCENT)).cropped(width)
    return above([_label_with_advice(zone, width), flow(chips, width, 0), reading, *zones.figures(pile.figures, width)])
