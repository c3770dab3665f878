"""Records docs/table.svg, the README's animation, from seeded games at the real table.

Bots play each game beforehand. The moment is found by what happens in it, and its moves are then made again on screen.
"""

import asyncio
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from html import escape
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

import cardlang
from cardlang.api import Move, State
from cardlang.interpreter.views.schema import View
from cardlang.presenter.gauges import gauges
from cardlang.table.hot_seat import table_for
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp

OUTPUT = Path(__file__).resolve().parent.parent / "docs/table.svg"
NAMES = ["You", "Ash", "Birch", "Cedar"]
COLUMNS, ROWS = 100, 32
CELL_WIDTH, CELL_HEIGHT = 12, 24
FRAME_SECONDS = 0.08
MOST_BYTES = 400_000
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
# Lines and blocks are drawn as shapes, since no font joins them up. A line has its path in a cell, and its thickness.
LINES = {
    sign: (path, thickness)
    for signs, thickness in (("─│┌┐└┘", 1.5), ("━┃┏┓┗┛", 3))
    for sign, path in zip(
        signs, ("m0 12h{width}", "m6 0v24", "m12 12h-6v12", "m0 12h6v12", "m6 0v12h6", "m6 0v12h-6"), strict=True
    )
}
LINES |= {"╭": ("m12 12q-6 0-6 6v6", 1.5), "╮": ("m0 12q6 0 6 6v6", 1.5)}
LINES |= {"╰": ("m6 0v6q0 6 6 6", 1.5), "╯": ("m6 0v6q0 6-6 6", 1.5)}
BLOCKS = {"█": (0, 24), "▀": (0, 12), "▄": (12, 12)}  # the top and the height of each

Row = tuple[Segment, ...]


class Played(NamedTuple):
    """One move of a game, with the state before it, and what the first seat sees after it."""

    before: State
    move: Move
    view: View

    @property
    def changes_the_table(self) -> bool:
        earlier = self.before.view(0).to_dict()
        return (earlier["zones"], earlier["offers"]) != (self.view["zones"], self.view["offers"])


class Frame(NamedTuple):
    rows: tuple[Row, ...]
    seconds: float


class ScriptedSession(Session):
    def begin(self) -> None:
        """No bot ever moves, since the script makes all the moves."""


def find_moment(game: str, bot: str, moment: Callable[[list[Played]], list[Played]]) -> list[Played]:
    """Plays one seed after another, until `moment` picks some of the moves so far."""
    loaded = cardlang.load(game, len(NAMES))
    for seed in range(1, 201):
        state, played = loaded.start(seed, NAMES), list[Played]()
        bots = [cardlang.bot(bot, seed + seat) for seat in range(len(NAMES))]
        while not state.is_over:
            seat, before = state.to_move[0], state.clone()
            move = bots[seat].choose(before, seat)
            state.apply(move.to_dict())
            played.append(Played(before, move, state.view(0).to_dict()))
            if found := moment(played):
                return found
    raise SystemExit(f"No game of {game} had the moment that the animation needs.")


def brink_of_loss(played: list[Played]) -> list[Played]:
    """The last few moves before everyone is one step from losing, with a full table and a hand to look at."""
    view = played[-1].view
    if view["result"] or len(played) < 2 or not _is_alarming(view) or _is_alarming(played[-2].view):
        return []
    hand = sum(len(pile["cards"]) for pile in view["zones"] if pile["owner"] == 0 and pile["name"] == "hand")
    erupted = sum(len(pile["cards"]) for pile in view["zones"] if pile["name"] == "crises")
    return _last_moves(played, 3) if hand >= 2 and erupted >= 4 else []


def busy_market(played: list[Played]) -> list[Played]:
    """A deal that is struck among several offers, once every player has planted."""
    planters = {one.move.seat for one in played if one.move.action == "plant"}
    is_busy = len(planters) == len(NAMES) and len(played[-2].view["offers"]) >= 2
    return _last_moves(played, 3) if is_busy and played[-1].move.action == "accept" else []


def _is_alarming(view: View) -> bool:
    return any(gauge.is_critical for gauge in gauges(view, {}))


def _last_moves(played: list[Played], changes: int) -> list[Played]:
    """As many as make so many changes on the table."""
    return played[[at for at, one in enumerate(played) if one.changes_the_table][-changes:][0] :]


async def record(moves: list[Played]) -> list[Frame]:
    session = ScriptedSession(moves[0].before.clone(), ["human"] + ["random"] * (len(NAMES) - 1), 1, NO_WAITING)
    app, frames = TableApp(table_for(session)), list[Frame]()

    async def film(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            rows = tuple(tuple(strip.simplify()) for strip in app.screen._compositor.render_strips())  # noqa: SLF001
            await asyncio.sleep(FRAME_SECONDS)
            frames.append(Frame(rows, time.monotonic() - now))

    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.pause(2)
        await film(1.2)
        for one in moves:
            session.apply(one.move.to_dict())
            await film(1.3 if one.changes_the_table else FRAME_SECONDS)
        await film(2)
    return frames


def row_markup(row: Row, classes: dict[str, str]) -> str:
    """The backgrounds of a row, and then its text. `classes` collects the name of each CSS declaration that it uses."""

    def named(declarations: str) -> str:
        return classes.setdefault(declarations, f"c{len(classes)}")

    backgrounds, shapes, column = [], [], 0
    for text, style, _control in row:
        assert style and style.color and style.bgcolor
        colour = style.color.get_truecolor().hex
        backgrounds += [style.bgcolor.get_truecolor().hex] * cell_len(text)
        font = f"fill:{colour}" + ";font-weight:700" * bool(style.bold)
        for piece in _pieces(text):
            x, width = column * CELL_WIDTH, cell_len(piece) * CELL_WIDTH
            if piece[0] in LINES:
                pen = f"fill:none;stroke:{colour};stroke-width:{LINES[piece[0]][1]}"
                shapes.append(f'<path class="{named(pen)}" d="M{x} 0{LINES[piece[0]][0].format(width=width)}"/>')
            elif piece[0] in BLOCKS:
                top, height = BLOCKS[piece[0]]
                shapes.append(f'<path class="{named(font)}" d="M{x} {top}h{width}v{height}h{-width}"/>')
            elif piece.strip():
                length = f' textLength="{width}"' * (len(piece) > 1)
                shapes.append(f'<text class="{named(font)}" x="{x}" y="19"{length}>{escape(piece)}</text>')
            column += cell_len(piece)
    fills, x = [], 0
    for colour, cells in groupby(backgrounds):
        width = len(list(cells)) * CELL_WIDTH
        # Crisp edges leave no seam between neighbours at any scale.
        paint = named(f"fill:{colour};shape-rendering:crispEdges")
        fills.append(f'<path class="{paint}" d="M{x} 0h{width}v{CELL_HEIGHT}H{x}"/>')
        x += width
    return "".join(fills + shapes)


def _pieces(text: str) -> Iterator[str]:
    """Words stay together, and so does a stretch of one line or block. Any other sign is placed on its own."""
    for match in re.finditer(r"[!-~]+(?: [!-~]+)*|([─━█▀▄])\1*|.", text):
        yield match[0]


def svg(frames: list[Frame]) -> str:
    """Each different row is drawn once, and each place that it takes is visible for its own stretches of time."""
    total, classes = sum(frame.seconds for frame in frames), dict[str, str]()
    times = [0, *(round(100 * time / total, 2) for time in accumulate(frame.seconds for frame in frames))]
    ids: dict[Row, str] = {}
    spans: dict[tuple[float, float], list[str]] = {}
    for y in range(ROWS):
        shown = zip([frame.rows[y] for frame in frames], pairwise(times), strict=True)
        for row, group in groupby(shown, itemgetter(0)):
            stretches = [stretch for _row, stretch in group]
            use = f'<use href="#{ids.setdefault(row, f"r{len(ids)}")}" y="{y * CELL_HEIGHT}"/>'
            spans.setdefault((stretches[0][0], stretches[-1][1]), []).append(use)
    definitions = "\n".join(f'<g id="{name}">{row_markup(row, classes)}</g>' for row, name in ids.items())
    styles = [f"text{{font-family:{FONTS};font-size:20px}}", *(f".{name}{{{css}}}" for css, name in classes.items())]
    groups = []
    for number, ((start, end), uses) in enumerate(spans.items()):
        steps = {0: "hidden", start: "visible"} | ({end: "hidden"} if end < 100 else {100: "visible"})
        styles.append(f"@keyframes k{number}{{{''.join(f'{at}%{{visibility:{to}}}' for at, to in steps.items())}}}")
        # Where nothing is animated, the first frame stands as a picture.
        still = "hidden" if start else "visible"
        animation = f"animation:k{number} {total:.1f}s step-end infinite"
        groups.append(f'<g visibility="{still}" style="{animation}">{"".join(uses)}</g>')
    width, height = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">'
    return "\n".join([head, "<style>", *styles, "</style>", f"<defs>{definitions}</defs>", *groups, "</svg>\n"])


def thinned(frames: list[Frame]) -> list[Frame]:
    """Every second frame, each of which also takes the time of the one that is dropped."""
    return [Frame(frames[at].rows, sum(f.seconds for f in frames[at : at + 2])) for at in range(0, len(frames), 2)]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CARDLANG_HOME": home, "COLORTERM": "truecolor"}
        for name in ("NO_COLOR", "COLORFGBG"):
            os.environ.pop(name, None)
        # Good players seldom let the world come so near its end, and random ones make silly offers.
        moments = [find_moment("terra", "random", brink_of_loss), find_moment("bohnanza", "normal", busy_market)]
        frames = [frame for moves in moments for frame in asyncio.run(record(moves))]
    while len(picture := svg(frames).encode()) > MOST_BYTES:
        frames = thinned(frames)
    OUTPUT.write_bytes(picture)
    print(f"{OUTPUT.name}: {sum(frame.seconds for frame in frames):.0f} s, {OUTPUT.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
