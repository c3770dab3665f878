"""The lobby's picture of a game: its emblem, a fan of its cards, its length and the player's record."""

from __future__ import annotations

from rich.cells import set_cell_size

from cardlang.interpreter.views.schema import Outline
from cardlang.presenter import previews
from cardlang.presenter.faces import Looks, looks_of
from cardlang.table.lobby_interface import Preview
from cardlang.tui.drawing import card_faces, cards, palette
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, framed, gap, row_width, text, wrapped

_MOST_CARDS = 5
_SIZES = (7, 5, 3, 1)
_TALLEST = 24


def panel(title: str, subtitle: str, preview: Preview | None, width: int, height: int) -> Picture:
    """Until the preview is ready, the frame stands empty at its full size, so that nothing shifts."""
    inner, rows = width - 6, min(height - 1, _TALLEST) - 2
    game = preview.game if preview else None
    look = game.get("look", {}) if game else {}
    ink = palette.ink_on_felt(look["ink"]) if "ink" in look else palette.STRONG
    top = text(subtitle, palette.QUIET)
    facts = above(
        above([text(label, palette.ACCENT), wrapped([Run(words, palette.TEXT)], inner)])
        for label, words in (previews.facts(preview) if preview else [])
    )
    room = max(0, rows - top.height - facts.height)
    fan = _largest_fan(game, inner, room) if game else Picture()
    spare = room - fan.height
    content = above([top, gap(spare // 2), fan.centred(inner), gap(spare - spare // 2), facts])
    heading = [Run(f"{look.get('icon', '')} {title}".strip(), ink)]
    box = framed(content, heading, [], width - 2, ink if "ink" in look else palette.FAINT)
    return above([gap(), beside([text(" "), box])])


def _largest_fan(game: Outline, width: int, height: int) -> Picture:
    faces = previews.sample_faces(game, _MOST_CARDS)
    cards.use(looks := looks_of(game))
    fan = Picture()
    for size in _SIZES if faces else ():
        inner = card_faces.width_for(tuple(map(looks.of, faces)), size)
        tried = _fan([cards.card(face, size, inner) for face in faces], width)
        if tried.width <= width and tried.height < height:
            fan = tried
            break
    cards.use(Looks({}, {}))  # The rest of the lobby keeps its own colours.
    return fan


def _fan(hand: list[Picture], width: int) -> Picture:
    """An arch of as many cards as leave half of each in view. Each overlaps the one to its left."""
    card_width = max(card.width for card in hand)
    count = 1 + max(0, width - card_width) // ((card_width + 1) // 2)
    hand = hand[-(count - 1 + count % 2 if count > 2 else count) :]
    step = min(card_width - 1, (width - card_width) // max(1, len(hand) - 1))
    drops = [abs(2 * number + 1 - len(hand)) // 2 for number in range(len(hand))]
    rows: list[Row] = [[] for _ in range(max(drops) + max(card.height for card in hand))]
    for number, (card, drop) in enumerate(zip(hand, drops, strict=True)):
        for y, row in enumerate(card.rows, drop):
            rows[y] = _cut(rows[y], number * step) + row
    return Picture(rows)


def _cut(row: Row, width: int) -> Row:
    """The row, cut or padded to exactly this width."""
    kept: Row = []
    for run in row:
        if (room := width - row_width(kept)) > 0:
            kept.append(run if row_width([run]) <= room else run._replace(text=set_cell_size(run.text, room)))
    return [*kept, Run(" " * (width - row_width(kept)))]
