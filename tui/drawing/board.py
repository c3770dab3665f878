"""Fits the table into the window: the richest look that has room, with a place for the log."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from cardlang.presenter.targets import pile_of
from cardlang.tui.drawing import compact_seats, palette, seats, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, above, gap, shelves, text
from cardlang.tui.drawing.zones import Holding, Scene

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


_ROOMY = [Look(2, 5, 5), Look(1, 5, 5), Look(1, 3, 3), Look(CHIP, 5, 5), Look(CHIP, 3, 3), Look(CHIP, 3, 2)]
_ROOMY += [Look(CHIP, 2, 2), Look(CHIP, 1, 2), Look(CHIP, 3, CHIP)]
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
]


class Board(NamedTuple):
    """Where each area goes. A picture that is taller than its region scrolls."""

    pictures: dict[str, Picture]
    regions: dict[str, Region]


def arrange(scene: Scene, width: int, height: int) -> Board:
    log_width = max(36, min(width * 3 // 10, 52)) if width >= LOG_COLUMN_FROM else 0
    span = width - log_width - 2

    drawn, is_crowd = scene.marks.drawn, scene.game["players"] > 1
    # Without a column of its own, the log takes the room beside the seats, or else beside the middle of the table.
    looks = (_ROOMY if log_width else []) + _TIGHT
    # While a move is being built, a richer look is not tried again: it is slow, and the table would jump about.
    for look in looks[looks.index(scene.looks.get((width, height), looks[0])) :]:
        for_seats = look.panels, look.cropped_seats, span
        top = drawn(("seats", for_seats), partial(_others, scene, *for_seats))
        beside_seats = not log_width and is_crowd and not seats.shows_cards(scene) and top.width + NARROWEST_LOG < span
        beside_centre = not log_width and not beside_seats
        left = span if not beside_centre else span - max(NARROWEST_LOG, span * 45 // 100)
        for_centre, for_own = (look.centre, look.small_stacks, left), (look.own, look.panels is not None, span)
        pictures = {
            "seats": top,
            "centre": drawn(("centre", for_centre), partial(_centre, scene, *for_centre)),
            "own": drawn(("own", for_own), partial(_own, scene, *for_own)),
        }
        heights = {name: picture.height for name, picture in pictures.items()}
        shared = "seats" if beside_seats else "centre" if beside_centre else None
        if shared:
            heights[shared] = max(heights[shared], LEAST_LOG_ROWS + 2 * beside_seats)
        if sum(heights.values()) <= height and pictures["centre"].width <= left:
            break
    scene.looks[width, height] = look
    _share_out(heights, height, shared)

    regions, y = {}, 0
    for name, rows in heights.items():
        regions[name] = Region(1, y, span, rows)
        y += rows
    if shared is None:
        regions["log"] = Region(width - log_width, 0, log_width, height)
    else:
        used = left if beside_centre else max(top.width, span * 45 // 100)
        regions["log"] = Region(used + 2, regions[shared].y, width - used - 2, heights[shared])
        regions[shared] = Region(1, regions[shared].y, used, heights[shared])
    spare = heights["centre"] - pictures["centre"].height
    middle = pictures["centre"].centred(regions["centre"].width) if look.panels is not None else pictures["centre"]
    pictures["centre"] = above([gap(spare // 2), middle])
    return Board(pictures, regions)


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


def _others(scene: Scene, size: int | None, cropped: bool, width: int) -> Picture:
    return compact_seats.as_lines(scene, width, cropped) if size is None else seats.as_panels(scene, size, width)


def _own(scene: Scene, size: int, as_panel: bool, width: int) -> Picture:
    if scene.seat is None:
        scene.marks.rely_on("cover")
        return seats.curtain(scene.cover, max(1, size), width) if scene.cover else Picture()
    picture = (seats.own_panel if as_panel else seats.own_hand)(scene, scene.seat, size, width)
    if size <= 3:
        return picture
    # Large cards are not worth a second row.
    smaller = scene.marks.drawn(("own", (3, as_panel, width)), partial(_own, scene, 3, as_panel, width))
    return smaller if picture.height > smaller.height + size - 3 else picture


def _is_unused(scene: Scene, holding: Holding) -> bool:
    return all(pile["count"] == 0 and pile_of(pile) not in scene.marks for pile in holding.piles)


def _small_stack(scene: Scene, holding: Holding) -> Picture:
    return above([text(holding.zone["label"], palette.QUIET), zones.contents(scene, holding, CHIP, 14).cropped(14)])


def _centre(scene: Scene, size: int, small_stacks: bool, width: int) -> Picture:
    holdings = [h for h in scene.holdings(None) if h.zone["sight"] != "hidden" or not _is_unused(scene, h)]
    stacks = [h for h in holdings if small_stacks and h.zone["sight"] in ("hidden", "top visible")]
    column = above(_small_stack(scene, holding) for holding in stacks)
    blocks = [zones.block(scene, holding, size, width) for holding in holdings if holding not in stacks]
    return above(shelves([column, *blocks], width, 2 if width < 80 else 3))
