"""The players in a small window: a line for each, with a column for each track and zone."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.presenter.gauges import reading
from cardlang.presenter.scene import Zone
from cardlang.tui.drawing import gauges, palette, seats, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, gap, line, text, wrapped

_UNLIMITED = 10_000
_NARROWEST = 6
Column = list[Picture]  # the heading, then a cell for each seat


def as_lines(context: Context, width: int, may_crop: bool) -> Picture:
    """What is too wide loses its empty columns, then its padding; and then wraps, or with `may_crop` is cut short."""
    everyone = context.board.seats
    fixed = [[gap(), *(line(*seats.name_runs(context, seat)).cropped(max(10, width // 3)) for seat in everyone)]]
    for tracks in zip(*(seat.area.tracks for seat in everyone), strict=True):
        shown = ["–" if track.is_blank else "✓" if track.flag else track.text for track in tracks]
        styles = map(zones.track_style, tracks)
        fixed.append([text(tracks[0].label, palette.QUIET), *map(text, shown, styles)])
    for label in dict.fromkeys(figure["label"] for seat in everyone for figure in seat.area.figures):
        shown = [next((reading(f) for f in seat.area.figures if f["label"] == label), "–") for seat in everyone]
        fixed.append([text(label, palette.QUIET), *(text(words, palette.ACCENT) for words in shown)])
    by_zone = sorted(zip(*(seat.area.zones for seat in everyone), strict=True), key=lambda zs: seats.breadth(zs[0]))
    # A grid needs more than a line, so the grids have a place of their own.
    by_zone = [of_seats for of_seats in by_zone if not of_seats[0].width]
    columns = [_column(context, of_seats) for of_seats in by_zone]
    if _span(fixed + columns) > width:
        kept = [at for at, column in enumerate(columns) if not _is_bare(context, column, by_zone[at])]
        columns, by_zone = [columns[at] for at in kept], [by_zone[at] for at in kept]
    if _span(fixed + columns) > width:
        columns = [[line(*_unpadded(cell.rows[0])) for cell in column] for column in columns]
    if len(everyone) == 1 and len(fixed) == 1 and not columns:
        return _grids(context, width)  # a lone name would say nothing
    widths = _shared_out([_span([column]) for column in columns], width - _span(fixed) - 2 * len(columns))
    rooms = [room + max(0, width - _span(fixed) - sum(widths) - 2 * len(widths)) for room in widths]
    fitted = [[_fit(context, cell, room, may_crop) for cell in c] for c, room in zip(columns, widths, strict=True)]
    if not may_crop and (own := context.board.own):
        for of_seats, column, room in zip(by_zone, fitted, rooms, strict=True):
            if spelt_out := _spelt_out(context, of_seats[own.number], room):
                column[own.number + 1] = spelt_out
                break
    padded = [[cell.padded(_span([column])) for cell in column] for column in fixed + fitted]
    heading, *rows = (beside(row, 2) for row in zip(*padded, strict=True))
    rows = [seats.greyed(context, row) if seat.is_out else row for seat, row in zip(everyone, rows, strict=True)]
    return above([heading, *rows, _grids(context, width)])


def _grids(context: Context, width: int) -> Picture:
    """Those of the other seats, side by side under their names. The viewer's own are with their hand."""
    own = {zone.key for zone in context.board.own.area.zones} if context.board.own else set()
    grids = {zone.key: (seat, zone) for seat in context.board.others for zone in seat.area.zones if zone.width}
    shown, pictures = [pair for key, pair in grids.items() if key not in own], []
    for seat, zone in shown:
        room = min(width, max((width + 3) // len(shown) - 3, (zone.width or 1) * (zones.NARROWEST_CELL + 1) - 1))
        name = line(Run(seat.name, palette.seat_style(seat.number)), Run(f" {zone.label.lower()}", palette.QUIET))
        picture = above([name, zones.contents(context, zone, CHIP, room)])
        pictures.append(seats.greyed(context, picture) if seat.is_out else picture)
    return flow(pictures, width, 3)


def _span(columns: list[Column]) -> int:
    return sum(max(cell.width for cell in column) + 2 for column in columns) - 2


def _column(context: Context, of_seats: Iterable[Zone]) -> Column:
    terse = context.board.has_open_cards
    cells = []
    figures: dict[str, None] = {}
    for seat, zone in zip(context.board.seats, of_seats, strict=True):
        if not (seat is context.board.own and zone.is_hand):
            figures |= dict.fromkeys(gauges.terse_heading(figure) for pile in zone.piles for figure in pile.figures)
        if seats.is_only_counted(context, zone):
            cells.append(line(seats.count_of(zone)))
        elif seat is context.board.own and zone.is_hand:
            cells.append(zones.face_down(zone, _UNLIMITED, terse))
        else:
            cells.append(zones.contents(context, zone, CHIP, _UNLIMITED, terse=terse))
    return [text(" ".join([zone.label, *(figures if terse else [])]), palette.QUIET), *cells]


def _spelt_out(context: Context, zone: Zone, width: int) -> Picture | None:
    """The viewer's own row of piles, with a line for each and its figures in words, if one of them has a limit."""
    if zone.is_hand or not zone.is_row or not any("limit" in f for pile in zone.piles for f in pile.figures):
        return None
    alone = (zone._replace(key=pile.target, piles=[pile._replace(figures=[])]) for pile in zone.piles)
    chips = [zones.contents(context, one, CHIP, width) for one in alone]
    widest = max(chip.width for chip in chips)
    rows = (
        beside([chip.padded(widest), line(*seats.spaced(list(map(gauges.in_words, pile.figures * bool(pile.amount)))))])
        for chip, pile in zip(chips, zone.piles, strict=True)
    )
    picture = above(rows)
    return picture if picture.width <= width else None


def _is_bare(context: Context, column: Column, of_seats: Iterable[Zone]) -> bool:
    is_empty = all(zone.sight != "hidden" and pile.amount == 0 for zone in of_seats for pile in zone.piles)
    return is_empty and not any(_is_marked(context, cell) for cell in column)


def _is_marked(context: Context, cell: Picture) -> bool:
    return any(context.mark(target) for target in cell.targets())


def _unpadded(row: Row) -> Row:
    """A no-break space keeps each chip whole if the line must wrap."""
    return [
        Run(run.text.strip().replace(" ×", "×").replace(" ", "\xa0"), run.style, run.target)
        if run.style.bgcolor
        else run
        for run in row
    ]


def _shared_out(widths: list[int], room: int) -> list[int]:
    """Takes from the widest column, and last of all from the first wide one, which is likeliest to matter."""
    favoured = next((index for index, width in enumerate(widths) if width > 2 * _NARROWEST), None)
    while sum(widths) > room and max(widths, default=0) > _NARROWEST:
        wide = (index for index, width in enumerate(widths) if width > _NARROWEST)
        widths[max(wide, key=lambda index: widths[index] / (3 if index == favoured else 1))] -= 1
    return widths


def _fit(context: Context, cell: Picture, width: int, may_crop: bool) -> Picture:
    if cell.width <= width:
        return cell
    return cell.cropped(width) if may_crop and not _is_marked(context, cell) else wrapped(cell.rows[0], width)
