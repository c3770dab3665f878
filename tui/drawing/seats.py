"""The players: a line each in a small window, a panel each in a large one."""

from __future__ import annotations

from cardlang.table.narration import team_name
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, framed, gap, line, text
from cardlang.tui.drawing.zones import Holding, Scene
from cardlang.tui.targets import pile_of, seat_at

NARROWEST_PANEL = 24
WIDEST_PANEL = 44


def name_runs(scene: Scene, seat: int) -> Row:
    """With an arrow at the player whose move it is."""
    view, target = scene.view, seat_at(seat)
    name, teams = view["names"][seat], scene.game["teams"]
    if seat == scene.seat and name != "You":
        name += " (you)"
    team = [Run(f" {team_name(teams[seat])}", palette.QUIET)] if teams else []
    if mark := scene.marks.get(target):
        return [*cards.chip(name, palette.seat_style(seat), target, mark).rows[0], *team]
    arrow = Run("▶ " if seat in view["to_move"] else "  ", palette.ACCENT)
    return [arrow, Run(name, palette.seat_style(seat), target), *team]


def is_in_hand(holding: Holding) -> bool:
    """Whether its owner alone sees it, so that it belongs in front of them."""
    return bool(holding.zone["sight"] == "private")


def shows_cards(scene: Scene) -> bool:
    """Whether the players have cards face up before them, which take room."""
    return any(zone["per"] in ("player", "team") and zone["sight"] == "public" for zone in scene.game["zones"])


def _counts(scene: Scene, seat: int) -> list[Row]:
    """The scores and the like: tracks, and the size of each pile that nobody sees."""
    rows = [zones.track_runs(label, track) for label, track in scene.tracks_of_seat(seat)]
    for holding in scene.of_seat(seat):
        if _is_only_counted(scene, holding):
            rows.append([Run(f"{holding.zone['label']} ", palette.QUIET), Run(_count(holding), palette.STRONG)])
    return list(filter(None, rows))


def _count(holding: Holding) -> str:
    return "?" if holding.piles[0]["count"] is None else str(holding.piles[0]["count"])


def _is_only_counted(scene: Scene, holding: Holding) -> bool:
    if holding.zone["sight"] != "hidden" or holding.zone["row"]:
        return False
    pile = holding.piles[0]
    target = pile_of(pile)
    return not (any(pile["cards"]) or pile["figures"] or target in scene.marks or target in scene.marked_piles)


def spaced(rows: list[Row], space: str = "  ") -> Row:
    return [run for row in rows for run in [Run(space), *row]][1:]


def as_lines(scene: Scene, width: int) -> Picture:
    seats = range(scene.game["players"])
    columns = [[gap(), *(line(*name_runs(scene, seat)).cropped(max(10, width // 3)) for seat in seats)]]
    for index, (label, _) in enumerate(scene.tracks_of_seat(0)):
        tracks = [scene.tracks_of_seat(seat)[index][1] for seat in seats]
        shown = [{"yes": "✓", "no": "–"}[t["text"]] if isinstance(t["value"], bool) else t["text"] for t in tracks]
        columns.append([text(label, palette.QUIET), *(text(value, palette.STRONG) for value in shown)])
    table = [scene.of_seat(seat) for seat in seats]
    by_zone = sorted(zip(*table, strict=True), key=lambda column: _breadth(column[0]))

    terse = shows_cards(scene)

    def cell(seat: int, holding: Holding, room: int) -> Picture:
        if _is_only_counted(scene, holding):
            return text(_count(holding), palette.STRONG)
        if seat == scene.seat and is_in_hand(holding):
            return zones.face_down(holding, room, terse)
        return zones.contents(scene, holding, CHIP, room, terse=terse)

    for index, holdings in enumerate(by_zone):
        used = sum(max(picture.width for picture in column) + 2 for column in columns)
        room = max(width - used - 10 * (len(by_zone) - index - 1), 10)
        figures = dict.fromkeys(f["label"].lower() for _, piles in holdings for pile in piles for f in pile["figures"])
        heading = text(" →".join([holdings[0].zone["label"], *(figures if terse else [])]), palette.QUIET)
        columns.append([heading, *(cell(seat, holding, room) for seat, holding in enumerate(holdings))])
    widths = [max(picture.width for picture in column) for column in columns]
    rows = zip(*columns, strict=True)
    return above(beside((picture.padded(reach) for picture, reach in zip(row, widths, strict=True)), 2) for row in rows)


def _breadth(holding: Holding) -> int:
    """Narrow columns come first, and one that is often empty last, so that the others keep their places."""
    zone = holding.zone
    return {"hidden": 0, "private": 1}.get(zone["sight"], 2 if zone["row"] else 3)


def _panel(scene: Scene, seat: int, size: int, width: int) -> tuple[Picture, Row]:
    inner = width - 4
    counts = _counts(scene, seat)
    corner = counts[0] if counts and line(*name_runs(scene, seat), *counts[0]).width <= inner - 4 else []
    holdings = [holding for holding in scene.of_seat(seat) if not _is_only_counted(scene, holding)]
    others = [line(*row) for row in counts if row is not corner]
    blocks = [zones.block(scene, holding, size, inner) for holding in sorted(holdings, key=_breadth)]
    body = above(blocks) if size == CHIP else flow(blocks, inner, 2)
    return above([body, flow(others, inner, 2)]) or gap(), corner


def as_panels(scene: Scene, size: int, width: int) -> Picture:
    """The others, in the order of play from the viewer's left."""
    players = scene.game["players"]
    seats = (
        list(range(players)) if scene.seat is None else [(scene.seat + step) % players for step in range(1, players)]
    )
    if not seats:
        return Picture()
    shelves = -(-len(seats) // max(1, (width + 1) // (NARROWEST_PANEL + 1)))
    across = -(-len(seats) // shelves)
    each = min((width + 1) // across - 1, WIDEST_PANEL)
    rows = []
    for start in range(0, len(seats), across):
        panels = {seat: _panel(scene, seat, size, each) for seat in seats[start : start + across]}
        height = max(body.height for body, _ in panels.values())
        boxes = [
            framed(
                above([body, gap(height - body.height)]),
                _trimmed(name_runs(scene, seat)),
                corner,
                each,
                palette.ACCENT if seat in scene.view["to_move"] else palette.FAINT,
            )
            for seat, (body, corner) in panels.items()
        ]
        rows.append(beside(boxes).centred(width))
    return above(rows)


def _trimmed(name: Row) -> Row:
    return name[1:] if name[0].text.isspace() else name


def own_panel(scene: Scene, seat: int, size: int, width: int) -> Picture:
    holdings = [holding for holding in scene.of_seat(seat) if not _is_only_counted(scene, holding)]
    body = flow(
        (zones.block(scene, holding, size, width - 4) for holding in sorted(holdings, key=_breadth)), width - 4, 3
    )
    style = palette.ACCENT if seat in scene.view["to_move"] else palette.FAINT
    heading, corner = _trimmed(name_runs(scene, seat)), spaced(_counts(scene, seat))
    return framed(body.centred(width - 4), heading, corner, width, style)


def own_hand(scene: Scene, seat: int, size: int, width: int) -> Picture:
    """For a small window: the first private zone as cards, and the others as chips on the line above it."""
    holdings = list(filter(is_in_hand, scene.of_seat(seat)))
    if not holdings:
        return Picture()
    first, *rest = holdings
    label = text(f"Your {first.zone['label'].lower()}", palette.seat_style(seat))
    rest = [holding for holding in rest if any(pile["count"] for pile in holding.piles) or scene.marks]
    others = [zones.block(scene, holding, CHIP, width * 9) for holding in rest if holding.piles]
    heading = beside([label, *others], 3)
    if heading.width > width and any(target in scene.marks for other in others for target in other.targets()):
        heading = above([label, *(zones.block(scene, holding, CHIP, width) for holding in rest)])
    return above([heading.cropped(width), zones.contents(scene, first, size, width)])
