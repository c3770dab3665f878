"""The players: their names and scores, their panels in a large window, and the viewer's own cards."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n.messages import _, is_you
from cardlang.presenter.naming import team_name
from cardlang.presenter.targets import pile_of, seat_at
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, framed, gap, line, text
from cardlang.tui.drawing.zones import Holding, Scene

NARROWEST_PANEL = 24
WIDEST_PANEL = 44


def name_runs(scene: Scene, seat: int) -> Row:
    """With an arrow at the player whose move it is."""
    view, target = scene.view, seat_at(seat)
    name, teams = view["names"][seat], scene.game["teams"]
    if is_you(name):
        name = _("You")
    elif seat == scene.seat and not any(map(is_you, view["names"])):
        name = _("{name} (you)", name=name)
    team = [Run(f" {team_name(teams[seat])}", palette.QUIET)] if teams and max(teams) else []
    if mark := scene.marks.get(target):
        return [*cards.chip(name, palette.seat_style(seat), target, mark).rows[0], *team]
    arrow = Run("▶ " if scene.is_to_move(seat) else "  ", palette.ACCENT)
    return [arrow, Run(name, palette.seat_style(seat), target), *team]


def is_in_hand(holding: Holding) -> bool:
    """Whether its owner holds it, with the faces towards them or away."""
    return bool(holding.zone["sight"] in ("private", "hidden from owner"))


def shows_cards(scene: Scene) -> bool:
    """Whether the players have cards face up before them, which take room."""
    return any(zone["per"] in ("player", "team") and zone["sight"] == "public" for zone in scene.game["zones"])


def _counts(scene: Scene, seat: int) -> list[Row]:
    """The scores and the like: tracks, and the size of each pile that nobody sees."""
    rows = [zones.track_runs(scene, label, track) for label, track in scene.tracks_of_seat(seat)]
    for holding in scene.of_seat(seat):
        if is_only_counted(scene, holding):
            rows.append([Run(f"{holding.zone['label']} ", palette.QUIET), count_of(scene, holding)])
    return list(filter(None, rows))


def count_of(scene: Scene, holding: Holding) -> Run:
    pile = holding.piles[0]
    return Run("?" if pile["count"] is None else str(pile["count"]), scene.value_style(pile_of(pile)))


def is_only_counted(scene: Scene, holding: Holding) -> bool:
    if holding.zone["sight"] != "hidden" or holding.zone["row"]:
        return False
    pile = holding.piles[0]
    target = pile_of(pile)
    return not (any(pile["cards"]) or pile["figures"] or target in scene.marks or scene.marks.on_a_card_of(target))


def spaced(rows: list[Row], space: str = "  ") -> Row:
    return [run for row in rows for run in [Run(space), *row]][1:]


def breadth(holding: Holding) -> int:
    """Narrow columns come first, and one that is often empty last, so that the others keep their places."""
    zone = holding.zone
    return {"hidden": 0, "private": 1}.get(zone["sight"], 2 if zone["row"] else 3)


def _panel(scene: Scene, seat: int, size: int, width: int) -> tuple[Picture, Row]:
    inner = width - 4
    counts = _counts(scene, seat)
    corner = counts[0] if counts and line(*name_runs(scene, seat), *counts[0]).width <= inner - 4 else []
    holdings = [holding for holding in scene.of_seat(seat) if not is_only_counted(scene, holding)]
    others = [line(*row) for row in counts if row is not corner]
    # Where there are cards to look at, the rows of piles get the room.
    sizes = {h.zone["name"]: size if h.zone["row"] or not shows_cards(scene) else CHIP for h in holdings}
    blocks = [zones.block(scene, h, sizes[h.zone["name"]], inner) for h in sorted(holdings, key=breadth)]
    body = above(blocks) if CHIP in sizes.values() else flow(blocks, inner, 2)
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
        panels = {
            seat: scene.marks.drawn(("panel", seat, size, each), partial(_panel, scene, seat, size, each))
            for seat in seats[start : start + across]
        }
        height = max(body.height for body, _corner in panels.values())
        boxes = [
            framed(
                above([body, gap(height - body.height)]),
                _trimmed(name_runs(scene, seat)),
                corner,
                each,
                palette.ACCENT if scene.is_to_move(seat) else palette.FAINT,
            )
            for seat, (body, corner) in panels.items()
        ]
        rows.append(beside(boxes).centred(width))
    return above(rows)


def _trimmed(name: Row) -> Row:
    return name[1:] if name[0].text.isspace() else name


def own_panel(scene: Scene, seat: int, size: int, width: int) -> Picture:
    holdings = [holding for holding in scene.of_seat(seat) if not is_only_counted(scene, holding)]
    body = flow(
        (zones.block(scene, holding, size, width - 4) for holding in sorted(holdings, key=breadth)), width - 4, 3
    )
    if not body and not _counts(scene, seat):
        return body
    style = palette.ACCENT if scene.is_to_move(seat) else palette.FAINT
    heading, corner = _trimmed(name_runs(scene, seat)), spaced(_counts(scene, seat))
    return framed(body.centred(width - 4), heading, corner, width, style)


def curtain(words: str, rows: int, width: int) -> Picture:
    """It hangs where a hand would be."""
    folds = ("▒░░" * width)[:width]
    sign = text(f"  {words}  ", palette.KEY).cropped(width)
    left = (width - sign.width) // 2
    middle = line(Run(folds[:left], palette.BACK), *sign.rows[0], Run(folds[left + sign.width :], palette.BACK))
    return above(middle if row == rows // 2 else text(folds, palette.BACK) for row in range(rows))


def own_hand(scene: Scene, seat: int, size: int, width: int) -> Picture:
    """For a small window: the first private zone as cards, and the others as chips on the line above it."""
    holdings = list(filter(is_in_hand, scene.of_seat(seat)))
    if not holdings:
        return Picture()
    first, *rest = holdings
    name, thing = scene.view["names"][seat], first.zone["label"].lower()
    whose = _("Your {thing}", thing=thing) if is_you(name) else _("{owner}'s {thing}", owner=name, thing=thing)
    label = text(whose, palette.seat_style(seat))
    rest = [holding for holding in rest if any(pile["count"] for pile in holding.piles) or scene.marks]
    others = [zones.block(scene, holding, CHIP, width * 9) for holding in rest if holding.piles]
    heading = beside([label, *others], 3)
    if heading.width > width and any(target in scene.marks for other in others for target in other.targets()):
        heading = above([label, *(zones.block(scene, holding, CHIP, width) for holding in rest)])
    return above([heading.cropped(width), zones.contents(scene, first, size, width)])
