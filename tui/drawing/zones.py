"""Zones as pictures: spreads, stacks, rows of piles, and what lies under a card."""

from __future__ import annotations

from itertools import groupby

from rich.cells import cell_len
from rich.style import Style

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Figure
from cardlang.presenter.faces import FaceLook
from cardlang.presenter.gauges import card_sets
from cardlang.presenter.scene import Card, Pile, Track, Zone
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import card_faces, cards, gauges, palette
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, gap, line, text, wrapped

CLUE_WIDTH = 9
MOST_EDGES = 12
MOST_FANNED = 5
METER_WIDTH = 14
NARROWEST_CELL = 5
WIDEST_NOTE = 26
_LOW_BACK = "▆"  # It leaves a gap above, so that the backs in two rows of a grid do not run together.


def number_style(is_new: bool) -> Style:
    return palette.FRESH if is_new else palette.STRONG


def track_style(track: Track) -> Style:
    return palette.QUIET if track.is_hidden else number_style(track.is_new)


def track_runs(track: Track) -> list[Run]:
    if track.flag:
        return [Run(f"✓ {track.label}", palette.TEXT)]
    return [] if track.is_blank else [Run(f"{track.label} ", palette.QUIET), Run(track.text, track_style(track))]


def block(context: Context, zone: Zone, size: int, width: int) -> Picture:
    """A zone under its label, or after it if its cards are chips."""
    label = Run(zone.label, palette.QUIET)
    if size == CHIP:
        after = beside([line(label), contents(context, zone, size, max(width - cell_len(label.text) - 1, 12))])
        under = above([line(label), contents(context, zone, size, width)])
        return after if after.height < under.height and (after.width <= width or not zone.width) else under
    return above([line(label), contents(context, zone, size, width)])


def is_empty(context: Context, zone: Zone) -> bool:
    """It has no card, no place in a row, and nothing to pick."""
    is_bare = all(pile.amount == 0 and not context.mark(pile.target) for pile in zone.piles)
    return is_bare and not (zone.is_row and zone.piles)


def contents(context: Context, zone: Zone, size: int, width: int, *, terse: bool = False) -> Picture:
    """`terse` is for a column whose heading names the figures: no labels on them, and one back for many."""
    return context.cached((zone.key, size, width, terse), zone, lambda: _contents(context, zone, size, width, terse))


def _contents(context: Context, zone: Zone, size: int, width: int, terse: bool) -> Picture:
    if not zone.piles:
        return cards.vacancy(size, context.card_width(zone.holds, size))
    if zone.width:
        return _grid(context, zone, size, width, terse)
    pictures = [_pile(context, zone, pile, size, width, terse) for pile in zone.piles]
    if zone.layout == "cascade":
        return flow((picture.padded(max(one.width for one in pictures)) for picture in pictures), width)
    if size == CHIP and not terse and any(len(pile.figures) > 1 and pile.amount for pile in zone.piles):
        return above(pictures)
    is_mixed = any(len({card.face and card.face["label"] for card in pile.cards}) > 1 for pile in zone.piles)
    if size == CHIP and zone.sight != "top visible" and is_mixed:
        pictures = [part for picture in pictures for part in (text("│", palette.FAINT), picture)][1:]
    return flow(pictures, width, 1 + (size != CHIP and sum(one.width + 2 for one in pictures) - 2 <= width))


def _grid(context: Context, zone: Zone, size: int, width: int, terse: bool) -> Picture:
    """Its rows never wrap. If they are too wide, its cards are smaller."""
    room = max((width + 1) // (zone.width or 1) - 1, 3)
    rows = [[_in_a_grid(context, zone, pile, size, room, terse) for pile in row] for row in zone.rows]
    widest = max(cell.width for row in rows for cell in row)
    if size != CHIP and (widest + 1) * len(rows[0]) - 1 > width:
        return _grid(context, zone, size - 1, width, terse)
    space = int(size != CHIP or (widest + 1) * len(rows[0]) - 1 <= width)
    return above(beside((cell.padded(widest) for cell in row), space) for row in rows)


def _in_a_grid(context: Context, zone: Zone, pile: Pile, size: int, width: int, terse: bool) -> Picture:
    """An empty place, a back and a face are all as wide, with a mark or without, so that the columns keep still."""
    top = pile.cards[-1] if pile.cards else None
    is_plain = len(pile.cards) == pile.amount and not pile.figures and not (top and (top.clue or top.attached))
    if not is_plain or (len(pile.cards) > 1 and not _is_stacked(context, zone, pile)):
        return _pile(context, zone, pile, size, width, terse)
    target = top.target if top and context.mark(top.target) else pile.target
    mark, face, count = context.mark(target), top and top.face, f"×{pile.amount}" * (len(pile.cards) > 1)
    looks = _looks_in(context, zone)
    if size == CHIP:
        widest = max((cell_len(card_faces.with_corner(look)) for look in looks), default=0)
        picture = _cell(top, count, max(min(widest + 2, width), NARROWEST_CELL), target, mark)
    else:
        inner = context.card_width(face["type"] if face else zone.holds, size)
        if size == 3 and _is_all_that_the_viewer_has(context, zone) and any(look.text for look in looks):
            inner = max(inner, card_faces.width_with_texts(looks, size, min(width - 2, card_faces.WIDEST)))
        picture = (
            cards.card(face, size, inner, target, mark, count) if top else cards.vacancy(size, inner, target, mark)
        )
    return cards.marked_new(picture) if pile.is_new and top else picture


def _cell(top: Card | None, count: str, width: int, target: Target, mark: Mark | None) -> Picture:
    """A place of a grid, in one line. A name that is too long loses its icon, its margins and then its corner."""
    if not (top and top.face):
        words = _LOW_BACK * (width - 2 - len(count)) + count if top else "·"
        return cards.strip(words, palette.BACK_ON_FELT if top else palette.FAINT, width - 2, target, mark)
    look, room = cards.look_of(top.face), width - 2 * bool(mark) - len(count)
    names = card_faces.with_corner(look), card_faces.with_corner(look._replace(icon=""))
    name = next((name for name in names if cell_len(name) <= room), look.label) + count
    style = palette.card_styles(top.face["ink"], mark.state if mark else "")[1]
    if mark or cell_len(name) <= width - 2:
        return cards.strip(name, style, width - 2, target, mark)
    return text(card_faces.centre(name, width), style, target)


def _is_all_that_the_viewer_has(context: Context, zone: Zone) -> bool:
    own = context.board.own
    return own is not None and [one.key for one in own.area.zones if one.width or one.is_hand] == [zone.key]


def _looks_in(context: Context, zone: Zone) -> tuple[FaceLook, ...]:
    types = context.board.looks.types.items()
    return tuple(look for name, looks in types if zone.holds in (None, name) for look in looks)


def _widest_label(context: Context, zone: Zone) -> int:
    """A label that ends in a digit gets a cell more, so that a key beside it is not read as part of it."""
    return max((cell_len(look.label) + look.label[-1:].isdigit() for look in _looks_in(context, zone)), default=0)


def cascade_width(context: Context, zone: Zone) -> int:
    """The least that a cascade needs for its piles to lie in one row."""
    return len(zone.piles) * (max(3, _widest_label(context, zone)) + 3) - 1


def face_down(zone: Zone, width: int, terse: bool) -> Picture:
    """Only the backs of a zone whose cards are drawn elsewhere."""
    backs = [_backs(pile, not zone.is_row, terse) for pile in zone.piles]
    return flow(backs or [cards.vacancy(CHIP, 0)], width)


def figures(items: list[Figure], width: int, terse: bool = False) -> list[Picture]:
    return [gauges.terse(item) if terse else gauges.labelled(item, width) for item in items]


def _pile(context: Context, zone: Zone, pile: Pile, size: int, width: int, terse: bool) -> Picture:
    target, mark = pile.target, context.mark(pile.target)
    if zone.layout == "cascade":
        return above([_cascade(context, zone, pile, size), *figures(pile.figures, METER_WIDTH, terse)])
    if pile.amount == 0:
        return cards.vacancy(size, context.card_width(zone.holds, size), target, mark)
    if size == CHIP and not (any(c.face or c.clue for c in pile.cards) or mark or context.marks_a_card_of(target)):
        picture = _backs(pile, not zone.is_row, terse)
    elif _is_stacked(context, zone, pile):
        picture = _stack(context, zone, pile, size, mark)
    else:
        # The few cards of a pile in a row take less room as a list than side by side.
        as_list = zone.is_row and size != CHIP and len(pile.cards) <= size + 2
        spread = _spread(context, zone, pile, CHIP if as_list else size, width)
        picture = above(spread) if as_list else flow(spread, width)
        if pile.groups and not as_list:
            picture = _set_apart(pile, spread[-len(pile.cards) :], size, width)
        if mark:
            picture = beside([cards.chip(str((pile.number or 0) + 1), palette.BUTTON, target, mark), picture], 0)
    fanned = _fanned_figure(zone, pile) if _is_stacked(context, zone, pile) else None
    shown = [figure for figure in pile.figures if figure is not fanned]
    if size == CHIP:
        return flow([picture, *figures(shown, width, terse)], width, 0 if terse else 1)
    if not zone.is_row:
        return above([picture, *figures(shown, width)])
    at_the_side = above(figures(shown, METER_WIDTH))
    if at_the_side.height > 1 and (picture.width + METER_WIDTH + 3) * len(zone.piles) <= width:
        return beside([picture, above([gap(), at_the_side.padded(METER_WIDTH)])])
    return above([picture, *figures(shown, max(picture.width, 10))])


def _set_apart(pile: Pile, pictures: list[Picture], size: int, width: int) -> Picture:
    """The cards of a pile with a gap between its groups. They lie closer if that keeps them in one row."""
    by_target = {card.target: picture for card, picture in zip(pile.cards, pictures, strict=True)}
    groups = [group for group in pile.groups if group.cards]
    labels = [text(group.label, palette.QUIET) if group.label else Picture() for group in groups]
    for within, between in (1, 4), (0, 3), (0, 1):
        rows = [flow((by_target[card.target] for card in group.cards), width, within) for group in groups]
        parts = [(beside if size == CHIP else above)(pair) for pair in zip(labels, rows, strict=True)]
        if sum(part.width + between for part in parts) - between <= width:
            return beside(parts, between)
    return flow(parts, width, 2)


def _cascade(context: Context, zone: Zone, pile: Pile, size: int) -> Picture:
    """A pile spread downwards, with a line for each card that shows, and one for each run of those that do not."""
    target = pile.target
    widest = max(_widest_label(context, zone), 2 * size - 3)
    lines = [cards.strip(f"#{(pile.number or 0) + 1}", palette.BUTTON, widest, target, context.mark(target))]

    for are_backs, run in groupby(pile.cards, lambda card: not (card.face or card.clue or context.mark(card.target))):
        if are_backs:
            lines.append(cards.strip(f"░{len(list(run))}░", palette.BACK, widest, target, None))
            continue
        for card in run:
            face, mark = card.face, context.mark(card.target)
            style = palette.card_styles(face["ink"], mark.state if mark else "")[1] if face else palette.BACK
            picture = cards.strip(face["label"] if face else "░░░", style, widest, card.target, mark)
            if size > 3 and card is pile.cards[-1]:
                picture = cards.card(face, size - 2, widest, card.target, mark)
            lines.append(cards.marked_new(picture) if card.is_new else picture)
    return above(lines)


def _is_stacked(context: Context, zone: Zone, pile: Pile) -> bool:
    """A stack is spread out while one of its cards can be picked or has something attached."""
    if context.marks_a_card_of(pile.target) and any(
        context.mark(card.target) for card in (pile.cards[:-1] if zone.sight == "top visible" else pile.cards)
    ):
        return False
    is_one_to_pick = pile.amount == len(pile.cards) == 1 and not zone.is_row and bool(context.mark(pile.target))
    return (pile.is_stack or is_one_to_pick) and not any(_holds_something(context, card) for card in pile.cards)


def _backs(pile: Pile, numbered: bool, terse: bool) -> Picture:
    count, target = pile.amount, pile.target
    if count == 0:
        return text("–", palette.FAINT)
    backs = Run("▮" * min(count or 3, 1 if terse and numbered else 8), palette.BACK_ON_FELT, target)
    number = Run(str(count), palette.FRESH if pile.is_new else palette.TEXT, target)
    return line(backs, Run(" "), number) if count and (numbered or count > 8) else line(backs)


def _stack(context: Context, zone: Zone, pile: Pile, size: int, mark: Mark | None) -> Picture:
    target, faces, count = pile.target, [card.face for card in pile.cards], pile.amount
    top = faces[-1] if faces else None
    foot = f"×{count}" if zone.is_row and not zone.is_shared else f"({count})" if size == CHIP else str(count)
    foot = "" if count is None or (count == 1 and top and zone.is_shared) else foot
    inner = max(context.card_width(top["type"], size) if top else 3 + 2 * (size > 2) + 2 * (size > 3), len(foot))
    at = pile.cards[-1].target if faces else target
    picture = cards.card(top, size, inner, *((at, on_top) if (on_top := context.mark(at)) else (target, mark)), foot)
    picture = cards.marked_new(picture) if pile.is_new else picture
    if (figure := _fanned_figure(zone, pile)) and (under := card_sets(figure)[0][:-1]):
        sides = (cards.overlapped(face, size, target) if size else cards.card(face, CHIP, 0, target) for face in under)
        return beside([*sides, picture], 0)
    if size == CHIP:
        return picture
    edges = MOST_EDGES if zone.is_hand else 2
    return cards.fanned(picture, faces[:-1][-edges:] if count else [None, None], target)


def _spread(context: Context, zone: Zone, pile: Pile, size: int, width: int) -> list[Picture]:
    is_queue, readable = zone.layout == "queue", _width_for_texts(context, zone, pile, size, width)
    pictures = [text(_("front") + " ▸", palette.ACCENT)] if is_queue and size == CHIP else []
    for position, card in enumerate(pile.cards):
        at, face, clue = card.target, card.face, card.clue
        inner = max(context.card_width(face["type"] if face else zone.holds, size), readable)
        foot = _place_in_line(position, inner) if is_queue and size != CHIP else ""
        if zone.sight == "hidden from owner" and not face and size != CHIP:
            inner = max(inner, CLUE_WIDTH)
        if clue and not face:
            picture = cards.clued(clue, size, inner, at, context.mark(at))
        else:
            # Those who see the card itself are shown what its holder has been told of it.
            foot = "/".join(clue["known"]) if clue and size != CHIP else "!" if clue and clue["known"] else foot
            picture = cards.card(face, size, inner, at, context.mark(at), foot)
        picture = cards.marked_new(picture) if card.is_new else picture
        if size != CHIP and (player := card.played_by):
            name = text(player["text"], palette.seat_style(player["seat"])).cropped(picture.width)
            picture = above([picture, name.centred(picture.width)])
        # A card that lies alone in the middle of the table has room at its side.
        is_alone = zone.is_shared and not zone.is_row and len(pile.cards) == 1
        room = width if size == CHIP else METER_WIDTH if is_alone else picture.width + 1
        if under := attached(context, card, min(room, METER_WIDTH)):
            parts = [flow(group, room, 0) for group in under]
            if size == CHIP:
                picture = flow([picture, *parts], width)
            else:
                picture = beside([picture, above([gap(), *parts])]) if is_alone else above([picture, *parts])
        elif is_alone and face and size != CHIP:
            picture = _with_its_text(picture, cards.look_of(face), size, inner, width)
        pictures.append(picture)
    return pictures


def _with_its_text(card: Picture, look: FaceLook, size: int, inner: int, width: int) -> Picture:
    """A text that has no room on its card is written beside it."""
    room = min(WIDEST_NOTE, width - card.width - 1)
    if card_faces.shows_its_text(look, size, inner) or room < card_faces.NARROWEST_TEXT:
        return card
    note = wrapped([Run(look.text, palette.TEXT)], room)
    return beside([card, above([gap((card.height - note.height) // 2), note])]) if note.height <= card.height else card


def _width_for_texts(context: Context, zone: Zone, pile: Pile, size: int, width: int) -> int:
    """Small cards in the viewer's hand are made wide enough for their texts, as far as one row has room."""
    own = context.board.own
    if not (
        own and zone.is_hand and not zone.is_row and size == 3 and any(zone.key == one.key for one in own.area.zones)
    ):
        return 0
    looks = tuple(cards.look_of(card.face) for card in pile.cards if card.face)
    room = (width + 1) // len(pile.cards) - 3
    has_texts = room >= card_faces.NARROWEST_TEXT and any(look.text for look in looks)
    return card_faces.width_with_texts(looks, size, room) if has_texts else 0


def _place_in_line(position: int, room: int) -> str:
    number = position + 1
    if number == 1 and room >= 5:
        return _("front")
    if messages.current() != messages.ENGLISH:
        return str(number)[:room]
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"[:room]


def _tucked(context: Context, card: Card, shared: set[str]) -> Picture:
    """A card under another, without the words that the two have in common."""
    face, target, mark = card.face, card.target, context.mark(card.target)
    if face is None or mark:
        return cards.card(face, CHIP, 0, target, mark)
    words = " ".join(word for word in face["label"].split() if word not in shared) or face["label"]
    style = palette.card_styles(face["ink"], "")[1]
    edge = Run(cards.NEW, palette.FRESH, target) if card.is_new else Run("▏", style, target)
    return line(edge, Run(words, style, target))


def attached(context: Context, host: Card, width: int, *, brief: bool = False) -> list[list[Picture]]:
    """The zones and tracks of a card, each as a group of small pictures. If `brief`, a bar stands for its cards."""
    if not (host.face and host.attached):
        return []
    groups: list[list[Picture]] = []
    shared = set(host.face["label"].split())
    for pile in (pile for zone in host.attached.zones for pile in zone.piles):
        meters = [gauges.meter(figure, width) for figure in pile.figures if "limit" in figure]
        chips = [cards.vacancy(CHIP, 0, pile.target, mark)] if (mark := context.mark(pile.target)) else []
        for card in [] if brief and meters and not context.marks_a_card_of(pile.target) else pile.cards:
            under = attached(context, card, width)
            chips += [_tucked(context, card, shared), *(one for group in under for one in group)]
        others = [figure for figure in pile.figures if "limit" not in figure and (pile.cards or mark)]
        groups += [meters, chips, figures(others, width)]
    groups.append([line(*track_runs(track)) for track in host.attached.tracks if not track.is_blank])
    return list(filter(None, groups))


def _holds_something(context: Context, host: Card) -> bool:
    if not (host.face and host.attached):
        return False
    piles = (pile for zone in host.attached.zones for pile in zone.piles)
    has_track = any(not track.is_blank for track in host.attached.tracks)
    return has_track or any(pile.cards or context.mark(pile.target) for pile in piles)


def _fanned_figure(zone: Zone, pile: Pile) -> Figure | None:
    """The figure, if any, that lists the topmost cards of a pile of which only the top card is on view."""
    top = pile.cards[-1].face if pile.cards and zone.sight == "top visible" else None
    for figure in pile.figures if top else []:
        sets = card_sets(figure)
        if len(sets) == 1 and sets[0][-1:] == [top] and len(sets[0]) <= MOST_FANNED:
            return figure
    return None
