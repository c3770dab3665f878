"""The players: their names and scores, their panels in a large window, and the viewer's own cards."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.scene import Seat, Zone
from cardlang.tui.drawing import cards, gauges, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, framed, gap, line, shelves, text

NARROWEST_PANEL = 24
WIDEST_PANEL = 44


def name_runs(context: Context, seat: Seat) -> Row:
    """A seat's name and team, after an arrow if it is to move."""
    style, team = palette.seat_style(seat.number), [Run(f" {seat.team}", palette.QUIET)] * bool(seat.team)
    if seat.is_out:
        style, team = palette.QUIET, [*team, Run(" " + _("(out)"), palette.QUIET)]
    if mark := context.mark(seat.target):
        return [*cards.chip(seat.name, style, seat.target, mark).rows[0], *team]
    return [Run("▶ " if seat.is_to_move else "  ", palette.ACCENT), Run(seat.name, style, seat.target), *team]


def _counts(context: Context, seat: Seat) -> list[Row]:
    """The scores and the like: tracks, and the size of each pile that nobody sees."""
    rows = [zones.track_runs(track) for track in seat.area.tracks if not track.is_blank]
    rows += map(gauges.figure_runs, seat.area.figures)
    counted = [zone for zone in seat.area.zones if is_only_counted(context, zone)]
    return rows + [[Run(f"{zone.label} ", palette.QUIET), count_of(zone)] for zone in counted]


def count_of(zone: Zone) -> Run:
    pile = zone.piles[0]
    return Run("?" if pile.amount is None else str(pile.amount), zones.number_style(pile.is_new))


def is_only_counted(context: Context, zone: Zone) -> bool:
    if zone.sight != "hidden" or zone.is_row:
        return False
    pile = zone.piles[0]
    is_marked = context.mark(pile.target) or context.marks_a_card_of(pile.target)
    return not (is_marked or pile.figures or any(card.face for card in pile.cards))


def spaced(rows: list[Row], space: str = "  ") -> Row:
    return [run for row in rows for run in [Run(space), *row]][1:]


def breadth(zone: Zone) -> int:
    """Narrow columns come first, and one that is often empty last, so that the others keep their places."""
    return {"hidden": 0, "private": 1}.get(zone.sight, 2 if zone.is_row else 3)


def _panel(context: Context, seat: Seat, size: int, width: int) -> tuple[Picture, Row]:
    inner = width - 4
    counts = _counts(context, seat)
    corner = counts[0] if counts and line(*name_runs(context, seat), *counts[0]).width <= inner - 4 else []
    others = [line(*row) for row in counts if row is not corner]
    shown = _zones_with_cards(context, seat)
    # Where there are cards to look at, the rows of piles get the room.
    gets_room = [zone.is_row or not (context.board.has_open_cards or zones.is_empty(context, zone)) for zone in shown]
    sizes = [size if is_large else CHIP for is_large in gets_room]
    blocks = [_block(context, seat, zone, size, inner) for zone, size in zip(shown, sizes, strict=True)]
    body = above(blocks) if CHIP in sizes else flow(blocks, inner, 2)
    body = body.centred(inner) if any(zone.width for zone in shown) else body
    return above([body, flow(others, inner, 2)]) or gap(), corner


def _block(context: Context, seat: Seat, zone: Zone, size: int, width: int) -> Picture:
    """A seat's only grid is known by its shape, and needs no label."""
    is_the_grid = [other for other in seat.area.zones if other.width] == [zone]
    return (zones.contents if is_the_grid else zones.block)(context, zone, size, width)


def _zones_with_cards(context: Context, seat: Seat) -> list[Zone]:
    """An empty zone is left out, unless it is the first hand of a seat that has no grid."""
    shown = sorted((zone for zone in seat.area.zones if not is_only_counted(context, zone)), key=breadth)
    hand = None if any(zone.width for zone in shown) else next((zone for zone in shown if zone.is_hand), None)
    return [zone for zone in shown if zone is hand or not zones.is_empty(context, zone)]


def panels_across(width: int) -> int:
    return max(1, (width + 1) // (NARROWEST_PANEL + 1))


def as_panels(context: Context, size: int, width: int) -> Picture:
    """The other seats, each in a frame."""
    seats = context.board.others
    if not seats:
        return Picture()
    shelves = -(-len(seats) // panels_across(width))
    across = -(-len(seats) // shelves)
    each = min((width + 1) // across - 1, WIDEST_PANEL)
    rows = []
    for start in range(0, len(seats), across):
        shelf, boxes = seats[start : start + across], []
        panels = [context.cached((s.target, size, each), s, partial(_panel, context, s, size, each)) for s in shelf]
        height = max(body.height for body, _corner in panels)
        for seat, (body, corner) in zip(shelf, panels, strict=True):
            boxes.append(_framed(context, seat, above([body, gap(height - body.height)]), corner, each))
        rows.append(beside(boxes).centred(width))
    return above(rows)


def _framed(context: Context, seat: Seat, body: Picture, corner: Row, width: int) -> Picture:
    name, style = name_runs(context, seat), palette.ACCENT if seat.is_to_move else palette.FAINT
    picture = framed(body, name[1:] if name[0].text.isspace() else name, corner, width, style)
    return greyed(context, picture) if seat.is_out else picture


def greyed(context: Context, picture: Picture) -> Picture:
    """For a seat that is out. What can still be picked there keeps its colours."""

    def grey(run: Run) -> Run:
        mark = run.target and context.mark(run.target)
        return run if mark and mark.state != "dim" else run._replace(style=palette.OUT)

    return Picture(([*map(grey, row)] for row in picture.rows), picture.widths)


def own_panel(context: Context, seat: Seat, size: int, width: int) -> Picture:
    shown, inner = _zones_with_cards(context, seat), width - 4
    rows = shelves((_block(context, seat, zone, size, inner) for zone in shown), inner, 3)
    if len(rows) > 1:
        # A pile of which only the top card shows is not worth another row of cards.
        sizes = (CHIP if zone.sight == "top visible" and not zone.is_row else size for zone in shown)
        rows = shelves(map(partial(_block, context, seat, width=inner), shown, sizes), inner, 3)
    body = above(rows)
    counts = _counts(context, seat)
    return _framed(context, seat, body.centred(width - 4), spaced(counts), width) if body or counts else body


def curtain(words: str, rows: int, width: int) -> Picture:
    """Covers the place of the hand while the keyboard is passed on."""
    folds = ("▒░░" * width)[:width]
    sign = text(f"  {words}  ", palette.KEY).cropped(width)
    left = (width - sign.width) // 2
    middle = line(Run(folds[:left], palette.BACK), *sign.rows[0], Run(folds[left + sign.width :], palette.BACK))
    return above(middle if row == rows // 2 else text(folds, palette.BACK) for row in range(rows))


def own_hand(context: Context, seat: Seat, size: int, width: int) -> Picture:
    """For a small window: the viewer's grids, and their hands."""
    grids = [zones.block(context, zone, size, width) for zone in seat.area.zones if zone.width]
    room = width - sum(grid.width + 3 for grid in grids)
    hands = _hands(context, seat, size, room if room >= NARROWEST_PANEL else width)
    return flow([*grids, hands], width, 3)


def _hands(context: Context, seat: Seat, size: int, width: int) -> Picture:
    """The first private zone as cards, and the others as chips on the line above it."""
    hands = [zone for zone in seat.area.zones if zone.is_hand and not zone.width]
    if not hands:
        return Picture()
    first, *rest = hands
    label = text(context.board.hand_label, palette.seat_style(seat.number))
    rest = [zone for zone in rest if any(pile.amount for pile in zone.piles) or context.has_marks()]
    others = [zones.block(context, zone, CHIP, width * 9) for zone in rest if zone.piles]
    heading = beside([label, *others], 3)
    if heading.width > width and any(context.mark(target) for other in others for target in other.targets()):
        heading = above([label, *(zones.block(context, zone, CHIP, width) for zone in rest)])
    # The hand's figures join the heading where there is room, which saves a line.
    room = width - heading.width - 3
    if not first.is_row and first.piles[0].figures and heading.height == 1 and room >= width // 2:
        with_figures = beside([heading, *zones.figures(first.piles[0].figures, room)], 3)
        if with_figures.width <= width:
            heading, first = with_figures, first._replace(piles=[first.piles[0]._replace(figures=[])])
    held = zones.contents(context, first, size, width)
    is_one_line = held.height == 1 and heading.width + 1 + held.width <= width and heading is label
    return beside([label, held]) if is_one_line else above([heading.cropped(width), held])
