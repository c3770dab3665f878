"""The players in a small window: a line for each, with a column for each track and zone."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.presenter.targets import track_of
from cardlang.tui.drawing import palette, seats, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, gap, line, text, wrapped
from cardlang.tui.drawing.zones import Holding, Scene

_UNLIMITED = 10_000
_NARROWEST = 6
Column = list[Picture]  # the heading, then a cell for each seat


def as_lines(scene: Scene, width: int, may_crop: bool) -> Picture:
    """What is too wide loses its empty columns, then its padding; and then wraps, or with `may_crop` is cut short."""
    everyone = range(scene.game["players"])
    fixed = [[gap(), *(line(*seats.name_runs(scene, seat)).cropped(max(10, width // 3)) for seat in everyone)]]
    for index, (label, _) in enumerate(scene.tracks_of_seat(0)):
        tracks = [scene.tracks_of_seat(seat)[index][1] for seat in everyone]
        shown = [("✓" if t["value"] else "–") if isinstance(t["value"], bool) else t["text"] for t in tracks]
        styles = (scene.value_style(track_of(track)) for track in tracks)
        fixed.append([text(label, palette.QUIET), *map(text, shown, styles)])
    by_zone = sorted(zip(*map(scene.of_seat, everyone), strict=True), key=lambda column: seats.breadth(column[0]))
    columns = [_column(scene, holdings) for holdings in by_zone]
    if _span(fixed + columns) > width:
        columns = [c for c, holdings in zip(columns, by_zone, strict=True) if not _is_bare(scene, c, holdings)]
    if _span(fixed + columns) > width:
        columns = [[line(*_unpadded(cell.rows[0])) for cell in column] for column in columns]
    if len(everyone) == 1 and len(fixed) == 1 and not columns:
        return Picture()  # a lone name would say nothing
    widths = _shared_out([_span([column]) for column in columns], width - _span(fixed) - 2 * len(columns))
    fitted = [[_fit(scene, cell, room, may_crop) for cell in c] for c, room in zip(columns, widths, strict=True)]
    padded = [[cell.padded(_span([column])) for cell in column] for column in fixed + fitted]
    return above(beside(row, 2) for row in zip(*padded, strict=True))


def _span(columns: list[Column]) -> int:
    return sum(max(cell.width for cell in column) + 2 for column in columns) - 2


def _column(scene: Scene, holdings: Iterable[Holding]) -> Column:
    terse = seats.shows_cards(scene)
    cells = []
    figures: dict[str, None] = {}
    for seat, holding in enumerate(holdings):
        figures |= dict.fromkeys(figure["label"].lower() for pile in holding.piles for figure in pile["figures"])
        if seats.is_only_counted(scene, holding):
            cells.append(line(seats.count_of(scene, holding)))
        elif seat == scene.seat and seats.is_in_hand(holding):
            cells.append(zones.face_down(scene, holding, _UNLIMITED, terse))
        else:
            cells.append(zones.contents(scene, holding, CHIP, _UNLIMITED, terse=terse))
    return [text(" →".join([holding.zone["label"], *(figures if terse else [])]), palette.QUIET), *cells]


def _is_bare(scene: Scene, column: Column, holdings: Iterable[Holding]) -> bool:
    is_empty = all(h.zone["sight"] != "hidden" and pile["count"] == 0 for h in holdings for pile in h.piles)
    return is_empty and not any(_is_marked(scene, cell) for cell in column)


def _is_marked(scene: Scene, cell: Picture) -> bool:
    return any(target in scene.marks for target in cell.targets())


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


def _fit(scene: Scene, cell: Picture, width: int, may_crop: bool) -> Picture:
    if cell.width <= width:
        return cell
    return cell.cropped(width) if may_crop and not _is_marked(scene, cell) else wrapped(cell.rows[0], width)
