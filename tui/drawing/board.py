"""Fits the table into the window: the richest look that has room, with a place for the log."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from cardlang.presenter.scene import Zone
from cardlang.tui.drawing import compact_seats, palette, seats, wide_zones, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture, above, flow, gap, shelves, text
from cardlang.tui.drawing.wide_zones import Detail

LOG_COLUMN_FROM = 110
NARROWEST_LOG = 30
LEAST_LOG_ROWS = 3


class Look(NamedTuple):
    """The size of the cards in each area."""

    panels: int | None  # None: a line for each seat
    centre: int
    own: int
    small_stacks: bool = False
    cropped_seats: bool = False
    lists: Detail = Detail.ALL


_ROOMY = [
    Look(2, 5, 5),
    Look(2, 5, 3),
    Look(2, 3, 3),
    Look(1, 3, 3),
    Look(CHIP, 5, 5),
    Look(CHIP, 5, 3),
    Look(CHIP, 3, 3),
    Look(CHIP, 3, 2),
]
_ROOMY += [Look(CHIP, 2, 2), Look(CHIP, 1, 2), Look(None, 5, 5)]
# Grids are easier to read in their seats' panels than under a table of all the seats.
_FOR_GRIDS = [Look(CHIP, CHIP, 2), Look(CHIP, 1, 1), Look(CHIP, CHIP, 1), Look(CHIP, CHIP, CHIP)]
_TIGHT = [
    Look(None, 3, 3),
    Look(None, 3, 2),
    Look(None, 3, 2, True),
    Look(None, 2, 2),
    Look(None, 2, 2, True),
    Look(None, 1, 2),
    Look(None, CHIP, 2),
    Look(None, 3, CHIP),
    Look(None, 3, CHIP, True),
    Look(None, 1, CHIP),
    Look(None, CHIP, CHIP),
    Look(None, CHIP, CHIP, cropped_seats=True),
    Look(None, CHIP, 2, lists=Detail.PICKABLE),
    Look(None, CHIP, CHIP, lists=Detail.PICKABLE),
    Look(None, CHIP, CHIP, cropped_seats=True, lists=Detail.PICKABLE),
    Look(None, CHIP, CHIP, lists=Detail.AT_CURSOR),
    Look(None, CHIP, CHIP, cropped_seats=True, lists=Detail.AT_CURSOR),
]


class Arrangement(NamedTuple):
    """Where each area goes. A picture that is taller than its region scrolls."""

    pictures: dict[str, Picture]
    regions: dict[str, Region]


def arrange(context: Context, width: int, height: int) -> Arrangement:
    log_width = max(36, min(width * 3 // 10, 52)) if width >= LOG_COLUMN_FROM else 0
    span = width - log_width - 2

    board, cached = context.board, context.cached
    # Without a column of its own, the log takes the room beside the seats, or else beside the middle of the table.
    has_grids = any(zone.width for seat in board.seats for zone in seat.area.zones)
    looks = (_ROOMY + _FOR_GRIDS if has_grids else _ROOMY if log_width else []) + _TIGHT
    # It keeps at most a few rows above a list of cards that is long, or that the viewer picks from.
    # The piles of a cascade lie in one row, for which it grows narrower, or moves up too.
    needed = max(
        (zones.cascade_width(context, zone) for zone in board.shared.zones if zone.layout == "cascade"), default=0
    )
    is_reading = _list_needs_room(context) or needed > span - NARROWEST_LOG
    if board.has_open_cards and len(board.others) > seats.panels_across(span):
        # Two rows of panels with cards in them would crowd out the middle of the table.
        looks = [look for look in looks if look.panels is None]
    # While a move is being built, a richer look is not tried again: it is slow, and the table would jump about.
    for look in looks[looks.index(context.looks.get((width, height), looks[0])) :]:
        for_seats = look.panels, look.cropped_seats, span
        top = cached(
            ("seats", for_seats),
            board.seats if look.panels is None else board.others,
            partial(_others, context, *for_seats),
        )
        beside_seats = (
            not log_width and len(board.seats) > 1 and not board.has_open_cards and top.width + NARROWEST_LOG < span
        )
        beside_centre = not log_width and not beside_seats and not is_reading
        left = span if not beside_centre else max(needed, span - max(NARROWEST_LOG, span * 45 // 100))
        for_centre = look.centre, look.small_stacks, look.lists, left
        for_own = (look.own, look.panels is not None, span)
        pictures = {
            "seats": top,
            "centre": cached(("centre", for_centre), board.shared.zones, partial(_centre, context, *for_centre)),
            "own": cached(("own", for_own), board.own or board.curtain, partial(_own, context, *for_own)),
        }
        heights = {name: picture.height for name, picture in pictures.items()}
        shared = "seats" if beside_seats else "centre" if beside_centre else None
        if shared:
            heights[shared] = max(heights[shared], LEAST_LOG_ROWS + 2 * beside_seats - look.cropped_seats)
        can_shrink = look.centre != CHIP or look.panels is not None
        for_the_log = LEAST_LOG_ROWS - 1 if can_shrink and not (shared or log_width) else 0
        if sum(heights.values()) + for_the_log <= height and pictures["centre"].width <= left:
            break
    context.looks[width, height] = look
    if not (shared or log_width) and (over := height - sum(heights.values())) > 0:
        heights = {"seats": heights["seats"], "log": over} | heights  # It gets the rows that are left over.
    _share_out(heights, height, shared)

    regions, y = {}, 0
    for name, rows in heights.items():
        regions[name] = Region(1, y, span, rows)
        y += rows
    if "log" in regions:
        regions["log"] = Region(0, regions["log"].y, width, heights["log"])
    elif shared is None:
        regions["log"] = (
            Region(width - log_width, 0, log_width, height) if log_width else Region(0, 0, NARROWEST_LOG, 0)
        )
    else:
        used = left if beside_centre else max(top.width, span * 45 // 100)
        regions["log"] = Region(used + 2, regions[shared].y, width - used - 2, heights[shared])
        regions[shared] = Region(1, regions[shared].y, used, heights[shared])
    spare = heights["centre"] - pictures["centre"].height
    middle = pictures["centre"].centred(regions["centre"].width) if look.panels is not None else pictures["centre"]
    pictures["centre"] = above([gap(spare // 2), middle])
    return Arrangement(pictures, regions)


def _share_out(heights: dict[str, int], height: int, with_log: str | None) -> None:
    """Takes from the tallest area until all fit, or gives what is over to the log and the middle of the table."""
    while sum(heights.values()) > max(height, 0):
        heights[max(heights, key=heights.__getitem__)] -= 1
    spare = height - sum(heights.values())
    if with_log == "seats":
        # The middle keeps room for its tallest look, so that the log's edge seldom moves.
        given = max(0, min(spare, spare + heights["centre"] - 8))
        heights["seats"] += given
        spare -= given
    heights["centre"] += spare


def _others(context: Context, size: int | None, cropped: bool, width: int) -> Picture:
    return compact_seats.as_lines(context, width, cropped) if size is None else seats.as_panels(context, size, width)


def _own(context: Context, size: int, as_panel: bool, width: int) -> Picture:
    board = context.board
    if board.own is None:
        return seats.curtain(board.curtain, max(1, size), width) if board.curtain else Picture()
    picture = (seats.own_panel if as_panel else seats.own_hand)(context, board.own, size, width)
    if size <= 3:
        return picture
    # Large cards are not worth a second row.
    smaller = context.cached(("own", (3, as_panel, width)), board.own, partial(_own, context, 3, as_panel, width))
    return smaller if picture.height > smaller.height + size - 3 else picture


def _is_unused(context: Context, zone: Zone) -> bool:
    return zone.sight == "hidden" and all(pile.amount == 0 and not context.mark(pile.target) for pile in zone.piles)


def _small_stack(context: Context, zone: Zone) -> Picture:
    return above([text(zone.label, palette.QUIET), zones.contents(context, zone, CHIP, 14).cropped(14)])


def _centre(context: Context, size: int, small_stacks: bool, lists: Detail, width: int) -> Picture:
    shown = [zone for zone in context.board.shared.zones if not _is_unused(context, zone)]
    stacks = [zone for zone in shown if small_stacks and zone.sight in ("hidden", "top visible")]
    stacks = [] if any(zone.is_row for zone in stacks) else stacks  # A row of piles would not fit in their column.
    column = above(_small_stack(context, zone) for zone in stacks)
    grouped = [zone for zone in shown if wide_zones.has_labelled_groups(context, zone)]
    listed = [zone for zone in shown if zone not in grouped and wide_zones.is_list(context, zone)]
    rest, space = [zone for zone in shown if zone not in stacks + grouped + listed], 2 if width < 80 else 3
    if not rest:
        column = flow((zones.block(context, zone, CHIP, width) for zone in stacks), width, space)
    rows = shelves([column, *(zones.block(context, zone, size, width) for zone in rest)], width, space)
    if len(rows) > 1 and size != CHIP and (empty := [zone for zone in rest if zones.is_empty(context, zone)]):
        # Empty zones are not worth another row of cards.
        blocks = [zones.block(context, zone, size, width) for zone in rest if zone not in empty]
        named = above(zones.block(context, zone, CHIP, width) for zone in empty)
        rows = shelves([column, *blocks, named], width, space)
    rows = [row.centred(width) for row in rows] if grouped and size != CHIP else rows
    rows += [wide_zones.as_groups(context, zone, size, width) for zone in grouped]
    return above(rows + [wide_zones.as_list(context, zone, width, lists) for zone in listed])


def _list_needs_room(context: Context) -> bool:
    piles = [zone.piles[0] for zone in context.board.shared.zones if wide_zones.is_list(context, zone)]
    return any(len(pile.cards) > wide_zones.MOST_IN_FULL or context.marks_a_card_of(pile.target) for pile in piles)
